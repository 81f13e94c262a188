#include "referee/stats/rating.h"

#include "referee/stats/triangle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEWTON_STEPS_MAX = 200 };

typedef struct {
    const rating_evidence *evidence;
    double *strength;
    double *step;
    double *curvature; // a triangle; factored
} fit;

static double log_posterior(const fit *self, double stride) {
    const rating_evidence *evidence = self->evidence;
    double sum = 0;
    for (int i = 0; i < evidence->players; i++) {
        double own = self->strength[i] + stride * self->step[i];
        sum -= own * own / 2;
        for (int j = 0; j < evidence->players; j++) {
            double wins = i == j ? 0 : evidence->wins(evidence->context, i, j);
            if (wins > 0)
                sum -= wins * log1p(exp(self->strength[j] + stride * self->step[j] - own));
        }
    }
    return sum;
}

// Finds Newton's step. Returns its largest part.
static double find_step(fit *self) {
    const rating_evidence *evidence = self->evidence;
    for (int i = 0; i < evidence->players; i++) {
        self->step[i] = -self->strength[i];
        self->curvature[triangle_index(i, i)] = 1;
        for (int j = 0; j < i; j++) {
            double wins = evidence->wins(evidence->context, i, j);
            double games = wins + evidence->wins(evidence->context, j, i);
            double chance = games > 0 ? 1 / (1 + exp(self->strength[j] - self->strength[i])) : 0;
            double weight = games * chance * (1 - chance);
            self->step[i] += wins - games * chance;
            self->step[j] -= wins - games * chance;
            self->curvature[triangle_index(i, i)] += weight;
            self->curvature[triangle_index(j, j)] += weight;
            bool anchored = i == evidence->anchor || j == evidence->anchor;
            self->curvature[triangle_index(i, j)] = anchored ? 0 : -weight;
        }
    }
    if (evidence->anchor >= 0)
        self->step[evidence->anchor] = 0;
    triangle_factor(self->curvature, evidence->players);
    triangle_solve(self->curvature, evidence->players, self->step);
    double largest = 0;
    for (int i = 0; i < evidence->players; i++)
        largest = fmax(largest, fabs(self->step[i]));
    return largest;
}

static void climb(fit *self) {
    for (int round = 0; round < NEWTON_STEPS_MAX; round++) {
        double largest = find_step(self), stride = 1;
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

// The larger of the model's variance, which takes games as independent, and the measured one.
static double variance_of(fit *self, int player) {
    const rating_evidence *evidence = self->evidence;
    if (player == evidence->anchor)
        return 0;
    double *influence = memset(self->step, 0, (size_t)evidence->players * sizeof *self->step);
    influence[player] = 1;
    triangle_solve(self->curvature, evidence->players, influence);
    // Without an anchor, no number of games can tell the level of the whole field.
    double modelled = influence[player] - (evidence->anchor < 0 ? 1.0 / evidence->players : 0);
    double measured = evidence->covariance
                          ? triangle_form(evidence->covariance, evidence->players, influence)
                          : 0;
    return fmax(0, fmax(modelled, measured));
}

bool rating_fit(const rating_evidence *evidence, estimate strengths[]) {
    size_t players = (size_t)evidence->players;
    double *numbers = calloc(2 * players + triangle_size(evidence->players), sizeof *numbers);
    if (!numbers)
        return false;
    fit self = {evidence, numbers, numbers + players, numbers + 2 * players};
    climb(&self);
    for (int i = 0; i < evidence->players; i++) {
        double value = self.strength[i], error = Z_95 * sqrt(variance_of(&self, i));
        strengths[i] = (estimate){value, value - error, value + error};
    }
    free(numbers);
    return true;
}

double rating_shown(double strength) {
    double rating = 1500 + 400 * strength;
    if (rating < 300)
        return 300 * exp((rating - 300) / 400);
    return rating > 2700 ? 2700 + 400 * log1p((rating - 2700) / 400) : rating;
}
