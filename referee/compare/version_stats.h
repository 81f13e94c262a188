// The numbers that the two versions of a comparison gave of themselves.
#pragma once

#include "referee/results/stat_means.h"
#include "referee/results/tally.h"
#include "support/terminal/progress.h"

// Reads the games that `sums` has counted from the folder. `stats` starts as zeros. Either way,
// follow with stat_means_destroy for each.
bool version_stats_find(stat_means stats[VERSIONS], const tally *sums, const char *folder,
                        progress *line, failure *why);
