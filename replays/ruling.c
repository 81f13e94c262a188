#include "replays/ruling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static int seat_named(word name) {
    static const char *const names[] = {"FIRST", "SECOND", "0", "1", "LEFT", "RIGHT"};
    int index = word_find(name, names, COUNT_OF(names));
    return index < 0 ? NO_SEAT : index % SEATS;
}

// Only decimals: strtod would also take "nan" and "0x10".
static bool read_number(word text, double *number) {
    char *end;
    *number = strtod(text.text, &end);
    return end == text.text + text.length &&
           strspn(text.text, "0123456789+-.eE") == (size_t)text.length;
}

static void take_abort(ruling_reader *self, const words *line) {
    int seat = seat_named(line->at[1]);
    if (seat == NO_SEAT) {
        self->seen.trouble = "wrote an ABORT line that names no seat";
        return;
    }
    self->seen.has_aborted[seat] = true;
    phrase_set(&self->seen.aborts[seat], "%s", line->count > 2 ? line->at[2].text : "ABORT");
}

static void take_result(ruling_reader *self, word verdict, word reason) {
    static const char *const header_spellings[] = {"\"1-0\"]", "\"0-1\"]", "\"1/2-1/2\"]"};
    static const char *const line_spellings[] = {"LEFT_WIN", "RIGHT_WIN", "DRAW"};
    if (word_is(verdict, "\"*\"]"))
        self->seen.trouble = "says that it was interrupted";
    int index = word_find(verdict, header_spellings, COUNT_OF(header_spellings));
    if (index < 0)
        index = word_find(verdict, line_spellings, COUNT_OF(line_spellings));
    if (index < 0)
        return;
    int winner = index < SEATS ? index : NO_SEAT;
    if (self->seen.has_result && self->seen.winner != winner)
        self->seen.trouble = "wrote two results that differ";
    self->seen.has_result = true;
    self->seen.winner = winner;
    self->seen.is_forfeit = winner != NO_SEAT && word_is(reason, "WA");
}

static void take_score(ruling_reader *self, int seat, const words *line) {
    self->seen.has_score[seat] =
        line->count == 2 && read_number(line->at[1], &self->seen.scores[seat]);
}

// A log may quote a bot's orders as they were written, and those can look like any line. But the
// judge's own COMMAND line always follows them.
static void take_orders_mark(ruling_reader *self, word which) {
    if (!word_is(which, "START") && !word_is(which, "END"))
        return;
    if (!self->has_orders)
        self->before_orders = self->seen;
    self->has_orders = true;
    self->seen = self->before_orders;
    self->seen.is_in_orders = word_is(which, "START");
}

static void take_lone_number(ruling_notes *seen, const words *line, bool is_whole) {
    double number;
    if (!is_whole || line->count != 1 || seen->is_in_map || !read_number(line->at[0], &number)) {
        seen->column_length = 0;
        return;
    }
    seen->column[0] = seen->column[1];
    seen->column[1] = number;
    if (seen->column_length < SEATS)
        seen->column_length++;
}

static void take_line(ruling_reader *self, const words *line, bool is_whole) {
    word key = line->at[0];
    self->seen.ends_in_numbers = is_whole && line->count == SEATS && !self->seen.is_in_map &&
                                 read_number(line->at[0], &self->seen.numbers[0]) &&
                                 read_number(line->at[1], &self->seen.numbers[1]);
    take_lone_number(&self->seen, line, is_whole);
    if (word_is(key, "ABORT") || word_is(key, "ABORT:"))
        take_abort(self, line);
    else if (word_is(key, "RESULT") || word_is(key, "[RESULT"))
        take_result(self, line->at[1], line->at[2]);
    else if (is_whole && (word_is(key, "SCOREFIRST") || word_is(key, "SCORESECOND")))
        take_score(self, word_is(key, "SCORESECOND"), line);
    else if (words_match(line, "COMMAND", 3) && seat_named(line->at[1]) != NO_SEAT)
        take_orders_mark(self, line->at[2]);
    else if (words_match(line, "MAP", 1) || word_is(key, "END")) // its rows are no scores
        self->seen.is_in_map = word_is(key, "MAP");
}

static void end_line(ruling_reader *self) {
    bool is_whole = self->length < sizeof self->line;
    size_t length = is_whole ? self->length : sizeof self->line - 1;
    if (length > 0 && self->line[length - 1] == '\r')
        length--;
    self->line[length] = '\0';
    self->length = 0;
    size_t start = strncmp(self->line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    words line = words_split(self->line + start, length - start);
    // What the bots write to standard error is logged in comments.
    if (line.count > 0 && line.at[0].text[0] != '#')
        take_line(self, &line, is_whole);
}

void ruling_feed(ruling_reader *self, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            end_line(self);
            continue;
        }
        if (self->length < sizeof self->line)
            self->line[self->length] = bytes[i];
        self->length++;
    }
}

// The scores that the SCORE lines give, or else the two numbers at the end, or else NULL.
static const double *scores_of(const ruling_reader *self) {
    if (self->seen.has_score[0] && self->seen.has_score[1])
        return self->seen.scores;
    return self->seen.ends_in_numbers ? self->seen.numbers : NULL;
}

static bool has_abort(const ruling_reader *self) {
    return self->seen.has_aborted[0] || self->seen.has_aborted[1];
}

static bool says_something(const ruling_reader *self) {
    return has_abort(self) || self->seen.has_result || scores_of(self) || self->seen.trouble;
}

