// The analysis of a game that has been solved: the luck in a result, and the price of each move.
#pragma once

#include "replays/record.h"
#include "support/json_out.h"
#include "support/terminal.h"

typedef struct {
    double loss; // in points; 0 if the seat made no mistake
    int step;    // of the record
    phrase played;
    phrase best;
} worst_move;

typedef struct {
    double luck; // in points, from seat a's side
    worst_move worst[SEATS];
} assessment;

typedef struct {
    const char *kind;     // static, as is the next; as in "put"
    const char *category; // of that kind, or NULL
    double loss;          // in points
} priced_move;

// What a game supplies. Its state is a table of values, the game that it assessed last, and a
// profile of each bot in the games that were added to those.
typedef struct {
    double tolerance; // fewer points than this are the table's rounding
    // Sees that a sound table is in the cache. `force` builds it anyway.
    bool (*prepare)(const terminal *notes, bool force, int threads, failure *why);
    void *(*open)(failure *why);
    void (*close)(void *state);
    void (*print_solution)(const void *state, const terminal *out);

    assessment (*assess)(void *state, const record *source);
    // `step` is one of the record's, after the greeting.
    priced_move (*price)(const void *state, int step, int seat);
    void (*print_game)(const void *state, const record *source, const terminal *out);
    void (*write_game)(const void *state, json_node parent);

    // For a finished game. `path` and `id` say where it can be found again.
    bool (*add_to_profiles)(void *state, const record *source, const char *path, int64_t id,
                            failure *why);
    void (*print_profiles)(const void *state, const terminal *out);
    void (*write_profiles)(const void *state, json_node list);
    // Adds "habits" for the report, if the bot has a profile.
    void (*write_habits)(const void *state, const char *name, json_node parent);
} game_analysis;

// All zeros is closed.
typedef struct {
    const game_analysis *part;
    void *state;
} analyst;

// The analysis must have been prepared.
bool analyst_open(analyst *self, const game_analysis *part, failure *why);
void analyst_close(analyst *self);
// In whole points, as a run keeps it.
int64_t analyst_luck(const analyst *self, const record *source);
priced_move analyst_price(const analyst *self, const record *source, int step, int seat);
