// Plays one game by itself, in one worker. Its bots get no trial start, and a signal cuts it short.
#pragma once

#include "referee/run/workers.h"

typedef struct {
    // Set by the caller.
    play_setup *setup; // with its bots resolved
    int bots[SEATS];   // their places in the roster
    bool has_seed;
    uint64_t seed;
    const char *deal;               // if it is NULL or empty, the seed deals
    const recorded_terms *recorded; // optional

    int signal; // that ended the play, or 0
} single_game;

// Hands the result to `take`, during which an outside judge's files are still there. A second
// signal does not wait for the result, and then `take` is not called.
typedef bool single_game_taker(void *context, const job_result *result, failure *why);
bool single_game_play(single_game *self, single_game_taker *take, void *context, failure *why);

// The same for a game that ref judges itself. If there is no result, `played` has no rules. Either
// way, follow with record_destroy.
bool single_game_record(single_game *self, record *played, failure *why);
