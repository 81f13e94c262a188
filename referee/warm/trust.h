// The front's side of warm starts: which bots' copies can be trusted. That is decided once for all
// workers, and said in one line.
//
// Every check of a version is over before its first copy plays, and what they came to is kept with
// the games. So copies that are found to differ have never played, and no game needs taking back,
// however the run is stopped and resumed.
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
} version_trust;

typedef struct {
    bool is_refused;
    version_trust *version; // shared by all bots of that version; NULL until it is first needed
} bot_trust;

// All zeros but for the first two is a new one.
typedef struct {
    const play_setup *setup;
    const char *records; // the folder that holds the games, or NULL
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

// A bot that meets itself has a second `copy`. Each order must be answered by a finding.
warm_order trust_order(warm_trust *self, int bot, int copy);
bool trust_take_finding(warm_trust *self, int bot, warm_order order, const warm_finding *finding,
                        failure *why);
void trust_refuse(warm_trust *self, int bot, const char *objection);

// Takes a game that took so long, of which its bots spent so much in starting. Once a long run has
// gone mostly on that, it advises --warm.
void trust_take_times(warm_trust *self, int64_t took_us, int64_t starting_us, int64_t now_us);
