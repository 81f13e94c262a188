// Where each value lies in the table: by used categories, then upper sum, then kept dice.
#pragma once

#include "replays/games/yacht/solver/hands.h"

#include <stddef.h>

enum {
    SOLVER_CARDS = 1 << YACHT_CATEGORIES, // a card is a set of used categories
    SOLVER_FULL_CARD = SOLVER_CARDS - 1,
    SOLVER_UPPER_CARDS = 1 << YACHT_FACES,
    SOLVER_UPPER_GOAL = YACHT_BONUS_THRESHOLD / YACHT_PIP_POINTS, // upper sums are in thousands
    SOLVER_SPAN_MAX = 44,
    SOLVER_STEP = 5, // points for each unit of a stored value
};

// The upper sums that a card has rows for. A lower sum is as far from the bonus as `lowest` is,
// namely out of reach; a higher one cannot occur or has the bonus as surely as `highest` has.
typedef struct {
    int lowest;
    int highest;
    int first_row;
} solver_span;

// Spans depend only on the upper categories, so they repeat for each set of lower ones.
typedef struct {
    solver_span spans[SOLVER_UPPER_CARDS];
    int period; // rows
} solver_layout;

void solver_layout_init(solver_layout *self);

// In bytes, of all the values.
size_t solver_layout_size(void);

static inline int solver_clamp(int value, int lowest, int highest) {
    value = value < lowest ? lowest : value;
    return value > highest ? highest : value;
}

static inline solver_span solver_layout_span(const solver_layout *self, unsigned card) {
    solver_span span = self->spans[card % SOLVER_UPPER_CARDS];
    span.first_row += (int)(card / SOLVER_UPPER_CARDS) * self->period;
    return span;
}

static inline int solver_span_width(solver_span self) {
    return self.highest - self.lowest + 1;
}

// The index of the first of the SOLVER_FIVES values for an upper sum.
static inline int solver_span_row(solver_span self, int upper) {
    int row = self.first_row + solver_clamp(upper, self.lowest, self.highest) - self.lowest;
    return row * SOLVER_FIVES;
}

static inline int solver_bonus(int upper) {
    return upper >= SOLVER_UPPER_GOAL ? YACHT_BONUS : 0;
}
