// Hands of dice without their order, and a numbering of them.
#pragma once

#include "protocol/games/yacht/player.h"

// A byte for the count of each face, ones lowest, and above those a byte for the number of dice.
// So hands are joined by adding them, and they sort by size first. 0 is the empty hand.
typedef uint64_t solver_hand;

enum {
    SOLVER_FIVES = 252,  // hands of five dice
    SOLVER_ROLLS = 7776, // the same with their order
    FIVES_SET_PARTS = (SOLVER_FIVES + 63) / 64,
};

static inline solver_hand solver_die(int face) {
    return (UINT64_C(1) << 8 * YACHT_FACES) + (UINT64_C(1) << 8 * (face - 1));
}

static inline int solver_hand_size(solver_hand self) {
    return (int)(self >> 8 * YACHT_FACES);
}

static inline int solver_hand_count(solver_hand self, int face) {
    return (int)(self >> 8 * (face - 1) & 0xFF);
}

static inline bool solver_hand_contains(solver_hand self, solver_hand part) {
    const uint64_t borrows = UINT64_C(0x8080808080808080); // set where a count goes below zero
    return ((self - part) & borrows) == 0;
}

solver_hand solver_hand_of(const uint8_t *faces, int count);

// Faces rising. The hand must have five dice.
yacht_dice solver_hand_dice(solver_hand self);

// The next hand in sorted order; after the last of one size comes the first of the next.
solver_hand solver_hand_next(solver_hand self);

// Where the hand is in a sorted list that holds it.
int solver_hand_find(solver_hand self, const solver_hand sorted[], int count);

// The hands of five dice, sorted, and what the rules say of each.
typedef struct {
    solver_hand hand[SOLVER_FIVES];
    uint8_t rolls[SOLVER_FIVES];                       // that give this hand
    uint8_t thousands[YACHT_CATEGORIES][SOLVER_FIVES]; // of points
    // By face and count: the set of those that have no more such dice, with a bit for each.
    uint64_t with_at_most[YACHT_FACES][YACHT_HAND_MAX + 1][FIVES_SET_PARTS];
} solver_fives;

void solver_fives_init(solver_fives *self);
