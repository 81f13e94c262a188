// What --judge adds to the commands that play games.
#pragma once

#include "referee/cli/command.h"
#include "referee/store/play_setup.h"

// Lays --judge and --judge-ms over the set-up, and refuses the options that cannot go with a judge.
bool judge_read_options(const invocation *call, play_setup *setup, failure *why);

// Once the bots are resolved: resolves any judge, and refuses bots that cannot play under one.
bool judge_prepare(const invocation *call, play_setup *setup, failure *why);
