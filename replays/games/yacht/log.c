#include "replays/games/yacht/log.h"

#include "replays/games/yacht/descriptor.h"

#include <string.h>

static bool begins_with(const char *line) {
    return strncmp(line, "[FIRST ", strlen("[FIRST ")) == 0 || strcmp(line, "ROUND 1") == 0;
}

static const char *doubt(const record *source, int seat) {
    fault_kind kind = source->bots[seat].fault.kind;
    if (kind == FAULT_ILLEGAL_MOVE && seat == 1)
        return "it lacks the move, and the first edition of the contest's tool blames SECOND for "
               "FIRST's illegal put";
    return kind == FAULT_TIMEOUT
               ? "it has no timings, and the contest's tool logs a crash as TLE too"
               : "it does not hold what the bot did";
}

const game_log yacht_log = {begins_with, log_parse, log_write, doubt};
