// Chooses a league's games. Players are numbered in the order in which they were added.
#pragma once

#include "referee/stats/rating.h"
#include "support/system/rng.h"

enum { NO_DEAL = -1 };

typedef struct {
    int players[2];
    int64_t deal; // counts the league's deals from 0
} meeting;

// The games of one pair, whether their results are in or not.
typedef struct {
    int64_t games;
    int64_t next_deal; // past all that they have played
} booking;

typedef struct {
    int games_per_deal;
    bool *plays; // set these; at least two must

    int players;
    rng dice;
    double *strengths;
    int64_t *games;      // of each player, whether their results are in or not
    int64_t *next_deals; // of each player: past all that it has played
    int *pair_numbers;   // a triangle of places in the next two, from 1
    rating_pair *pairs;  // that have met
    booking *bookings;
    int pair_count;
    int64_t unfitted;    // games that were booked since the strengths were fitted
    bool *played_at_fit; // `plays`, as it was then
    struct shortlist *shortlist;
} matchmaker;

void matchmaker_init(matchmaker *self, int players, int games_per_deal, uint64_t seed);
void matchmaker_destroy(matchmaker *self);

// Notes a game that is played, or is going to be. It may be on NO_DEAL of the league's.
void matchmaker_book(matchmaker *self, meeting game);
// Notes a result: the first player's share, from 0 to 1.
void matchmaker_learn(matchmaker *self, int first, int second, double share);

// Chooses and books two players, and a deal that they have not played.
meeting matchmaker_next(matchmaker *self);

// These two are for games that are chosen elsewhere, among the players who are flagged.

// The first deal past all that any of them has played.
int64_t matchmaker_new_deal(const matchmaker *self, const bool players[]);
// Draws one of them. The more the others' games against it would teach, the likelier it is.
int matchmaker_draw_rival(matchmaker *self, const bool players[]);
