// Reads a recorded game from a file of either format, which is told by its content.
#pragma once

#include "replays/record.h"
#include "support/text.h"

// Either way, follow with record_destroy.
bool record_load(const char *path, record *target, failure *why);
bool record_parse(text_file *text, record *target, failure *why);
