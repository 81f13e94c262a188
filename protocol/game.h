// The one interface behind which every game lives.
//
// A game goes in steps. In each, the seats are told something and one or both owe a reply; the
// replies are judged one by one and then played together. Live matches, verification, reruns and
// log import all drive this machine, so the rules exist once.
#pragma once

#include "support/phrase.h"
#include "support/words.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SEATS = 2, NO_SEAT = -1, GAME_MOVE_SIZE = 48, GAME_STATE_SIZE = 1024 };

// In a deal, stands for a character that the source of a record did not reveal.
#define DEAL_UNKNOWN '?'

typedef enum {
    FAULT_NONE,
    FAULT_TIMEOUT,
    FAULT_CRASH,
    FAULT_BAD_REPLY,
    FAULT_ILLEGAL_MOVE,
    FAULT_MEMORY,
    FAULT_FLOOD,
    FAULT_KINDS
} fault_kind;

extern const char *const fault_kind_names[FAULT_KINDS];
extern const char *const seat_names[SEATS];

typedef struct {
    int round;
    bool asks[SEATS]; // the game is over when nobody is asked
} game_turn;

// A legal reply in its one tidy spelling; empty for a seat that was not asked.
typedef struct {
    char text[GAME_MOVE_SIZE];
} game_move;

typedef struct {
    fault_kind kind;   // none, a bad reply or an illegal move
    const char *cause; // of a fault: a fixed name by which like faults are grouped
    phrase detail;     // of a fault
    game_move move;    // without a fault
} game_verdict;

// What a game supplies. `state` is GAME_STATE_SIZE bytes that start as zeros and may be copied.
typedef struct {
    const char *name;
    bool seat_matters;  // so batches play each deal from both seats
    int64_t score_unit; // scores are shown divided by this
    int deal_rows;

    // Appends the rows of a deal, each ended by a newline.
    void (*deal)(uint64_t seed, phrase *deal);
    // Optional. The same for the numbered kind of deal that bots tend to get wrong. Returns what
    // is awkward about it, or NULL if there is no such kind.
    const char *(*awkward_deal)(int kind, uint64_t seed, phrase *deal);
    bool (*take_deal_row)(void *state, int row, const words *line, phrase *problem);

    game_turn (*turn)(const void *state);
    // Appends the lines for a seat: news of the last step, then its request if it is asked.
    void (*tell)(const void *state, int seat, phrase *lines);
    void (*judge)(const void *state, int seat, const words *reply, game_verdict *verdict);
    // Takes replies that passed `judge`. Fails only for lack of memory or of a part of the deal.
    bool (*play)(void *state, const words moves[SEATS], phrase *problem);
    // The higher score wins.
    int64_t (*score)(const void *state, int seat);
    // Appends what a seat holds, on one line.
    void (*describe)(const void *state, int seat, phrase *holdings);
} game_rules;

// A game in progress: its rules inside the READY and FINISH that all games share.
typedef struct {
    const game_rules *rules;
    int step; // steps played; step 0 is READY
    _Alignas(max_align_t) unsigned char state[GAME_STATE_SIZE];
} game;

#define GAME_FAREWELL "FINISH\n"

bool game_start(game *self, const game_rules *rules, const char *deal, phrase *problem);
game_turn game_next_turn(const game *self);
bool game_is_over(const game *self);
void game_tell(const game *self, int seat, phrase *lines);
void game_judge(const game *self, int seat, const char *reply, size_t length,
                game_verdict *verdict);
bool game_play(game *self, const game_move moves[SEATS], phrase *problem);
int64_t game_score(const game *self, int seat);
void game_describe(const game *self, int seat, phrase *holdings);

void game_deal(const game_rules *rules, uint64_t seed, phrase *deal);

// Fills the unknown parts of a deal from the seed's deal. Returns whether there were any.
bool game_complete_deal(const game_rules *rules, uint64_t seed, phrase *deal);

// For `judge`: marks the verdict as a fault and returns its detail, to be written.
phrase *verdict_fault(game_verdict *self, fault_kind kind, const char *cause);

// A human's bot talks to its player on these descriptors.
enum { HUMAN_KEYBOARD = 3, HUMAN_SCREEN = 4 };
