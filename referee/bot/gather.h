// Finds a bot's files, and the environment variables that it names. It errs towards too many: two
// versions for one bot cost a few games, and one version for two bots is a wrong result.
#pragma once

#include "referee/bot/bot.h"

// The first step, for a bot that resolve.c has opened: its program, and what that imports.
bool gather_code(bot_entry *bot, workshop *shop, failure *why);

// The second step, for all the bots of a field: what --include and a roster's key `include` name.
// A path is looked for beside each bot, so that each gets its own. Failing that it starts from the
// current folder. Then it belongs to the bots in whose folder it lies, or else to all.
bool gather_includes(bot_entry bots[], int count, const string_list *includes, workshop *shop,
                     failure *why);

// The last step: its data.bin, and whatever its words and its files name. For a kept copy, which
// has all its files, this only finds the variables.
// A bot that `is_confined` is not trusted, so no name of its own leads out of its folder.
// `line` may be NULL.
bool gather_mentioned(bot_entry *bot, bool is_confined, progress *line, failure *why);
