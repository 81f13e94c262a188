// The front's side of the workers: hands out jobs, and hands back results in the order of the jobs.
#pragma once

#include "referee/process/guardian.h"
#include "referee/run/job.h"

#include <uv.h>

enum { POOL_WORKERS_MAX = 256, POOL_TICK_MS = 200 };

typedef struct {
    job_report report;
    char *whole; // a replay on one line, or NULL; may be changed in place, but not kept
    char *brief; // the short line, or NULL
} job_result;

typedef struct {
    void *context;
    // Fills in a job that starts as zeros, or returns false if there is none for now. The batch is
    // over when there is none and all results are in.
    bool (*next)(void *context, game_job *job);
    bool (*take)(void *context, job_result *result, failure *why);
    // Optional. Called several times a second.
    bool (*tick)(void *context, failure *why);
    // Normally the first Ctrl-C lets running games finish, and any other signal drops them. With
    // this set, a signal cuts them short and `take` gets them as interrupted.
    bool takes_interrupted;
} pool_driver;

typedef struct pool pool;

// The setup must be complete: the workers get a copy of it, and of all it points to.
pool *pool_start(const worker_setup *setup, int workers, failure *why);

// Runs a batch. After a failure, a signal or pool_abandon, the pool can only be stopped.
bool pool_run(pool *self, const pool_driver *driver, failure *why);

// For a driver that has seen enough: drops the games that are still out.
void pool_abandon(pool *self);

// The signal that has ended the work, or 0.
int pool_signal(const pool *self);

// Starts every bot once, so that one that cannot start is found before the first game.
bool pool_try_bots(pool *self, const worker_setup *setup, failure *why);

// Ends the workers and their bots. Accepts NULL.
void pool_stop(pool *self);

int pool_default_workers(void);
