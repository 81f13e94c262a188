// One game under an outside judge.
#pragma once

#include "referee/cli/setup.h"

// Plays and reports one game of a set-up that has its two bots added.
bool judged_play_one(invocation *call, play_setup *setup, failure *why);
