// The front's side of warm starts: which bots' copies can be relied on. The verdict is made once
// for all workers, and said in one line.
#pragma once

#include "referee/run/job.h"
#include "referee/store/play_setup.h"

enum { WARMTH_AUDITS = 4 }; // games that a bot's copies must repeat before they play

typedef struct {
    bool is_refused;
    int audits;
    int64_t copies;
} warmth_entry;

// All zeros but for the set-up is a new one.
typedef struct {
    play_setup *setup; // is given the first doubt
    warmth_entry bots[ROSTER_MAX];
    int64_t first_us; // when the first game ended
    int64_t starting_us;
    int64_t playing_us;
    bool has_advised;
} warmth;

// Why no bot can be copied, or NULL.
const char *warmth_obstacle(const play_setup *setup);
// Owned, or NULL.
char *warmth_find_library(void);

// A bot that meets itself has a second `copy`.
warm_order warmth_order(const warmth *self, int bot, int copy);
void warmth_refuse(warmth *self, int bot, const char *objection);
// Takes a game that took so long, and ended at this time.
void warmth_take(warmth *self, const job_result *result, int64_t took_us, int64_t now_us);
