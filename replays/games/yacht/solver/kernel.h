// The heart of the solver: the values of one card from those of the cards that can follow it.
#pragma once

#include "replays/games/yacht/solver/plan.h"

enum { SOLVER_LANES_MAX = 8 };

// A card's values while they are being worked with. Unlike the table's they are not rounded, and
// they include the bonus even once it is earned, so the kernel need not know of it. Each line is
// the card's span of upper sums, between margins that repeat the values at its ends.
typedef struct {
    float line[SOLVER_FIVES][SOLVER_LANES_MAX + SOLVER_SPAN_MAX + SOLVER_LANES_MAX];
} solver_sheet;

// Where a vector of values from `upper` on starts in a line.
static inline int solver_sheet_column(solver_span span, int upper) {
    return SOLVER_LANES_MAX +
           solver_clamp(upper - span.lowest, -SOLVER_LANES_MAX, solver_span_width(span));
}

// Room for a vector for each hand. Every thread needs its own.
typedef struct {
    _Alignas(64) unsigned char bytes[SOLVER_HANDS * SOLVER_LANES_MAX * sizeof(float)];
} solver_scratch;

// Fills the sheet, except for its margins, of a card with two or more categories free. `sheets`
// is indexed by card.
typedef void solver_kernel(const solver_plan *plan, solver_sheet *const sheets[SOLVER_CARDS],
                           unsigned card, solver_scratch *scratch);

// One source, compiled twice. The results are the same to the bit.
solver_kernel solver_kernel_portable;
solver_kernel solver_kernel_avx2; // on x86-64 only

solver_kernel *solver_fastest_kernel(void);
