#include "replays/record.h"

#include "support/system/memory.h"
#include "support/text/escape.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_MOVES_SIZE = 900 }; // in bytes, for a whole game

const char *const game_status_names[STATUS_KINDS] = {"finished", "forfeit", "interrupted", "void"};
const char *const clock_kind_names[CLOCK_KINDS] = {"wall", "cpu"};
const char *const warning_kind_names[WARNING_KINDS] = {"time",   "memory", "exit", "hang",
                                                       "output", "tab",    "stat"};
const char *const record_source_names[SOURCE_KINDS] = {
    "ref", "tool-log", "server-log", "headerless-tool-log", "headerless-server-log",
};

time_control limits_time(const game_limits *limits) {
    return (time_control){limits->ready_ms, limits->move_ms, limits->bank_ms};
}

bool limits_are_same(const game_limits *a, const game_limits *b) {
    return a->ready_ms == b->ready_ms && a->move_ms == b->move_ms && a->bank_ms == b->bank_ms &&
           a->memory_mb == b->memory_mb && a->clock == b->clock && a->sandbox == b->sandbox &&
           memcmp(&a->size, &b->size, sizeof a->size) == 0;
}

bool limit_is_near(double used, double limit) {
    return limit > 0 && used >= 0.8 * limit;
}

void record_init(record *self, const game_rules *rules) {
    *self = (record){.rules = rules};
    for (int seat = 0; seat < SEATS; seat++) {
        record_bot *bot = &self->bots[seat];
        bot->time = rules ? rules->time : (time_control){0};
        bot->charged = (slowest_replies){UNMEASURED, UNMEASURED};
        bot->cpu_us = UNMEASURED;
        bot->peak_kb = UNMEASURED;
        bot->fault.late_us = UNMEASURED;
        bot->fault.exit_status = UNMEASURED;
    }
}

void record_destroy(record *self) {
    string_list_destroy(&self->includes);
    for (int seat = 0; seat < SEATS; seat++) {
        free(self->bots[seat].name);
        free(self->bots[seat].former_name);
        free(self->bots[seat].command);
        free(self->bots[seat].folder);
        free(self->bots[seat].takeover.by);
        free(self->bots[seat].unplayed);
        free(self->bots[seat].fault.holds);
        free(self->bots[seat].fault.sent);
        free(self->bots[seat].fault.last_words);
        bot_stats_destroy(&self->bots[seat].stats);
        buffer_destroy(&self->judged[seat]);
    }
    for (int i = 0; i < self->remark_count; i++)
        free(self->remarks[i].text);
    free(self->remarks);
    free(self->steps);
    free(self->luck_place);
    free(self->analysis);
    buffer_destroy(&self->deal);
    buffer_destroy(&self->move_text);
    game_destroy(&self->position);
    record_init(self, self->rules);
}

const char *record_stored_name(const record *self, int seat) {
    const record_bot *bot = &self->bots[seat];
    return bot->former_name ? bot->former_name : bot->name;
}

bool record_is_nameless(const record *self) {
    static const char *const seats[][SEATS] = {{"FIRST", "SECOND"}, {"LEFT", "RIGHT"}};
    const record_bot *bots = self->bots;
    if (bots[0].command || bots[1].command)
        return false;
    for (int i = 0; i < COUNT_OF(seats); i++)
        if (strcmp(bots[0].name, seats[i][0]) == 0 && strcmp(bots[1].name, seats[i][1]) == 0)
            return true;
    return false;
}

const char *record_stand_in(const record *self, int step, int seat) {
    const record_takeover *takeover = &self->bots[seat].takeover;
    return step >= takeover->step ? takeover->by : NULL;
}

bool record_is_shared(const record *self, int seat) {
    const record_bot *bot = &self->bots[seat];
    return bot->takeover.by && strcmp(bot->takeover.by, bot->name) != 0;
}

const char *record_credit(const record *self, int seat, const char *own, phrase *space) {
    if (!record_is_shared(self, seat))
        return own;
    phrase_set(space, "%s then %s", own, self->bots[seat].takeover.by);
    return space->text;
}

