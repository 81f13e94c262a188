// One line that is rewritten in place on a terminal, and an occasional plain one elsewhere.
#pragma once

#include "support/terminal/terminal.h"

typedef struct {
    const terminal *screen;
    int64_t next_plain_us;
    int64_t plain_interval_us;
    bool is_showing;

    // The task that progress_step is timing: its size, and when and where it was first seen.
    int64_t total;
    int64_t first_us;
    int64_t first_done;
    int64_t last_done;
    int64_t next_step_us;
} progress;

progress progress_on(const terminal *screen);
void progress_show(progress *self, const char *format, ...) PRINTF_LIKE(2);

// For a task of known size. Shows the text, the share that is done and the time left, as in
// "checking games  40%  3 s left". A task that ends within half a second shows nothing. Call it as
// often as you like, first with nothing done. Another total, or less done, begins a new task.
// `self` may be NULL.
void progress_step(progress *self, int64_t done, int64_t total, const char *format, ...)
    PRINTF_LIKE(4);

// A stretch of a task that has parts within parts, such as the files in folders. Each part says how
// far it has come, and the line shows that for the whole task. All zeros shows nothing.
typedef struct {
    progress *line;
    const char *task;
    double start; // as shares of the task
    double size;
} progress_span;

// Begins a task, and returns the whole of it. `self` may be NULL.
progress_span progress_begin(progress *self, const char *task);
// The part of the span between two places, of `total` in all. It is taken to have been reached.
progress_span progress_part(progress_span span, int64_t from, int64_t to, int64_t total);
void progress_reach(progress_span span, double share);

// Call before printing anything else. `self` may be NULL.
void progress_clear(progress *self);
