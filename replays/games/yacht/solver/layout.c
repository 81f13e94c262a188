#include "replays/games/yacht/solver/layout.h"

#include <assert.h>

// The most that these upper categories can add to the upper sum.
static int most_from(unsigned upper_card) {
    int sum = 0;
    for (int face = 1; face <= YACHT_FACES; face++)
        if (upper_card >> (face - 1) & 1)
            sum += YACHT_DICE * face;
    return sum;
}

void solver_layout_init(solver_layout *self) {
    self->period = 0;
    for (unsigned card = 0; card < SOLVER_UPPER_CARDS; card++) {
        solver_span span = {
            .lowest = solver_clamp(SOLVER_UPPER_GOAL - 1 - most_from(~card), 0, SOLVER_UPPER_GOAL),
            .highest = solver_clamp(most_from(card), 0, SOLVER_UPPER_GOAL),
            .first_row = self->period,
        };
        assert(solver_span_width(span) <= SOLVER_SPAN_MAX);
        self->spans[card] = span;
        self->period += solver_span_width(span);
    }
}

size_t solver_layout_size(void) {
    solver_layout layout;
    solver_layout_init(&layout);
    size_t rows = (size_t)layout.period * (SOLVER_CARDS / SOLVER_UPPER_CARDS);
    return rows * SOLVER_FIVES * sizeof(uint16_t);
}
