// Plays more games in a league. A matchmaker chooses each pair from all the results so far, and
// change_trial.h adds the games that show what each edit did.
//
// Workers are started for one lineup: the versions that can play at that moment. When league.json
// changes, the running games are finished, and play goes on with a new lineup. So a version that is
// added from another terminal joins in at once. Each version is built and tried only when its first
// game comes up (lineup.h).
#pragma once

#include "referee/league/league_edit.h"
#include "referee/run/play_clock.h"
#include "referee/run/workers.h"

typedef struct league_session league_session;

struct league_session {
    // Set by the caller.
    const league_request *request;
    budget budget;
    bool measures_luck;   // `prepare_terms` sets it, if the game's analysis can be had
    worker_group workers; // but for its `setup` and `records`
    progress *line;       // shows how far the reading of the past games has come
    void *context;
    // The first is called for each lineup, while its set-up has no bots. The second is called
    // whenever the set-up has some that are to be resolved and built.
    bool (*prepare_terms)(void *context, league_session *self, play_setup *setup, failure *why);
    bool (*prepare_bots)(void *context, play_setup *setup, failure *why);
    void (*note)(void *context, const char *line);
    void (*show_progress)(void *context, const league_session *self);

    int64_t played;
    int64_t stored; // of those; fewer if the disk has refused some
    int64_t forfeits;
    play_clock clock;
};

// Plays until the games or the time are used up, or a signal comes.
bool league_play(league_session *self, failure *why);
