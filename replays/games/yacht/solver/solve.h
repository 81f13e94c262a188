// Solves the game in memory, from the last round back to the first.
#pragma once

#include "replays/games/yacht/solver/kernel.h"
#include "replays/games/yacht/solver/table.h"

enum { SOLVER_THREADS_MAX = 64 };

typedef struct {
    solver_kernel *kernel;
    int threads;               // at most; the calling thread is one of them
    int fewest_used;           // cards with fewer categories used are left unsolved
    solver_progress *progress; // may be NULL
    void *context;
} solver_options;

// Fills solver_layout_size() bytes. The values do not depend on the kernel or the threads.
bool solver_solve(uint16_t *values, const solver_options *options, phrase *problem);
