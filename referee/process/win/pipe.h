// The referee's end of a pipe to a bot. It never waits, and it carries bytes as they are.
//
// Windows tells when a transfer is over, not when one is possible. A read of no bytes bridges that:
// it ends when something arrives, and leaves that in the pipe. A write owns a copy of its bytes.
#pragma once

#include "referee/process/child_system.h"

#include <windows.h>

typedef struct {
    int descriptor;
    HANDLE handle;
    OVERLAPPED transfer;
    bool is_busy; // the transfer has begun, and has not been seen to end
} pipe_end;

// Each returns a libuv error, which is UV_EOF once the bot has closed its end.

// `far_end` is a descriptor for the bot, which the caller closes.
int pipe_open(pipe_end *self, bool we_read, int *far_end);
int pipe_read(pipe_end *self, char *into, size_t size, size_t *got);
// `copy` must stay in place until the pipe is closed.
int pipe_write(pipe_end *self, char copy[CHILD_PIPE_SIZE], const char *bytes, size_t size,
               size_t *taken);

// An event that is set when there is something to read, or the pipe has ended.
HANDLE pipe_watch(pipe_end *self);
// After the transfer's event has been set.
int pipe_settle(pipe_end *self);

void pipe_close(pipe_end *self);
