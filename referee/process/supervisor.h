// A worker's event loop, and the two bots that it runs at a time.
#pragma once

#include "referee/process/channel.h"
#include "referee/process/child.h"

typedef struct supervisor_system supervisor_system;

struct supervisor {
    supervisor_system *system;
    int64_t alarm_at_us; // 0 when it is not set
    bool cancelled;      // the front has gone, or wants the game cut short
    child children[SEATS];
};

// The game is cancelled if anything happens on `front`, which may be NULL. On failure the worker
// should end.
bool supervisor_init(supervisor *self, channel *front, failure *why);
bool supervisor_destroy(supervisor *self, failure *why);

// Wakes the loop after about this long. A timer is no judge of time, so read the clock then.
void supervisor_set_alarm(supervisor *self, int64_t now_us, int64_t delay_us);

// Sleeps until something happens. Returns whether that was the alarm.
bool supervisor_wait(supervisor *self);

// Ends and reaps both bots and all that they left behind, so that their usage is complete.
void supervisor_end_children(supervisor *self);

// Frees the children's places for the next game.
void supervisor_reset(supervisor *self);
