// Reads the outcome of a finished game from a line that is spelt exactly as ref writes it. That is
// nearly every line, and takes a fraction of the time of parsing it as JSON.
#pragma once

#include "replays/names.h"
#include "replays/outcome.h"

typedef struct {
    game_outcome outcome;
    bool is_whole; // and then only its outcome has been looked at
    char names[SEATS][NAME_SIZE_MAX + 1];
} quick_line;

// Returns false for any other line, sound or not.
bool quick_line_read(quick_line *self, const char *text);
