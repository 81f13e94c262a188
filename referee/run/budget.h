// How long to play: --games and --for. Runs, tunings and a league's sessions each have one, and
// what `ref resume` is asked to add is one too.
#pragma once

#include "support/system/failure.h"

#include <stdint.h>

enum { BUDGET_GAMES_MAX = 1000000000 };
#define BUDGET_DURATION_MAX_MS (INT64_C(366) * 24 * 60 * 60 * 1000)

// Play ends at whichever limit comes first. All zeros has no limit.
typedef struct {
    int64_t games;
    int64_t duration_ms;
    bool is_extended; // the limits were changed after play had begun
} budget;

bool budget_has_limit(budget self);
bool budget_time_is_up(budget self, int64_t elapsed_ms);

// How many more games it has room for, at the pace so far; infinity while that cannot be told.
double budget_games_left(budget self, int64_t games, int64_t elapsed_ms);

// Whether the number of games is its only limit, and is this one.
bool budget_is_just(budget self, int64_t games);

// Puts a number of games in the place of both limits.
void budget_set_games(budget *self, int64_t games);

// What has been used of a budget.
typedef struct {
    int64_t elapsed_ms;
    bool has_all_games;
    bool needs_count; // the number of games must stay while any of them are left
} budget_use;

// Gives this much more time. A number of games that would cut it short is dropped.
bool budget_add_time(budget *self, int64_t added_ms, budget_use used, failure *why);
