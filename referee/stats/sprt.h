// Sequential probability ratio tests.
#pragma once

#include "referee/stats/elo.h"

enum { OUTCOMES_OF_GAME = 3, OUTCOMES_OF_PAIR = 5, SPRT_MARGIN_SAMPLES_MIN = 30 };

// Samples by outcome, worst first; the outcomes are spread evenly from 0 to 1.
typedef struct {
    int outcomes;
    int64_t of[OUTCOMES_OF_PAIR];
} outcome_counts;

typedef enum { SPRT_NONE, SPRT_ELO, SPRT_MARGIN, SPRT_KINDS } sprt_kind;
typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_H0, SPRT_ACCEPTS_H1 } sprt_decision;

#define SPRT_ELO_MAX 2000.0
#define SPRT_MARGIN_MAX 1e7
#define SPRT_ERROR_MIN 1e-6
#define SPRT_ERROR_MAX 0.49

typedef struct {
    sprt_kind kind;
    double h0; // in Elo or in points; below h1
    double h1;
    double alpha;
    double beta;
} sprt_test;

// How far a test has got.
typedef struct {
    sprt_test plan;
    double llr;
    sprt_decision decision;
    bool is_given_up;
} sprt_state;

double sprt_elo_llr(const outcome_counts *counts, double elo0, double elo1);
double sprt_margin_llr(int64_t samples, double mean, double variance, double m0, double m1);

double sprt_lower_bound(const sprt_test *self);
double sprt_upper_bound(const sprt_test *self);
sprt_decision sprt_decide(const sprt_test *self, double llr);
