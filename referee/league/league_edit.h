// A league is a ladder of a bot's versions, which grows day by day.
//
// Its terms are the rules, the limits, the seed and any judge. They are settled by the first
// `ref league add`, and then stay, so that all its games can be compared.
//
// Two things write to a league, and they may do so at the same time. An edit, here, changes
// league.json under a lock: it adds versions and runs (league_entry.h), or retires, removes or
// renames versions. Play, in league_play.h, only appends games, and follows the edits as it goes.
#pragma once

#include "referee/bot/lineage.h"
#include "referee/league/league_entry.h"
#include "support/terminal/progress.h"

// What the user has asked of a league.
typedef struct {
    const char *folder;
    bool gives_seed;
    bool gives_judge;
    const void *context;
    // Lays the user's options over a set-up. Unless they give a seed, it gets a random one.
    bool (*apply_options)(const void *context, play_setup *setup, failure *why);
} league_request;

// Fills in the terms under which a bot or a run is added. They are the league's own. For a new
// league they are those of the run, if `run` is not NULL, and of the options. `terms` starts with
// the defaults. A run that was played with other limits is refused.
bool league_choose_terms(const league_request *request, const char *run, play_setup *terms,
                         failure *why);

// Refuses a bot that has other limits than these.
bool league_check_own_limits(const roster *field, const game_limits *limits, failure *why);

// Lays the options over a league's terms for some games, and finds its judge. The rules and limits
// must stay. `home` is the folder in which the league was started.
bool league_vary_terms(const league_request *request, const char *home, play_setup *terms,
                       failure *why);

typedef struct {
    league stored;
    int lock;
} league_edit;

// Locks the league and loads it. If there is none, it starts one with these terms, or fails if they
// are NULL. Either way, follow with league_edit_end.
bool league_edit_begin(league_edit *self, const char *folder, const play_setup *terms,
                       failure *why);
void league_edit_end(league_edit *self);

typedef struct {
    int member;
    entry_kind kind;
} league_entry;

// Adds the resolved bots, up to one that fails, and saves the league. `added` is given how many of
// the `entries` are filled in, even then.
bool league_edit_add_bots(league_edit *self, roster *field, const char *note,
                          league_entry entries[], int *added, progress *line, failure *why);

// This is league_add_run, and it saves the league too.
bool league_edit_add_run(league_edit *self, const char *path, const char *note, results *pooled,
                         int *games, failure *why);

// Adds a bot from git, with its commit's subject as its note, and that commit's date.
bool league_edit_add_past(league_edit *self, bot_entry *bot, const lineage *all,
                          const past_version *past, int *member, failure *why);

// Whether the league has that version, or has taken it from that commit. One that was
// retired or removed counts too.
bool league_has_past(const league *self, const past_version *past);

// These change all of the named versions, or none.
bool league_retire(const char *folder, char *const names[], int count, failure *why);
bool league_remove(const char *folder, char *const names[], int count, failure *why);

// The stored games stay as they are, so the version keeps its old name too.
bool league_rename(const char *folder, char *const old_and_new[2], failure *why);

// Gives the league the judge of the options, if it has no games yet.
bool league_adopt_judge(const league_request *request, failure *why);
