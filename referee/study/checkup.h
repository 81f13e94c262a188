// Tries a bot on awkward deals and opponents, and gathers what goes wrong by its cause.
#pragma once

#include "referee/run/pool.h"
#include "referee/study/fault_groups.h"

enum { CHECKUP_CAUSES_MAX = 32, CHECKUP_REPEATS = 10 };

typedef enum { MANNERS_UNKNOWN, MANNERS_CLEAN, MANNERS_ERROR, MANNERS_HANGS } manners;

typedef struct checkup checkup;

struct checkup {
    // Set by the caller. The bot is first in the field, and its sparring partners follow.
    pool workers;
    int64_t planned;
    void *context;
    void (*show_progress)(void *context, const checkup *self);

    int64_t games;
    int64_t forfeited;
    bool gave_up; // because it forfeits every game
    fault_groups faults;
    record examples[CHECKUP_CAUSES_MAX];         // of each group
    const char *awkwardness[CHECKUP_CAUSES_MAX]; // of the example's deal, or NULL

    int64_t slowest_ready_us;
    int64_t slowest_move_us;
    int64_t peak_kb;
    int repeated;
    int repeated_differently;
    manners on_finish;
    manners on_eof;

    int64_t issued;
    int64_t taken;
    uint64_t move_sums[CHECKUP_REPEATS];
};

bool checkup_add_partners(play_setup *setup, failure *why);

// Either way, follow with checkup_destroy.
bool checkup_run(checkup *self, failure *why);
void checkup_destroy(checkup *self);
