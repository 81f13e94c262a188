// What a match between two bots says about the difference between them.
#pragma once

#include "referee/stats/estimate.h"

typedef struct {
    estimate elo;       // an end of a sweep's interval, and its value, are infinite
    double error;       // half the interval's width
    double superiority; // the likelihood of superiority, from 0 to 1
} elo_summary;

elo_summary elo_summarise(estimate score);
double elo_from_score(double score);
double score_from_elo(double elo);
