// What a match between two bots says about the difference between them.
#pragma once

#include "referee/stats/estimate.h"

enum { OUTCOMES_OF_GAME = 3, OUTCOMES_OF_PAIR = 5 };

// Samples by outcome, worst first; the outcomes are spread evenly from 0 to 1.
typedef struct {
    int outcomes;
    int64_t of[OUTCOMES_OF_PAIR];
} outcome_counts;

typedef struct {
    int64_t samples;
    estimate score;
    estimate elo;       // an end of a sweep's interval, and its value, are infinite
    double error;       // half the interval's width
    double superiority; // the likelihood of superiority, from 0 to 1
    double variance;    // of one sample
} elo_summary;

elo_summary elo_summarise(const outcome_counts *counts);
double elo_from_score(double score);
double score_from_elo(double elo);

// How many samples a difference of this size needs, for its 95% interval to leave out 0.
double samples_to_resolve(double difference, double variance);
