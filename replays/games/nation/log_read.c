// Reads a log of NEXT NATION. The map and the orders go through the rules, and each line of a day's
// results must be the very one that the rules would write.
#include "protocol/games/nation/orders.h"
#include "protocol/games/nation/report.h"
#include "protocol/games/nation/rules.h"
#include "replays/deal_file.h"
#include "replays/games/nation/log.h"
#include "replays/logs/reader.h"
#include "support/system/memory.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

// The order lines of one side on one day.
typedef struct {
    const log_line *lines;
    int count;
    bool is_spaced; // the log has blank lines between its own
} order_list;

// The server's headers name no bots, which is how its logs are told from the tool's.
static void name_unnamed(log_reader *self) {
    record_bot *bots = self->target->bots;
    for (int seat = 0; seat < SEATS; seat++)
        if (!bots[seat].name || bots[seat].name[0])
            return;
    self->target->source = SOURCE_SERVER_LOG;
    for (int seat = 0; seat < SEATS; seat++)
        replace_string(&bots[seat].name, xstrdup(nation_side_names[seat]));
}

static bool read_map(log_reader *self) {
    record *target = self->target;
    game *position = &target->position;
    const time_control time[SEATS] = {target->bots[0].time, target->bots[1].time};
    words line;
    if (!log_expect(self, "MAP", &line))
        return false;
    game_open(position, &nation_rules, time);
    while (position->rows < game_deal_rows(position)) {
        if (!log_take(self, "the rest of the map", &line))
            return false;
        if (position->rows == NATION_HEAD_ROWS - 1 &&
            !word_is(word_take(&line.all), NATION_LOG_STRONGHOLDS))
            return log_reject(self, "expected " NATION_LOG_STRONGHOLDS " and their areas");
        if (!deal_add_row(position, line.all.text, &target->deal, self->why))
            return text_locate(self->file, self->why);
    }
    return log_expect(self, "END MAP", &line);
}

static bool expect_day(log_reader *self, const char *before, int day, const char *after) {
    phrase form;
    words line;
    phrase_set(&form, "%s %d%s", before, day, after);
    return log_expect(self, form.text, &line);
}

static bool read_list(log_reader *self, int seat, order_list *list) {
    phrase form;
    words line;
    int previous = self->file->line;
    phrase_set(&form, "COMMAND %s START", nation_side_names[seat]);
    if (!log_expect(self, form.text, &line))
        return false;
    bool has_gap_here = self->file->line > previous + 1;
    bool has_gap_at_top = self->lines[1].number > self->lines[0].number + 1;
    bool is_spaced = has_gap_here && has_gap_at_top;
    *list = (order_list){self->lines + self->next, 0, is_spaced};
    while (self->next < self->count) {
        line = words_of(self->lines[self->next].text);
        if (words_match(&line, "COMMAND", 3) && !nation_dialect.quotes_after(&line, true))
            break;
        self->next++;
        list->count++;
    }
    phrase_set(&form, "COMMAND %s END", nation_side_names[seat]);
    return log_expect(self, form.text, &line);
}

// Blank lines and comments are an editor's, unless they may be what the bot lost for. Even then, in
// a log with a blank line after each of its own, only the others are the bot's.
static bool is_from_bot(const order_list *list, int index, bool is_blamed) {
    const char *text = list->lines[index].text;
    char first = text[strspn(text, " ")];
    bool is_blank = first == '\0';
    if (!is_blamed)
        return !is_blank && first != '#';
    return !is_blank || !list->is_spaced || index % 2 == 1;
}

// Appends the reply that the list stands for.
static void make_reply(const order_list *list, bool is_blamed, buffer *reply) {
    buffer_add_text(reply, NATION_OPENING "\n");
    for (int i = 0; i < list->count; i++) {
        if (!is_from_bot(list, i, is_blamed))
            continue;
        escape_bytes(reply, list->lines[i].text, strlen(list->lines[i].text));
        buffer_add_char(reply, '\n');
    }
    buffer_add_text(reply, NATION_CLOSING);
}

