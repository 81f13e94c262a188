// Every position of a recorded game of Yacht Auction, for whatever wants to look back and forth.
#pragma once

#include "protocol/games/yacht/rules.h"
#include "replays/record.h"

typedef struct {
    int steps; // after READY; the record's step i + 1 is step i here
    // at[i] is the position before step i, so at[i + 1] holds the moves made in it.
    yacht_game at[YACHT_STEPS + 1];
} yacht_story;

void yacht_story_tell(yacht_story *self, const record *source);
