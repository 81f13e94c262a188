// The reader. Every command gets its games through it, from one run or from many paths.
//
// It goes in steps. results_add finds the parts under each path (archive.h, part.h).
// results_prepare drops the files that were given twice (duplicate_files.h), works out who is
// who, and applies the user's filter (selection.h). results_count sums up the games (tally.h), and
// standings.h makes a ranking of the sums. results_visit goes through the games again, for whoever
// needs more than sums.
//
// If the paths come to one run, its games go straight into a tally, and none is kept in memory.
// Anything else is pooled by version (pool.h).
#pragma once

#include "referee/results/part.h"
#include "referee/results/tally.h"
#include "referee/stats/sequential.h"

typedef struct {
    uint64_t deal; // the seed, or a checksum of the rows
    int64_t scores[SEATS];
    int last_round;
    float luck; // or NAN
    int number; // as they are read
    int part;
    uint32_t variant; // a checksum of all else in which it may differ from a game on the same deal
    uint16_t bots[SEATS];
    uint8_t faults[SEATS];
    bool has_started[SEATS];
    int8_t winner;
    bool faults_draw;
    bool lacks_scores;
    bool is_shared; // with a stand-in
    bool is_whole;  // its replay was kept
} pooled_game;

typedef struct {
    int part;
    int64_t id; // 0 in a file that gives none
} game_place;

// All zeros is empty.
typedef struct results {
    // Down to `skips_damaged`, these are set, if at all, before anything is added.
    const game_selection *selection;
    progress *line;         // optional; shows how far each reading has come
    bool keeps_nameless;    // logs without names count, with their seats for bots
    bool needs_names;       // or else they are refused, and not just left out
    const game_rules *only; // games of other rules are passed over, and not refused
    bool joins_by_name;     // a bot in a file is any other of its name, whatever their commands
    bool is_for_list;   // nothing is rated, so judges may differ, and half a judged pair is a game
    bool keeps_removed; // versions of a league and their games, as its writers need
    bool always_pools;  // even if there is just one run
    bool skips_damaged; // each run is first read by itself, and left out if that fails

    archive_walk walk;       // says what was passed over
    const game_rules *rules; // of the first part
    results_part *parts;
    int part_count;
    int runs_twice;        // that were reached by a second path, and passed over there
    int other_rules;       // files and runs
    string_list stand_ins; // that took over in any of the files
    string_list relieved;  // the names of the bots that they took over from

    // The rest is set as the games are read.
    const play_setup *setup; // the one run's, or else `joined`
    const tally *sums;       // likewise: the one run's, or else `pooled_sums`

    // Down to `is_repeat`, these are only for a pool.
    play_setup joined; // with a league first, its bots keep their order
    tally pooled_sums;
    league_member *members; // for each bot; their strings are borrowed
    game_place *first_faults;
    // In order of deal, without the repeats and the games of a bot against itself.
    pooled_game *games;
    int game_count;
    int64_t deals;
    bool *is_repeat; // by number

    int repeats;
    int short_repeats; // among those, the ones whose replays were not kept
    int copies;        // files that held a game that another holds
    int nameless;      // logs that name no bots; see `keeps_nameless`
    int claimed;       // logs in which the user has named their seat
    int misclaimed;    // files for which they have, but that name their bots themselves
    pairing_filter filter;
    int filtered_out;          // games
    bool matches_nothing;      // that is why the filter was refused
    int takeovers;             // games that count, in which a stand-in took over
    int interrupted;           // games, which are left out
    int64_t other_limits;      // games of a league that are left out for that reason
    const bot_entry *namesake; // one that was joined by name to a bot with the next, or NULL
    const char *other_command;
    int own_games;                  // of a version against itself
    const results_part *usual_part; // the first whose limits are known
    const results_part *odd_part;   // one with other limits than that, or NULL
    bool rests_on_checksums; // bots of several runs were taken for one without their versions
    bool mixes_judges;
    bool is_league; // comes first, so the pool has its ratings and its question
    bool is_paired; // every deal of the pool was played from both seats
    bool has_luck;  // every game's was stored or worked out
    bool is_unfinished;
    void_games apart;
} results;

void results_destroy(results *self);

// Adds whatever is under the path, but for unreadable files, which `walk` notes. Refuses
// a second set of rules.
bool results_add(results *self, const char *path, failure *why);
// The same for a path that is a run or a league. It is for a league's own use: even one run is then
// pooled, so its games are in memory.
bool results_add_folder(results *self, const char *path, failure *why);

// Reads a run or a league by itself, to see that it can be read. A run of other rules than `only`,
// if that is set, is not read.
bool results_check_folder(const char *path, const game_rules *only, progress_span shown,
                          failure *why);
// Whether the path is a file of lines that cannot be read. If so, the walk notes it.
bool results_skip_damaged_lines(archive_walk *walk, const char *path);

// Once all are added: settles `setup`. This and the counting are in counting.c.
bool results_prepare(results *self, failure *why);
// The step of that which makes one roster of a pool's bots. It is in pooled_bots.c.
bool results_join_bots(results *self, failure *why);

// The step after that. It is in filter.c, as are the next three.
bool results_filter(results *self, failure *why);
// As in " of mybot in seat a against greedy".
phrase results_describe_filter(const results *self);
// The place of the bot in the roster, or ANY_BOT if none has the name.
int results_find_bot(const results *self, const char *name);
// A match or a comparison is about its first bot. Whether all parts are such, and agree on the bot.
bool results_are_about_first_bot(const results *self);
// Fails, and lists some names that there are, with that of the bot `busiest` first.
bool results_refuse_name(const results *self, const char *name, int busiest, failure *why);

// Whether the filter keeps only one side of each deal, in a game where the seat matters. Results
// then mix the bots' strength with the seat's edge.
bool results_are_from_one_seat(const results *self);

// Is given a game that counts. The fixture's bots are those of `setup`.
typedef bool results_visitor(void *context, int part, const history_entry *entry, failure *why);

// All zeros will do.
typedef struct {
    const analyst *study; // if it is open, it works out the luck that games lack
    history *past;        // of the first part: for a league's writer, or to count more later
    // Optional. In a single run, `sums` has come as far as the game that it is given.
    results_visitor *visit;
    void *context;
    progress_span shown; // results_count sets it
} results_counting;

// After results_prepare: fills in `sums`.
bool results_count(results *self, results_counting how, failure *why);

// After results_prepare: whether the games are counted as those of one run, and not pooled.
bool results_are_one_run(const results *self);
// For such a run, once it has been counted with this `past`: adds the games played since then.
bool results_count_more(results *self, results_counting how, failure *why);

// Both steps at once, for those who need no more.
bool results_read(results *self, const analyst *study, history *past, failure *why);

// Returns seat a's share of the game, from 0 to 1. A game that both forfeit is a draw. It is in
// pool.c.
double result_share(const pooled_game *self);

// Reads the games again, but for the repeats.
bool results_visit(const results *self, results_visitor *visit, void *context, failure *why);

// The stretch of a reading of all the parts that falls to this one.
progress_span results_part_span(const results *self, const results_part *part, progress_span whole);

// Where such a game can be found again.
game_origin results_origin(const results *self, int part, const history_entry *entry);
// As history_record, with the pool's names. Either way, follow with record_destroy.
bool results_record(const results *self, const history_entry *entry, const analyst *study,
                    record *target, failure *why);
