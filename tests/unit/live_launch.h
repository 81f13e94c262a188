#pragma once

#include "referee/process/launch.h"

// On Unix the command is for the shell, with the bundled bots on PATH. On Windows it is a path from
// their folder, and plain words. Also puts this process in the state of a worker.
bool live_launch(const char *command, launch *how, failure *why);
