#pragma once

#include "referee/process/original.h"
#include "referee/process/unix/child.h"

struct supervisor_system {
    uv_loop_t loop;
    uv_timer_t alarm;
    bool rang;
    uv_signal_t exits;
    uv_poll_t lifeline;
    int front; // the lifeline's socket, or -1
    child_system children[SEATS];
    pid_t spared[ORIGINALS_MAX];
    int spared_count;
};

// Makes a process that has started one of the supervisor's children.
void supervisor_adopt(supervisor *self, child *bot, const spawned *process);

// Lets a child of the worker outlive games. Fails if there are too many.
bool supervisor_spare(supervisor *self, pid_t pid);
void supervisor_stop_sparing(supervisor *self, pid_t pid);

// Kills and reaps every descendant that can be found.
void supervisor_end_orphans(void);

// Closes every handle of a loop, and the loop.
bool loop_close(uv_loop_t *loop, failure *why);
