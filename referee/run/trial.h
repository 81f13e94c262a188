// Starts each bot before the first game, so that a mistake in the set-up is not taken for a result.
#pragma once

#include "referee/bot/roster.h"
#include "referee/run/job.h"

enum { TRIAL_STARTS = 3 }; // for a bot that keeps ending without a word

typedef struct {
    bool is_out; // a start of it is under way
    bool has_spoken;
    int silent_starts;
    char *ending;     // owned, as is the next; how the latest of those ended
    char *last_words; // or NULL
} trial_entry;

typedef struct {
    const roster *field;
    int first; // The bots before this one have been tried already.
    trial_entry *bots;
    const game_rules *rules; // known once a bot has ended without a word
} trial;

void trial_init(trial *self, const roster *field, int first);
void trial_destroy(trial *self);

bool trial_next(trial *self, game_job *job);
bool trial_take(trial *self, const job_result *result, failure *why);
int trial_count_done(const trial *self);
// Fails for a bot that ended without a word each time.
bool trial_check(const trial *self, int bot, failure *why);
