// One game from set-up to scorecard, for `ref` itself and for `ref rerun`.
#pragma once

#include "referee/cli/setup.h"
#include "referee/match/match.h"

typedef struct {
    play_setup setup; // with its two bots added
    match_order order;
    const record *script; // optional, as in match_terms
    int scripted_seat;
    record result;
} single_game;

// Plays the game. Either way, follow with record_destroy on the result.
bool single_play(invocation *call, single_game *self, failure *why);

// Writes the records and shows the result.
bool single_report(invocation *call, const single_game *self, failure *why);

// Where words for people go: standard error if JSON or a log takes standard output.
const terminal *single_screen(const invocation *call);
