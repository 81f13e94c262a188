// A figure with its interval, for people and for scripts.
#pragma once

#include "referee/stats/estimate.h"
#include "support/json/json_out.h"

// An interval that holds at any length may lean to one side. Then ± would misstate its ends.
bool estimate_leans(estimate value);

// As in "+1200 ± 300".
typedef struct {
    char text[80];
} estimate_text;
estimate_text format_estimate(estimate value, int64_t score_unit, bool with_sign);

// As in "55.0 (41.2-68.0)".
estimate_text format_share(estimate share);
// For a sentence, as in "55.0% (41.2-68.0)".
estimate_text format_win_rate(estimate share);
// Whether a win rate is visibly other than points over games. NOTE_ON_WEIGHTS then says why.
bool share_is_weighted(estimate share, double points, int64_t games);
#define NOTE_ON_WEIGHTS "In a win rate, each deal counts equally, even if it was played more often."
// A difference of shares, in percent.
estimate_text format_share_gap(estimate gap);
estimate_text format_rating(estimate rating);

// Adds `key` and, with "_interval" in the name, its two ends.
void estimate_write(json_node parent, const char *key, const char *interval_key, estimate value,
                    int decimals);
