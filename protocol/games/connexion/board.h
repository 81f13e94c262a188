// Connexion's cells and tiles, and the groups that score.
#pragma once

#include "protocol/game.h"

enum {
    CONNEXION_SIDE = 6,
    CONNEXION_PLACES = 2 * CONNEXION_SIDE * CONNEXION_SIDE, // eight of which are holes
    CONNEXION_CELLS = 64,
    CONNEXION_NEIGHBOURS_MAX = 3,
    CONNEXION_TRAITS = 4, // colours, and patterns
    CONNEXION_KINDS = CONNEXION_TRAITS * CONNEXION_TRAITS,
    CONNEXION_NONE = -1, // for a cell or a tile
};

// Places are numbered by column, then row, then '-' before '+'. Tiles are numbered by colour, then
// pattern.
typedef struct {
    char text[4];
} connexion_name;

bool connexion_is_cell(int place);
int connexion_cell_named(word name);
connexion_name connexion_cell_name(int cell);
// Returns their number.
int connexion_neighbours(int cell, int cells[CONNEXION_NEIGHBOURS_MAX]);

int connexion_tile_named(word name);
// "X0" for none.
connexion_name connexion_tile_name(int tile);
// What the seat's groups are made of: FIRST's by pattern, and SECOND's by colour.
int connexion_trait(int tile, int seat);

typedef struct {
    int tiles[CONNEXION_PLACES];
} connexion_board;

typedef struct {
    int count;
    int of[CONNEXION_PLACES]; // each tile's group, or CONNEXION_NONE
    int size[CONNEXION_CELLS];
} connexion_groups;

connexion_board connexion_empty_board(void);
bool connexion_is_free(const connexion_board *self, int place);
void connexion_find_groups(const connexion_board *self, int seat, connexion_groups *groups);
// The sum of the squares of their sizes.
int connexion_groups_score(const connexion_groups *groups);
int connexion_score(const connexion_board *self, int seat);
