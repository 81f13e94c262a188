#include "referee/results/standings.h"

#include "referee/run/extension.h"
#include "referee/stats/rating.h"
#include "referee/stats/scatter.h"
#include "referee/stats/triangle.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static rating_pair *list_pairs(const tally *sums) {
    rating_pair *pairs = xcalloc((size_t)sums->pair_count + 1, sizeof *pairs);
    for (int i = 0; i < sums->pair_count; i++) {
        const pair_tally *pair = &sums->pairs[i];
        double shared = ((double)pair->draws + pair->both_failed) / 2;
        pairs[i] = (rating_pair){{pair->bots[0], pair->bots[1]},
                                 {pair->wins + shared, pair->losses + shared}};
    }
    return pairs;
}

// The covariance of the bots' total points, from how their points vary deal by deal.
static double *measure_covariance(const tally *sums) {
    int bots = sums->setup->field.count;
    double *covariance = xmalloc(triangle_size(bots) * sizeof *covariance);
    double deals = (double)sums->whole_deals;
    size_t at = 0;
    for (int i = 0; i < bots; i++)
        for (int j = 0; j <= i; j++, at++)
            covariance[at] =
                (deals * sums->point_products[at] - sums->point_sums[i] * sums->point_sums[j]) /
                (deals - 1);
    return covariance;
}

// Where deals differ in their pairings, it takes a first fit to say what was expected.
static void measure_pooled(const results *pooled, const double strengths[], scatter *luck) {
    for (int i = 0; i < pooled->game_count; i++) {
        const pooled_game *each = &pooled->games[i];
        double expected = rating_chance(strengths[each->bots[0]] - strengths[each->bots[1]]);
        scatter_add(luck, each->deal, each->bots[0], each->bots[1], result_share(each) - expected);
    }
}

// Returns the bot whose rating is fixed, or -1. In a league that is the first one that has played,
// since one without games would tie nothing down.
static int choose_anchor(const standings *self) {
    if (self->is_league) {
        for (int i = 0; i < self->count; i++)
            if (tally_game_count(self->rows[i].tally) > 0)
                return i;
        return 0;
    }
    for (int i = self->count - 1; i >= 0; i--)
        if (strcmp(self->rows[i].name, CATALOGUE_ANCHOR) == 0)
            return i;
    return -1;
}

static double rating_of(const standings *self, double strength) {
    return self->is_league ? rating_linear(strength) : rating_shown(strength);
}

static void rate(standings *self) {
    const tally *sums = self->tally;
    rating_pair *pairs = list_pairs(sums);
    rating_evidence evidence = {
        .players = self->count,
        .anchor = choose_anchor(self),
        .pairs = pairs,
        .pair_count = sums->pair_count,
        .approximates = self->approximates,
        .prior_spread = self->is_league ? LEAGUE_PRIOR_SPREAD : 0,
    };
    double *first_fit = xcalloc((size_t)self->count, sizeof *first_fit);
    scatter luck;
    scatter_init(&luck, self->count);
    if (sums->pooled && sums->pooled->deals >= 2) {
        rating_find_strengths(&evidence, first_fit);
        measure_pooled(sums->pooled, first_fit, &luck);
        evidence.guess = first_fit;
        evidence.by_deal = luck.deals >= 2 ? &luck : NULL;
    }
    double *covariance = !sums->pooled && sums->whole_deals >= 2 ? measure_covariance(sums) : NULL;
    evidence.covariance = covariance;

    estimate *strengths = xcalloc((size_t)self->count, sizeof *strengths);
    rating_fit(&evidence, strengths);
    // Unmeasured, a pair of games has to be taken as no better than one.
    bool has_pairs = sums->pooled ? sums->pooled->is_paired : sums->plan->paired;
    double widening = has_pairs && !covariance && !evidence.by_deal ? sqrt(2) : 1;
    for (int i = 0; i < self->count; i++) {
        double value = strengths[i].value;
        double error = widening * (strengths[i].high - value);
        self->rows[i].rating = (estimate){rating_of(self, value), rating_of(self, value - error),
                                          rating_of(self, value + error)};
    }
    free(strengths);
    free(pairs);
    free(covariance);
    free(first_fit);
    scatter_destroy(&luck);
}

// Sonneborn-Berger: a bot's points against each opponent, times that opponent's own points.
static void break_ties_by_opponents(standings *self) {
    for (int i = 0; i < self->tally->pair_count; i++) {
        const pair_tally *pair = &self->tally->pairs[i];
        standing *first = &self->rows[pair->bots[0]];
        standing *second = &self->rows[pair->bots[1]];
        first->tie_breaks[0] += (pair->wins + pair->draws / 2.0) * second->points;
        second->tie_breaks[0] += (pair->losses + pair->draws / 2.0) * first->points;
    }
}

