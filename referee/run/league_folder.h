// A league's directory; see docs/reference/replay-format.md. Versions and runs are only ever
// added, so each keeps its number. league.json is replaced whole, once all that it names is on
// disk.
#pragma once

#include "referee/run/history.h"

enum { LEAGUE_VERSION = 3, LEAGUE_NOTE_MAX = 1000 };

// What a league knows of a bot, besides what a run does. The strings are owned, and may be NULL.
typedef struct {
    char *note;
    char *added;     // the date and time
    int number;      // in order of adding, from 1
    int edited_from; // the number of its parent in git; 0 stands for the version added before it
    bool is_retired;
    bool is_removed; // It does not play, and its games do not count.
} league_member;

typedef struct {
    char *folder; // owned, as is the next; its name in the league's folder of runs
    int *members; // for each of its bots
    int count;
} league_run;

// All zeros is empty.
typedef struct {
    char *folder; // owned; as the user named it
    play_setup setup;
    league_member *members; // one for each bot of the set-up, with room for ROSTER_MAX
    league_run *runs;
    int run_count;
    int64_t games_size; // when it was loaded; later games may be of versions that it lacks
} league;

bool league_is_at(const char *folder);

// Either way, follow with league_destroy.
bool league_load(league *self, const char *folder, failure *why);
void league_destroy(league *self);
// Loads into an empty league the one that keeps this folder as a run, and returns its entry for it.
// Returns NULL if there is no such league, or it cannot be read. Follow with league_destroy.
const league_run *league_load_around(league *self, const char *run);

// Makes the folder if need be, and waits until nobody else is changing it. Returns a file to close
// afterwards, or DISK_CLOSED. Playing needs no such lock.
int league_lock(const char *folder, failure *why);
bool league_save(const league *self, failure *why);

// The number of the version with this name, or -1.
int league_find(const league *self, const char *name);
// The same for a name that it has or once had. Stored games use both, so no two versions share one.
int league_find_owner(const league *self, const char *name);
// Whether it has a copy, or needs none. Otherwise only its results are known.
bool league_can_play(const league *self, int member);
// Returns the folder of a run that it has taken in, owned.
char *league_run_path(const league *self, int run);

// The league's deals have consecutive seeds, from this one on.
uint64_t league_first_seed(uint64_t seed);

// Reads the games that the league has played itself. Their fixtures have no `deal`. Those that were
// played under other limits than the league's are only counted, unless `past` asks for them.
bool league_read(const league *self, history *past, const history_visitor *visitor, failure *why);
