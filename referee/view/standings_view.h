// Standings for people, for scripts and for spreadsheets.
#pragma once

#include "referee/run/standings.h"
#include "support/json_out.h"
#include "support/terminal.h"

// `folder` is the run directory, quoted for the shell.
void view_standings(const terminal *out, const standings *ranking, const char *folder);

// Adds the standings' keys to a JSON object.
void standings_write(const standings *ranking, json_node root);
void standings_write_csv(const standings *ranking, buffer *out);

// Adds `key` and, with "_interval" in the name, its two ends.
void estimate_write(json_node parent, const char *key, const char *interval_key, estimate value,
                    int decimals);

// As in "+1200 ± 300".
typedef struct {
    char text[80];
} estimate_text;
estimate_text format_estimate(estimate value, int64_t score_unit, bool with_sign);
