#include "referee/process/child.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 64 * KIB };  // all that a pipe holds
enum { WRAPPERS_KB = 8 * KIB }; // more than a shell and a sandbox hold, and mostly libraries
enum { RESTS_PER_WEIGHING = 20, REST_MAX_US = 1000000 };

static void close_stream(child_stream *stream) {
    if (stream->descriptor < 0)
        return;
    if (stream->poll.data)
        uv_close((uv_handle_t *)&stream->poll, NULL);
    close(stream->descriptor);
    stream->descriptor = -1;
    stream->watched = false;
}

static void tell_tap(const child *self, child_pipe pipe, const char *bytes, size_t size) {
    if (self->tap.overhear)
        self->tap.overhear(self->tap.context, pipe, bytes, size);
}

// Returns the number of bytes read, which is 0 at the end or if there are none for now.
static size_t read_stream(child *self, child_stream *stream, char *into, size_t size) {
    if (stream->descriptor < 0)
        return 0;
    ssize_t got;
    do
        got = read(stream->descriptor, into, size);
    while (got < 0 && errno == EINTR);
    if (got < 0 && errno == EAGAIN)
        return 0;
    if (got < 0)
        self->own_error = errno;
    if (got <= 0)
        close_stream(stream);
    else
        tell_tap(self, stream == &self->output ? CHILD_OUTPUT : CHILD_ERRORS, into, (size_t)got);
    return got > 0 ? (size_t)got : 0;
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void watch(child *self, child_stream *stream, bool wanted) {
    if (stream->descriptor < 0 || stream->watched == wanted)
        return;
    int error = wanted ? uv_poll_start(&stream->poll, UV_READABLE, on_readable)
                       : uv_poll_stop(&stream->poll);
    if (error)
        self->own_error = -error;
    stream->watched = wanted;
}

static void read_output(child *self) {
    size_t room = sizeof self->inbox - self->inbox_length, got = 0;
    if (room > 0) {
        int64_t now_us = clock_now_us(); // before the tap takes its time
        got = read_stream(self, &self->output, self->inbox + self->inbox_length, room);
        self->inbox_length += got;
        if (got > 0)
            self->heard_at_us = now_us;
    } else if (self->discards_overflow) {
        char overflow[READ_SIZE];
        got = read_stream(self, &self->output, overflow, sizeof overflow);
    } else {
        watch(self, &self->output, false);
    }
    self->output_bytes += (int64_t)got;
}

static void read_errors(child *self) {
    char text[READ_SIZE];
    size_t got = read_stream(self, &self->errors, text, sizeof text);
    if (got > 0)
        excerpt_add(&self->said, self->step, text, got);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    child *self = poll->data;
    if (status < 0)
        self->own_error = -status;
    else if (poll == &self->output.poll)
        read_output(self);
    else
        read_errors(self);
}

static void open_stream(child *self, child_stream *stream, uv_loop_t *loop, int descriptor) {
    stream->descriptor = descriptor;
    int error = uv_poll_init(loop, &stream->poll, descriptor);
    if (error) {
        self->own_error = -error;
        return;
    }
    stream->poll.data = self;
    watch(self, stream, true);
}

bool child_start(child *self, uv_loop_t *loop, const launch *bot, bool *bot_is_at_fault,
                 failure *why) {
    spawned process;
    if (!spawn_bot(bot, &process, bot_is_at_fault, why))
        return false;
    self->pid = process.pid;
    self->input = process.input;
    open_stream(self, &self->output, loop, process.output);
    open_stream(self, &self->errors, loop, process.errors);
    *bot_is_at_fault = false;
    errno = self->own_error;
    return !self->own_error || fail_errno(why, "the referee cannot watch another pipe");
}

bool child_check(const child *self, failure *why) {
    errno = self->own_error;
    return !self->own_error || fail_errno(why, "the referee lost touch with a bot");
}

void child_close_input(child *self) {
    if (self->input >= 0)
        close(self->input);
    self->input = -1;
}

static void flush_input(child *self) {
    if (self->unsent.failed)
        self->own_error = ENOMEM;
    if (self->input < 0 || self->unsent.length == 0)
        return;
    ssize_t written = write(self->input, self->unsent.data, self->unsent.length);
    if (written > 0) {
        buffer_drop_front(&self->unsent, (size_t)written);
    } else if (errno == EPIPE) {
        self->stopped_reading = true;
        child_close_input(self);
    } else if (errno != EAGAIN && errno != EINTR) {
        self->own_error = errno;
    }
}

void child_send(child *self, const char *text, size_t length) {
    if (self->input >= 0)
        buffer_add(&self->unsent, text, length);
    flush_input(self);
    tell_tap(self, CHILD_INPUT, text, length);
}

void child_drain(child *self) {
    flush_input(self);
    read_output(self);
    read_errors(self);
}

bool child_output_has_ended(const child *self) {
    return self->output.descriptor < 0;
}

bool child_peek_line(const child *self, word *line) {
    const char *end = memchr(self->inbox, '\n', self->inbox_length);
    *line = (word){self->inbox, (int)(end ? (size_t)(end - self->inbox) : self->inbox_length)};
    return end ||
           (child_output_has_ended(self) && line->length > 0 && line->length <= CHILD_LINE_MAX);
}

void child_drop_line(child *self, word line) {
    size_t size = (size_t)line.length + ((size_t)line.length < self->inbox_length);
    self->inbox_length -= size;
    memmove(self->inbox, self->inbox + size, self->inbox_length);
    watch(self, &self->output, true);
}

bool child_line_is_too_long(const child *self) {
    return self->inbox_length > CHILD_LINE_MAX && !memchr(self->inbox, '\n', self->inbox_length);
}

void child_discard_overflow(child *self) {
    self->discards_overflow = true;
    watch(self, &self->output, true);
}

// Counting pages is slow, so it is done only if it can matter, and for a small part of the time.
static int64_t weigh(child *self, const usage_sample *sample) {
    int64_t began_us = clock_now_us();
    if (sample->others_kb < WRAPPERS_KB || began_us < self->next_weighing_us ||
        sample->resident_kb + sample->others_kb <= self->peak_kb)
        return sample->resident_kb;
    int64_t total_kb = platform_resident_kb(self->pid);
    int64_t ended_us = clock_now_us(), rest_us = RESTS_PER_WEIGHING * (ended_us - began_us);
    self->next_weighing_us = ended_us + (rest_us < REST_MAX_US ? rest_us : REST_MAX_US);
    return total_kb > sample->resident_kb ? total_kb : sample->resident_kb;
}

usage_sample child_sample(child *self) {
    usage_sample sample = platform_sample(self->pid);
    sample.cpu_us += self->cpu_us;
    sample.resident_kb = weigh(self, &sample);
    if (sample.resident_kb > self->peak_kb)
        self->peak_kb = sample.resident_kb;
    return sample;
}

void child_kill(child *self) {
    // Once the leader has been reaped, its number may belong to a stranger.
    if (self->pid == 0 || self->has_exited)
        return;
    if (kill(-self->pid, SIGKILL) != 0 && errno != ESRCH && errno != EPERM)
        self->own_error = errno;
}

void child_close(child *self) {
    if (self->pid == 0)
        return;
    child_close_input(self);
    close_stream(&self->output);
    close_stream(&self->errors);
    buffer_destroy(&self->unsent);
    excerpt_destroy(&self->said);
}
