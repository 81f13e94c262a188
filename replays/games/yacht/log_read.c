// A log reveals its deal as it goes, so it is read in two passes: the first gathers the lines, the
// bots and the deal, and the second drives the rules and holds each line against them.
#include "protocol/games/yacht/rules.h"
#include "replays/excerpt.h"
#include "replays/games/yacht/log.h"
#include "replays/names.h"
#include "support/json_in.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_LINES_MAX = 128 }; // a whole game has 100, comments aside

typedef struct {
    const char *text;
    int number;
} log_line;

typedef struct {
    text_file *file;
    record *target;
    failure *why;

    log_line lines[LOG_LINES_MAX];
    int count;
    int next;
    log_line other_fault;
    char result[16];
    int result_line;
    int step; // that the first pass has reached, for stderr
    excerpt stderr_of[SEATS];
} log_reader;

#define reject(self, ...) text_fail((self)->file, (self)->why, __VA_ARGS__)
#define dispute(self, ...)                                                                         \
    (reject(self, __VA_ARGS__), (self)->why->disagrees = true, failure_false())

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool take_bot(log_reader *self, int seat, const char *value) {
    record_bot *bot = &self->target->bots[seat];
    if (bot->name)
        return reject(self, "a second %s header: a log holds one game", log_seat_names[seat]);
    const char *command = after_prefix(value, LOG_COMMAND);
    bot->command = command ? strdup(command) : NULL;
    bot->name = command ? name_from_command(command, false) : strdup(value);
    return (bot->name && (bot->command || !command)) || fail_memory(self->why);
}

static bool take_header(log_reader *self, char *line) {
    text_make_spaces_plain(line);
    char *quote = strchr(line, '"');
    const char *end = "";
    char *value = quote ? json_parse_string(quote, &end, self->why) : NULL;
    if (quote && !value)
        return text_locate(self->file, self->why);
    bool ok = value && strcmp(end + strspn(end, " "), "]") == 0;
    if (!ok) {
        free(value);
        return reject(self, "expected a header such as [FIRST \"name\"]");
    }
    word tag = words_split(line + 1, (size_t)(quote - line - 1)).at[0];
    int seat = word_find(tag, log_seat_names, SEATS);
    if (seat >= 0) {
        ok = take_bot(self, seat, value);
    } else if (word_is(tag, "RESULT")) {
        ok = !self->result_line || reject(self, "a second RESULT header: a log holds one game");
        format_into(self->result, sizeof self->result, "%s", value);
        self->result_line = self->file->line;
    }
    free(value);
    return ok;
}

static void take_comment(log_reader *self, char *line) {
    text_make_spaces_plain(line);
    const char *debug = after_prefix(line, LOG_DEBUG);
    for (int seat = 0; debug && seat < SEATS; seat++) {
        const char *text = after_prefix(debug, log_seat_names[seat]);
        if (text && *text++ == ':') {
            text += *text == ' ';
            excerpt_add(&self->stderr_of[seat], self->step, text, strlen(text));
            excerpt_add(&self->stderr_of[seat], self->step, "\n", 1);
        }
    }
    if (after_prefix(line, LOG_OTHER_FAULT))
        self->other_fault = (log_line){line + strlen(LOG_OTHER_FAULT), self->file->line};
}

static bool gather_lines(log_reader *self) {
    for (char *line; (line = text_next_line(self->file));) {
        if (*line == '#') {
            take_comment(self, line);
        } else if (*line == '[') {
            if (!take_header(self, line))
                return false;
        } else if (self->count == LOG_LINES_MAX) {
            return reject(self, "more lines than any game has: a log holds one game");
        } else {
            text_make_spaces_plain(line);
            self->lines[self->count++] = (log_line){line, self->file->line};
            words parts = words_of(line);
            bool ends_step = (word_is(parts.at[0], "GET") || word_is(parts.at[0], "PUT")) &&
                             word_is(parts.at[1], log_seat_names[1]);
            if (ends_step ? self->step < YACHT_STEPS
                          : self->step == 0 && word_is(parts.at[0], "ROUND"))
                self->step++;
        }
    }
    return true;
}

