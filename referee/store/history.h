// Reads the games that a run directory holds into a tally.
#pragma once

#include "referee/run/tally.h"
#include "referee/store/line_reader.h"
#include "replays/games/yacht/solver/table.h"

typedef struct {
    json_source line;
    bool is_whole;
    game_outcome outcome;
    fixture fixture;
} history_entry;

typedef struct {
    const solver_table *table; // optional: works out luck where a whole replay lacks it
    void *context;
    bool (*visit)(void *context, const history_entry *entry, failure *why); // optional

    // What was found.
    int64_t whole_size; // of games.jsonl without a torn last line
    bool is_torn;
    int64_t late_faults_kept; // whole replays beyond the plan's `keep`
    int64_t elapsed_ms;
} history;

bool history_read(history *self, const char *folder, tally *sums, failure *why);

// Takes one line. `sums` must have had the lines before it.
bool history_take_line(history *self, json_source line, tally *sums, failure *why);

// The luck of the finished game in a whole replay.
bool history_measure_luck(const solver_table *table, json_source line, int64_t *luck, failure *why);