static bool dispute_list(log_reader *self, int seat, const order_list *list,
                         const game_verdict *verdict) {
    int day = self->target->position.step;
    const char *side = nation_side_names[seat];
    self->file->line = list->lines[-1].number; // the list's START line
    if (verdict->kind == FAULT_NONE)
        return log_dispute(self, "day %d: %s's orders are legal, but it is blamed for them", day,
                           side);
    return log_dispute(self, "day %d: %s's orders are illegal: %s", day, side,
                       verdict->detail.text);
}

// Holds the list against what the log makes of it. A legal one is appended to `move`.
static bool judge_list(log_reader *self, int seat, const order_list *list, bool is_blamed,
                       buffer *move) {
    record *target = self->target;
    buffer reply = {0};
    make_reply(list, is_blamed, &reply);
    game_verdict verdict =
        game_judge(&target->position, seat, buffer_text(&reply), reply.length, move);
    bool is_illegal = verdict.kind != FAULT_NONE;
    if (is_illegal && is_blamed) {
        record_fault *fault =
            record_charge(target, seat, verdict.kind, verdict.cause, verdict.detail.text);
        set_message(fault->hint, "%s", verdict.hint ? verdict.hint : "");
        fault->sent = buffer_release(&reply);
    }
    buffer_destroy(&reply);
    if (is_illegal != is_blamed)
        return dispute_list(self, seat, list, &verdict);
    return true;
}

static bool read_times(log_reader *self, int64_t used_us[SEATS], int tokens[SEATS]) {
    words line;
    if (!log_expect(self, "TIME LEFT <ms> <tokens> RIGHT <ms> <tokens>", &line))
        return false;
    for (int seat = 0; seat < SEATS; seat++) {
        int used_ms;
        if (!word_to_int_within(line.at[2 + 3 * seat], 0, LIMIT_MS_MAX, &used_ms) ||
            !word_to_int(line.at[3 + 3 * seat], &tokens[seat]))
            return log_reject(self, "times and tokens must be whole numbers, and no time negative");
        used_us[seat] = 1000 * (int64_t)used_ms;
    }
    return true;
}

static bool check_tokens(log_reader *self, const int tokens[SEATS]) {
    const game *position = &self->target->position;
    for (int seat = 0; seat < SEATS; seat++)
        if (tokens[seat] != nation_tokens(&position->times, seat))
            return log_dispute(self, "day %d: %s's times leave it %d tokens, not %d",
                               position->step - 1, nation_side_names[seat],
                               nation_tokens(&position->times, seat), tokens[seat]);
    return true;
}

static bool are_same_words(word a, word b) {
    for (;;) {
        word x = word_take(&a);
        word y = word_take(&b);
        if (x.length != y.length || memcmp(x.text, y.text, (size_t)x.length) != 0)
            return false;
        if (x.length == 0)
            return true;
    }
}

// Takes a line of the log for each of the lines that are due, and holds it against that one.
static bool expect_news(log_reader *self, int day, const char *news) {
    while (*news) {
        word due = {news, (int)strcspn(news, "\n")};
        words line;
        if (!log_take(self, "the rest of the day", &line))
            return false;
        if (!are_same_words(due, line.all))
            return log_dispute(self, "day %d: the orders lead to \"%.*s\", not \"%.60s\"", day,
                               due.length, due.text, line.all.text);
        news += due.length + 1;
    }
    return true;
}

static bool check_news(log_reader *self, int day) {
    buffer news = {0};
    nation_report_log(&nation_state(&self->target->position)->news, &news);
    buffer_format(&news, "END TURN %d\n", day);
    bool ok = expect_news(self, day, buffer_text(&news));
    buffer_destroy(&news);
    return ok;
}

static bool play_day(log_reader *self, int day, const char *const moves[SEATS]) {
    int64_t used_us[SEATS];
    int tokens[SEATS];
    if (!expect_day(self, "TURN", day, " RESULT"))
        return false;
    if (!read_times(self, used_us, tokens))
        return false;
    if (!log_play(self, moves, used_us))
        return false;
    if (!check_tokens(self, tokens))
        return false;
    return check_news(self, day);
}

// What the next line says if it is the result, and otherwise -1.
static int next_outcome(const log_reader *self) {
    if (!log_next_is(self, "RESULT"))
        return -1;
    return word_find(words_of(self->lines[self->next].text).at[1], nation_log_outcomes, SEATS + 1);
}

