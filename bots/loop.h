// The message loop that every bundled bot runs on.
#pragma once

#include "protocol/game.h"
#include "support/rng.h"

typedef enum { BOT_NOTED, BOT_ASKED, BOT_CONFUSED } bot_hearing;

typedef struct {
    void *state;
    uint64_t seed;
    bot_hearing (*hear)(void *state, const words *message);
    // `random` follows from the seed and the messages so far, which keeps the bot a pure function.
    game_move (*choose)(void *state, rng *random);
    // Takes the bot's own reply. Returns whether it made sense.
    bool (*commit)(void *state, const words *reply);
} bot;

// Plays one game on standard input and output. Returns the exit status.
int bot_run(const bot *self);
