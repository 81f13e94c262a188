// The state behind `yacht_analysis`.
#pragma once

#include "replays/games/yacht/bid_census.h"
#include "replays/games/yacht/profile.h"

typedef struct {
    solver_table table;
    analysis latest;
    profiles bots;
    const char *focus; // the name of the bot whose opponents' bids are kept, or NULL
    bid_census opponents;
} yacht_analyst;
