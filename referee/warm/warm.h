// Warm starts. A bot may take longer to start than to play. With --warm a worker starts it once,
// stops it where it waits for input, and keeps it as an *original*. Each game gets a forked *copy*.
//
// A copy must play as a real start would, and is held to that in three ways:
//  - The library in preload/ watches the original start, and objects if it learns anything that
//    would differ between real starts, such as a random number or the time.
//  - In a *check* a real start plays the game. A copy is then sent the same lines, and must give
//    the same replies. All checks come before the first game of a copy.
//  - A game in which a copy comes near a limit is played again by a real start.
//
// original.h makes originals and copies, and this file is how a worker plays with them. The workers
// report what they find to trust.h in the front, which decides for all of them who may be copied.
// It leaves a bot alone if payoff.h finds that copies would save no time.
#pragma once

#include "referee/match/match.h"
#include "referee/warm/original.h"
#include "referee/warm/payoff.h"

// What the front asks for one bot in one game.
typedef struct {
    enum {
        WARM_NEVER,
        WARM_MEASURE,
        WARM_CHECK,
        WARM_COPY
    } kind;  // Only in the last, a copy plays.
    int key; // the same key is always the same launch
} warm_order;

// What a game showed of one bot's copies.
typedef struct {
    bool was_alike;      // a real start played it, and then a copy made the same moves
    bool differed;       // or did not, which is an objection too
    char objection[192]; // why the bot must be started afresh from now on, or empty
    game_costs costs;
} warm_finding;

typedef struct {
    bot_original original;
    int key;           // of its warm_order
    int64_t last_game; // in which it was wanted, by the worker's count
    int64_t copies;
    int64_t played_us; // by those
} warm_slot;

// The originals that one worker keeps.
typedef struct {
    char *library; // owned; without it no bot is copied
    warm_slot slots[ORIGINALS_MAX];
    int64_t games;
} warm_originals;

void warm_originals_init(warm_originals *self);
void warm_originals_destroy(warm_originals *self, supervisor *overseer);

// The arguments of match_play, and for each seat what is asked and what is found.
typedef struct {
    supervisor *overseer;
    const match_terms *terms;
    const match_order *order;
    const char *deal;
    const contender *bots;
    const warm_order *orders;
    warm_finding findings[SEATS];
} warm_game;

// Like match_play. The result is always that of a game to which there is no objection.
bool warm_play(warm_originals *originals, warm_game *asked, record *result, failure *why);

// The path of the preloaded library; owned, or NULL if it is not installed.
char *warm_find_library(void);
