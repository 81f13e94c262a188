// Finds the recorded games under a path: a replay, a log, a run, a league, or a folder of these.
#pragma once

#include "referee/results/selection.h"
#include "replays/analyst.h"
#include "replays/replay.h"
#include "support/terminal/progress.h"
#include "support/text/text_map.h"

typedef struct {
    const char *path; // of the file, or of the run directory
    int64_t id;       // within the run, or 0 for a file
    const char *flag; // what goes before the path in a command (sides.h); may be NULL
} game_origin;

enum { ARCHIVE_NAMES_SHOWN = 3 };

typedef struct {
    void *context;
    bool (*visit)(void *context, const record *game_record, const game_origin *origin,
                  failure *why);
    // Optional. Told of each file or run that cannot be read, which otherwise ends the walk.
    void (*complain)(void *context, const failure *why);
    const analyst *luck_study; // optional; with which `visit` checks the luck that games claim
    progress_span shown;       // optional
    const game_selection *selection; // optional; says which seat was the user's in nameless logs
    // Optional. Is given each run and league, whose games are then not visited.
    bool (*take_folder)(void *context, const char *path, failure *why);
    text_map *seen; // optional; with it, a path that is reached again is passed over
    bool forgives;  // unreadable files are noted and left out, and do not end the walk

    int64_t found;                        // files and runs that were read
    int64_t unreadable;                   // files and runs that were forgiven
    int64_t unreadable_runs;              // among those
    failure excuses[ARCHIVE_NAMES_SHOWN]; // why the first few of those cannot be read
    int64_t runs;
    int64_t short_lines; // passed over
    int64_t torn_lines;
    int64_t other_files; // in folders, and passed over
    phrase other_names;  // of the first few
} archive_walk;

bool archive_visit(archive_walk *self, const char *path, failure *why);

// Counts a file or a run that was left out, and keeps the reasons of the first few.
void archive_note_unreadable(archive_walk *self, const failure *why);

// Fails if the walk has forgiven files and read nothing. `path` is the first that it was given.
bool archive_check_any_read(const archive_walk *self, const char *path, failure *why);

// Whether a walk from `root` goes to this entry of a folder that lies `depth` below it.
bool archive_is_worth_visiting(const char *root, const char *entry, int depth);
// Notes the path. Returns false if it has been reached before, under whatever name.
bool archive_is_first_visit(text_map *seen, const char *path);

// Whether the path is a run or a league.
bool archive_holds_games(const char *path);

// Whether what the path gives is gone once it has been read, as with a pipe.
bool archive_is_stream(const char *path);
// For a caller that will read the path again.
bool archive_refuse_stream(const char *path, failure *why);

// How a bot of a recorded game was started. The strings are owned, and may be NULL.
typedef struct {
    char *command;
    char *folder;         // in which it worked, if it had its own
    char *copy;           // the folder in which its run or league keeps it
    string_list includes; // what --include named; of a single game, for either bot
} archived_bot;

// `path` holds the game. A run or a league knows more of its bots than their replays do.
archived_bot archive_find_bot(const char *path, const record *played, int seat);
void archived_bot_destroy(archived_bot *self);

// Appends the words that lead a command to the game, quoted for the shell.
void archive_locate(game_origin origin, buffer *command);

// What the walk passed over, as clauses that each start with "; ".
phrase archive_passed_over(const archive_walk *self);

// Reads one game: the file's, or that with the id in a run or league, whose bots then get the names
// that they have there. `id` 0 is none given, and `likely` is as for record_load. Either way,
// follow with record_destroy.
bool archive_load(const char *path, int64_t id, const game_rules *likely, record *target,
                  failure *why);
