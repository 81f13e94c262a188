// The Mushroom Game: two players take rectangles that add up to ten, and the more cells win.
#pragma once

#include "protocol/games/mushroom/board.h"

typedef struct {
    mushroom_board board;
    mushroom_move last;
    bool is_unknown; // a log that ended at READY does not show the deal
} mushroom_game;

extern const game_rules mushroom_rules;

static inline const mushroom_game *mushroom_state(const game *self) {
    return self->state;
}

// The line that shows the board before the first move.
void mushroom_add_init(const mushroom_game *self, buffer *lines);
