// Plays recorded games again, with a new bot in a seat.
//
// The new game has the recorded deal and the recorded limits. The opponent is its recorded moves.
// Those are repeated by a stand-in: a bundled bot, which plays on by itself once a recorded move is
// no longer legal. A replay may come from anyone, so no command in it is ever run, except that of
// a bundled bot.
//
// A rerun takes three steps, for one game as for many:
//
//   1. rerun_expect is shown each game, and the caller adds the bots to the set-up.
//   2. The caller resolves those bots, once.
//   3. Each game is played under the terms of its record. rerun_play does that for one game.
//
// series.h takes the first and last of these steps for all the games of one recorded bot.
// changes.h says how a new game differs from the recorded one.
#pragma once

#include "referee/rerun/changes.h"
#include "referee/run/workers.h"

typedef struct {
    // Set by the caller.
    const char *stand_in;   // the command that the user chose, or NULL
    uint64_t filler_seed;   // deals the part of a deal that a log does not show
    bool replaces_ready_ms; // the user gave this limit, so a bot's recorded one does not count
    bool replaces_move_ms;
    const void *context;
    // Lays the user's options over the rules and limits of a recorded game.
    bool (*apply_options)(const void *context, play_setup *setup, failure *why);

    play_setup setup;
    bool has_made_up_deal; // `filler_seed` was needed
    int signal;            // that ended the play, or 0
} rerunner;

void rerunner_destroy(rerunner *self);

// Makes the set-up fit for this game too.
bool rerun_expect(rerunner *self, const record *original, failure *why);

// The command of the stand-in for a seat of the game.
const char *rerun_stand_in_for(const rerunner *self, const record *original, int seat);

// Adds the stand-in for a seat of the game to the roster. `name` may be NULL.
bool rerun_add_stand_in(rerunner *self, const record *original, int seat, const char *name,
                        failure *why);

// `bots` are places in the roster. `scripted_seat` is the stand-in's, or NO_SEAT. The terms borrow
// the record.
bool rerun_choose_terms(const rerunner *self, const record *original, const int bots[SEATS],
                        int scripted_seat, recorded_terms *terms, failure *why);

// Appends the recorded deal, and makes up the part of it that a log does not show.
void rerun_add_deal(rerunner *self, const record *original, buffer *deal);

// Plays the game with the first two bots of the roster. If a signal left no result, `played` has no
// rules. Either way, follow with record_destroy.
bool rerun_play(rerunner *self, const record *original, int scripted_seat, record *played,
                failure *why);
