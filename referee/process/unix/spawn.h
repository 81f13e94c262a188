// Starts a bot in a process group of its own, with default signals and three real pipes.
#pragma once

#include "referee/process/launch.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    int input; // the referee's ends, which never block
    int output;
    int errors;
} spawned;

// On failure, `bot_is_at_fault` tells a program that cannot run from a machine that is out of
// something.
bool spawn_bot(const launch *bot, spawned *result, bool *bot_is_at_fault, failure *why);
