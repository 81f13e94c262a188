// What the front and a worker say to each other. Both are the same program, so structs go as is.
#pragma once

#include "referee/entrant/roster.h"
#include "referee/match/match.h"
#include "replays/outcome.h"

enum { JOB_VARIANT_SIZE = 4096 };

typedef struct {
    match_order order;
    int bots[SEATS];  // places in the roster
    bool wants_whole; // a forfeit always comes with its whole replay
    bool wants_short;
    int variant_seat;
    char variant[JOB_VARIANT_SIZE]; // unless empty, the command that this seat's bot runs instead
} game_job;

// Followed by its two lines, each with a newline and a NUL; or, if it failed, by a `failure`.
typedef struct {
    bool failed;
    game_outcome outcome;
    int bots[SEATS];
    unsigned warnings[SEATS]; // a bit for each kind
    size_t whole_size;
    size_t short_size;
} job_report;

typedef struct {
    match_terms terms;
    const roster *field;
} worker_setup;

// A worker_main: plays jobs until the socket ends.
int worker_serve(int socket, const void *setup);
