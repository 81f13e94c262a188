// A bot is a Job Object and three pipes.
#pragma once

#include "referee/process/win/job_object.h"
#include "referee/process/win/pipe.h"

struct child_system {
    job_object processes;
    pipe_end pipes[CHILD_PIPES];
    bool ignores_output;
    char sending[CHILD_PIPE_SIZE];
};

// The event that is set when the pipe wants child_serve, or NULL if it cannot.
HANDLE child_event(child *self, child_pipe pipe);
void child_serve(child *self, child_pipe pipe);

// Once its first process has ended.
void child_note_exit(child *self);

// Ends all its processes, and completes its usage.
void child_end(child *self);
void child_close(child *self);
