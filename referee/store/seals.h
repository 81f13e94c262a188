// Remembers which lines of a run are known to be true, so that reading it need not play each game
// through the rules again. There is a checksum for each position in the schedule. They only ever
// save time: a line without the right one is verified in full, so failures here are ignored.
#pragma once

#include "referee/store/schedule.h"
#include "replays/analyst.h"

enum { SEALS_PER_BLOCK = 512 };

// All zeros is closed, and holds nothing.
typedef struct {
    bool is_open;
    bool is_writable;
    bool is_dirty;
    int file;
    int64_t block;
    uint64_t at[SEALS_PER_BLOCK];
    analyst study; // for whoever checks the luck in a line that has changed
} seals;

// Of a line, without its ending, as the record of this fixture.
uint64_t seal_of(const plan *run, const fixture *played, const char *line, size_t length);

// Only the writer of the journal may write.
void seals_open(seals *self, const char *folder, bool is_writable);
void seals_close(seals *self);

// 0 if there is none.
uint64_t seals_get(seals *self, int64_t position);
void seals_put(seals *self, int64_t position, uint64_t seal);
