// The contest's rating: Bradley-Terry strengths under a standard normal prior.
#pragma once

#include "referee/stats/estimate.h"
#include "referee/stats/scatter.h"

// A league's prior, so weak that it does little but keep the strength after a sweep finite.
#define LEAGUE_PRIOR_SPREAD 10.0

enum { RATING_EXACT_LEADERS = 16 };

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
    const scatter *by_deal; // optional; the same, for games that follow no schedule
    // Exact intervals take time as the cube of the players, and approximate ones as the pairs.
    // Those of the last player and of the RATING_EXACT_LEADERS strongest are exact even so, as are
    // all the strengths themselves.
    bool approximates;
    double prior_spread; // its standard deviation; 0 is the contest's, which is 1
    const double *guess; // optional; strengths that are nearly right, which saves time
} rating_evidence;

// Gives each player's strength, with its 95% interval.
void rating_fit(const rating_evidence *evidence, estimate strengths[]);

// Gives just the strengths. They may take the place of the guess.
void rating_find_strengths(const rating_evidence *evidence, double strengths[]);

// The chance of a win for a player who is so much stronger.
double rating_chance(double lead);

// The contest's scale is the linear one, squeezed at its ends.
double rating_linear(double strength);
double rating_shown(double strength);
