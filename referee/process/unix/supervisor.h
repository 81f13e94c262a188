#pragma once

#include "referee/process/supervisor.h"
#include "referee/process/unix/child.h"

struct supervisor_system {
    uv_loop_t loop;
    uv_timer_t alarm;
    bool rang;
    uv_signal_t exits;
    uv_poll_t lifeline;
    child_system children[SEATS];
};

// Kills and reaps every descendant that can be found.
void supervisor_end_orphans(void);

// Closes every handle of a loop, and the loop.
bool loop_close(uv_loop_t *loop, failure *why);
