// Reads a file that has a game on each line, and uses the other cores to do so.
//
// Lines are handed out one by one, in order, on the caller's thread. Most of the time goes into
// making a record of a line and analysing it, and that needs nothing but the line. So whatever the
// caller has asked of the last lines, other threads do ahead for the next ones. That only saves
// time: what is not ready is done when it is asked for, with the same result. Errors too come in
// the order of the lines.
#pragma once

#include "replays/analyst.h"
#include "replays/outcome_line.h"
#include "support/terminal/progress.h"

// For the whole process. Until it is set, the caller's thread does everything.
void game_lines_use_threads(int count);

typedef struct game_lines game_lines;

typedef struct {
    json_source source;
    int64_t offset; // of its start in the file
    int64_t end;    // where the next line starts
    bool is_whole;  // it is a replay, and not just a result
    game_outcome outcome;
    int bots[SEATS]; // if the request has `players`

    // The rest is the reader's own.
    game_lines *reader;
    size_t text_start;
    bool is_parsed;
    record *ready; // made ahead, or given back; or NULL
    bool was_asked_for;
    bool was_asked_for_analysis;
} game_line;

typedef struct {
    int64_t offset; // of a line, and the number of lines before it
    int64_t lines;
    bool is_torn;    // at the end: a last line broke off, and was not given
    bool is_damaged; // after a failure: the file is at fault, and not the disk
} game_lines_place;

typedef struct {
    const char *folder; // as for line_reader_open
    const char *name;
    game_lines_place start;
    const int64_t *end;      // optional: lines that start here or later are not read
    outcome_players players; // optional; its `find` is called from any thread
    progress_span shown;
} game_lines_request;

// Returns NULL on failure. Closing takes NULL too.
game_lines *game_lines_open(game_lines_request request, failure *why);
void game_lines_close(game_lines *self);

// Gives the next line, which is valid until the next call. At the end it gives NULL.
bool game_lines_next(game_lines *self, game_line **line, failure *why);

// Where the reading has ended, or failed.
game_lines_place game_lines_end(const game_lines *self);

// Gives the line's record, verified. If `study` is open, the record may have been analysed already.
// `study` may be NULL, and must stay open until the lines are closed. Either way, follow with
// record_destroy or game_line_give_back.
bool game_line_take_record(game_line *self, const analyst *study, record *target, failure *why);
// Keeps a sound record for whoever asks next, and leaves `taken` empty.
void game_line_give_back(game_line *self, record *taken);
