// Reads the games that a run directory holds, and holds each against the schedule.
#pragma once

#include "referee/store/line_reader.h"
#include "referee/store/schedule.h"

typedef struct {
    json_source line;
    int64_t offset; // in games.jsonl
    bool is_whole;
    game_outcome outcome;
    fixture fixture;
} history_entry;

typedef struct {
    void *context;
    bool (*visit)(void *context, const history_entry *entry, failure *why);
} history_visitor;

// What was found. Starts as zeros.
typedef struct {
    int64_t whole_size; // of games.jsonl without a torn last line
    bool is_torn;
    int64_t late_faults_kept; // whole replays beyond the plan's `keep`
    int64_t elapsed_ms;
} history;

// `visitor` may be NULL.
bool history_read(history *self, const char *folder, schedule_cursor *cursor,
                  const history_visitor *visitor, failure *why);
// Takes one line. The cursor must have had the lines before it.
bool history_take_line(history *self, json_source line, schedule_cursor *cursor,
                       const history_visitor *visitor, failure *why);
