// Analysis, for people.
#pragma once

#include "referee/view/terminal.h"
#include "replays/yacht/profile.h"

void view_analysis(const terminal *out, const record *source, const analysis *result);
void view_profile(const terminal *out, const bot_profile *bot);
