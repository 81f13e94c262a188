// A tally worked out into a ranking.
#pragma once

#include "referee/run/tally.h"

typedef struct {
    int bot; // its place in the roster
    const char *name;
    const bot_tally *tally;
    double points; // byes included
    int byes;
    double tie_breaks[SWISS_TIE_BREAKS]; // a round robin has one: Sonneborn-Berger
    estimate mean[MEASURES];
    estimate rating;
} standing;

typedef struct {
    const tally *tally; // borrowed
    standing *rows;     // best first
    int count;
    bool shows_luck;
    bool complete;
} standings;

// Either way, follow with standings_destroy.
bool standings_init(standings *self, const tally *sums, int64_t elapsed_ms, bool shows_luck,
                    failure *why);
void standings_destroy(standings *self);
