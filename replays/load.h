// Reads a recorded game from a file of either format, which is told by its content.
#pragma once

#include "replays/log_format.h"
#include "replays/replay.h"

// Either way, follow with record_destroy.
bool record_parse(text_file *text, record *target, failure *why);
// `likely` is the game to try for a log that does not show its own. It may be NULL.
bool record_load(const char *path, const game_rules *likely, record *target, failure *why);

typedef enum { HOLDS_RECORD, HOLDS_OTHER_JSON, HOLDS_OTHER_TEXT, HOLDS_UNREAD } file_content;

// What an ordinary file is meant to be, by a quick look. The record may well be damaged.
file_content record_recognise(const char *path);

typedef enum {
    FORM_NONE, // no record at all
    FORM_REPLAY,
    FORM_LOG,        // as ref or the contest's tool writes it
    FORM_SERVER_LOG, // from the contest itself
    FORM_MANY_GAMES, // the lines of a run
} record_form;

// Which kind of record an ordinary file holds, or held before it was damaged.
record_form record_form_of(const char *path);
