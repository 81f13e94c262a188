// All that the viewer shows of a game, worked out here so that the page needs no rules.
// `Game` in data.d.ts is the other side of this.
#pragma once

#include "replays/games/yacht/analysis.h"

// An abridged game keeps only the ends of what the bots wrote, which bounds its size.
typedef enum { GAME_IN_FULL, GAME_ABRIDGED } game_extent;

// The game must be of Yacht Auction. `study` may be NULL.
void game_data_write(const record *source, const analysis *study, game_extent extent,
                     json_node node);

// Appends the viewer's page for one game.
void game_page_write(const record *source, const analysis *study, buffer *out);
