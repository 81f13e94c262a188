// The amounts that a bot's opponents bid, by round and by the value at stake. All zeros is empty.
#pragma once

#include "replays/games/yacht/analysis.h"

enum { STAKE_BANDS = 6 };
extern const int stake_band_starts[STAKE_BANDS];

typedef struct {
    int *of_amount; // how many bids there are of each legal amount; NULL before the first
    int count;
} bid_list;

typedef struct {
    bid_list by_round[YACHT_AUCTIONS];
    bid_list by_stake[STAKE_BANDS];
} bid_census;

// NAN throughout if there are no bids.
typedef struct {
    double median;
    double ninetieth; // the least amount that so many bids do not exceed
    double shares[2]; // of bids of 0 and of 1
} bid_spread;

void bid_census_destroy(bid_census *self);

// Adds the bids of the seat, but not those of its stand-in.
void bid_census_add(bid_census *self, const record *source, const analysis *result, int seat);

bid_spread bid_list_spread(const bid_list *self);
