// The record of one game, whichever game it is and wherever it came from.
//
// It holds the deal and the moves. All that follows from them is worked out by the rules when it
// is wanted, and readers check it on the way in, so a record in memory is always a legal game.
//
// The rest of replays/ turns records into other things, and back. replay.h is ref's own JSON, and
// logs/ is the frame of the contest's logs; load.h reads a file of either kind. viewer/ makes a web
// page of a record, and analyst.h prices its moves. What a single game adds to any of these is in
// games/NAME/, and is reached through that game's descriptor (descriptor.h).
#pragma once

#include "protocol/game.h"
#include "replays/bot_stats.h"
#include "support/system/failure.h"
#include "support/text/string_list.h"

typedef enum {
    STATUS_FINISHED,
    STATUS_FORFEIT,
    STATUS_INTERRUPTED,
    STATUS_VOID, // an outside judge failed
    STATUS_KINDS
} game_status;
typedef enum { CLOCK_WALL, CLOCK_CPU, CLOCK_KINDS } clock_kind;

// What a bot did that cost it nothing this time.
typedef enum {
    WARNING_TIME,
    WARNING_MEMORY,
    WARNING_EXIT,
    WARNING_HANG,
    WARNING_OUTPUT,
    WARNING_TAB,
    WARNING_STAT,
    WARNING_KINDS
} warning_kind;

// Where a record began. Logs differ in small ways, which a conversion back must keep.
typedef enum {
    SOURCE_REF,
    SOURCE_TOOL_LOG,
    SOURCE_SERVER_LOG,
    SOURCE_BARE_TOOL_LOG,
    SOURCE_BARE_SERVER_LOG,
    SOURCE_KINDS
} record_source;

extern const char *const game_status_names[STATUS_KINDS];
extern const char *const clock_kind_names[CLOCK_KINDS];
extern const char *const warning_kind_names[WARNING_KINDS];
extern const char *const record_source_names[SOURCE_KINDS];

enum { LIMIT_MS_MAX = 24 * 60 * 60 * 1000, LIMIT_MB_MAX = 1024 * 1024 };

typedef struct {
    int ready_ms; // for each limit, 0 is none
    int move_ms;
    int bank_ms;
    int memory_mb;
    clock_kind clock;
    bool sandbox;
    deal_size size;
} game_limits;

time_control limits_time(const game_limits *limits);
bool limits_are_same(const game_limits *a, const game_limits *b);
// Whether so much of a limit is in use that a slower or fuller machine could take a bot past it.
bool limit_is_near(double used, double limit);

typedef struct {
    fault_kind kind;
    int round;
    char cause[32]; // a fixed name by which like faults are grouped
    char detail[256];

    char hint[256];
    char signal[16];  // that ended the bot, or empty
    int exit_status;  // or UNMEASURED
    int64_t late_us;  // how long the reply that timed out took, at least; or UNMEASURED
    bool is_answered; // that reply did come, so the time is exact
    char *holds;      // owned; what the seat held, or NULL
    char *sent;       // owned; the offending line, or NULL
    char *last_words; // owned; the tail of stderr, or NULL
} record_fault;

typedef struct {
    int64_t ready_us;
    int64_t move_us;
} slowest_replies;

// In a rerun, a stand-in plays on for a recorded bot whose moves have run out or become illegal.
typedef struct {
    char *by; // owned; the stand-in's command, or NULL if there was no takeover
    int step; // of its first move
} record_takeover;

typedef struct {
    char *name;        // owned
    char *former_name; // owned; what release 1 called it besides, or NULL
    char *command;     // owned; NULL if unknown
    char *folder;      // owned; the one that it was given to work in, or NULL
    time_control time; // that of the record's limits, unless the bot had its own
    int64_t cpu_us;
    int64_t peak_kb;
    bool is_copy;            // of a start that was made before the game
    slowest_replies charged; // by the game's clock; known only while the game is live
    record_takeover takeover;
    record_fault fault;
    char *unplayed;  // owned; see record_keep_unplayed
    bot_stats stats; // none is for a step beyond `step_count`
    char warnings[WARNING_KINDS][128];
} record_bot;

typedef struct {
    int round;
    size_t moves[SEATS];    // where they start in the record's `move_text`
    int64_t wall_us[SEATS]; // in a game with a bank, the time that was charged
} record_step;

