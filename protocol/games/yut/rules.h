// Yut as a state machine: both seats spend the same throws, each on its own board.
#pragma once

#include "protocol/game.h"
#include "protocol/games/yut/board.h"

// There is always a move: finishing every piece takes twelve throws, and the leader is never
// blocked.
enum { YUT_THROWS = 10, YUT_THROW_MAX = 5 };

typedef struct {
    int throws[YUT_THROWS];
    yut_board boards[SEATS];
    int played; // throws
} yut_game;

extern const game_rules yut_rules;

// Pieces count from 0 here and from 1 in messages.
game_move yut_move_format(int piece);
