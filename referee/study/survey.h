// One pass over a run that gathers all that its report shows, in memory that does not grow with it.
#pragma once

#include "referee/run/tally.h"
#include "referee/study/bot_summary.h"
#include "replays/games/yacht/profile.h"

// One bot's faults of one cause.
typedef struct {
    int bot;
    fault_kind kind;
    char cause[sizeof((record_fault *)0)->cause]; // empty for short lines, which lack it
    int64_t count;
    int first_round;
    int last_round;

    // The first such game.
    bookmark example;
    bool is_whole;
    int step;
    char detail[sizeof((record_fault *)0)->detail];
} fault_group;

typedef struct {
    // Set these, which are borrowed, and the rest to zero.
    const char *folder;
    const plan *run;
    const solver_table *table; // NULL for no analysis

    tally sums;
    bot_summary *bots; // in the roster's order
    profiles habits;
    fault_group *faults; // commonest first
    int fault_count;
    int64_t short_lines;
    int64_t elapsed_ms;
} survey;

// Either way, follow with survey_destroy.
bool survey_take(survey *self, failure *why);
void survey_destroy(survey *self);

// Reads one game again. Either way, follow with record_destroy.
bool survey_recall(const survey *self, bookmark place, record *target, failure *why);
