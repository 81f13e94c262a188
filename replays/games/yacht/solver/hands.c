#include "replays/games/yacht/solver/hands.h"

#include <assert.h>

solver_hand solver_hand_of(const uint8_t *faces, int count) {
    solver_hand hand = 0;
    for (int i = 0; i < count; i++)
        hand += solver_die(faces[i]);
    return hand;
}

yacht_dice solver_hand_dice(solver_hand self) {
    assert(solver_hand_size(self) == YACHT_DICE);
    yacht_dice dice;
    for (int i = 0; i < YACHT_DICE; i++) {
        int lowest_face = 1 + __builtin_ctzll(self) / 8;
        dice.face[i] = (uint8_t)lowest_face;
        self -= solver_die(lowest_face);
    }
    return dice;
}

// Like an odometer: one die of the lowest face moves up, and its fellows go back to one.
solver_hand solver_hand_next(solver_hand self) {
    for (int face = 1; face < YACHT_FACES; face++) {
        uint64_t count = (uint64_t)solver_hand_count(self, face);
        if (count > 0)
            return self - count * solver_die(face) + solver_die(face + 1) +
                   (count - 1) * solver_die(1);
    }
    return (uint64_t)(solver_hand_size(self) + 1) * solver_die(1);
}

int solver_hand_find(solver_hand self, const solver_hand sorted[], int count) {
    int first = 0;
    while (count > 1) { // This binary search is written so that it compiles without a branch.
        int half = count / 2;
        first += sorted[first + half] <= self ? half : 0;
        count -= half;
    }
    assert(sorted[first] == self);
    return first;
}

static int count_rolls(solver_hand hand) {
    static const int factorial[YACHT_DICE + 1] = {1, 1, 2, 6, 24, 120};
    int repeats = 1;
    for (int face = 1; face <= YACHT_FACES; face++)
        repeats *= factorial[solver_hand_count(hand, face)];
    return factorial[YACHT_DICE] / repeats;
}

static void add_to_sets(solver_fives *self, int number) {
    for (int face = 1; face <= YACHT_FACES; face++)
        for (int most = solver_hand_count(self->hand[number], face); most <= YACHT_HAND_MAX; most++)
            self->with_at_most[face - 1][most][number / 64] |= UINT64_C(1) << number % 64;
}

void solver_fives_init(solver_fives *self) {
    *self = (solver_fives){0};
    solver_hand hand = YACHT_DICE * solver_die(1);
    for (int i = 0; i < SOLVER_FIVES; i++) {
        yacht_dice dice = solver_hand_dice(hand);
        self->hand[i] = hand;
        self->rolls[i] = (uint8_t)count_rolls(hand);
        for (yacht_category category = 0; category < YACHT_CATEGORIES; category++)
            self->thousands[category][i] =
                (uint8_t)(yacht_points(category, dice) / YACHT_PIP_POINTS);
        add_to_sets(self, i);
        hand = solver_hand_next(hand);
    }
}