const char *record_mover(const record *self, int step, int seat) {
    const char *stand_in = record_stand_in(self, step, seat);
    return stand_in ? stand_in : self->bots[seat].name;
}

const char *record_move(const record *self, int step, int seat) {
    return self->move_text.data + self->steps[step].moves[seat];
}

static bool start_game(const record *self, game *position, failure *why) {
    const time_control time[SEATS] = {self->bots[0].time, self->bots[1].time};
    return game_start(position, self->rules, time, buffer_text(&self->deal), why);
}

static bool play_next_step(const record *self, game *position, failure *why) {
    int step = position->step;
    assert(step < self->step_count);
    const char *moves[SEATS] = {record_move(self, step, 0), record_move(self, step, 1)};
    return game_play(position, moves, self->steps[step].wall_us, why);
}

void record_rewind(const record *self, game *position) {
    failure impossible;
    if (!start_game(self, position, &impossible))
        abort();
}

void record_advance(const record *self, game *position) {
    failure impossible;
    if (!play_next_step(self, position, &impossible))
        abort();
}

bool record_start(record *self, failure *why) {
    return start_game(self, &self->position, why);
}

bool record_play(record *self, const char *const moves[SEATS], const int64_t wall_us[SEATS],
                 failure *why) {
    if (self->step_count == 0) // This saves growing it again and again.
        buffer_reserve(&self->move_text, USUAL_MOVES_SIZE);
    self->steps = array_extend(self->steps, self->step_count, sizeof *self->steps);
    record_step *step = &self->steps[self->step_count++];
    step->round = game_next_turn(&self->position).round;
    for (int seat = 0; seat < SEATS; seat++) {
        step->moves[seat] = self->move_text.length;
        step->wall_us[seat] = wall_us[seat];
        buffer_add(&self->move_text, moves[seat], strlen(moves[seat]) + 1);
    }
    return play_next_step(self, &self->position, why);
}

static bool judge_claim(const record *self, int seat, const char *reply, buffer *move,
                        failure *why) {
    game_turn turn = game_next_turn(&self->position);
    if (turn.asks[seat] != (reply != NULL))
        return fail(why, "round %d: seat %s %s", turn.round, seat_names[seat],
                    reply ? "moves out of turn" : "should move, but has no move");
    if (!reply)
        return true;
    game_verdict verdict = game_judge(&self->position, seat, reply, strlen(reply), move);
    if (verdict.kind == FAULT_NONE)
        return true;
    buffer holds = {0};
    game_describe(&self->position, seat, &holds);
    failure_set(why, "round %d: seat %s cannot play %.60s: %s%s%s", turn.round, seat_names[seat],
                reply, verdict.detail.text, holds.length ? "; it holds " : "", buffer_text(&holds));
    buffer_destroy(&holds);
    return false;
}

bool record_claim(record *self, const char *const replies[SEATS], const int64_t wall_us[SEATS],
                  failure *why) {
    if (game_is_over(&self->position))
        return fail(why, "a move after the end of the game");
    buffer *moves = self->judged;
    for (int seat = 0; seat < SEATS; seat++) {
        buffer_resize(&moves[seat], 0);
        if (!judge_claim(self, seat, replies[seat], &moves[seat], why))
            return false;
    }
    const char *texts[SEATS] = {buffer_text(&moves[0]), buffer_text(&moves[1])};
    return record_play(self, texts, wall_us, why);
}

void record_add_remark(record *self, record_remark remark, const char *bytes, size_t size) {
    remark.text = escape_output_copy(bytes, size);
    self->remarks = array_extend(self->remarks, self->remark_count, sizeof *self->remarks);
    self->remarks[self->remark_count++] = remark;
}

