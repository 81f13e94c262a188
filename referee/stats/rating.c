// Newton's method. The curvature has an entry only for players who have met, so each step is found
// by conjugate gradients, in time that goes with the number of such pairs.
#include "referee/stats/rating.h"

#include "referee/stats/triangle.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEWTON_STEPS_MAX = 200, GRADIENT_STEPS_MAX = 1000, PROPAGATION_SWEEPS = 30 };
enum { SPREAD_LANDMARKS = 15, LANDMARKS_MAX = RATING_EXACT_LEADERS + SPREAD_LANDMARKS + 1 };

typedef struct {
    const rating_evidence *evidence;
    double *strength;
    double *step;
    double *slope;
    double *direction;
    double *bent;     // the curvature times the direction
    double *diagonal; // of the curvature
    double *coupling; // for each pair: the curvature's entry, negated
} fit;

static double prior_variance(const rating_evidence *evidence) {
    return evidence->prior_spread > 0 ? pow(evidence->prior_spread, 2) : 1;
}

double rating_chance(double lead) {
    return 1 / (1 + exp(-lead));
}

// The log posterior after going `stride` times the step.
static double log_posterior(const fit *self, double stride) {
    double sum = 0;
    for (int i = 0; i < self->evidence->players; i++)
        sum -=
            pow(self->strength[i] + stride * self->step[i], 2) / 2 / prior_variance(self->evidence);
    for (int k = 0; k < self->evidence->pair_count; k++) {
        const rating_pair *pair = &self->evidence->pairs[k];
        int a = pair->players[0], b = pair->players[1];
        double lead =
            self->strength[a] - self->strength[b] + stride * (self->step[a] - self->step[b]);
        sum -= (pair->wins[0] + pair->wins[1]) * log1p(exp(-fabs(lead))) +
               pair->wins[lead > 0] * fabs(lead);
    }
    return sum;
}

// Works out the slope and the curvature of the log posterior at the present strengths.
static void differentiate(fit *self) {
    const rating_evidence *evidence = self->evidence;
    for (int i = 0; i < evidence->players; i++) {
        self->slope[i] = -self->strength[i] / prior_variance(evidence);
        self->diagonal[i] = 1 / prior_variance(evidence);
    }
    for (int k = 0; k < evidence->pair_count; k++) {
        const rating_pair *pair = &evidence->pairs[k];
        int a = pair->players[0], b = pair->players[1];
        double games = pair->wins[0] + pair->wins[1];
        double chance = rating_chance(self->strength[a] - self->strength[b]);
        double weight = games * chance * (1 - chance);
        self->slope[a] += pair->wins[0] - games * chance;
        self->slope[b] -= pair->wins[0] - games * chance;
        self->diagonal[a] += weight;
        self->diagonal[b] += weight;
        self->coupling[k] = a == evidence->anchor || b == evidence->anchor ? 0 : weight;
    }
    if (evidence->anchor >= 0)
        self->slope[evidence->anchor] = 0;
}

// Returns the curvature along the direction.
static double bend(fit *self) {
    const rating_evidence *evidence = self->evidence;
    for (int i = 0; i < evidence->players; i++)
        self->bent[i] = self->diagonal[i] * self->direction[i];
    for (int k = 0; k < evidence->pair_count; k++) {
        int a = evidence->pairs[k].players[0], b = evidence->pairs[k].players[1];
        self->bent[a] -= self->coupling[k] * self->direction[b];
        self->bent[b] -= self->coupling[k] * self->direction[a];
    }
    double sum = 0;
    for (int i = 0; i < evidence->players; i++)
        sum += self->direction[i] * self->bent[i];
    return sum;
}

// Finds Newton's step, which is the slope divided by the curvature. It uses up the slope, and
// returns the step's largest part.
static double find_step(fit *self) {
    int players = self->evidence->players;
    memset(self->step, 0, (size_t)players * sizeof *self->step);
    double first = 0, last = INFINITY;
    for (int round = 0; round < GRADIENT_STEPS_MAX; round++) {
        double left = 0;
        for (int i = 0; i < players; i++)
            left += self->slope[i] * self->slope[i] / self->diagonal[i];
        first = fmax(first, left);
        if (left <= 1e-10 * first)
            break;
        for (int i = 0; i < players; i++)
            self->direction[i] =
                self->slope[i] / self->diagonal[i] + left / last * self->direction[i];
        double length = left / bend(self);
        for (int i = 0; i < players; i++) {
            self->step[i] += length * self->direction[i];
            self->slope[i] -= length * self->bent[i];
        }
        last = left;
    }
    double largest = 0;
    for (int i = 0; i < players; i++)
        largest = fmax(largest, fabs(self->step[i]));
    return largest;
}

