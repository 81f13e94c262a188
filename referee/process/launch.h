// Turns what the user typed for a bot into something that can be started.
#pragma once

#include "bots/catalogue.h"
#include "replays/io/file.h"

enum { COMMAND_SIZE_MAX = 8192 };

typedef struct {
    char *program;   // owned; the path to execute
    path_list argv;  // its arguments from the 0th, followed by NULL
    char *folder;    // owned; the working directory, or NULL for ref's own
    path_list files; // the executables and scripts that the command names, as ref sees them

    bool is_one_path;
    bool uses_shell;
    bool is_sandboxed;
    bool is_bundled;
    bool replaces_missing_path; // "./sample" was not there, so the bundled bot runs
    bundled_bot bundled;
    char *missing_script; // owned; a script that the command names but that is not there, or NULL
} launch;

// Either way, follow with launch_destroy.
bool launch_resolve(launch *self, const char *command, const char *folder, failure *why);
void launch_destroy(launch *self);

// Replaces the words, keeping the NULL after them.
bool launch_set_argv(launch *self, path_list argv, failure *why);

// The path of the program on PATH, owned, or NULL.
char *launch_search_path(const char *name);

// The path, owned, of a file that comes with ref: beside it in a build, else in `installed`, which
// is relative to ref's own folder. NULL if it is in neither place.
char *launch_find_own_file(const char *built, const char *installed, const char *name);
