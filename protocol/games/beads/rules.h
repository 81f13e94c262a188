// Beads as a state machine: in its one step, both seats give a plan for the same target.
#pragma once

#include "protocol/game.h"
#include "protocol/games/beads/plan.h"

typedef struct {
    beads_dish target;
    bool played;
    int64_t chances[SEATS]; // over BEADS_CERTAIN
} beads_game;

extern const game_rules beads_rules;

game_move beads_move_format(const beads_plan *plan);
