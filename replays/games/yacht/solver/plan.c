#include "replays/games/yacht/solver/plan.h"

#include <assert.h>
#include <limits.h>

// The least that five dice which include `part` can score, in thousands.
static int assured_by(solver_hand part, const solver_fives *fives, yacht_category category) {
    int least = INT_MAX;
    for (int i = 0; i < SOLVER_FIVES; i++)
        if (solver_hand_contains(fives->hand[i], part) && fives->thousands[category][i] < least)
            least = fives->thousands[category][i];
    return least;
}

// A pattern is a hand of up to five dice that assures more than any smaller one inside it.
static void find_patterns(solver_patterns *found, const solver_fives *fives,
                          yacht_category category, const solver_hand hands[SOLVER_HANDS]) {
    solver_hand parts[SOLVER_PATTERNS_MAX] = {0};
    for (solver_hand part = 0; solver_hand_size(part) <= YACHT_DICE;
         part = solver_hand_next(part)) {
        int thousands = assured_by(part, fives, category);
        bool is_implied = false;
        for (int i = 0; i < found->count; i++)
            if (solver_hand_contains(part, parts[i]) && found->at[i].thousands >= thousands)
                is_implied = true;
        if (is_implied)
            continue;

        assert(found->count < SOLVER_PATTERNS_MAX);
        parts[found->count] = part;
        solver_pattern *pattern = &found->at[found->count++];
        pattern->thousands = thousands;
        for (int kept = 0; kept < SOLVER_FIVES; kept++)
            pattern->joined[kept] =
                (uint16_t)solver_hand_find(hands[kept] + part, hands, SOLVER_HANDS);
    }
}

void solver_plan_init(solver_plan *self) {
    solver_layout_init(&self->layout);
    solver_fives_init(&self->fives);

    solver_hand hands[SOLVER_HANDS] = {self->fives.hand[0]};
    for (int i = 1; i < SOLVER_HANDS; i++)
        hands[i] = solver_hand_next(hands[i - 1]);

    for (int i = 0; i < SOLVER_GROWING_HANDS; i++)
        for (int face = 1; face <= YACHT_FACES; face++)
            self->grown[i][face - 1] =
                (uint16_t)solver_hand_find(hands[i] + solver_die(face), hands, SOLVER_HANDS);

    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        self->patterns[category].count = 0;
        if (category != YACHT_CHOICE)
            find_patterns(&self->patterns[category], &self->fives, category, hands);
    }
}
