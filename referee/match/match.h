// One game: drives its rules over two processes, and records what happens.
#pragma once

#include "referee/process/supervisor.h"
#include "replays/record.h"

// A bot in its seat. All is borrowed.
typedef struct {
    const char *name;
    const char *command;
    launch launch;
    time_control time;
} contender;

// What the games of a batch have in common.
typedef struct {
    const game_rules *rules;
    game_limits limits;
    // A bundled bot in `scripted_seat` repeats this record's moves for as long as they are legal.
    const record *script;
    int scripted_seat;
    const char *trace_path; // a file to which every line is added, or NULL
} match_terms;

typedef enum { FAREWELL_FULL, FAREWELL_WORD_ONLY, FAREWELL_EOF_ONLY } farewell;

typedef struct {
    int64_t id;
    bool has_seed;
    uint64_t seed;

    bool stops_after_ready;
    farewell farewell;
} match_order;

// A bot's fault is a result. Failure means that a bot cannot start or that the referee cannot go
// on; if a bot cannot start, it `may_pass`. An empty deal is dealt from the seed. Either way,
// follow with record_destroy.
bool match_play(supervisor *overseer, const match_terms *terms, const match_order *order,
                const char *deal, const contender bots[SEATS], record *result, failure *why);
