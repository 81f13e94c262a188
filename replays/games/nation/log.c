// The dialect of NEXT NATION's logs, and their writing. log_read.c reads them.
#include "replays/games/nation/log.h"

#include "protocol/games/nation/report.h"
#include "protocol/games/nation/rules.h"
#include "replays/games/nation/descriptor.h"
#include "replays/logs/writer.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <string.h>

static bool ends_step(const words *line, int step) {
    return word_is(line->at[0], "END") && step <= NATION_DAYS;
}

static bool quotes_after(const words *line, bool is_quoting) {
    if (!words_match(line, "COMMAND", 3) || word_find(line->at[1], nation_side_names, SEATS) < 0)
        return is_quoting;
    if (word_is(line->at[2], "START"))
        return true;
    if (word_is(line->at[2], "END"))
        return false;
    return is_quoting;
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

static bool is_move(const words *line) {
    return words_match(line, "COMMAND", 3) && word_find(line->at[1], nation_side_names, SEATS) >= 0;
}

static const char *doubt(const record *source, int seat) {
    if (source->bots[seat].fault.sent)
        return NULL;
    return "the log does not show what the bot did, and the contest's tool logs every fault as WA";
}

const char *const nation_log_outcomes[SEATS + 1] = {"LEFT_WIN", "RIGHT_WIN", "DRAW"};

static bool gave_no_list(const record *source, int seat) {
    fault_kind kind = source->bots[seat].fault.kind;
    return kind != FAULT_NONE && kind != FAULT_ILLEGAL_MOVE;
}

// The tool looks at the orders only if both lists came, so a missing one outweighs an illegal one.
int nation_log_outcome(const record *source) {
    if (gave_no_list(source, 0) != gave_no_list(source, 1))
        return gave_no_list(source, 0) ? 1 : 0;
    return record_winner(source) == NO_SEAT ? NATION_LOG_DRAW : record_winner(source);
}

const char *nation_log_reason(const record *source) {
    if (record_status(source) == STATUS_FORFEIT)
        return "WA";
    bool both_stand = game_score(&source->position, 0) && game_score(&source->position, 1);
    return both_stand ? "TURN_LIMIT" : "HQ_DESTROYED";
}

// Whether the contest's clock might have left the seat other tokens than its own did.
static bool clock_shows(const record *source, int seat) {
    time_control own = source->bots[seat].time;
    time_control usual = nation_rules.time;
    bool is_timed = own.move_ms || own.bank_ms;
    if (is_timed && (own.bank_ms != usual.bank_ms || own.move_ms == 0))
        return true;
    if (own.move_ms == usual.move_ms)
        return false;
    // The two clocks differ only for a move that is too slow for one of them.
    int free_ms = own.move_ms && own.move_ms < usual.move_ms ? own.move_ms : usual.move_ms;
    int round;
    int64_t slowest_ms = (record_slowest_us(source, seat, &round) + 500) / 1000;
    return slowest_ms > free_ms;
}

static void write_headers(const record *source, buffer *out) {
    if (source->source == SOURCE_SERVER_LOG)
        buffer_add_text(out, "[LEFT \"\"]\n[RIGHT \"\"]\n");
    else
        log_write_bots(&nation_dialect, source, out);
    for (int seat = 0; seat < SEATS; seat++)
        if (clock_shows(source, seat))
            buffer_format(out, LOG_CLOCK "%s %d %d\n", nation_side_names[seat],
                          source->bots[seat].time.move_ms, source->bots[seat].time.bank_ms);
}

// A line of an illegal list may hold anything, and must not pass for one of the log's own.
static void write_order(const char *line, size_t length, buffer *out) {
    words parts = words_split(line, length);
    bool looks_like_debug = word_is(parts.at[0], "#") && word_is(parts.at[1], "Debug");
    if (looks_like_debug || words_match(&parts, "COMMAND", 3))
        buffer_add_char(out, '\\');
    if (length > 0 && line[length - 1] == '\r')
        length--;
    // Tabs are legal in orders, so they stay. Other control characters are spelt out.
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        if (line[i] != '\t')
            continue;
        escape_terminal(out, line + start, i - start);
        buffer_add_char(out, '\t');
        start = i + 1;
    }
    escape_terminal(out, line + start, length - start);
    buffer_add_char(out, '\n');
}

// Writes the lines of a reply but its first and its last, which are COMMAND and END.
static void write_orders(const char *reply, buffer *out) {
    const char *end = strchr(reply, '\n');
    while (end) {
        const char *line = end + 1;
        end = strchr(line, '\n');
        if (end)
            write_order(line, (size_t)(end - line), out);
    }
}

static void write_lists(int day, const char *const replies[SEATS], buffer *out) {
    buffer_format(out, "TURN %d\n", day);
    for (int seat = 0; seat < SEATS; seat++) {
        buffer_format(out, "COMMAND %s START\n", nation_side_names[seat]);
        write_orders(replies[seat], out);
        buffer_format(out, "COMMAND %s END\n", nation_side_names[seat]);
    }
}

static void write_day(const record *source, const game *after, buffer *out) {
    int day = after->step - 1;
    write_lists(day, (const char *[]){record_move(source, day, 0), record_move(source, day, 1)},
                out);
    buffer_format(out, "TURN %d RESULT\nTIME", day);
    for (int seat = 0; seat < SEATS; seat++)
        buffer_format(out, " %s %" PRId64 " %d", nation_side_names[seat],
                      after->times.used_ms[seat], nation_tokens(&after->times, seat));
    buffer_add_char(out, '\n');
    nation_report_log(&nation_state(after)->news, out);
    buffer_format(out, "END TURN %d\n", day);
}

static void write_forfeit(const record *source, buffer *out) {
    const char *replies[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        const record_bot *bot = &source->bots[seat];
        const char *reply = bot->fault.kind ? bot->fault.sent : bot->unplayed;
        replies[seat] = reply ? reply : "";
        if (bot->fault.kind == FAULT_ILLEGAL_MOVE && gave_no_list(source, 1 - seat))
            buffer_format(out, LOG_OTHER_FAULT "%s WA\n", nation_side_names[seat]);
    }
    if (!gave_no_list(source, 0) && !gave_no_list(source, 1))
        write_lists(source->step_count, replies, out);
}

static void write_log(const record *source, buffer *out) {
    write_headers(source, out);
    log_write_remarks(&nation_dialect, source, 0, out);
    buffer_add_text(out, "MAP\n");
    nation_map_format(&nation_state(&source->position)->map, NATION_LOG_STRONGHOLDS " ", out);
    buffer_add_text(out, "END MAP\n");

    game position;
    record_rewind(source, &position);
    while (position.step < source->step_count) {
        record_advance(source, &position);
        if (position.step > 1)
            write_day(source, &position, out);
        log_write_remarks(&nation_dialect, source, position.step, out);
    }
    game_destroy(&position);

    if (record_status(source) == STATUS_FORFEIT)
        write_forfeit(source, out);
    if (record_status(source) == STATUS_INTERRUPTED)
        buffer_add_text(out, LOG_INTERRUPTED "\n");
    else
        buffer_format(out, "RESULT %s %s\n", nation_log_outcomes[nation_log_outcome(source)],
                      nation_log_reason(source));
}

const game_log nation_log = {begins_with, is_move, nation_log_parse, write_log, doubt};
