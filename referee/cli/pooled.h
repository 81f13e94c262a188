// What the commands that pool several paths, or read a league, have in common.
#pragma once

#include "referee/cli/setup.h"
#include "referee/run/results.h"

// Whether the paths are anything but one run, or what was meant to be one.
bool pooled_is_wanted(const path_list *paths);

// Adds the paths. Either way, follow with results_destroy.
bool pooled_gather(results *pooled, const path_list *paths, failure *why);

// Warns of what does not go together, and notes the repeats.
void pooled_remark(const invocation *call, const results *pooled);
// The same, with all else that standings leave out.
void pooled_remark_on_standings(const invocation *call, const results *pooled);

// Prints their standings, as text, JSON or CSV by the options. `as_ladder` is for a league.
bool pooled_show(const invocation *call, const path_list *paths, bool as_ladder, failure *why);
