#include "replays/games/nation/log.h"

#include "protocol/games/nation/rules.h"
#include "replays/games/nation/descriptor.h"

#include <string.h>

static bool ends_step(const words *line, int step) {
    return word_is(line->at[0], "END") && step <= NATION_DAYS;
}

static bool quotes_after(const words *line, bool is_quoting) {
    if (!words_match(line, "COMMAND", 3) || word_find(line->at[1], nation_side_names, SEATS) < 0)
        return is_quoting;
    return word_is(line->at[2], "START") || (is_quoting && !word_is(line->at[2], "END"));
}

const log_dialect nation_dialect = {
    .rules = &nation_rules,
    .seat_names = nation_side_names,
    .lines_max = 2000000, // were every warrior ordered, moved and hurt each day, about 600,000
    .ends_step = ends_step,
    .quotes_after = quotes_after,
};

static bool begins_with(const char *line) {
    return strncmp(line, "[LEFT ", strlen("[LEFT ")) == 0 || strcmp(line, "MAP") == 0;
}

static const char *doubt(const record *source, int seat) {
    return source->bots[seat].fault.sent
               ? NULL
               : "it does not hold what the bot did, and the contest's tool logs every fault as WA";
}

const game_log nation_log = {begins_with, nation_log_parse, nation_log_write, doubt};
