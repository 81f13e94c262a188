// The config file of the contest's tools: KEY=value lines, each of which stands for an option.
#pragma once

#include "referee/cli/options.h"
#include "replays/descriptor.h"

typedef struct {
    const char *value[OPTION_COUNT]; // in the text; NULL for a key that is absent or empty
    phrase passed_over;              // the first line that the game's tool would ignore, and why
} config;

bool config_parse(text_file *text, const game_tool *tool, config *result, failure *why);
