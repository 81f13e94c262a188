// Plays what remains of a plan into its run directory.
#pragma once

#include "referee/run/pool.h"
#include "referee/run/tally.h"
#include "referee/store/journal.h"

typedef struct runner runner;

struct runner {
    // Set by the caller.
    plan *plan;
    const char *folder;
    bool is_new;
    pool workers; // but for its `setup`
    void *context;
    void (*show_progress)(void *context, const runner *self);
    void (*warn)(void *context, const failure *trouble);

    tally sums;
    int64_t warnings[ROSTER_MAX][WARNING_KINDS];

    journal games;
    history past;
    analyst study;
    int silent_bots;
    int64_t next_position;
    int64_t games_at_start;
    int64_t started_us;
    int64_t noted_ms;
    bool time_is_up;
};

// The plan's bots must be resolved. Either way, follow with tally_destroy on `sums`, which after a
// failure may be ahead of the directory.
bool runner_play(runner *self, failure *why);

int64_t runner_elapsed_ms(const runner *self);

// Games a second since this process began to play.
double runner_rate(const runner *self);

// Estimates for the end of the run; negative where there is no telling.
double runner_seconds_left(const runner *self);
double runner_final_bytes(const runner *self);
