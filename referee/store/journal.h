// Appending to a run directory. Lines are written whole and in order, and a thread syncs them.
// Writing fails once the file on disk is no longer the one that was written.
#pragma once

#include "referee/store/draft.h"
#include "support/files/syncer.h"

#include <stdint.h>

enum { JOURNAL_SYNC_MS = 1000 };

typedef struct {
    char *path; // owned
    int descriptor;
    int64_t size; // that the file should have
    buffer pending;
    syncer *syncing; // once it has started
    bool has_gap;    // some lines could not be written, so no later ones may be
} journal;

// Opens a file of the folder and becomes its only writer. Either way, follow with
// journal_close_after.
bool journal_open(journal *self, const char *folder, const char *name, bool must_be_new,
                  failure *why);

// Cuts off what follows the last whole line. Lines may then be written.
bool journal_start(journal *self, int64_t whole_size, failure *why);

// Syncs what is written, and ends the thread until the next write. A build needs this, as it forks.
// Harmless on a journal that has not started.
void journal_pause(journal *self);

// Writes the text that was added to `pending`. Stops short of filling the disk.
bool journal_flush(journal *self, failure *why);

// Flushes and syncs, after work that went `ok` or did not; an earlier failure is the one reported.
// Harmless on a journal that is all zeros.
bool journal_close_after(journal *self, bool ok, failure *why);

// The bytes that may still be written, or INT64_MAX if the system does not say.
int64_t journal_room(const journal *self);

// A run with a time limit notes how long it has played, so that it can be resumed.
bool journal_note_elapsed(const char *folder, int64_t elapsed_ms, failure *why);
bool journal_read_elapsed(const char *folder, int64_t *elapsed_ms, failure *why);
