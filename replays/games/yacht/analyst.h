// The state behind `yacht_analysis`.
#pragma once

#include "replays/games/yacht/profile.h"

typedef struct {
    solver_table table;
    analysis latest;
    profiles bots;
} yacht_analyst;
