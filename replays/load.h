// Reads a recorded game from a file of either format, which is told by its content.
#pragma once

#include "replays/descriptor.h"

enum { LOG_SIZE_MAX = 64 * MIB }; // the contest's tool keeps all of a bot's standard error

// The log format whose logs begin with this line, or NULL.
const game_log *log_format_of(const char *first_line);

// Either way, follow with record_destroy.
bool record_load(const char *path, record *target, failure *why);
bool record_parse(text_file *text, record *target, failure *why);
