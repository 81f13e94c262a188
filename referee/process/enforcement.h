// Whether this system can hold bots to their limits, so that none lapses in silence.
#pragma once

#include "referee/process/platform.h"
#include "replays/record.h"

// Refuses a limit that cannot be kept. Otherwise `warning` says what will be kept less well than
// the manual promises, or is empty. `sight` is from platform_probe.
bool enforcement_check(const game_limits *limits, platform_sight sight, phrase *warning,
                       failure *why);
