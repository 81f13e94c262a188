// The help of the bundled bots, which are not on PATH once they are installed.
#pragma once

#include "bots/catalogue.h"
#include "referee/cli/command.h"

// Finds a bundled bot that is given as "NAME --help" where a bot is wanted.
bool bot_help_is_asked(const arguments *given, bundled_bot *bot);
bool bot_help_print(const invocation *call, const bundled_bot *bot, failure *why);
