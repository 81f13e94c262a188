// Plays games on several workers, and hands back the results in the order of the jobs. A driver
// says what to play. workers_play starts the workers, tries each bot, sends one job at a time to
// each worker, sees that no bot changes, and ends the workers.
#pragma once

#include "referee/run/job.h"
#include "referee/run/plan.h"
#include "referee/store/journal.h"
#include "referee/warm/payoff.h"
#include "support/terminal/progress.h"

enum { WORKERS_MAX = 256 };

// What a game that is played again takes from its record, and not from the set-up.
typedef struct {
    game_limits limits;
    time_control times[SEATS];
    const record *script; // optional, as in match_terms
    int scripted_seat;
} recorded_terms;

// Starts as zeros.
typedef struct {
    game_job job;
    buffer deal;    // if it stays empty, the seed deals
    buffer variant; // unless empty, the command that the bot in `variant_seat` runs instead
    int variant_seat;
    string_list variables;  // that the variant has besides, each as NAME=value
    bot_entry *other_build; // borrowed; unless NULL, the build of that bot which runs the variant
    const recorded_terms *recorded; // borrowed, until the driver is next called; or NULL
} game_order;

typedef struct {
    void *context;
    // Returns false if there is no job for now. Play is over when there is none and all results are
    // in.
    bool (*next)(void *context, game_order *order);
    bool (*take)(void *context, const job_result *result, failure *why);

    // The rest is optional, and listed in the order of its use.

    // For work that makes the front grow, which must wait until the workers have started.
    bool (*prepare)(void *context, failure *why);
    // Whether to play on with a bot that ended without a word on each of its trial starts. Without
    // this, `account` is the failure.
    bool (*bears_silent_bot)(void *context, int bot, const failure *account);
    bool (*begin)(void *context, failure *why);
    bool (*tick)(void *context, failure *why); // several times a second
    // --warm needs this to see what pays.
    games_ahead (*games_left)(void *context, int bot);
    journal *written; // by the driver; it is paused while --warm builds a bot again
    // Asked after each result. The games that are still out are then dropped.
    bool (*has_seen_enough)(void *context);
    // The first is asked when there is no job and all results are in. The second then adds bots to
    // the roster, and may build them. They get their trial starts, and play goes on.
    bool (*needs_more_bots)(void *context);
    bool (*add_bots)(void *context, failure *why);
} play_driver;

typedef struct {
    play_setup *setup; // with its bots resolved
    int jobs;          // how many workers
    // Normally the first Ctrl-C lets running games finish, and any other signal drops them. A lone
    // game is cut short instead and taken as interrupted; and its bots get no trial start.
    bool is_lone_game;
    bool is_cold;        // whatever the set-up says of warm starts
    bool gives_one_core; // to each bot, as the contest's judge does
    progress *line; // optional; for the trial starts, and for drivers without a line of their own

    // The folder that keeps an outside judge's logs and what the checks of --warm came to, and who
    // is told of a judge's failures. Drivers use the same `warn`. All are optional.
    const char *records;
    void (*warn)(void *context, const failure *trouble);
    void *context;

    bool has_results; // from before, so that it is no error if a judge fails in all of these games

    int signal; // that is ending the play, or 0
} worker_group;

bool workers_play(worker_group *self, const play_driver *driver, failure *why);
int workers_default_count(void);
