// Turns a command line into something that can be started.
#pragma once

#include "referee/entrant/entrant.h"

enum { COMMAND_SIZE_MAX = 8192 };

// Works out the rest of the entrant from its command and folder. Either way, follow with
// launch_destroy.
bool command_resolve(entrant *self, failure *why);

// The path of the program on PATH, owned, or NULL.
char *launch_search_path(const char *name);
// The path, owned, of a file that comes with ref: beside it in a build, else in `installed`, which
// is relative to ref's own folder. NULL if it is in neither place.
char *launch_find_own_file(const char *built, const char *installed, const char *name);