// Malformed lines are left for the second pass to report.
static void gather_deal(log_reader *self) {
    yacht_roll rolls[YACHT_AUCTIONS];
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        rolls[i] = (yacht_roll){.tie_winner = NO_SEAT};
    yacht_bid bids[SEATS] = {{0}};
    int seen = 0;
    for (int i = 0; i < self->count; i++) {
        words line = words_of(self->lines[i].text);
        int seat = word_find(line.at[1], log_seat_names, SEATS);
        if (words_match(&line, "ROLL", 3) && seen < YACHT_AUCTIONS) {
            yacht_roll roll = {.tie_winner = NO_SEAT};
            if (yacht_dice_parse(line.at[1], &roll.groups[0]) &&
                yacht_dice_parse(line.at[2], &roll.groups[1]))
                rolls[seen++] = roll;
        } else if (words_match(&line, "BID", 4) && seat >= 0) {
            yacht_bid bid;
            if (yacht_bid_parse(line.at + 2, &bid))
                bids[seat] = bid;
            if (seat == 1 && seen > 0 && yacht_bids_tie(bids))
                rolls[seen - 1].tie_winner = 0;
        } else if (words_match(&line, "GET", 3) && seat == 0 && seen > 0 && yacht_bids_tie(bids)) {
            rolls[seen - 1].tie_winner = !word_is(line.at[2], yacht_group_names[bids[0].group]);
        }
    }
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        yacht_roll_format(&rolls[i], &self->target->deal);
}

static bool next_is(const log_reader *self, const char *keyword) {
    return self->next < self->count &&
           word_is(words_of(self->lines[self->next].text).at[0], keyword);
}

// Takes the next line, which must have the form's words; those in <> stand for any word.
static bool expect(log_reader *self, const char *form, words *line) {
    if (self->next == self->count)
        return reject(self, "the log is cut short: expected %s", form);
    const log_line *taken = &self->lines[self->next++];
    self->file->line = taken->number;
    *line = words_of(taken->text);
    words wanted = words_of(form);
    bool fits = line->count == wanted.count;
    for (int i = 0; fits && i < wanted.count; i++)
        fits = wanted.at[i].text[0] == '<' ||
               (wanted.at[i].length == line->at[i].length &&
                memcmp(wanted.at[i].text, line->at[i].text, (size_t)line->at[i].length) == 0);
    return fits || reject(self, "expected %s, but found \"%.60s\"", form, taken->text);
}

static bool read_opening(log_reader *self, int step) {
    phrase form;
    words line;
    bool auction = yacht_step_is_auction(step);
    phrase_set(&form, "ROUND %d", yacht_step_round(step));
    if ((auction || step == YACHT_STEPS - 1) && !expect(self, form.text, &line))
        return false;
    if (!auction)
        return true;
    yacht_dice dice;
    return expect(self, "ROLL <dice> <dice>", &line) &&
           ((yacht_dice_parse(line.at[1], &dice) && yacht_dice_parse(line.at[2], &dice)) ||
            reject(self, "each group must be five digits from 1 to 6"));
}

static bool read_move(log_reader *self, bool auction, int seat, buffer *move) {
    phrase form, reply;
    words line;
    phrase_set(&form, auction ? "BID %s <group> <amount>" : "PUT %s <category> <dice>",
               log_seat_names[seat]);
    if (!expect(self, form.text, &line))
        return false;
    phrase_set(&reply, "%.3s %s", line.at[0].text, line.at[2].text);
    const game *position = &self->target->position;
    game_verdict verdict = game_judge(position, seat, reply.text, reply.length, move);
    if (verdict.kind == FAULT_NONE)
        return buffer_check(move, self->why);
    if (verdict.kind == FAULT_BAD_REPLY)
        return reject(self, "%s", verdict.detail.text);
    buffer holds = {0};
    game_describe(position, seat, &holds);
    dispute(self, "round %d: %s cannot play %s: %s; it holds %s", game_next_turn(position).round,
            log_seat_names[seat], reply.text, verdict.detail.text,
            holds.length ? holds.data : "nothing");
    buffer_destroy(&holds);
    return false;
}

static bool play(log_reader *self, const char *const moves[SEATS]) {
    return record_play(self->target, moves, (int64_t[]){UNMEASURED, UNMEASURED}, self->why) ||
           text_locate(self->file, self->why);
}

static bool read_step(log_reader *self, int step) {
    bool auction = yacht_step_is_auction(step);
    buffer moves[SEATS] = {{0}};
    bool ok = read_move(self, auction, 0, &moves[0]) && read_move(self, auction, 1, &moves[1]) &&
              play(self, (const char *[]){moves[0].data, moves[1].data});
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
    if (!ok)
        return false;
    for (int seat = 0; auction && seat < SEATS; seat++) {
        phrase form;
        words line;
        phrase_set(&form, "GET %s <group>", log_seat_names[seat]);
        if (!expect(self, form.text, &line))
            return false;
        const char *got = yacht_group_names[yacht_state(&self->target->position)->got[seat]];
        if (!word_is(line.at[2], got))
            return dispute(self, "round %d: the bids give %s group %s", yacht_step_round(step),
                           log_seat_names[seat], got);
    }
    return true;
}

