#include "referee/process/child_system.h"

#include <string.h>
#include <uv.h>

// A descendant that could not be ended might write for ever. No pipe holds so many reads.
enum { LAST_READS_MAX = 64 };

static void tell_tap(const child *self, child_pipe pipe, const char *bytes, size_t size) {
    if (self->tap.overhear)
        self->tap.overhear(self->tap.context, pipe, bytes, size);
}

// Takes up to `size` bytes of what a copy has still to go through again on this pipe.
static word take_from_past(child *self, child_pipe pipe, size_t size) {
    word *past = &self->past[pipe];
    word taken = {past->text, size < (size_t)past->length ? (int)size : past->length};
    if (taken.length > 0)
        *past = (word){past->text + taken.length, past->length - taken.length};
    return taken;
}

static size_t read_pipe(child *self, child_pipe pipe, char *into, size_t size) {
    word past = take_from_past(self, pipe, size);
    size_t got = (size_t)past.length;
    if (got > 0)
        memcpy(into, past.text, got);
    else if (self->is_open[pipe])
        got = child_read(self, pipe, into, size);
    if (got > 0)
        tell_tap(self, pipe, into, got);
    return got;
}

static void read_output(child *self) {
    size_t room = sizeof self->inbox - self->inbox_length;
    size_t got = 0;
    if (room > 0) {
        int64_t now_us = clock_now_us(); // before the tap takes its time
        got = read_pipe(self, CHILD_OUTPUT, self->inbox + self->inbox_length, room);
        self->inbox_length += got;
        if (got > 0)
            self->heard_at_us = now_us;
    } else if (self->discards_overflow) {
        char overflow[CHILD_PIPE_SIZE];
        got = read_pipe(self, CHILD_OUTPUT, overflow, sizeof overflow);
    } else {
        child_watch_output(self, false);
    }
    self->output_bytes += (int64_t)got;
}

static void read_errors(child *self) {
    char text[CHILD_PIPE_SIZE];
    size_t got = read_pipe(self, CHILD_ERRORS, text, sizeof text);
    if (got > 0)
        excerpt_add(&self->said, self->step, text, got);
}

void child_hear(child *self, child_pipe pipe) {
    if (pipe == CHILD_OUTPUT)
        read_output(self);
    else
        read_errors(self);
}

bool child_check(const child *self, failure *why) {
    return !self->own_error ||
           fail(why, "the referee lost its connection to a bot: %s", uv_strerror(self->own_error));
}

static void flush_input(child *self) {
    if (self->is_open[CHILD_INPUT] && self->unsent.length > 0)
        buffer_drop_front(&self->unsent, child_write(self, self->unsent.data, self->unsent.length));
}

void child_send(child *self, const char *text, size_t length) {
    size_t known = (size_t)take_from_past(self, CHILD_INPUT, length).length;
    if (self->is_open[CHILD_INPUT] && known < length)
        buffer_add(&self->unsent, text + known, length - known);
    flush_input(self);
    tell_tap(self, CHILD_INPUT, text, length);
    // A copy now says what its original said at this point.
    while (self->past[CHILD_ERRORS].length > 0)
        read_errors(self);
    if (self->past[CHILD_OUTPUT].length > 0)
        read_output(self);
}

void child_drain(child *self) {
    flush_input(self);
    read_output(self);
    read_errors(self);
}

void child_drain_all(child *self) {
    for (int i = 0; i < LAST_READS_MAX; i++) {
        if (!self->is_open[CHILD_OUTPUT] && !self->is_open[CHILD_ERRORS])
            return;
        child_drain(self);
    }
}

bool child_output_has_ended(const child *self) {
    return !self->is_open[CHILD_OUTPUT];
}

bool child_peek_line(const child *self, word *line) {
    const char *end = memchr(self->inbox, '\n', self->inbox_length);
    if (end) {
        *line = (word){self->inbox, (int)(end - self->inbox)};
        return true;
    }
    *line = (word){self->inbox, (int)self->inbox_length};
    return child_output_has_ended(self) && line->length > 0 && line->length <= CHILD_LINE_MAX;
}

void child_drop_line(child *self, word line) {
    bool has_newline = (size_t)line.length < self->inbox_length;
    size_t size = (size_t)line.length + (has_newline ? 1 : 0);
    self->inbox_length -= size;
    memmove(self->inbox, self->inbox + size, self->inbox_length);
    child_watch_output(self, true);
}

bool child_line_is_too_long(const child *self) {
    return self->inbox_length > CHILD_LINE_MAX && !memchr(self->inbox, '\n', self->inbox_length);
}

void child_discard_overflow(child *self) {
    self->discards_overflow = true;
    child_watch_output(self, true);
}

void child_forget(child *self) {
    buffer_destroy(&self->unsent);
    excerpt_destroy(&self->said);
    *self = (child){0};
}
