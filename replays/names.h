// Display names for bots.
#pragma once

#include "support/failure.h"

enum { NAME_SIZE_MAX = 200 };

// Whether the path ends like a script or another file that an interpreter runs.
bool name_is_script(const char *path);

// "mybot" for "python3 -u bots/mybot.py --fast", and for the path "my bots/mybot" when the whole
// command is one path. Owned; NULL when out of memory.
char *name_from_command(const char *command, bool is_one_path);

// Returns the name, or else the first of "name-2", "name-3"... that `is_taken` does not refuse.
// Owned; NULL when out of memory.
char *name_make_unique(const char *name, bool (*is_taken)(const void *context, const char *name),
                       const void *context);
