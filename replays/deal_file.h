// Deal files: a game's rows, as typed or as a spreadsheet saves them.
#pragma once

#include "protocol/game.h"
#include "support/text.h"

bool deal_parse(text_file *text, const game_rules *rules, phrase *deal, failure *why);
bool deal_read(const char *path, const game_rules *rules, phrase *deal, failure *why);

// Appends a row in its plain spelling, if the rules take it. `scratch` carries the earlier rows.
bool deal_add_row(game *scratch, int row, const char *line, phrase *deal, phrase *problem);
