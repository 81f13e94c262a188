// Stones as a state machine: the seats move in turn until one of them has won.
#pragma once

#include "protocol/game.h"
#include "protocol/games/stones/position.h"

// The move that gives up, and the only one that a deal such as "divisor 7" leaves.
enum { STONES_RESIGN = 0 };

typedef struct {
    stones_position position;
    int n;
    int played; // moves
    int last_move;
    int winner; // NO_SEAT until the end
} stones_game;

extern const game_rules stones_rules;

game_move stones_move_format(int move);
