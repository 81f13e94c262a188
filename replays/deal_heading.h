// The lines above a deal's first row: titles, and a header that may name the columns.
#pragma once

#include "protocol/game.h"

// All zeros is a heading with no lines.
typedef struct {
    int lines;
    int columns;             // 0 unless a header put them out of order
    int cell_for[WORDS_MAX]; // for each of the game's columns
} deal_heading;

// Tells a title or a header from a first row with a mistake in it, which must not be passed over.
bool deal_heading_is_prose(const game_rules *rules, const words *cells);

// Takes a line as it was written. Refuses a header whose order is not the game's, and not clear.
bool deal_heading_add(deal_heading *self, const game_rules *rules, const char *line, failure *why);

// Appends the row with its cells in the game's order.
void deal_heading_arrange(const deal_heading *self, const char *line, buffer *row);
