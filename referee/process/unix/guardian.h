// The guardian is the parent of the workers. It outlives the front, however that ends, and then
// ends every process below it. If the front did not stop it, it also removes the front's scratch
// folder.
//
// The guardian has a session of its own, so a signal for the front's process group or from its
// terminal reaches the front alone. It learns of the front's end when a pipe closes.
//
// The front must have no threads when it starts one: a lock that a thread holds just then would
// stay taken in the guardian for ever. For games the front must also be small still: a bot's peak
// memory is never reported as less than its worker's.
#pragma once

#include "referee/process/crew.h"
#include "support/system/failure.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    int lifeline[2]; // a pipe to it; the front keeps both ends, so that writing raises no SIGPIPE
} guardian;

typedef struct {
    int workers;
    worker_main *serve;
    const char *scratch; // or NULL
} guardian_task;

// Fills `sockets` with the front's end of one socket for each worker. On success, close them all
// and then call guardian_stop.
bool guardian_start(guardian *self, const guardian_task *task, int sockets[], failure *why);

// Returns once everything below has ended.
void guardian_stop(guardian *self);
