// The contest's rating: Bradley-Terry strengths under a standard normal prior.
#pragma once

#include "referee/stats/estimate.h"

typedef struct {
    int players;
    int anchor; // whose strength is fixed at 0, or -1
    const void *context;
    double (*wins)(const void *context, int winner, int loser); // a draw is half of one
    // Optional, as a triangle: the covariance of the players' total wins, measured deal by deal.
    const double *covariance;
} rating_evidence;

// Returns false when out of memory.
bool rating_fit(const rating_evidence *evidence, estimate strengths[]);

double rating_shown(double strength);
