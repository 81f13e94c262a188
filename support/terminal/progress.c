#include "support/terminal/progress.h"

#include "support/system/clock.h"

enum {
    FIRST_PLAIN_US = 2000000,
    LONGEST_PLAIN_US = 300000000,
    FIRST_STEP_US = 500000,
    STEP_US = 100000,
};

progress progress_on(const terminal *screen) {
    return (progress){.screen = screen,
                      .next_plain_us = clock_now_us() + FIRST_PLAIN_US,
                      .plain_interval_us = FIRST_PLAIN_US};
}

void progress_show(progress *self, const char *format, ...) {
    bool in_place = self->screen->is_interactive;
    if (!in_place && clock_now_us() < self->next_plain_us)
        return;
    buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&line, format, arguments);
    va_end(arguments);

    // With wrapping off, a line wider than the terminal still stays one line.
    fputs(in_place ? "\r\033[K\033[?7l" : "", self->screen->file);
    term_print(self->screen, PLAIN, "%s", buffer_text(&line));
    fputs(in_place ? "\033[?7h" : "\n", self->screen->file);
    fflush(self->screen->file);
    buffer_destroy(&line);

    self->is_showing = in_place;
    if (self->plain_interval_us < LONGEST_PLAIN_US)
        self->plain_interval_us *= 2;
    self->next_plain_us = clock_now_us() + self->plain_interval_us;
}

void progress_step(progress *self, int64_t done, int64_t total, const char *format, ...) {
    if (!self || total <= 0)
        return;
    int64_t now_us = clock_now_us();
    if (total != self->total || done < self->last_done) {
        self->total = total;
        self->first_us = now_us;
        self->first_done = done;
        self->next_step_us = now_us + FIRST_STEP_US;
    }
    self->last_done = done;
    if (now_us < self->next_step_us || done > total)
        return;
    self->next_step_us = now_us + STEP_US;

    buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&line, format, arguments);
    va_end(arguments);
    buffer_format(&line, "  %d%%", (int)(100 * (double)done / (double)total));
    if (done > self->first_done) {
        double seconds_each =
            (double)(now_us - self->first_us) / 1e6 / (double)(done - self->first_done);
        buffer_format(&line, "  %s left",
                      format_duration(seconds_each * (double)(total - done)).text);
    }
    progress_show(self, "%s", buffer_text(&line));
    buffer_destroy(&line);
}

progress_span progress_begin(progress *self, const char *task) {
    progress_span whole = {self, task, .size = 1};
    if (self)
        self->total = 0;
    progress_reach(whole, 0);
    return whole;
}

progress_span progress_part(progress_span span, int64_t from, int64_t to, int64_t total) {
    double unit = total > 0 ? span.size / (double)total : 0;
    progress_span part = {span.line, span.task, span.start + (double)from * unit,
                          (double)(to - from) * unit};
    progress_reach(part, 0);
    return part;
}

void progress_reach(progress_span span, double share) {
    enum { STEPS = 1000000 };
    if (!span.line)
        return;
    // A file may have grown since it was measured, or be read twice. The line never goes back.
    int64_t done = (int64_t)(STEPS * (span.start + (share < 1 ? share : 1) * span.size));
    if (span.line->total == STEPS && done < span.line->last_done)
        done = span.line->last_done;
    progress_step(span.line, done, STEPS, "%s", span.task);
}

void progress_clear(progress *self) {
    if (!self || !self->is_showing)
        return;
    fputs("\r\033[K", self->screen->file);
    fflush(self->screen->file);
    self->is_showing = false;
}
