// The analysis of a game that has been solved: the luck in a result, and the price of each move.
#pragma once

#include "replays/record.h"
#include "support/json/json_out.h"
#include "support/terminal/terminal.h"

typedef struct {
    double loss; // in points; 0 if the seat made no mistake
    int step;    // of the record
    phrase played;
    phrase best;
} worst_move;

// A margin splits into these. The first is luck.
enum { MARGIN_PARTS = 4 };

typedef struct {
    const char *key;     // in JSON
    const char *heading; // as in "it loses most on ..."
} margin_part;

typedef struct {
    double luck;                       // in points, from seat a's side
    double parts[SEATS][MARGIN_PARTS]; // from each seat's side
    worst_move worst[SEATS];
} assessment;

enum { MOVE_KINDS = 2 };

typedef struct {
    const char *key; // for all such moves, as in "puts"
    const char *interval_key;
    const char *loss_key;     // for the sum of their losses in a game, as in "put_loss"
    const char *loss_heading; // the same for people
    bool is_joint; // both seats' moves settle it together, and the one's gain is the other's loss
} move_kind;

typedef struct {
    const char *kind;     // static, as is the next; as in "put"
    const char *category; // of that kind, or NULL
    double loss;          // in points, against the best reply
    int part;             // the place of its kind in `move_kinds`
    double gain;          // what it really added to the mover's margin, luck aside
    uint64_t position;    // the same in two games on one deal, if the mover had the same choice
} priced_move;

// A move in words.
typedef struct {
    phrase setting; // as in "holding 1 2 2 5 6"
    phrase played;
    phrase best;
} move_story;

// Which moves to show. All zeros is every one.
typedef struct {
    int round;
    const char *name; // of who made it
} move_choice;

// Whether the chosen bot held the seat at any time.
bool seat_is_chosen(move_choice choice, const record *source, int seat);
bool move_is_chosen(move_choice choice, const record *source, int step, int seat);

enum { ADVICE_MAX = 5, ADVICE_GAMES_MIN = 10 }; // fewer games may just be odd ones

// What a game supplies. Its state is a table of values, the game that it assessed last, and a
// profile of each bot in the games that were added to those.
typedef struct {
    double tolerance; // fewer points than this are the table's rounding
    int rounds;       // of a whole game
    margin_part parts[MARGIN_PARTS];
    move_kind move_kinds[MOVE_KINDS];
    const char *csv_columns; // those that add_csv appends, with commas between them

    // Sees that a sound table is in the cache. `force` builds it anyway.
    bool (*prepare)(const terminal *notes, bool force, int threads, failure *why);
    void *(*open)(failure *why);
    void (*close)(void *state);
    void (*print_solution)(const void *state, const terminal *out);

    // Does the slow part of `assess`, on any thread. The result is one block, for
    // `record.analysis`.
    void *(*work_ahead)(const void *state, const record *source);
    assessment (*assess)(void *state, const record *source);
    // `step` is one of the record's, after the greeting.
    priced_move (*price)(const void *state, int step, int seat);
    move_story (*tell)(const void *state, int step, int seat);
    void (*add_csv)(const void *state, int step, int seat, buffer *row);
    void (*print_game)(const void *state, const record *source, move_choice shown,
                       const terminal *out);
    void (*write_game)(const void *state, const record *source, move_choice shown,
                       json_node parent);

    // Before any game is added: the bot whose opponents are studied too, and the round to which the
    // lists of worst moves are confined. The name is borrowed.
    void (*focus)(void *state, move_choice on);
    // For a finished game. `path` and `id` say where it can be found again.
    void (*add_to_profiles)(void *state, const record *source, const char *path, int64_t id);
    // What the bot should mend, costliest first. Returns how many.
    int (*advise)(const void *state, const char *name, phrase advice[ADVICE_MAX]);
    // What it has found of that bot. To keep within the lines, it leaves out what matters least.
    void (*print_focus)(void *state, const terminal *out, int most_lines);
    // Adds "bots", with every profile, and what was learnt of the opponents.
    void (*write_profiles)(void *state, json_node root);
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
// Analyses the game unless that has been done, and leaves the result in it. Any thread may call it.
void analyst_work_ahead(const analyst *self, record *source);
// In whole points, as a run keeps it.
int64_t analyst_luck(const analyst *self, const record *source);
// Refuses a luck, stored for a finished game, that its moves do not give.
bool analyst_check_luck(const analyst *self, const record *source, int64_t claimed, failure *why);
priced_move analyst_price(const analyst *self, const record *source, int step, int seat);
move_story analyst_tell(const analyst *self, const record *source, int step, int seat);
