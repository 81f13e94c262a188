// Reads the games that a run directory holds, and holds each against the schedule and the rules.
//
// A line is believed only if it is the game that the schedule has next, and if its moves lead to
// its result. Live games take the same way to whoever counts them, so a resumed run has the very
// sums that it would have had without the stop.
#pragma once

#include "referee/run/verified.h"
#include "referee/store/game_lines.h"

typedef struct history_entry {
    json_source line;
    int64_t offset; // in games.jsonl
    bool is_whole;  // the line is a replay, and not just a result
    game_outcome outcome;
    fixture fixture;
    game_line *read; // from which it was made, or NULL

    // A game that has a file to itself has no line. This reads that file instead.
    bool (*load)(const void *file, record *target, failure *why);
    const void *file;
} history_entry;

// An entry that lacks only its fixture.
history_entry history_entry_of(game_line *line);

// Gives the record of an entry that is whole. A caller that will analyse it passes its `study`, and
// any other NULL. Either way, follow with record_destroy, or with history_give_back.
bool history_record(const history_entry *entry, const analyst *study, record *target, failure *why);
// A quick look at an entry. If it says no, no bot has stats in that game.
bool history_may_have_stats(const history_entry *entry);
// Ends the use of a sound record in a way that saves the entry's next reader from making it again.
void history_give_back(const history_entry *entry, record *taken);

typedef struct {
    void *context;
    bool (*visit)(void *context, const history_entry *entry, failure *why);
    // Optional. Is given the games that do not count: those in which a judge failed, and their
    // twins.
    void (*set_aside)(void *context, const history_entry *entry);
} history_visitor;

// What was found. Starts as zeros.
typedef struct {
    verified_lines *known; // optional: the run's writer lends its own, which then learn more
    progress_span shown;   // optional

    bool goes_on;            // from where it ended last time, with the same cursor
    bool void_is_damage;     // a repair plays again the games in which a judge failed
    bool takes_other_limits; // a league hands on even the games that it counts in `other_limits`

    int64_t games;        // of a run, that were read
    int64_t lines;        // the same, with any blank ones
    int64_t whole_size;   // of games.jsonl up to a torn or damaged line
    int64_t last_id;      // of a league's games
    int64_t other_limits; // games of a league that were not played under its limits
    bool is_torn;
    bool is_damaged;          // that is why reading failed
    int64_t late_faults_kept; // whole replays beyond the plan's `keep`
    int64_t elapsed_ms;       // 0 during a repair, when the time may be up but the run is not over
    void_games apart;
} history;

// Reads every game, and moves the cursor past it. `visitor` may be NULL.
bool history_read(history *self, const char *folder, schedule_cursor *cursor,
                  const history_visitor *visitor, failure *why);

// The same for a caller that has no use for the cursor.
bool history_read_run(history *self, const char *folder, const plan *run,
                      const history_visitor *visitor, failure *why);

// Takes a game that has just been played in the same way. Refuses any but the cursor's next.
bool history_add(schedule_cursor *cursor, const game_outcome *outcome,
                 const history_visitor *visitor, failure *why);

// Hands a game on. Under an outside judge it waits for its twins, and if the judge has failed in
// any of them, all are counted in the cursor instead. So no visitor counts a void game or half a
// pair, nor the text of a judged line.
bool history_pass(schedule_cursor *cursor, const history_entry *entry,
                  const history_visitor *visitor, failure *why);

// Makes the entry anew from its line, and refuses it unless it is a true record of the cursor's
// next game.
bool history_check(history_entry *entry, const schedule_cursor *cursor, verified_lines *known,
                   failure *why);

// Refuses an entry unless its line is a true record of its outcome and its fixture.
// `position` is its place among the `known` lines.
bool history_verify(history_entry *entry, const play_setup *setup, int64_t position,
                    verified_lines *known, failure *why);

// Whether a stored line may call the bot so. Older lines may use a former name.
bool history_knows_as(const bot_entry *bot, const char *name);

// Gives a stored game's bots the names that they have in the field, whatever its line calls them.
// A seat that was shared with a stand-in keeps the name of its first holder.
void history_name_bots(record *played, const roster *field, const int bots[SEATS]);

// Gives a failure that damage has caused its hint.
void history_suggest_repair(const char *folder, failure *why);