// Judges have words of their own, and one of them has a single word for every fault.
static fault_kind kind_of(const char *reason) {
    if (strstr(reason, "TLE"))
        return FAULT_TIMEOUT;
    if (strstr(reason, "RUNTIME"))
        return FAULT_CRASH;
    if (strstr(reason, "PARSE") || strstr(reason, "Parse") || strstr(reason, "READY"))
        return FAULT_BAD_REPLY;
    return FAULT_ILLEGAL_MOVE;
}

static void charge(ruling *self, int seat, const char *reason) {
    game_outcome *outcome = &self->outcome;
    outcome->faults[seat] = kind_of(reason);
    outcome->fault_rounds[seat] = UNMEASURED;
    outcome->status = STATUS_FORFEIT;
    outcome->winner = winner_of(outcome->faults, outcome->scores);
    phrase_set(&self->reasons[seat], "%s", reason);
}

void ruling_void(ruling *self, const char *trouble) {
    *self = (ruling){
        .outcome = {
            .status = STATUS_VOID, .winner = NO_SEAT, .is_judged = true, .lacks_scores = true}};
    phrase_set(&self->trouble, "%s", trouble);
}

// Why no result can be taken from what was read, or NULL if one can.
static const char *trouble_of(const ruling_reader *self, const double *scores) {
    if (self->seen.is_in_orders)
        return "wrote a log that is cut short";
    if (self->seen.trouble && !has_abort(self))
        return self->seen.trouble;
    if (scores && !(fabs(scores[0]) <= JUDGED_SCORE_MAX && fabs(scores[1]) <= JUDGED_SCORE_MAX))
        return "gave a score beyond the limit of 1e12";
    if (!says_something(self))
        return "gave no readable result: no ABORT, RESULT or SCORE lines, nor two numbers at the "
               "end";
    return NULL;
}

static void decide(const ruling_reader *self, const double *scores, ruling *result) {
    game_outcome *outcome = &result->outcome;
    *result = (ruling){.outcome = {.is_judged = true, .lacks_scores = !scores}};
    for (int seat = 0; scores && seat < SEATS; seat++)
        outcome->scores[seat] = llround(scores[seat] * (double)judged_rules.score_unit);
    if (self->seen.has_result)
        outcome->winner = self->seen.winner;
    else if (scores && scores[0] == scores[1])
        outcome->winner = NO_SEAT;
    else if (scores)
        outcome->winner = scores[0] > scores[1] ? 0 : 1;
    for (int seat = 0; seat < SEATS; seat++)
        if (self->seen.has_aborted[seat])
            charge(result, seat, self->seen.aborts[seat].text);
    if (self->seen.is_forfeit && !has_abort(self))
        charge(result, 1 - self->seen.winner, "WA");
}

// Takes two last lines of a number each as if they were one line. Returns whether it has them.
static bool join_column(ruling_notes *seen) {
    if (seen->column_length < SEATS)
        return false;
    seen->ends_in_numbers = true;
    memcpy(seen->numbers, seen->column, sizeof seen->numbers);
    return true;
}

bool ruling_conclude(ruling_reader *log, ruling_reader *output, ruling *result) {
    end_line(log);
    end_line(output);
    // Such lines could be moves, so they count only if there is nothing else. For the same reason
    // the output comes first here.
    if (!says_something(log) && !says_something(output) && !join_column(&output->seen))
        join_column(&log->seen);
    const ruling_reader *source = says_something(log) ? log : output;
    const double *scores = scores_of(source) ? scores_of(source) : scores_of(output);
    const char *trouble = trouble_of(source, scores);
    if (trouble)
        ruling_void(result, trouble);
    else
        decide(source, scores, result);
    return source == log;
}

static void write_faults(const ruling *self, json_node list) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (!self->outcome.faults[seat])
            continue;
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "seat", seat_names[seat]);
        json_add_string(node, "kind", fault_kind_names[self->outcome.faults[seat]]);
        json_add_null(node, "round");
        json_add_string(node, "detail", self->reasons[seat].text);
    }
}

void ruling_write(const ruling *self, const char *const names[SEATS], json_node root) {
    const game_outcome *outcome = &self->outcome;
    int winner = outcome->winner;
    json_add_int(root, "id", outcome->id);
    json_add_u64(root, "seed", outcome->seed);
    json_add_bool(root, "judged", true);
    json_node bots = json_add_array(root, "bots");
    for (int seat = 0; seat < SEATS; seat++)
        json_add_string(json_add_object(bots, NULL), "name", names[seat]);

    json_node result = json_add_object(root, "result");
    json_add_string(result, "status", game_status_names[outcome->status]);
    json_add_string(result, "winner", winner == NO_SEAT ? NULL : seat_names[winner]);
    json_add_string(result, "winner_name", winner == NO_SEAT ? NULL : names[winner]);
    if (outcome->lacks_scores) {
        json_add_null(result, "scores");
    } else {
        json_node scores = json_add_array(result, "scores");
        for (int seat = 0; seat < SEATS; seat++)
            json_add_exact(scores, NULL, outcome_judged_score(outcome, seat));
    }
    write_faults(self, json_add_array(result, "faults"));
    json_add_if_any(result, "judge_failure", self->trouble.text);
}

bool ruling_refuse(const char *where, failure *why) {
    return fail(why, "%s was refereed by an outside judge, and this needs the rules of the game",
                where);
}
