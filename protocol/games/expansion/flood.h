// The flood: players claim the empty cells near their own, in turns, until nobody can.
#pragma once

enum { FLOOD_PLAYERS_MAX = 9, FLOOD_SPEED_MAX = 1000000000 };

// A cell is empty, or a player's (FLOOD_FIRST_PLAYER and up), or else a wall.
enum { FLOOD_EMPTY = '.', FLOOD_FIRST_PLAYER = '1' };

// The caller lends the memory, so that flooding cannot fail.
typedef struct {
    int rows, columns;
    char *cells; // row by row; claimed in place
    int *links;  // scratch space, one for each cell
} flood_grid;

// Gives each player's final count of cells, in time linear in the grid whatever the speeds.
void flood_run(const flood_grid *grid, int players, const int speeds[], int counts[]);
