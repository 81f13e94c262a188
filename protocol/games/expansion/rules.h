// Expansion as a state machine: the seats place castles in turn, and the flood gives the scores.
#pragma once

#include "protocol/games/expansion/board.h"

typedef struct {
    expansion_board board;
    int castles[EXPANSION_CASTLES]; // their cells, in the order of play
    int played;                     // castles
} expansion_game;

extern const game_rules expansion_rules;

game_move expansion_move_format(const expansion_board *board, int cell);
