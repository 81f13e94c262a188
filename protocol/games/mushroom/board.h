// The Mushroom Game's grid, and the rectangles that may be taken from it.
#pragma once

#include "protocol/game.h"

enum {
    MUSHROOM_ROWS = 10,
    MUSHROOM_COLUMNS = 17,
    MUSHROOM_CELLS = MUSHROOM_ROWS * MUSHROOM_COLUMNS,
    MUSHROOM_SUM = 10,
    // For a top row, a bottom row and a left column, at most one right column will do.
    MUSHROOM_MOVES_MAX = MUSHROOM_ROWS * (MUSHROOM_ROWS + 1) / 2 * MUSHROOM_COLUMNS,
};

// The ends are included.
typedef struct {
    int top, left, bottom, right;
} mushroom_move;

#define MUSHROOM_PASS ((mushroom_move){-1, -1, -1, -1})

// All zeros is a grid with nothing on it.
typedef struct {
    uint8_t value[MUSHROOM_ROWS][MUSHROOM_COLUMNS];
    uint8_t holder[MUSHROOM_ROWS][MUSHROOM_COLUMNS]; // the owner's seat plus 1, or 0
    int owned[SEATS];
    int played; // moves, passes included
    int passes; // in a row, just now
} mushroom_board;

// Takes a row of 17 digits.
bool mushroom_set_row(mushroom_board *self, int row, word digits);

// Takes four numbers, whatever they are.
bool mushroom_move_parse(const word numbers[4], mushroom_move *move);
game_move mushroom_move_format(mushroom_move move);
bool mushroom_is_pass(mushroom_move move);

int mushroom_sum(const mushroom_board *self, mushroom_move area);
// Marks the verdict as a fault unless the move is legal.
void mushroom_check(const mushroom_board *self, mushroom_move move, game_verdict *verdict);
// Lists the legal rectangles, and returns their number.
int mushroom_list_moves(const mushroom_board *self, mushroom_move moves[MUSHROOM_MOVES_MAX]);
// Takes a legal move of the seat whose turn it is.
void mushroom_play(mushroom_board *self, mushroom_move move);
bool mushroom_is_over(const mushroom_board *self);
