// One part of what is read: a run, a league or a file, and how its games are read.
#pragma once

#include "referee/results/archive.h"
#include "referee/results/tally.h"
#include "referee/run/league_folder.h"

typedef enum {
    FROM_RUN,
    FROM_LEAGUE,
    FROM_OF_LEAGUE, // a run that a league has taken in
    FROM_FILE,
} results_part_kind;

// What is kept of a file that holds one game: enough to count it, and to tell whether another such
// file is a copy.
typedef struct {
    char *deal;     // owned; NULL for any other part
    uint64_t key;   // a checksum of the moves and of how it ended
    uint64_t times; // a checksum of those that the moves took
    game_outcome outcome;
    int bots[SEATS];
    bool is_shared[SEATS]; // with a stand-in
    bool has_moves;
    bool is_log;
    bool is_nameless;
    const char *flag; // as sides_flag gives it; if not empty, only the user has named its bots
    bool is_copy;
    char *line; // owned; the game, if the file cannot be read again
} lone_game;

enum { BOT_REMOVED = -1 }; // from its league or by a filter: it has no place in the pool
enum { ANY_BOT = -1 };

// Which games are wanted, by who sits where. All zeros lets every game through.
typedef struct {
    bool is_on;
    int bot; // its place in the pool's roster, or ANY_BOT; as is the next
    int opponent;
    int seat; // of `bot`, or NO_SEAT for either
} pairing_filter;

bool pairing_filter_passes(pairing_filter self, const int bots[SEATS]);

// A place that holds games. A league's part is followed by those of the runs that it has taken in.
typedef struct {
    results_part_kind kind;
    char *path;        // owned, as is the next
    int *bots;         // the place in the pool's roster of each of its own, or BOT_REMOVED
    play_setup *setup; // that of the run or the league; a file has one of its own, for its bots
    plan *run;         // owned, as is the next; NULL for parts of other kinds
    league *stored;
    tally *sums;   // owned; of a run by itself, once it has been counted
    int64_t start; // the bytes of all the parts before it, and with its own
    int64_t end;
    int first; // the number of its first game, as they are read
    int count;
    int judge;       // the number of the first part that has the same one, or none as well
    bool knows_less; // it lacks a margin or a luck that another part has for the same game
    bool is_cut; // the filter leaves out some of its games, so `sums` is of more than the pool has
    pairing_filter filter;
    const game_selection *selection; // borrowed; may be NULL
    lone_game lone;
} results_part;

void results_part_destroy(results_part *self);

// The place among the part's own bots of one of the pool's, or -1.
int results_part_place(const results_part *self, int bot);

// For a file: the place of a game's bot among the file's own bots, or -1.
int results_part_find(const results_part *self, const record *source, int seat);

// For a file: adds the bots of one of its games to its own, unless it has them.
bool results_part_add_bots(results_part *self, const record *source, failure *why);

// Makes a part of a file, with the rules and limits of its first game and no bots yet.
results_part results_part_of_file(const char *path, const record *source);

// For a file that holds just this game: fills in `lone`.
void results_part_note_lone_game(results_part *self, const record *source);
// Gives that game again. Either way, follow with record_destroy.
bool results_part_load_lone_game(const results_part *part, record *target, failure *why);

typedef struct {
    history_visitor visitor; // is given the games, with the pool's bots once there are any
    const game_rules *only;  // if set, a file's games of other rules are passed over
    bool takes_half_pairs;   // a judged game that still waits for its twin is handed on too
    history *past;           // starts as history_read wants it, and learns what was found
    const analyst *study;    // if it is open, it works out the luck that games lack
    tally *sums; // optional: a fresh tally of a run's plan, in which its games are counted too
} part_reading;

// Reads the games of a part of any kind.
bool results_part_read(const results_part *self, part_reading *reading, failure *why);
