// Analysis, for people.
#pragma once

#include "replays/games/yacht/profile.h"
#include "support/terminal.h"

void view_analysis(const terminal *out, const record *source, const analysis *result);
void view_profile(const terminal *out, const bot_profile *bot);
