#include "referee/process/stopwatch.h"

enum { CAP_IN_LIMITS = 4, CAP_AT_LEAST_US = 2000000 };

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

void stopwatch_start(stopwatch *self, int64_t now_us, int64_t limit_us,
                     const usage_sample *baseline) {
    *self = (stopwatch){
        .clock = self->clock,
        .limit_us = limit_us,
        .started_us = now_us,
        .last = baseline ? *baseline : self->last,
        .last_at_us = now_us,
        .last_is_stale = !baseline,
        .last_run_us = now_us,
    };
    self->last.runnable = false;
}

void stopwatch_observe(stopwatch *self, int64_t now_us, usage_sample sample) {
    int64_t cpu = sample.cpu_us - self->last.cpu_us;
    int64_t wait = larger(0, sample.core_wait_us - self->last.core_wait_us);
    if (self->last_is_stale) { // no more of either can belong to this move than its length so far
        int64_t elapsed = stopwatch_elapsed(self, now_us);
        cpu = larger(0, smaller(cpu, elapsed));
        wait = smaller(wait, elapsed);
    }
    self->cpu_us += cpu;
    self->core_wait_us += wait;
    if (cpu > 0 || !sample.runnable)
        self->last_run_us = self->last_at_us;
    self->last = sample;
    self->last_at_us = now_us;
    self->last_is_stale = false;
}

int64_t stopwatch_elapsed(const stopwatch *self, int64_t now_us) {
    return larger(0, now_us - self->started_us - self->stalled_us);
}

int64_t stopwatch_cap(const stopwatch *self) {
    return larger(CAP_IN_LIMITS * self->limit_us, CAP_AT_LEAST_US);
}

int64_t stopwatch_charged(const stopwatch *self, int64_t now_us) {
    if (self->clock == CLOCK_CPU)
        return self->cpu_us;
    int64_t elapsed = stopwatch_elapsed(self, now_us);
    // The kernel reports a wait only once it is over, so one may be under way.
    int64_t unreported = self->last.runnable ? self->last_at_us - self->last_run_us : 0;
    // Time spent computing is never excused, or a bot's threads could earn credit from each other.
    int64_t idle = larger(0, elapsed - self->cpu_us);
    return elapsed - smaller(self->core_wait_us + unreported, smaller(idle, stopwatch_cap(self)));
}

int64_t stopwatch_remaining(const stopwatch *self, int64_t now_us) {
    if (self->limit_us == 0)
        return INT64_MAX;
    return smaller(self->limit_us - stopwatch_charged(self, now_us),
                   self->limit_us + stopwatch_cap(self) - stopwatch_elapsed(self, now_us));
}