static void break_swiss_ties(standings *self) {
    double(*tie_breaks)[SWISS_TIE_BREAKS] = xcalloc((size_t)self->count, sizeof *tie_breaks);
    swiss_tie_breaks(&self->tally->cursor.pairing, tie_breaks);
    for (int i = 0; i < self->count; i++)
        memcpy(self->rows[i].tie_breaks, tie_breaks[i], sizeof tie_breaks[i]);
    free(tie_breaks);
}

static int descending(double a, double b) {
    return (a < b) - (a > b);
}

static int by_points(const void *left, const void *right) {
    const standing *a = left;
    const standing *b = right;
    int order = descending(a->points, b->points);
    for (int i = 0; order == 0 && i < SWISS_TIE_BREAKS; i++)
        order = descending(a->tie_breaks[i], b->tie_breaks[i]);
    return order ? order : a->bot - b->bot;
}

static int by_rating(const void *left, const void *right) {
    const standing *a = left;
    const standing *b = right;
    int order = descending(round(1000 * a->rating.value), round(1000 * b->rating.value));
    return order ? order : by_points(left, right);
}

static standing row_of(standings *self, int bot) {
    const tally *sums = self->tally;
    const bot_tally *own = &sums->bots[bot];
    standing row = {.bot = bot, .name = sums->setup->field.at[bot].name, .tally = own};
    row.never_started = tally_game_count(own) > 0 && own->starts == 0;
    row.points = (double)own->wins + (double)own->draws / 2;
    if (tally_has_format(sums, FORMAT_SWISS)) {
        row.byes = sums->cursor.pairing.player[bot].byes;
        row.points += (double)(row.byes * sums->plan->budget.games);
    }
    bot_figures figures = figures_of_bot(sums, bot);
    memcpy(row.mean, figures.of, sizeof row.mean);
    self->holds_at_any_length |= figures.is_open_ended && tally_game_count(own) > 0;
    self->counts_forfeits |= figures.counts_forfeits;
    return row;
}

static measure margin_of_verdict(const bot_verdict *result) {
    return result->is_adjusted ? MEASURE_ADJUSTED : MEASURE_MARGIN;
}

// The rows of two bots show the very figures that the verdict rests on. The exception is a game
// that both forfeit, which the verdict takes as a draw and the rows as a loss for both.
static void settle_duel(standings *self) {
    self->duel = verdict_on(self->tally, 0, 1, self->shows_luck);
    estimate *first = self->rows[0].mean;
    estimate *second = self->rows[1].mean;
    if (!isnan(self->duel.score.value) && !tally_between(self->tally, 0, 1).both_failed) {
        first[MEASURE_SHARE] = self->duel.score;
        second[MEASURE_SHARE] = estimate_taken_from(1, self->duel.score);
    }
    measure margin = margin_of_verdict(&self->duel);
    first[margin] = self->duel.margin;
    second[margin] = estimate_taken_from(0, self->duel.margin);
}

static void describe_games(standings *self) {
    const tally *sums = self->tally;
    if (sums->pooled) {
        self->is_league = sums->pooled->is_league;
        self->is_plain_pool = !self->is_league;
        self->is_paired = self->is_league && sums->pooled->is_paired;
        self->complete = !sums->pooled->is_unfinished;
    } else {
        self->is_paired = sums->plan->paired && !sums->dealt_apart;
        self->complete = tally_is_complete(sums);
    }
    if (tally_has_format(sums, FORMAT_GAUNTLET))
        self->candidates = sums->plan->candidates;
    bool is_sparse = sums->pooled || tally_has_format(sums, FORMAT_SWISS);
    self->approximates = is_sparse && self->count > STANDINGS_EXACT_MAX;
}

// The bots of other paths, which may be pooled with a league, come after its own versions.
static void sum_changes(standings *self) {
    const results *pooled = self->tally->pooled;
    self->changes = changes_begin(self->count, pooled->members);
    changes_add(self->changes, pooled->rules, pooled->games, pooled->game_count);
}

version_change standings_change(const standings *self, int bot) {
    const change_sums *sums = &self->changes[bot];
    if (sums->before == NO_VERSION)
        return (version_change){.before = NO_VERSION};
    int64_t voids = tally_voids_between(self->tally, bot, ANY_OPPONENT).games +
                    tally_voids_between(self->tally, sums->before, ANY_OPPONENT).games;
    return (version_change){sums->before, sums->score.count,
                            change_verdict(sums, self->tally->setup->rules, voids)};
}

