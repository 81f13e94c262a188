// The rules, worked out once into the lists that the kernel runs through.
#pragma once

#include "replays/games/yacht/solver/layout.h"

// The kernel numbers the hands of five to ten dice in sorted order, so the fives come first.
enum {
    SOLVER_HANDS = 252 + 462 + 792 + 1287 + 2002 + 3003,
    SOLVER_GROWING_HANDS = SOLVER_HANDS - 3003, // those of fewer than ten dice
    SOLVER_PATTERNS_MAX = 37,
};

// Dice that make sure of some points in a category, whatever else is spent with them: three
// fours for 12,000 in FOUR, 2345 for 15,000 in SMALL_STRAIGHT, or no dice at all for nothing.
typedef struct {
    int thousands;
    uint16_t joined[SOLVER_FIVES]; // the hand that these dice make with each five kept
} solver_pattern;

typedef struct {
    int count;
    solver_pattern at[SOLVER_PATTERNS_MAX];
} solver_patterns;

typedef struct {
    solver_layout layout;
    solver_fives fives;
    uint16_t grown[SOLVER_GROWING_HANDS][YACHT_FACES]; // the hand with one more die
    solver_patterns patterns[YACHT_CATEGORIES];        // none for CHOICE, where every die counts
} solver_plan;

void solver_plan_init(solver_plan *self);
