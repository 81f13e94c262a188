// Simultaneous perturbation stochastic approximation (Spall), climbing a noisy function.
//
// Each step nudges every parameter at once, one way and the opposite way, and moves towards the
// side that did better. Steps are scaled by the typical difference, so there are no gains to set.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SPSA_PARAMETERS_MAX = 64, SPSA_NAME_SIZE = 32 };

typedef struct {
    char name[SPSA_NAME_SIZE];
    double start;
    double min;
    double max;
    bool is_integer;
} spsa_parameter;

typedef struct {
    spsa_parameter parameters[SPSA_PARAMETERS_MAX];
    int count;
    uint64_t seed;
    int64_t step;
    double position[SPSA_PARAMETERS_MAX]; // from 0 at min to 1 at max
    double average[SPSA_PARAMETERS_MAX];
    double mean_square; // of recent differences
} spsa;

// The parameters and the seed must be set.
void spsa_start(spsa *self);

// The values to try on one side, +1 or -1, in this step.
void spsa_probe(const spsa *self, int side, double values[]);

// Takes how much better side +1 did than side -1.
void spsa_update(spsa *self, double difference);

// The best guess so far: an average that favours the later steps.
void spsa_result(const spsa *self, double values[]);
