// Takes versions and runs into a league. The caller holds its lock, and saves it afterwards.
#pragma once

#include "referee/results/results.h"

typedef enum {
    ENTRY_NEW,
    ENTRY_KNOWN,
    ENTRY_BACK, // it was retired or removed, or had no copy
} entry_kind;

// Freezes a resolved bot, unless the league has its version. `note` may be NULL.
bool league_add_bot(league *self, bot_entry *bot, const char *note, int *member, entry_kind *kind,
                    failure *why);

// The command that a league keeps for a resolved bot. The result is owned.
char *league_kept_command(const bot_entry *bot);

// Removes the copies that a ref has left when it was killed while adding a version.
void league_remove_strays(const league *self);

// Pools the run with the league as it is on disk, and takes in what is new: `games`, and the bots
// past its present number. `pooled` starts empty. Either way, follow with results_destroy.
bool league_add_run(league *self, const char *path, const char *note, results *pooled, int *games,
                    failure *why);
