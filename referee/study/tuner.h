// Plays a tuning: nine tenths of the budget on the search, and then the result against the
// starting values on fresh deals. Each step is a line of steps.jsonl, from which it can be resumed.
#pragma once

#include "referee/run/play_clock.h"
#include "referee/run/pool.h"
#include "referee/stats/verdict.h"
#include "referee/store/journal.h"
#include "referee/study/tuning.h"
#include "replays/analyst.h"

enum {
    TUNER_GAMES_PER_STEP = TUNING_GAMES_PER_STEP,
    TUNER_DEALS_PER_STEP = TUNER_GAMES_PER_STEP / 2
};

typedef struct tuner tuner;

struct tuner {
    // Set by the caller.
    tuning *task;
    const char *folder;
    bool is_new;
    pool workers; // but for its `setup`
    void *context;
    void (*show_progress)(void *context, const tuner *self);

    int64_t search_forfeits;
    bool has_begun;
    bool has_searched;

    // The confirming match, of the tuned bot against the starting one.
    int64_t confirmation_games; // planned; 0 during the search, and if that changed nothing
    verdict_evidence confirmation;

    journal steps;
    analyst study; // open if the game has an analysis
    int64_t earlier_ms;
    play_clock clock;
    int64_t issued; // in this step, or in the confirming match
    int64_t taken;
    double first_of_pair;
    double difference;
    int step_forfeits;
};

bool tuner_play(tuner *self, failure *why);

// How much of the search's budget has gone, from 0.
double tuner_share_spent(const tuner *self);
