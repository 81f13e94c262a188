#include "referee/run/standings.h"

#include "referee/stats/rating.h"
#include "referee/stats/triangle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double wins_against(const void *sums, int winner, int loser) {
    pair_tally pair = tally_between(sums, winner, loser);
    return pair.wins + ((double)pair.draws + pair.both_failed) / 2;
}

// The covariance of the bots' total points, from how their points vary deal by deal.
static double *measure_covariance(const tally *sums) {
    int bots = sums->plan->setup.field.count;
    double *covariance = malloc(triangle_size(bots) * sizeof *covariance);
    double deals = (double)sums->whole_deals;
    size_t at = 0;
    for (int i = 0; covariance && i < bots; i++)
        for (int j = 0; j <= i; j++, at++)
            covariance[at] =
                (deals * sums->point_products[at] - sums->point_sums[i] * sums->point_sums[j]) /
                (deals - 1);
    return covariance;
}

static bool rate(standings *self, failure *why) {
    const tally *sums = self->tally;
    bool measurable = sums->whole_deals >= 2;
    double *covariance = measurable ? measure_covariance(sums) : NULL;
    rating_evidence evidence = {self->count, -1, sums, wins_against, covariance};
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->rows[i].name, CATALOGUE_ANCHOR) == 0)
            evidence.anchor = i;

    estimate *strengths = calloc((size_t)self->count, sizeof *strengths);
    bool ok = strengths && (covariance || !measurable) && rating_fit(&evidence, strengths);
    // Unmeasured, a pair of games has to be taken as no better than one.
    double widening = sums->plan->paired && !measurable ? sqrt(2) : 1;
    for (int i = 0; ok && i < self->count; i++) {
        double value = strengths[i].value, error = widening * (strengths[i].high - value);
        self->rows[i].rating = (estimate){rating_shown(value), rating_shown(value - error),
                                          rating_shown(value + error)};
    }
    free(strengths);
    free(covariance);
    return ok || fail_memory(why);
}

static void break_ties(standings *self, standing *row) {
    if (self->tally->cursor.pairing.player) {
        swiss_tie_breaks(&self->tally->cursor.pairing, row->bot, row->tie_breaks);
        return;
    }
    for (int other = 0; other < self->count; other++) {
        pair_tally pair = tally_between(self->tally, row->bot, other);
        row->tie_breaks[0] += (pair.wins + pair.draws / 2.0) * self->rows[other].points;
    }
}

static int descending(double a, double b) {
    return (a < b) - (a > b);
}

static int by_points(const void *left, const void *right) {
    const standing *a = left, *b = right;
    int order = descending(a->points, b->points);
    for (int i = 0; order == 0 && i < SWISS_TIE_BREAKS; i++)
        order = descending(a->tie_breaks[i], b->tie_breaks[i]);
    return order ? order : a->bot - b->bot;
}

static int by_rating(const void *left, const void *right) {
    const standing *a = left, *b = right;
    int order = descending(round(1000 * a->rating.value), round(1000 * b->rating.value));
    return order ? order : by_points(left, right);
}

bool standings_init(standings *self, const tally *sums, int64_t elapsed_ms, bool shows_luck,
                    failure *why) {
    const plan *run = sums->plan;
    *self = (standings){
        .tally = sums,
        .count = run->setup.field.count,
        .rows = calloc((size_t)run->setup.field.count, sizeof *self->rows),
        .shows_luck = shows_luck,
        .complete = sums->games == schedule_length(run) || tally_test_is_over(sums) ||
                    (run->duration_ms && elapsed_ms >= run->duration_ms),
    };
    if (!self->rows)
        return fail_memory(why);
    for (int i = 0; i < self->count; i++) {
        standing *row = &self->rows[i];
        *row = (standing){.bot = i, .name = run->setup.field.at[i].name, .tally = &sums->bots[i]};
        row->byes = sums->cursor.pairing.player ? sums->cursor.pairing.player[i].byes : 0;
        row->points =
            (double)(row->tally->wins + row->byes * run->games) + (double)row->tally->draws / 2;
        for (int kind = 0; kind < MEASURES; kind++)
            row->mean[kind] =
                (kind == MEASURE_SHARE ? grouped_share : grouped_estimate)(&row->tally->mean[kind]);
    }
    for (int i = 0; i < self->count; i++)
        break_ties(self, &self->rows[i]);
    if (!rate(self, why))
        return false;
    // In a gauntlet the bots play different numbers of games, so points say little.
    qsort(self->rows, (size_t)self->count, sizeof *self->rows,
          run->format == FORMAT_GAUNTLET ? by_rating : by_points);
    return true;
}

void standings_destroy(standings *self) {
    free(self->rows);
    self->rows = NULL;
}
