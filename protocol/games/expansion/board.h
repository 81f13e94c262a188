// The board of a duel: two speeds, and a small grid on which castles are placed.
#pragma once

#include "protocol/game.h"
#include "protocol/games/expansion/flood.h"

enum {
    EXPANSION_SIDE_MAX = 16, // so that a grid fits in one message
    EXPANSION_CELLS_MAX = EXPANSION_SIDE_MAX * EXPANSION_SIDE_MAX,
    EXPANSION_CASTLES = 3 * SEATS,
    EXPANSION_WALL = 'X',
};

typedef struct {
    int speeds[SEATS];
    int rows, columns;
    char cells[EXPANSION_CELLS_MAX]; // row by row, as the flood takes them
} expansion_board;

// Lists the empty cells and returns how many there are.
int expansion_empty_cells(const expansion_board *self, int cells[EXPANSION_CELLS_MAX]);
void expansion_place(expansion_board *self, int seat, int cell);

// The cells that each seat would have if the flood came now.
void expansion_count(const expansion_board *self, int counts[SEATS]);

// A board without castles is spelt as the speeds and then the rows from the top: 2 1 ..X./..../X...
bool expansion_board_parse(const words *line, expansion_board *board, phrase *problem);
void expansion_board_format(const expansion_board *self, buffer *line);
