#include "referee/run/verified.h"

#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/system/rng.h"

#include <stdlib.h>
#include <string.h>

// Ten times as quick as rng_absorb, since its lanes do not wait for each other.
static uint64_t absorb(uint64_t seed, const char *text, size_t length) {
    enum { LANES = 4, STRIDE = LANES * sizeof(uint64_t) };
    uint64_t lanes[LANES] = {0};
    for (; length >= STRIDE; text += STRIDE, length -= STRIDE) {
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES; i++) {
            uint64_t chunk;
            memcpy(&chunk, text + i * sizeof chunk, sizeof chunk);
            uint64_t mixed = (lanes[i] + chunk + 1) * UINT64_C(0x9E3779B97F4A7C15);
            lanes[i] = mixed << 29 | mixed >> 35;
        }
    }
    for (int i = 0; i < LANES; i++)
        seed = rng_derive(seed, lanes[i]);
    return rng_absorb(seed, text, length);
}

static uint64_t absorb_text(uint64_t seed, const char *text) {
    return rng_absorb(seed, text, strlen(text));
}

uint64_t verified_checksum(const play_setup *setup, const fixture *played, const char *line,
                           size_t length) {
    uint64_t checksum = absorb_text(0, setup->rules->name);
    for (int seat = 0; seat < SEATS; seat++) {
        // Checksums that were noted before a change of name must still fit.
        const bot_entry *bot = &setup->field.at[played->bots[seat]];
        checksum = absorb_text(checksum, bot_first_name(bot));
    }
    if (played->rows)
        checksum = absorb_text(checksum, played->rows);
    return absorb(checksum, line, length);
}

static void open_file(checksum_file *self, const char *path, bool is_writable) {
    int file = disk_open(path, is_writable ? DISK_UPDATE : DISK_READ);
    *self = (checksum_file){file != DISK_CLOSED, .file = file, .block = -1};
}

static void store_block(checksum_file *self) {
    if (self->is_dirty)
        (void)disk_write(self->file, self->at, sizeof self->at,
                         self->block * (int64_t)sizeof self->at);
    self->is_dirty = false;
}

static void close_file(checksum_file *self) {
    store_block(self);
    if (self->is_open)
        disk_close(self->file);
    self->is_open = false;
}

static uint64_t *slot(checksum_file *self, int64_t position) {
    if (self->block != position / CHECKSUMS_PER_BLOCK) {
        store_block(self);
        self->block = position / CHECKSUMS_PER_BLOCK;
        memset(self->at, 0, sizeof self->at);
        (void)disk_read(self->file, self->at, sizeof self->at,
                        self->block * (int64_t)sizeof self->at);
    }
    return &self->at[position % CHECKSUMS_PER_BLOCK];
}

static uint64_t get(checksum_file *self, int64_t position) {
    return self->is_open ? *slot(self, position) : 0;
}

static void put(checksum_file *self, int64_t position, uint64_t checksum) {
    if (!self->is_open || *slot(self, position) == checksum)
        return;
    *slot(self, position) = checksum;
    self->is_dirty = true;
}

void verified_open(verified_lines *self, const char *folder, bool is_writable) {
    *self = (verified_lines){is_writable, .moves_path = path_join(folder, MOVES_FILE)};
    char *path = path_join(folder, VERIFIED_FILE);
    open_file(&self->lines, path, is_writable);
    free(path);
}

void verified_close(verified_lines *self) {
    close_file(&self->lines);
    close_file(&self->moves);
    replace_string(&self->moves_path, NULL);
    analyst_close(&self->study);
}

uint64_t verified_get(verified_lines *self, int64_t position) {
    return get(&self->lines, position);
}

void verified_put(verified_lines *self, int64_t position, uint64_t checksum) {
    if (self->is_writable)
        put(&self->lines, position, checksum);
}

// It is opened at its first use, so that only comparisons have one. Each position has two numbers
// in it: the checksum of the moves, and one that ties that to the line.
static checksum_file *moves_file(verified_lines *self) {
    if (self->moves_path)
        open_file(&self->moves, self->moves_path, self->is_writable);
    replace_string(&self->moves_path, NULL);
    return &self->moves;
}

bool verified_get_moves(verified_lines *self, int64_t position, uint64_t line, uint64_t *moves) {
    *moves = get(moves_file(self), 2 * position);
    return get(moves_file(self), 2 * position + 1) == rng_derive(line, *moves);
}

void verified_put_moves(verified_lines *self, int64_t position, uint64_t line, uint64_t moves) {
    if (!self->is_writable)
        return;
    put(moves_file(self), 2 * position, moves);
    put(moves_file(self), 2 * position + 1, rng_derive(line, moves));
}
