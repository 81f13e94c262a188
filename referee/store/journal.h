// Appending to a run directory. Lines are written whole and in order, and a thread syncs them.
#pragma once

#include "support/file.h"

#include <stdint.h>
#include <uv.h>

#define JOURNAL_GAMES "games.jsonl"

enum { JOURNAL_SYNC_MS = 1000 };

typedef struct {
    char *path; // owned
    int descriptor;
    int64_t size; // of the whole lines in the file
    buffer pending;

    bool syncs;
    uv_thread_t syncer;
    uv_mutex_t lock;
    uv_cond_t wake;
    bool stopping;  // under the lock
    int sync_error; // under the lock
} journal;

// Makes a folder for a new run, or takes an empty one. With `wanted` NULL, makes one under runs/
// that is named after the label. Returns an owned path.
char *journal_make_folder(const char *wanted, const char *label, failure *why);

// Opens a file of the folder and becomes its only writer. Either way, follow with
// journal_close_after.
bool journal_open(journal *self, const char *folder, const char *name, bool must_be_new,
                  failure *why);

// Cuts off what follows the last whole line, and starts syncing.
bool journal_start(journal *self, int64_t whole_size, failure *why);

// For text added to `pending`. Stops short of filling the disk.
bool journal_flush(journal *self, failure *why);

// Flushes and syncs, after work that went `ok` or did not; an earlier failure is the one reported.
// Harmless on a journal that is all zeros.
bool journal_close_after(journal *self, bool ok, failure *why);

// The bytes that may still be written, or INT64_MAX if the system does not say.
int64_t journal_room(const journal *self);

// A run with a time limit notes how long it has played, so that it can be resumed.
bool journal_note_elapsed(const char *folder, int64_t elapsed_ms, failure *why);
bool journal_read_elapsed(const char *folder, int64_t *elapsed_ms, failure *why);