// What a bot wrote to standard error during one step.
typedef struct {
    int seat;
    int step;
    int64_t omitted; // bytes dropped just before this text
    char *text;      // owned
} record_remark;

typedef struct {
    const game_rules *rules;
    record_source source;
    int64_t id; // 0 if unknown
    bool has_seed;
    uint64_t seed;
    game_limits limits; // known only for SOURCE_REF
    buffer deal;
    record_bot bots[SEATS];
    string_list includes; // what --include named, for a single game

    record_step *steps; // the completed ones, from READY on
    int step_count;
    buffer move_text;
    buffer judged[SEATS]; // where record_claim works, so that it takes no memory for each move
    record_remark *remarks;
    int remark_count;

    game position; // after the last step

    // Only the analyst can check the luck that a file claims.
    char *luck_place; // owned; its file and line, or NULL if there is no such claim
    int64_t claimed_luck;
    void *analysis; // owned; what analyst_work_ahead has found, or NULL
} record;

void record_init(record *self, const game_rules *rules);
void record_destroy(record *self);

// Sets up the position from `deal` and the bots' `time`.
bool record_start(record *self, failure *why);

// Plays and appends a step whose moves have been judged legal.
bool record_play(record *self, const char *const moves[SEATS], const int64_t wall_us[SEATS],
                 failure *why);

// Judges a step that a file claims, and plays it. A seat that was not asked has a NULL reply.
bool record_claim(record *self, const char *const replies[SEATS], const int64_t wall_us[SEATS],
                  failure *why);

// Copies the bytes, made valid text.
void record_add_remark(record *self, record_remark remark, const char *bytes, size_t size);

// Gives the seat the numbers that were found in all its standard error, and a warning if any were
// left out. The game must have ended.
void record_take_stats(record *self, int seat, stat_scanner *scanner);

// Charges a seat with a fault in the current step. The caller adds what else it knows.
record_fault *record_charge(record *self, int seat, fault_kind kind, const char *cause,
                            const char *detail);

// Keeps the legal move that the other seat's illegal one has cut off, if the rules want it.
void record_keep_unplayed(record *self, const char *const moves[SEATS]);

// The winning seat of a game that was not interrupted, or NO_SEAT. Faults decide it if there are
// any, and otherwise scores do.
int winner_of(const fault_kind faults[SEATS], const int64_t scores[SEATS]);

// What the bot's "name" is in the file, by which the file and its run refer to it.
const char *record_stored_name(const record *self, int seat);
// Whether it is from a log that names no bots, so that the names of the seats stand for them.
bool record_is_nameless(const record *self);
// The stand-in that had taken the seat over by this step, or NULL.
const char *record_stand_in(const record *self, int step, int seat);
// Whether a stand-in other than the bot itself took the seat over. Its result is then neither's.
bool record_is_shared(const record *self, int seat);
// Whose result it is: `own`, the bot's name, or for a shared seat "OWN then STAND-IN",
// which is written in `space`.
const char *record_credit(const record *self, int seat, const char *own, phrase *space);
// The name of whoever held the seat at this step.
const char *record_mover(const record *self, int step, int seat);
// The move in its tidy spelling; empty for a seat that was not asked.
const char *record_move(const record *self, int step, int seat);
game_status record_status(const record *self);
int record_winner(const record *self);
// Whether both have forfeited in a way that the rules call a draw, and not a loss for both.
bool record_faults_draw(const record *self);
// The steps that were played after READY.
int record_length(const record *self);
int record_step_round(const record *self, int step);

// How long a seat took over a step, or UNMEASURED. Step `step_count` is the one that was never
// completed, in which it may have timed out.
int64_t record_step_us(const record *self, int step, int seat);

// For a seat that timed out after READY: how long its reply took if one came, and otherwise the
// time that it is known to have passed. UNMEASURED for any other seat.
int64_t record_timeout_us(const record *self, int seat);

// The longest that a seat took over a move after READY, or UNMEASURED.
int64_t record_slowest_us(const record *self, int seat, int *round);

// Walks through a record: rewind, then advance `step_count` times. Follow with game_destroy.
// Neither can fail, since the record has been played through once already.
void record_rewind(const record *self, game *position);
void record_advance(const record *self, game *position);
