// Three impartial games: the moves depend on the position, not on whose turn it is.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { STONES_TAKE, STONES_DIVISOR, STONES_ERASE, STONES_VARIANTS } stones_variant;

enum {
    STONES_HEAP_MAX = 1000,
    STONES_ERASE_MAX = 20,
    STONES_MOVES_MAX = 30, // 840 has the most divisors
};

typedef struct {
    stones_variant variant;
    uint32_t left; // a count of stones; in erase, bit k - 1 for each number k
} stones_position;

stones_position stones_opening(stones_variant variant, int n);
bool stones_allows(stones_position self, int move);
stones_position stones_after(stones_position self, int move);

// Lists the legal moves, smallest first, and returns how many there are.
int stones_moves(stones_position self, int moves[STONES_MOVES_MAX]);

bool stones_last_move_loses(stones_position self);
