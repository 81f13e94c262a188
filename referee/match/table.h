// The state of a game in play, shared by the parts of match/.
#pragma once

#include "referee/match/match.h"
#include "referee/process/stopwatch.h"

typedef struct {
    const entrant *entrant;
    child *process;
    stopwatch watch;
    bool owes_reply;
    int64_t silent_since_us; // when its output ended, or 0
    int64_t wall_us;         // of its latest reply
    double nearest_share;    // of a time limit that it has used
} table_seat;

typedef struct {
    supervisor *overseer;
    const match_terms *terms;
    const match_order *order;
    record *record;
    table_seat seats[SEATS];
    game_move moves[SEATS]; // of the current step
    bool follows_script;
    bool out_of_memory;
    int64_t farewell_at_us;
} table;

static inline record_fault *table_fault(const table *self, int seat) {
    return &self->record->bots[seat].fault;
}

// exchange.c: plays out one step, until each seat that is asked has a move or a fault.
void table_exchange(table *self);

// faults.c: charges a seat with what the referee sees happen.
void table_charge_reply(table *self, int seat, const game_verdict *verdict, word line);
void table_charge_timeout(table *self, int seat, int64_t now_us);
void table_charge_silence(table *self, int seat);
void table_charge_long_line(table *self, int seat);
void table_charge_memory(table *self, int seat);
void table_charge_flood(table *self, int seat);

// autopsy.c: once the bot has gone, completes its fault, or warns of what it got away with.
bool table_examine(table *self, int seat, failure *why);
