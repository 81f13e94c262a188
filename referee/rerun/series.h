// Plays again all the wanted games of one recorded bot, on several workers.
//
// The reader hands out games at its own pace, and workers ask for them at theirs. So the chosen
// games first go into a file in the scratch folder, and only those that are in play are in memory.
// Results are taken in the order of that file, so the number of workers changes nothing.
#pragma once

#include "referee/rerun/rerun.h"

enum { RERUN_NEW_BOT }; // its place in the roster; the stand-ins follow

typedef struct {
    game_origin origin;
    int seat;         // of the new bot
    int stand_in;     // its place in the roster
    record *original; // owned; NULL unless the game is in play
} chosen_game;

typedef struct {
    // Set by the caller.
    rerunner *player;
    results *pooled;     // already read
    viewpoint side;      // the recorded bot, and which of its games are wanted
    int64_t id;          // unless it is 0, only the game with this id is wanted
    const char *new_bot; // as the user named it
    int jobs;
    progress *line;

    chosen_game *games;
    int chosen; // how many those are
    const char *folder;
    rerun_changes changes;
} rerun_series;

void rerun_series_destroy(rerun_series *self);

// Finds the games that are wanted, and adds the bots for them.
bool rerun_series_choose(rerun_series *self, failure *why);

// Plays those games until a signal comes, and saves their replays in the folder.
bool rerun_series_play(rerun_series *self, const char *folder, failure *why);
