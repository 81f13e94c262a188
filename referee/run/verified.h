// Remembers which lines of a run are known to be true, so that reading it need not play each game
// through the rules again. There is a checksum for each position in the schedule. They only ever
// save time: a line without the right one is verified in full, so failures here are ignored.
#pragma once

#include "referee/run/schedule.h"
#include "replays/analyst.h"

enum { CHECKSUMS_PER_BLOCK = 512 };

// A file of 64-bit numbers, of which one block is in memory.
typedef struct {
    bool is_open;
    bool is_dirty;
    int file;
    int64_t block;
    uint64_t at[CHECKSUMS_PER_BLOCK];
} checksum_file;

// All zeros is closed, and holds nothing.
typedef struct {
    bool is_writable;
    checksum_file lines;
    checksum_file moves;
    char *moves_path; // owned; NULL once that file has been tried
    analyst study;    // for whoever checks the luck in a line that has changed
} verified_lines;

// Returns the checksum of a line, without its ending, as the record of this fixture.
uint64_t verified_checksum(const play_setup *setup, const fixture *played, const char *line,
                           size_t length);

// Only the writer of the journal may write.
void verified_open(verified_lines *self, const char *folder, bool is_writable);
void verified_close(verified_lines *self);

// Returns the checksum that was noted for a position, or 0.
uint64_t verified_get(verified_lines *self, int64_t position);
void verified_put(verified_lines *self, int64_t position, uint64_t checksum);

// A comparison needs the checksum of each game's moves too. It is noted for a line with a certain
// checksum, and is given only for the same.
bool verified_get_moves(verified_lines *self, int64_t position, uint64_t line, uint64_t *moves);
void verified_put_moves(verified_lines *self, int64_t position, uint64_t line, uint64_t moves);
