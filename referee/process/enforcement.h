// Whether this system can hold bots to their limits, so that none lapses in silence.
#pragma once

#include "replays/record.h"

// Refuses a limit that cannot be kept. Otherwise `warning` says what will be kept less well than
// the manual promises, or is empty.
bool enforcement_check(const game_limits *limits, phrase *warning, failure *why);
