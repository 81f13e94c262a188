// The table's file: this header, then the values, all in the byte order of the machine.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Raise it with any change to the rules, the layout or the checksum. It is part of the file's name.
enum { SOLVER_VERSION = 1 };

typedef struct {
    char magic[8];
    uint32_t version; // also tells a file of the other byte order
    uint32_t step;
    uint64_t size; // of the values, in bytes
    uint64_t checksum;
} solver_header;

solver_header solver_header_for(uint64_t checksum);

// Whether the bytes, however few or odd, begin with the header of this version's table. Pure.
bool solver_header_check(const void *bytes, size_t size);

// Guards against accidents, not forgery. Four sums run side by side, to keep up with reading.
// It starts as zeros, and takes bytes in multiples of its own size.
typedef struct {
    uint64_t sums[4];
} solver_checksum;

void solver_checksum_add(solver_checksum *self, const void *bytes, size_t size);
uint64_t solver_checksum_result(const solver_checksum *self);
