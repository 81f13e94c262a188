#include "replays/games/yacht/log.h"

#include "protocol/games/yacht/rules.h"
#include "replays/games/yacht/descriptor.h"

#include <string.h>

enum { LOG_AT_BID = LOG_AT_MOVE, LOG_AT_PUT = 2 * LOG_AT_MOVE };

static const log_reason reasons[] = {
    {"TLE", LOG_ANYWHERE, FAULT_TIMEOUT, "timeout",
     "no reply in time, or a crash: the contest's tool logs both as TLE"},
    {"RUNTIME ERROR", LOG_ANYWHERE, FAULT_CRASH, "crash", "the bot ended before it replied"},
    {"RULE ALREADY USED", LOG_AT_PUT, FAULT_ILLEGAL_MOVE, "category-used",
     "the category had already been used"},
    {"NO SUCH DICE", LOG_AT_PUT, FAULT_ILLEGAL_MOVE, "missing-dice",
     "the dice were not in the hand"},
    {"INVALID READY MESSAGE", LOG_AT_READY, FAULT_BAD_REPLY, "bad-ready", "expected OK"},
    {"BID PARSE FAILED", LOG_AT_BID, FAULT_BAD_REPLY, "bad-bid", "the reply was not a valid bid"},
    {"PUT PARSE FAILED", LOG_AT_PUT, FAULT_BAD_REPLY, "bad-put", "the reply was not a valid put"},
    {0},
};

static int phase_of(const game *position) {
    return yacht_step_is_auction(yacht_state(position)->played) ? LOG_AT_BID : LOG_AT_PUT;
}

// The tool checks both seats for time and form before it checks either for legality.
static int blame_of_both(const record *source) {
    return log_reason_for(&yacht_dialect, source, 0)->kind == FAULT_ILLEGAL_MOVE &&
           log_reason_for(&yacht_dialect, source, 1)->kind != FAULT_ILLEGAL_MOVE;
}

static bool ends_step(const words *line, int step) {
    bool is_last_move = (word_is(line->at[0], "GET") || word_is(line->at[0], "PUT")) &&
                        word_is(line->at[1], seat_order_names[1]);
    return is_last_move ? step < YACHT_STEPS : step == 0 && word_is(line->at[0], "ROUND");
}

const log_dialect yacht_dialect = {
    .rules = &yacht_rules,
    .seat_names = seat_order_names,
    .lines_max = 128, // a whole game has 100
    .ends_step = ends_step,
    .reasons = reasons,
    .phase_of = phase_of,
    .blame_of_both = blame_of_both,
};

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
               : log_lacks_reply(source, seat);
}

const game_log yacht_log = {begins_with, yacht_log_parse, yacht_log_write, doubt};
