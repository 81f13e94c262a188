// How the players' total wins vary, for games that follow no schedule. Games on one deal may go the
// same way together, so a deal is one sample: of how far each player did better on it than the
// strengths would have it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What one deal gave one player.
typedef struct {
    double surprise;
    int player;
    bool starts_deal;
} scatter_entry;

typedef struct {
    scatter_entry *entries;
    int count;
    int64_t deals;

    uint64_t deal;  // that is open
    int deal_start; // its first entry
    int *latest;    // of each player: its last entry, or -1
} scatter;

void scatter_init(scatter *self, int players);
void scatter_destroy(scatter *self);

// The games of a deal must be added one after another. `surprise` is the first player's share of
// the game, from 0 to 1, less its chance of a win.
void scatter_add(scatter *self, uint64_t deal, int first, int second, double surprise);

// The variance of the sum of the players' total wins, each times its weight. It needs two deals.
double scatter_variance(const scatter *self, const double weights[]);
