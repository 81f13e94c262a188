// Joins the shards of a run into the run directory that an unsharded run would have written.
#pragma once

#include "support/system/failure.h"
#include "support/terminal/progress.h"

bool merge_shards(const char *const folders[], int count, const char *out, progress *line,
                  failure *why);
