// The config file of the contest's tool: KEY=value lines.
#pragma once

#include "support/text.h"

typedef enum { CONFIG_INPUT, CONFIG_LOG, CONFIG_EXEC1, CONFIG_EXEC2, CONFIG_KEYS } config_key;

// The values point into the text; NULL for a key that is absent or empty.
bool config_parse(text_file *text, const char *values[CONFIG_KEYS], failure *why);