// `line.text` holds a seat and a reason.
static bool read_fault(log_reader *self, log_line line) {
    self->file->line = line.number;
    words parts = words_of(line.text);
    int seat = word_find(parts.at[0], log_seat_names, SEATS);
    phrase text = {0};
    for (int i = 1; i < parts.count && i < WORDS_MAX; i++)
        phrase_add(&text, "%s%.*s", i > 1 ? " " : "", parts.at[i].length, parts.at[i].text);
    const log_reason *reason = log_reasons;
    while (reason < log_reasons + LOG_REASONS && strcmp(reason->text, text.text) != 0)
        reason++;
    if (seat < 0 || reason == log_reasons + LOG_REASONS)
        return reject(self, "expected FIRST or SECOND and then a reason such as TLE");

    const game *position = &self->target->position;
    bool none_used = yacht_state(position)->players[seat].used == 0;
    if (!(reason->phases & log_phase_of(position)) ||
        (none_used && strcmp(reason->cause, "category-used") == 0))
        return dispute(self, "%s cannot happen at this point of the game", reason->text);
    record_charge(self->target, seat, reason->kind, reason->cause, reason->detail);
    return true;
}

static bool read_forfeit(log_reader *self) {
    log_line line = self->lines[self->next++];
    line.text = strstr(line.text, "ABORT") + strlen("ABORT");
    return read_fault(self, line) &&
           (!self->other_fault.text || read_fault(self, self->other_fault));
}

static bool read_scores(log_reader *self) {
    words line;
    if (!next_is(self, "FINISH"))
        self->target->source = SOURCE_SERVER_LOG;
    else if (!expect(self, "FINISH", &line))
        return false;
    for (int seat = 0; seat < SEATS; seat++) {
        phrase form;
        phrase_set(&form, "SCORE%s <total>", log_seat_names[seat]);
        int claimed, total = (int)game_score(&self->target->position, seat);
        if (!expect(self, form.text, &line))
            return false;
        if (!word_to_int(line.at[1], &claimed))
            return reject(self, "the total must be a whole number");
        if (claimed != total)
            return dispute(self, "the moves give %s a total of %d, not %d", log_seat_names[seat],
                           total, claimed);
    }
    return true;
}

static bool was_interrupted_here(const log_reader *self) {
    return self->next == self->count && strcmp(self->result, "*") == 0;
}

static bool read_game(log_reader *self) {
    if (was_interrupted_here(self))
        return true;
    if (next_is(self, "ABORT"))
        return read_forfeit(self);
    if (!play(self, (const char *[]){GAME_READY_REPLY, GAME_READY_REPLY}))
        return false;
    for (int step = 0; step < YACHT_STEPS; step++) {
        if (was_interrupted_here(self))
            return true;
        if (!read_opening(self, step))
            return false;
        if (was_interrupted_here(self))
            return true;
        if (next_is(self, "ABORT"))
            return read_forfeit(self);
        if (!read_step(self, step))
            return false;
    }
    return read_scores(self);
}

static bool check_ending(log_reader *self) {
    if (self->next < self->count) {
        self->file->line = self->lines[self->next].number;
        return reject(self, "a line after the end of the game: a log holds one game");
    }
    self->file->line = self->result_line;
    const char *result = log_result(self->target);
    return !self->result_line || strcmp(self->result, result) == 0 ||
           dispute(self, "the game's result is %s, not %s", result, self->result);
}

static bool is_same_name(const void *first, const char *name) {
    return strcmp(first, name) == 0;
}

static bool finish_bots(log_reader *self) {
    record *target = self->target;
    record_bot *bots = target->bots;
    if (!bots[0].name && !bots[1].name && !self->result_line)
        target->source =
            target->source == SOURCE_SERVER_LOG ? SOURCE_BARE_SERVER_LOG : SOURCE_BARE_TOOL_LOG;
    for (int seat = 0; seat < SEATS; seat++) {
        if (!bots[seat].name && !(bots[seat].name = strdup(log_seat_names[seat])))
            return fail_memory(self->why);
        if (!excerpt_store(&self->stderr_of[seat], target, seat, self->why))
            return false;
    }
    if (bots[1].command) {
        char *unique = name_make_unique(bots[1].name, is_same_name, bots[0].name);
        free(bots[1].name);
        bots[1].name = unique;
    }
    return (bots[1].name || fail_memory(self->why)) && record_choose_labels(target, self->why);
}

bool log_parse(text_file *text, record *target, failure *why) {
    record_init(target, &yacht_rules);
    target->source = SOURCE_TOOL_LOG;
    log_reader self = {.file = text, .target = target, .why = why};
    bool ok = gather_lines(&self);
    if (ok)
        gather_deal(&self);
    ok = ok && record_start(target, why) && read_game(&self) && check_ending(&self) &&
         finish_bots(&self);
    for (int seat = 0; seat < SEATS; seat++)
        excerpt_destroy(&self.stderr_of[seat]);
    return ok;
}