// Judges both lists into `moves`, and plays the day unless the game's result comes next. That
// blames every side but the winner for its list.
static bool settle_day(log_reader *self, int day, const order_list lists[SEATS],
                       buffer moves[SEATS]) {
    int outcome = next_outcome(self);
    bool is_forfeit = outcome >= 0;
    for (int seat = 0; seat < SEATS; seat++)
        if (!judge_list(self, seat, &lists[seat], is_forfeit && outcome != seat, &moves[seat]))
            return false;
    const char *texts[SEATS] = {buffer_text(&moves[0]), buffer_text(&moves[1])};
    if (!is_forfeit)
        return play_day(self, day, texts);
    record_keep_unplayed(self->target, texts);
    return true;
}

static bool read_day(log_reader *self) {
    int day = self->target->position.step;
    if (!expect_day(self, "TURN", day, ""))
        return false;
    order_list lists[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        if (!read_list(self, seat, &lists[seat]))
            return false;
    buffer moves[SEATS] = {{0}};
    bool ok = settle_day(self, day, lists, moves);
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
    return ok;
}

// For a WA with no orders before it, which is all that the tool says of a late or missing reply.
static void charge_silence(log_reader *self, int outcome) {
    record *target = self->target;
    const char *detail = "no orders in time, or a crash: the contest's tool logs both as WA";
    if (target->step_count == 0)
        detail = "no OK, no orders for day 1, or a crash: the contest's tool logs all as WA";
    const char *other_fault = self->other_fault.text;
    for (int seat = 0; seat < SEATS; seat++) {
        if (seat != outcome)
            record_charge(target, seat, FAULT_TIMEOUT, "timeout", detail);
        else if (other_fault && word_is(words_of(other_fault).at[0], nation_side_names[seat]))
            record_charge(target, seat, FAULT_ILLEGAL_MOVE, "illegal-orders",
                          "illegal orders, which the log does not hold");
    }
}

static bool read_result(log_reader *self) {
    record *target = self->target;
    int outcome = next_outcome(self);
    words line;
    if (self->next == self->count && record_status(target) == STATUS_INTERRUPTED) {
        log_reject(self, "the log is cut short: it has no RESULT line, and day %d is next",
                   target->step_count ? target->step_count : 1);
        return fail_hint(self->why,
                         "the contest's tool stops like this when a reply does not begin with "
                         "COMMAND; play the game with ref to see which bot sent that reply");
    }
    if (!log_expect(self, "RESULT <outcome> <reason>", &line))
        return false;
    if (outcome < 0)
        return log_reject(self, "expected LEFT_WIN, RIGHT_WIN or DRAW after RESULT");
    bool is_late = word_is(line.at[2], "TLE"); // the statement's word
    if (record_status(target) == STATUS_INTERRUPTED) {
        if (!is_late && !word_is(line.at[2], "WA"))
            return log_dispute(self, "the game is not over, so it cannot end by %.*s",
                               line.at[2].length, line.at[2].text);
        charge_silence(self, outcome);
        return true;
    }
    int true_outcome = nation_log_outcome(target);
    const char *true_reason = nation_log_reason(target);
    if (outcome != true_outcome || !word_is(line.at[2], true_reason))
        return log_dispute(self, "the game's result is %s %s, not %.60s",
                           nation_log_outcomes[true_outcome], true_reason, line.at[1].text);
    return true;
}

// Where the tool's log goes to standard output, its result is printed there once more.
static void pass_over_echo(log_reader *self) {
    if (log_next_is(self, "RESULT") &&
        strcmp(self->lines[self->next].text, self->lines[self->next - 1].text) == 0)
        self->next++;
}

static bool day_is_next(const log_reader *self) {
    return self->next < self->count && !log_next_is(self, "RESULT");
}

static bool read_game(log_reader *self) {
    name_unnamed(self);
    if (!read_map(self))
        return false;
    bool was_greeted = day_is_next(self) || self->other_fault.text;
    if (was_greeted && !log_play_greeting(self))
        return false;
    while (record_status(self->target) == STATUS_INTERRUPTED && day_is_next(self))
        if (!read_day(self))
            return false;
    if (log_was_interrupted(self))
        return true;
    if (!read_result(self))
        return false;
    pass_over_echo(self);
    return true;
}

bool nation_log_parse(text_file *text, record *target, failure *why) {
    return log_read(&nation_dialect, read_game, text, target, why);
}
