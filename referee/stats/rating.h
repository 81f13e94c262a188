// The contest's rating: Bradley-Terry strengths under a standard normal prior.
#pragma once

#include "referee/stats/estimate.h"

// Two players who have met. A draw is half a win for each.
typedef struct {
    int players[2];
    double wins[2];
} rating_pair;

typedef struct {
    int players;
    int anchor; // whose strength is fixed at 0, or -1
    const rating_pair *pairs;
    int pair_count;
    // Optional, as a triangle: the covariance of the players' total wins, measured deal by deal.
    const double *covariance;
    // Exact intervals take time as the cube of the players, and approximate ones as the pairs.
    // These ignore the covariance. The strengths themselves are always exact.
    bool approximates;
} rating_evidence;

// Returns false when out of memory.
bool rating_fit(const rating_evidence *evidence, estimate strengths[]);

double rating_shown(double strength);
