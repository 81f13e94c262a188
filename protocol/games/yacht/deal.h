// A deal: for each auction, two groups of dice and the bit that settles a tie.
#pragma once

#include "protocol/games/yacht/moves.h"

enum { YACHT_AUCTIONS = 12, YACHT_ROUNDS = 13 };

typedef struct {
    yacht_dice groups[YACHT_GROUPS];
    int tie_winner; // NO_SEAT if unknown
} yacht_roll;

// A row of a deal reads "35561 15336 0".
void yacht_roll_format(const yacht_roll *self, buffer *deal);
bool yacht_roll_parse(const words *row, yacht_roll *roll, phrase *problem);
bool yacht_roll_is_known(const yacht_roll *self);

void yacht_deal(uint64_t seed, buffer *deal);
const char *yacht_awkward_deal(int kind, uint64_t seed, buffer *deal);
