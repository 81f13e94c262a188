// A run keeps a copy of each source bot, and plays that. So the originals may change or go, and the
// run directory can be moved to another machine.
#pragma once

#include "referee/store/play_setup.h"

// Where the copy of the bot with this number, from 1, is to go. Owned, or NULL.
char *copies_place(const char *folder, int number, const char *label, failure *why);

// For the resolved bots of a new run in `folder`.
bool copies_keep(play_setup *setup, const char *folder, failure *why);

// For a loaded run, before its bots are resolved.
bool copies_use(play_setup *setup, failure *why);

// Gives another run directory the copies that are in use.
bool copies_carry(const play_setup *setup, const char *folder, failure *why);
