// A command means something only in the folder and the environment in which it was given. A run
// notes both, and resuming it returns to them, even if the project has been renamed or moved.
#pragma once

#include "referee/store/play_setup.h"

// For a new run in `folder`.
bool home_note(play_setup *setup, const char *folder, failure *why);

// For a loaded run, before its bots are resolved.
bool home_return(play_setup *setup, failure *why);