static void climb(fit *self) {
    for (int round = 0; round < NEWTON_STEPS_MAX; round++) {
        differentiate(self);
        double largest = find_step(self);
        double stride = 1;
        // A long step can overshoot; a short one cannot, as the curvature barely changes over it.
        double here = largest > 0.1 ? log_posterior(self, 0) : 0;
        while (stride * largest > 0.1 && log_posterior(self, stride) < here)
            stride /= 2;
        for (int i = 0; i < self->evidence->players; i++)
            self->strength[i] += stride * self->step[i];
        if (largest < 1e-7)
            return;
    }
}

// In what follows, a player's `influence` is its row of the inverse of the curvature: how far one
// more win of each player would move its strength. The model takes games as independent, and its
// variance is that row's own entry. The larger of that and the measured one is used.

static double measured_variance(const rating_evidence *evidence, const double influence[]) {
    if (evidence->by_deal)
        return scatter_variance(evidence->by_deal, influence);
    if (evidence->covariance)
        return triangle_form(evidence->covariance, evidence->players, influence);
    return 0;
}

// Without an anchor, no number of games can tell the level of the whole field, so it is left out.
static double without_level(const rating_evidence *evidence, double variance) {
    if (evidence->anchor >= 0)
        return variance;
    return fmax(0, variance - prior_variance(evidence) / evidence->players);
}

static void exact_variances(fit *self, double variances[]) {
    const rating_evidence *evidence = self->evidence;
    int players = evidence->players;
    double *curvature = xcalloc(triangle_size(players), sizeof *curvature);
    for (int i = 0; i < players; i++)
        curvature[triangle_index(i, i)] = self->diagonal[i];
    for (int k = 0; k < evidence->pair_count; k++)
        curvature[triangle_index(evidence->pairs[k].players[0], evidence->pairs[k].players[1])] =
            -self->coupling[k];
    triangle_factor(curvature, players);
    for (int i = 0; i < players; i++) {
        double *influence = self->step; // which the climb no longer needs
        memset(influence, 0, (size_t)players * sizeof *influence);
        influence[i] = 1;
        triangle_solve(curvature, players, influence);
        variances[i] =
            fmax(without_level(evidence, influence[i]), measured_variance(evidence, influence));
    }
    free(curvature);
}

// The approximation goes in three steps. A few players are *landmarks*, whose influence is worked
// out exactly. That also gives the part of every other player's variance that it shares with them.
// What is left is the variance with the landmarks held still, which comes mostly from a player's
// own opponents, and is found by belief propagation. Last, all is widened by as much as the
// measured variances widen those of the landmarks.

typedef struct {
    int player;
    double strength;
} ranked_player;

static int strongest_first(const void *left, const void *right) {
    const ranked_player *a = left;
    const ranked_player *b = right;
    if (a->strength != b->strength)
        return a->strength < b->strength ? 1 : -1;
    return a->player - b->player;
}

// They are the leaders, some more at even steps down the ranking, and the last player.
static void choose_landmarks(const fit *self, bool is_landmark[]) {
    int players = self->evidence->players;
    ranked_player *ranking = xcalloc((size_t)players, sizeof *ranking);
    for (int i = 0; i < players; i++)
        ranking[i] = (ranked_player){i, self->strength[i]};
    qsort(ranking, (size_t)players, sizeof *ranking, strongest_first);
    for (int rank = 0; rank < RATING_EXACT_LEADERS && rank < players; rank++)
        is_landmark[ranking[rank].player] = true;
    for (int i = 1; i <= SPREAD_LANDMARKS; i++)
        is_landmark[ranking[players * i / (SPREAD_LANDMARKS + 1)].player] = true;
    is_landmark[players - 1] = true;
    if (self->evidence->anchor >= 0)
        is_landmark[self->evidence->anchor] = false;
    free(ranking);
}

typedef struct {
    int count;
    double *shares; // for each, a row: its influence, less what the earlier ones explain of that
    double *shared; // of each player's variance, with all of them
    double widening;
} landmark_sums;

// This is one step of a Cholesky factorisation of the covariance of the strengths.
static void add_share(landmark_sums *sums, int players, int landmark, const double influence[]) {
    double *share = sums->shares + (size_t)sums->count * (size_t)players;
    memcpy(share, influence, (size_t)players * sizeof *share);
    for (const double *earlier = sums->shares; earlier < share; earlier += players)
        for (int i = 0; i < players; i++)
            share[i] -= earlier[landmark] * earlier[i];
    double scale = share[landmark] > 0 ? 1 / sqrt(share[landmark]) : 0;
    for (int i = 0; i < players; i++) {
        share[i] *= scale;
        sums->shared[i] += share[i] * share[i];
    }
    sums->count++;
}

// Returns its exact variance.
static double measure_landmark(fit *self, int landmark, landmark_sums *sums) {
    const rating_evidence *evidence = self->evidence;
    memset(self->slope, 0, (size_t)evidence->players * sizeof *self->slope);
    self->slope[landmark] = 1;
    find_step(self);
    const double *influence = self->step;
    add_share(sums, evidence->players, landmark, influence);
    double modelled = without_level(evidence, influence[landmark]);
    double variance = fmax(modelled, measured_variance(evidence, influence));
    sums->widening += modelled > 0 ? variance / modelled : 1;
    return variance;
}

