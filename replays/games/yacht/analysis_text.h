// Analyses for people.
#pragma once

#include "replays/games/yacht/bid_census.h"
#include "replays/games/yacht/profile.h"

void view_analysis(const terminal *out, const record *source, const analysis *result,
                   move_choice shown);

// Each starts with an empty line, if it has anything to show.
void view_bid_census(const terminal *out, bid_census *census);
void view_worst_moves(const terminal *out, const bot_profile *bot);
