// A bot as the user named it, and what ref has worked out about it.
#pragma once

#include "bots/catalogue.h"
#include "referee/process/launch.h"

typedef struct {
    char *name; // owned, as are the next two
    char *command;
    char *folder; // as the user gave it, or NULL

    launch launch;
    bool is_one_path;
    bool is_bundled;
    bool replaces_missing_path; // "./sample" was not there, so the bundled bot runs
    bundled_bot bundled;
} entrant;
