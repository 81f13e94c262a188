// Finds the executables and scripts that a bot's command names. A run watches them for changes, and
// the sandbox shows their folders. Data files and logs are no part of this: they may well change.
#pragma once

#include "referee/process/launch.h"

// Adds to the launch's `files`, and sets its `missing_script`.
bool named_files_note(launch *self, const char *command, failure *why);
