// A running bot: lines in, lines out, its standard error, and how it ended.
#pragma once

#include "referee/process/platform.h"
#include "referee/process/spawn.h"
#include "replays/excerpt.h"
#include "support/clock.h"

#include <uv.h>

enum { CHILD_LINE_MAX = 4096 };

typedef struct {
    uv_poll_t poll;
    int descriptor; // -1 once closed
    bool watched;
} child_stream;

typedef enum { CHILD_INPUT, CHILD_OUTPUT, CHILD_ERRORS, CHILD_PIPES } child_pipe;

// Is told of all the bytes that are sent to a bot or read from it.
typedef struct {
    void (*overhear)(void *context, child_pipe pipe, const char *bytes, size_t size); // or NULL
    void *context;
} child_tap;

typedef struct {
    pid_t pid;            // also its process group; 0 if it never started
    int input;            // -1 once closed
    bool stopped_reading; // it closed its end of the input
    buffer unsent;

    child_stream output;
    char inbox[CHILD_LINE_MAX + 1]; // when full, the bot is left to block
    size_t inbox_length;
    bool discards_overflow; // instead of that, once nothing more is wanted of it
    int64_t output_bytes;
    int64_t heard_at_us;

    child_stream errors;
    excerpt said;
    int step; // to which standard error is tied

    child_tap tap;

    bool was_killed;
    bool has_exited;
    int wait_status;
    int64_t cpu_us; // of the processes that have been reaped
    int64_t peak_kb;
    int64_t next_weighing_us; // its pages are not counted again before this time
    int own_error;            // an errno that is the referee's trouble, not the bot's
} child;

// `self` starts as zeros and must stay in place until the loop has run after child_close.
bool child_start(child *self, uv_loop_t *loop, const launch *bot, bool *bot_is_at_fault,
                 failure *why);

// Fails if the referee has had trouble of its own with the bot's pipes or process.
bool child_check(const child *self, failure *why);

// Never blocks: what the pipe does not take is tried again by child_drain.
void child_send(child *self, const char *text, size_t length);
void child_close_input(child *self);

// Reads whatever has arrived, without waiting for the loop to notice it.
void child_drain(child *self);

// The next whole line, without its newline. The end of output ends a last line.
bool child_peek_line(const child *self, word *line);
void child_drop_line(child *self, word line);
bool child_line_is_too_long(const child *self);
bool child_output_has_ended(const child *self);
void child_discard_overflow(child *self);

// What a bot that has not exited has used so far, with `resident_kb` as near its whole
// memory as is known. Raises `peak_kb`.
usage_sample child_sample(child *self);

// The one place where a bot's process group is ended.
void child_kill(child *self);

void child_close(child *self);
