// Who plays a game, and under what terms.
#pragma once

#include "referee/process/launch.h"
#include "replays/record.h"

// A bot in its seat. All is borrowed.
typedef struct {
    const char *name;
    const char *command;
    launch launch;
    time_control time;
    bool is_copy;          // for --warm: it runs already, as the supervisor's child for this seat
    int *wait_status;      // is told how the process ended, unless it is NULL
    int64_t *start_cpu_us; // unless NULL, is given the CPU time that it has used by its first reply

    // Each of these may be NULL.
    const char *folder;     // the one that it was given to work in
    const char *seen_root;  // where it finds the copy of its files; ends in a slash
    const char *shown_root; // what the record has in place of that, wherever its stderr names it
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

// A bot learns that the game is over from a last word and from the end of its input.
typedef enum { FAREWELL_FULL, FAREWELL_WORD_ONLY, FAREWELL_EOF_ONLY } farewell;

typedef struct {
    int64_t id; // 0 for a trial start, which is not traced
    bool has_seed;
    uint64_t seed;

    bool keeps_all_stderr; // as far as a log can hold it; otherwise only both its ends
    bool stops_after_ready;
    farewell farewell;
} match_order;
