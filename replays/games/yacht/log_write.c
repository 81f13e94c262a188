#include "replays/games/yacht/log.h"
#include "replays/games/yacht/story.h"
#include "support/escape.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <string.h>

const char *const log_seat_names[SEATS] = {"FIRST", "SECOND"};

const log_reason log_reasons[LOG_REASONS] = {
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
};

log_phase log_phase_of(const game *position) {
    if (position->step == 0)
        return LOG_AT_READY;
    return yacht_step_is_auction(yacht_state(position)->played) ? LOG_AT_BID : LOG_AT_PUT;
}

static const log_reason *reason_for(const record *source, int seat) {
    const record_fault *fault = &source->bots[seat].fault;
    fault_kind kind = fault->kind == FAULT_MEMORY ? FAULT_CRASH : fault->kind;
    const log_reason *reason = NULL;
    for (int i = 0; i < LOG_REASONS; i++) {
        if (!(log_reasons[i].phases & log_phase_of(&source->position)))
            continue;
        reason = &log_reasons[i];
        if (reason->kind == kind &&
            (kind != FAULT_ILLEGAL_MOVE || strcmp(reason->cause, fault->cause) == 0))
            break;
    }
    return reason; // what has no reason of its own is the step's parse failure, which comes last
}

int log_blamed_seat(const record *source) {
    if (!source->bots[0].fault.kind || !source->bots[1].fault.kind)
        return source->bots[0].fault.kind == FAULT_NONE;
    // The tool checks both seats for time and form before it checks either for legality.
    return reason_for(source, 0)->kind == FAULT_ILLEGAL_MOVE &&
           reason_for(source, 1)->kind != FAULT_ILLEGAL_MOVE;
}

const char *log_result(const record *source) {
    game_status status = record_status(source);
    if (status == STATUS_INTERRUPTED)
        return "*";
    int winner = status == STATUS_FORFEIT ? 1 - log_blamed_seat(source) : record_winner(source);
    return winner == NO_SEAT ? "1/2-1/2" : winner == 0 ? "1-0" : "0-1";
}

static void write_tag(buffer *out, const char *tag, const char *prefix, const char *value) {
    buffer whole = {0};
    buffer_add_text(&whole, prefix);
    escape_bytes(&whole, value, strlen(value));
    cJSON string = {.type = cJSON_String, .valuestring = whole.data};
    char *quoted = whole.failed ? NULL : cJSON_PrintUnformatted(&string);
    out->failed |= !quoted;
    buffer_format(out, "[%s ", tag);
    escape_json(out, quoted ? quoted : "", false);
    buffer_add_text(out, "]\n");
    cJSON_free(quoted);
    buffer_destroy(&whole);
}

static void write_remarks(const record *source, int step, buffer *out) {
    for (int i = 0; i < source->remark_count; i++) {
        const record_remark *remark = &source->remarks[i];
        if (remark->step != step)
            continue;
        if (remark->omitted)
            buffer_format(out, "# %" PRId64 " bytes from %s are left out here\n", remark->omitted,
                          log_seat_names[remark->seat]);
        for (const char *line = remark->text; *line;) {
            size_t length = strcspn(line, "\n");
            buffer_format(out, LOG_DEBUG "%s: ", log_seat_names[remark->seat]);
            escape_terminal(out, line, length - (length > 0 && line[length - 1] == '\r'));
            buffer_add_char(out, '\n');
            line += length + (line[length] == '\n');
        }
    }
}

static void write_opening(const yacht_game *before, buffer *out) {
    int step = before->played, round = yacht_step_round(step);
    if (step == YACHT_STEPS - 1)
        buffer_format(out, "ROUND %d\n", round);
    if (yacht_step_is_auction(step) && yacht_roll_is_known(&before->rolls[round - 1])) {
        const yacht_dice *groups = before->rolls[round - 1].groups;
        buffer_format(out, "ROUND %d\nROLL %s %s\n", round, yacht_dice_format(groups[0]).text,
                      yacht_dice_format(groups[1]).text);
    }
}

static void write_moves(const record *source, int step, const yacht_game *after, buffer *out) {
    for (int seat = 0; seat < SEATS; seat++) // "BID A 5" is logged as "BID FIRST A 5"
        buffer_format(out, "%.3s %s%s\n", record_move(source, step, seat), log_seat_names[seat],
                      record_move(source, step, seat) + 3);
    for (int seat = 0; seat < SEATS && yacht_step_is_auction(after->played - 1); seat++)
        buffer_format(out, "GET %s %s\n", log_seat_names[seat],
                      yacht_group_names[after->got[seat]]);
}

static void write_ending(const record *source, buffer *out) {
    game_status status = record_status(source);
    if (status == STATUS_FORFEIT) {
        int seat = log_blamed_seat(source);
        if (source->bots[1 - seat].fault.kind)
            buffer_format(out, LOG_OTHER_FAULT "%s %s\n", log_seat_names[1 - seat],
                          reason_for(source, 1 - seat)->text);
        buffer_format(out, "ABORT %s %s\n", log_seat_names[seat], reason_for(source, seat)->text);
    } else if (status == STATUS_FINISHED) {
        if (source->source != SOURCE_SERVER_LOG && source->source != SOURCE_BARE_SERVER_LOG)
            buffer_add_text(out, "FINISH\n");
        for (int seat = 0; seat < SEATS; seat++)
            buffer_format(out, "SCORE%s %" PRId64 "\n", log_seat_names[seat],
                          game_score(&source->position, seat));
    }
}

void log_write(const record *source, buffer *out) {
    if (source->source != SOURCE_BARE_TOOL_LOG && source->source != SOURCE_BARE_SERVER_LOG) {
        for (int seat = 0; seat < SEATS; seat++) {
            const record_bot *bot = &source->bots[seat];
            write_tag(out, log_seat_names[seat], bot->command ? LOG_COMMAND : "",
                      bot->command ? bot->command : bot->name);
        }
        write_tag(out, "RESULT", "", log_result(source));
    }
    yacht_story story;
    yacht_story_tell(&story, source);
    write_remarks(source, 0, out);
    for (int step = 0; step < source->step_count; step++) {
        if (step < YACHT_STEPS)
            write_opening(&story.at[step], out);
        write_remarks(source, step + 1, out);
        if (step < story.steps)
            write_moves(source, step + 1, &story.at[step + 1], out);
    }
    write_ending(source, out);
}
