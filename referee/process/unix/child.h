// A bot is a process group and three pipes.
#pragma once

#include "referee/process/child_system.h"
#include "referee/process/unix/spawn.h"

#include <sys/types.h>
#include <uv.h>

typedef struct {
    uv_poll_t poll; // not for the input
    int descriptor;
    bool watched;
    bool is_closing;
} child_stream;

struct child_system {
    pid_t pid; // also its process group
    child_stream streams[CHILD_PIPES];
    int64_t next_weighing_us; // its pages are not counted again before this time
};

// `system` starts as zeros and must stay in place until the loop has run after child_close.
void child_open(child *self, child_system *system, uv_loop_t *loop, const spawned *process);
// Returns whether the loop has still to run for that.
bool child_close(child *self);
