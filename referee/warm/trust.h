// The front's side of warm starts: which bots' copies can be trusted. That is decided once for all
// workers, and said in one line.
//
// Every check of a version is over before its first copy plays, and what they came to is kept with
// the games. So copies that are found to differ have never played, and no game needs taking back,
// however the run is stopped and resumed.
//
// A version's first games are played as without --warm, to see whether checks are worth their cost.
#pragma once

#include "referee/store/play_setup.h"
#include "referee/warm/checks.h"
#include "referee/warm/warm.h"

// The games that copies must repeat before they play. docs/internals/methods.md derives the number.
enum { TRUST_CHECKS = 72 };

typedef struct {
    checks_outcome outcome;
    int passed;
    int under_way;
    payoff costs;
    bool has_copies; // One has played, so it is no longer asked whether they pay.
    int bots;        // that have this version
} version_trust;

typedef struct {
    bool is_refused;
    bool wants_build;
    version_trust *version; // shared by all bots of that version; NULL until it is first needed
} bot_trust;

// All zeros but for the first five is a new one.
typedef struct {
    play_setup *setup;
    const char *records; // the folder that holds the games, or NULL
    bool is_eager;       // It copies whatever that costs, so that tests do not depend on times.
    games_ahead (*games_left)(void *context, int bot); // may be NULL
    void *context;

    bool wants_builds; // Then no more games should go out before trust_build.
    int unpaying;      // bots that were refused because copies would not save time
    bot_trust bots[ROSTER_MAX];
    version_trust versions[ROSTER_MAX]; // by the first bot of each

    // Without --warm, these show whether it would help.
    int64_t first_us; // when the first game ended
    int64_t starting_us;
    int64_t playing_us;
    bool has_advised;
} warm_trust;

// Settles whether the set-up plays warm, before its bots are built. One that was warm stays so,
// unless release 1.0 doubted its copies. `is_asked` is whether --warm is given now.
void trust_choose_warm(play_setup *setup, bool is_asked);

// Whether the user has asked for copies even where they do not pay.
bool trust_is_eager(void);

// A bot that meets itself has a second `copy`. Each order must be answered by a finding.
warm_order trust_order(warm_trust *self, int bot, int copy);
bool trust_take_finding(warm_trust *self, int bot, warm_order order, const warm_finding *finding,
                        failure *why);
void trust_refuse(warm_trust *self, int bot, const char *objection);

// While no game is out: links those bots dynamically that are now to be copied. If that fails, they
// go on with real starts. Returns whether it has succeeded.
bool trust_build(warm_trust *self);

// Takes a game that took so long, of which its bots spent so much in starting. Once a long run has
// gone mostly on that, it advises --warm.
void trust_take_times(warm_trust *self, int64_t took_us, int64_t starting_us, int64_t now_us);
