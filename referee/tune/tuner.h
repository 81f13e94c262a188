// Searches for better values of a bot's parameters, and then tests what it has found.
//
// The search (stats/search.h) takes nine tenths of the budget. It names the values for each game of
// a step, and is told their margins against the opponents. Each step is a line of steps.jsonl, from
// which a tuning is resumed.
//
// A search always ends somewhere, even on noise. So its result then plays the starting values on
// fresh deals, which is the confirming match and gives the verdict. Last, both of them play the
// opponents, which shows what was gained against the field.
//
// tuning.h holds what is to be done, and tuning_result.h what came of it.
#pragma once

#include "referee/run/extension.h"
#include "referee/run/play_clock.h"
#include "referee/run/workers.h"
#include "referee/store/journal.h"
#include "referee/tune/tuning_result.h"
#include "referee/tune/tuning_steps.h"
#include "replays/analyst.h"

typedef struct tuner tuner;

struct tuner {
    // Set by the caller.
    tuning *task;
    const char *folder;
    bool is_new;
    budget more;          // for a tuning that is not new
    worker_group workers; // but for its `setup`
    void *context;
    void (*show_progress)(void *context, const tuner *self);

    tuning_history past; // of the search
    bool has_begun;
    bool has_searched;
    bool has_result;

    tuning_result result;

    // The confirming match, of the tuned bot against the starting one. As many games follow, in
    // which the two take turns against the opponents.
    int64_t confirmation_games; // planned; 0 during the search, and if that changed nothing
    verdict_evidence confirmation;
    grouped_mean field_gain;

    journal steps;
    analyst study; // open if the game has an analysis
    play_clock clock;
    int64_t issued; // in this step, or since the search
    int64_t taken;
    tuning_step step;     // that is being played
    uint64_t first_moves; // a checksum of those of the first game on the deal
    double first_of_pair; // after the search: a game's margin, until the second one is in
    game_outcome waiting; // the first of a confirming pair
};

bool tuner_play(tuner *self, failure *why);

// Reads how far a stored tuning has come, and its result if it has ended. It starts no bot.
// `course` may be NULL.
bool tuner_read(tuner *self, tuning_course *course, failure *why);

// About how large a budget would settle half of the effects that are unclear; 0 if none is.
int64_t tuner_games_needed(const tuner *self);

// During the search: about how long the rest of the tuning will take, or -1 if that is not known.
double tuner_seconds_left(const tuner *self);
