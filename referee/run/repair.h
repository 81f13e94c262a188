// Mends a run whose journal is damaged. The journal is copied and then cut before the damage. From
// there the run goes on as ever, except that a game which the copy holds sound is taken from it and
// not played. Each step is on disk before the next, so a repair that is killed can be resumed.
#pragma once

#include "referee/run/history.h"
#include "referee/store/journal.h"
#include "referee/store/line_reader.h"

// Copies an open journal and cuts it. Returns the copy's path, owned, or NULL.
char *repair_cut(journal *damaged, int64_t sound_size, failure *why);

// Copies and cuts a run's journal if it is damaged; `copy` stays NULL if it is not.
bool repair_run(const plan *run, const char *folder, char **copy, failure *why);

typedef struct {
    int64_t id;
    int64_t offset;
    int copy;
    int length;
} saved_game;

// The games that a pending repair has saved in its copies. All zeros is none.
typedef struct {
    string_list copies;
    saved_game *at; // in order of id
    int count;
    int next;
    int64_t last_id; // of the games that the run had played
    buffer line;
} saved_games;

// Either way, follow with saved_games_destroy.
bool saved_games_find(saved_games *self, const char *folder, const schedule_cursor *cursor,
                      failure *why);
void saved_games_destroy(saved_games *self);

// Whether there may be a sound one with this id. Ids must not go down from call to call.
bool saved_games_has(saved_games *self, int64_t id);

// Gives the cursor's next game, valid until the next call. If there is no sound one, the line's
// text is NULL, and saved_games_has no longer finds that id.
bool saved_games_take(saved_games *self, const schedule_cursor *cursor, verified_lines *known,
                      history_entry *entry, failure *why);

// For when the journal is synced and has no more use for them.
void repair_finish(const char *folder);
