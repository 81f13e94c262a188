// The versions of a league that have been made ready to play. That means a check of the copy and a
// build, which for a whole league could take minutes, so each version waits until it is needed.
//
// A version has two numbers. As a `member` it has its number in the league, and its `place` is in
// the roster of those that are ready.
#pragma once

#include "referee/run/league_folder.h"

enum { NOT_READY = -1 };

typedef struct {
    league stored;
    play_setup setup;        // with the versions that are ready
    int members[ROSTER_MAX]; // by place
    int places[ROSTER_MAX];  // by member, or NOT_READY
    int folders;             // that bots have been given in the scratch folder
    bool has_damaged_copy;

    // Set by the caller.
    void *context;
    // Resolves and builds the bots of the set-up.
    bool (*prepare_bots)(void *context, play_setup *setup, failure *why);
    // Is told of a version that cannot be made ready.
    void (*leave_out)(void *context, int member, const failure *account);
} lineup;

// Loads the league and takes its terms. No version is ready yet. Either way, follow with
// lineup_destroy.
bool lineup_load(lineup *self, const char *folder, failure *why);
void lineup_destroy(lineup *self);

// Whether the league wants games of this version, and has its files.
bool lineup_is_active(const lineup *self, int member);

// Makes these versions ready, or leaves them out. The scratch folder must be open. It fails only if
// a copy is damaged, or a signal ends a build.
bool lineup_add(lineup *self, const int members[], int count, failure *why);