static void hold_still(fit *self, const bool is_landmark[]) {
    for (int k = 0; k < self->evidence->pair_count; k++) {
        const int *players = self->evidence->pairs[k].players;
        if (is_landmark[players[0]] || is_landmark[players[1]])
            self->coupling[k] = 0;
    }
}

// Belief propagation misses that all the players who are not held can be wrong together.
static void add_common_doubt(fit *self, const bool is_landmark[], double variances[]) {
    const rating_evidence *evidence = self->evidence;
    for (int i = 0; i < evidence->players; i++)
        self->slope[i] = is_landmark[i] || i == evidence->anchor ? 0 : self->diagonal[i];
    find_step(self);
    double total = 0;
    for (int i = 0; i < evidence->players; i++)
        total += self->diagonal[i] * self->step[i];
    for (int i = 0; total > 0 && i < evidence->players; i++)
        variances[i] += self->step[i] * self->step[i] / total;
}

// A player loses some precision to the doubt about each opponent. This would be exact if no chain
// of opponents led back to its start. It leaves the precisions in place of the diagonal.
static void propagate_beliefs(fit *self) {
    const rating_evidence *evidence = self->evidence;
    double(*lost)[2] = xcalloc((size_t)evidence->pair_count + 1, sizeof *lost);
    double *precision = self->diagonal;
    for (int sweep = 0; sweep < PROPAGATION_SWEEPS; sweep++) {
        for (int k = 0; k < evidence->pair_count; k++) {
            for (int side = 0; side < 2; side++) {
                const int *players = evidence->pairs[k].players;
                double loss = self->coupling[k] * self->coupling[k] /
                              (precision[players[1 - side]] + lost[k][1 - side]);
                precision[players[side]] -= loss - lost[k][side];
                lost[k][side] = loss;
            }
        }
    }
    free(lost);
}

static void approximate_variances(fit *self, double variances[]) {
    const rating_evidence *evidence = self->evidence;
    size_t players = (size_t)evidence->players;
    bool *is_landmark = xcalloc(players, sizeof *is_landmark);
    choose_landmarks(self, is_landmark);
    landmark_sums sums = {.shares = xcalloc(LANDMARKS_MAX * players, sizeof *sums.shares),
                          .shared = xcalloc(players, sizeof *sums.shared)};
    for (int i = 0; i < evidence->players; i++)
        if (is_landmark[i])
            variances[i] = measure_landmark(self, i, &sums);

    hold_still(self, is_landmark);
    add_common_doubt(self, is_landmark, sums.shared);
    propagate_beliefs(self);
    for (int i = 0; i < evidence->players; i++)
        if (!is_landmark[i])
            variances[i] = without_level(evidence, sums.shared[i] + 1 / self->diagonal[i]) *
                           sums.widening / sums.count;
    free(sums.shares);
    free(sums.shared);
    free(is_landmark);
}

// Follow with free of its `strength`, which is one block with all of its arrays.
static fit find_fit(const rating_evidence *evidence) {
    size_t players = (size_t)evidence->players;
    double *block = xcalloc(6 * players + (size_t)evidence->pair_count, sizeof *block);
    fit self = {
        .evidence = evidence,
        .strength = block,
        .step = block + players,
        .slope = block + 2 * players,
        .direction = block + 3 * players,
        .bent = block + 4 * players,
        .diagonal = block + 5 * players,
        .coupling = block + 6 * players,
    };
    if (evidence->guess)
        memcpy(self.strength, evidence->guess, players * sizeof *block);
    climb(&self);
    return self;
}

void rating_find_strengths(const rating_evidence *evidence, double strengths[]) {
    fit self = find_fit(evidence);
    memcpy(strengths, self.strength, (size_t)evidence->players * sizeof *strengths);
    free(self.strength);
}

void rating_fit(const rating_evidence *evidence, estimate strengths[]) {
    fit self = find_fit(evidence);
    double *variances = xcalloc((size_t)evidence->players, sizeof *variances);
    if (evidence->approximates)
        approximate_variances(&self, variances);
    else
        exact_variances(&self, variances);
    for (int i = 0; i < evidence->players; i++) {
        double value = self.strength[i];
        double error = i == evidence->anchor ? 0 : Z_95 * sqrt(variances[i]);
        strengths[i] = (estimate){value, value - error, value + error};
    }
    free(variances);
    free(self.strength);
}

double rating_linear(double strength) {
    return 1500 + 400 * strength;
}

double rating_shown(double strength) {
    double rating = rating_linear(strength);
    if (rating < 300)
        return 300 * exp((rating - 300) / 400);
    return rating > 2700 ? 2700 + 400 * log1p((rating - 2700) / 400) : rating;
}
