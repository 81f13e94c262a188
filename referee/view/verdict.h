// The answer to "is the first bot better than the second?", in figures and in words.
#pragma once

#include "referee/run/standings.h"

typedef enum { VERDICT_UNKNOWN, VERDICT_BETTER, VERDICT_WORSE } verdict_kind;
extern const char *const verdict_kind_names[3];

verdict_kind verdict_of(estimate difference, double level);

// From deal-by-deal differences, of which a few could agree by chance.
verdict_kind rivalry_verdict(const grouped_mean *difference);

typedef struct {
    verdict_kind kind;
    elo_summary strength;
    double more_games; // to decide an unknown verdict; NAN otherwise
    char sentence[2048];
} duel_verdict;

// For a run of two bots.
duel_verdict duel_judge(const standings *ranking);