void standings_init(standings *self, const tally *sums, bool shows_luck) {
    int count = sums->setup->field.count;
    *self = (standings){
        .tally = sums,
        .count = count,
        .rows = xcalloc((size_t)count, sizeof *self->rows),
        .places = xcalloc((size_t)count, sizeof *self->places),
        .shows_luck = shows_luck,
    };
    describe_games(self);
    for (int bot = 0; bot < count; bot++)
        self->rows[bot] = row_of(self, bot);
    if (count == 2)
        settle_duel(self);
    if (tally_has_format(sums, FORMAT_SWISS))
        break_swiss_ties(self);
    else
        break_ties_by_opponents(self);
    rate(self);
    if (self->is_league)
        sum_changes(self);
    // In a gauntlet or a pool, or where a judge has failed, the bots may have different numbers of
    // games, so points say little.
    self->is_by_rating = self->candidates || sums->pooled || sums->cursor.apart.failures;
    qsort(self->rows, (size_t)self->count, sizeof *self->rows,
          self->is_by_rating ? by_rating : by_points);
    for (int place = 0; place < self->count; place++)
        self->places[self->rows[place].bot] = place;
}

void standings_init_read(standings *self, const results *read) {
    standings_init(self, read->sums, read->has_luck);
    self->unreadable = read->walk.unreadable;
}

void standings_destroy(standings *self) {
    free(self->changes);
    free(self->rows);
    free(self->places);
    *self = (standings){0};
}

const standing *standings_row(const standings *self, int bot) {
    return &self->rows[self->places[bot]];
}

bool standings_have_byes(const standings *self) {
    for (int rank = 0; rank < self->count; rank++)
        if (self->rows[rank].byes)
            return true;
    return false;
}

const char *standings_format_name(const standings *self) {
    if (self->tally->plan)
        return run_format_names[self->tally->plan->format];
    return self->is_league ? "league" : "pool";
}

const standing *standings_protagonist(const standings *self) {
    if (!self->is_plain_pool || self->count <= 2)
        return NULL;
    const standing *busiest = NULL;
    int64_t most = self->tally->games / 2;
    for (const standing *row = self->rows; row < self->rows + self->count; row++) {
        int64_t games = tally_game_count(row->tally);
        if (games == most)
            busiest = NULL;
        if (games > most) {
            busiest = row;
            most = games;
        }
    }
    return busiest;
}

challenge standings_challenge(const standings *self) {
    const league_member *members = self->tally->pooled->members;
    challenge result = {self->count - 1, .rival = -1};
    while (result.bot >= 0 && members[result.bot].is_retired)
        result.bot--;
    for (int rank = self->count - 1; rank >= 0; rank--)
        if (self->rows[rank].bot < result.bot && !members[self->rows[rank].bot].is_retired)
            result.rival = self->rows[rank].bot;
    if (result.rival >= 0)
        result.verdict = verdict_on(self->tally, result.bot, result.rival, self->shows_luck);
    return result;
}

challenge standings_question(const standings *self) {
    if (self->is_league)
        return standings_challenge(self);
    if (self->count == 2)
        return (challenge){0, 1, self->duel};
    if (self->tally->rivalries && self->candidates == 2)
        return (challenge){0, 1, standings_rivalry(self, 0, 1)};
    return (challenge){-1, .rival = -1};
}

int64_t standings_count_to_settle(const standings *self) {
    const tally *sums = self->tally;
    if (!sums->plan || !self->complete)
        return 0;
    return extension_count_for(sums->plan, sums->cursor.games, self->duel.more_games);
}

bot_verdict standings_rivalry(const standings *self, int first, int second) {
    return verdict_on(self->tally, first, second, self->shows_luck);
}

estimate standings_rivalry_gap(const standings *self, int first, int second, measure kind) {
    bot_verdict result = standings_rivalry(self, first, second);
    if (kind == MEASURE_SHARE)
        return result.score;
    if (kind == margin_of_verdict(&result))
        return result.margin;
    return figure_of_rivals(self->tally, first, second, kind);
}

static bool beats_every_rival(const standings *self, int bot, bool *rests_on_margin) {
    *rests_on_margin = false;
    for (int rival = 0; rival < self->candidates; rival++) {
        if (rival == bot)
            continue;
        bot_verdict result =
            bot < rival ? standings_rivalry(self, bot, rival) : standings_rivalry(self, rival, bot);
        if (verdict_leaning(&result) != (bot < rival ? VERDICT_BETTER : VERDICT_WORSE))
            return false;
        *rests_on_margin |= result.kind == VERDICT_UNKNOWN;
    }
    return true;
}

int standings_best_candidate(const standings *self, bool *rests_on_margin) {
    for (int bot = 0; bot < self->candidates; bot++)
        if (beats_every_rival(self, bot, rests_on_margin))
            return bot;
    return -1;
}