void record_take_stats(record *self, int seat, stat_scanner *scanner) {
    record_bot *bot = &self->bots[seat];
    stat_scanner_end(scanner, record_status(self) != STATUS_FINISHED);
    for (int i = 0; i < scanner->found.count; i++) {
        const bot_stat *stat = &scanner->found.at[i];
        for (int step = 0; step < stat->length; step++) {
            // A log's reader only estimates the steps, and may count more than the game has.
            int place = step < self->step_count ? step : self->step_count;
            if (!isnan(stat->values[step]))
                bot_stats_set(&bot->stats, stat->name, place, stat->values[step]);
        }
    }
    if (scanner->left_out)
        set_message(bot->warnings[WARNING_STAT], "had %" PRId64 " stat%s left out: %s",
                    scanner->left_out, scanner->left_out == 1 ? "" : "s", scanner->problem);
}

record_fault *record_charge(record *self, int seat, fault_kind kind, const char *cause,
                            const char *detail) {
    record_fault *fault = &self->bots[seat].fault;
    fault->kind = kind;
    fault->round = game_next_turn(&self->position).round;
    set_message(fault->cause, "%s", cause);
    set_message(fault->detail, "%s", detail);
    buffer holds = {0};
    game_describe(&self->position, seat, &holds);
    replace_string(&fault->holds, buffer_release(&holds));
    return fault;
}

void record_keep_unplayed(record *self, const char *const moves[SEATS]) {
    if (!self->rules->keeps_unplayed)
        return;
    for (int seat = 0; seat < SEATS; seat++) {
        record_bot *bot = &self->bots[seat];
        if (!bot->fault.kind && self->bots[1 - seat].fault.kind == FAULT_ILLEGAL_MOVE)
            bot->unplayed = xstrdup(moves[seat]);
    }
}

game_status record_status(const record *self) {
    if (self->bots[0].fault.kind || self->bots[1].fault.kind)
        return STATUS_FORFEIT;
    return game_is_over(&self->position) ? STATUS_FINISHED : STATUS_INTERRUPTED;
}

int winner_of(const fault_kind faults[SEATS], const int64_t scores[SEATS]) {
    if (faults[0] && faults[1])
        return NO_SEAT;
    if (faults[0] || faults[1])
        return faults[0] ? 1 : 0;
    if (scores[0] == scores[1])
        return NO_SEAT;
    return scores[0] > scores[1] ? 0 : 1;
}

int record_winner(const record *self) {
    if (record_status(self) == STATUS_INTERRUPTED)
        return NO_SEAT;
    const fault_kind faults[SEATS] = {self->bots[0].fault.kind, self->bots[1].fault.kind};
    const int64_t scores[SEATS] = {game_score(&self->position, 0), game_score(&self->position, 1)};
    return winner_of(faults, scores);
}

bool record_faults_draw(const record *self) {
    return self->rules->illegal_moves_draw && self->bots[0].fault.kind == FAULT_ILLEGAL_MOVE &&
           self->bots[1].fault.kind == FAULT_ILLEGAL_MOVE;
}

int record_length(const record *self) {
    return self->step_count > 0 ? self->step_count - 1 : 0;
}

int record_step_round(const record *self, int step) {
    if (step < self->step_count)
        return self->steps[step].round;
    if (game_is_over(&self->position))
        return self->steps[self->step_count - 1].round;
    return game_next_turn(&self->position).round;
}

int64_t record_step_us(const record *self, int step, int seat) {
    const record_fault *fault = &self->bots[seat].fault;
    if (step < self->step_count)
        return self->steps[step].wall_us[seat];
    return fault->kind == FAULT_TIMEOUT ? fault->late_us : UNMEASURED;
}

int64_t record_timeout_us(const record *self, int seat) {
    if (self->step_count == 0)
        return UNMEASURED;
    const record_bot *bot = &self->bots[seat];
    int64_t us = record_step_us(self, self->step_count, seat);
    if (bot->fault.is_answered || bot->time.bank_ms || !bot->time.move_ms)
        return us;
    int64_t limit_us = (int64_t)bot->time.move_ms * 1000;
    return us < limit_us ? us : limit_us;
}

int64_t record_slowest_us(const record *self, int seat, int *round) {
    int64_t slowest = UNMEASURED;
    for (int step = 1; step <= self->step_count; step++) {
        if (record_step_us(self, step, seat) > slowest) {
            slowest = record_step_us(self, step, seat);
            *round = record_step_round(self, step);
        }
    }
    return slowest;
}
