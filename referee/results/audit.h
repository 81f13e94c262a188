// Verifies recorded games, for `ref verify`. To read a record is to play it by the rules, so this
// only reads them all, checks the luck that they claim, and counts.
#pragma once

#include "referee/results/archive.h"
#include "replays/analyst.h"

typedef struct {
    // Set by the caller.
    void *context;
    const game_selection *selection;
    progress *line; // optional
    bool (*open_analyst)(void *context, const game_rules *rules, analyst *study, failure *why);
    // Is told of each record that disagrees with the rules, or cannot be read.
    void (*complain)(void *context, const failure *why);
    // Is told of each forfeit in a log that the log alone cannot prove.
    void (*doubt)(void *context, const char *path, const char *bot, const char *reason);

    int64_t sound;
    int64_t copies; // sound games that are held elsewhere too, and count there
    int64_t disagreeing;
    int64_t unreadable;
    phrase chosen;           // which games the filter has let through, if there is one
    int nameless;            // logs that the filter has left out, as they name no bots
    archive_walk walk;       // says what was passed over
    analyst study;           // is opened for the first stored luck
    string_list sound_paths; // the runs, the leagues and the files
    string_list sound_rules; // the names of their rules
    bool has_league;         // which may hold a run and a longer copy of it
    text_map moves_of_files; // a checksum for each file that holds one game
    bool may_have_copies;    // so the games must be read again, to count each once
} audit;

// Fails if the paths hold nothing to verify. A bad record is counted, and is no failure.
bool audit_paths(audit *self, const string_list *paths, failure *why);
