// Tries versions before they join a league. It is their frozen copies that are started, since those
// are what will play, and may lack a file that the original finds.
#pragma once

#include "referee/run/workers.h"

// Gives `copies`, which starts as zeros, the terms and a frozen copy of each of their resolved
// bots. The copies last as long as `terms`. Either way, follow with play_setup_destroy.
bool league_trial_copy(play_setup *terms, play_setup *copies, progress *line, failure *why);

// Starts each bot of the workers' set-up, and fails for one that does not answer its greeting,
// or that is a bot of another game.
bool league_trial_start(worker_group *workers, failure *why);
