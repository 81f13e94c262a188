// Who the bots of a stored run are. The first release noted no versions: only each bot's command,
// and checksums of the executables and scripts that it names.
#pragma once

#include "referee/store/play_setup.h"

// What is known in place of a version. Bots with one mark have the same command and checksums; a
// bot without checksums of its own is only ever itself.
digest_text identity_mark(const play_setup *setup, int bot);

// A bundled bot is no more than its command, so one that lacks a version can be given it.
void identity_complete(play_setup *setup);

// Resolves a bot that was a command anew, where its run was started. Returns whether it is still
// the same bot. Either way, follow with roster_destroy.
bool identity_find_again(const play_setup *setup, int bot, roster *found);
