// A thread that syncs a file regularly, so that its writer never waits for the disk.
#pragma once

#include "support/system/failure.h"

typedef struct syncer syncer;

// It begins paused.
syncer *syncer_create(int file, int every_ms);
// Starts the thread, unless it runs already.
bool syncer_run(syncer *self, failure *why);
// Lets the thread, if it runs, sync once more and end.
void syncer_pause(syncer *self);
// False, with errno set, once a sync has failed.
bool syncer_is_well(syncer *self);
// Syncs one last time, and frees the syncer. The result is that of syncer_is_well.
bool syncer_finish(syncer *self);
