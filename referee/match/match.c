#include "referee/match/match.h"

#include "referee/match/live_game.h"
#include "support/system/memory.h"

#include <string.h>

enum {
    FAREWELL_US = 1000000,
    LATE_REPLY_US = 200000, // between a timeout and the farewell
    FLOOD_BYTES = 64 * KIB,
    WAKE_US = 50000,
};

static bool start_bot(live_game *self, live_seat *at, failure *why) {
    if (at->is_absent)
        at->process->has_exited = true;
    if (at->is_absent || at->bot->is_copy)
        return true;
    bool bot_is_at_fault;
    if (child_start(at->process, self->overseer, &at->bot->launch, &bot_is_at_fault, why))
        return true;
    why->may_pass = true;
    if (bot_is_at_fault)
        failure_prefix(why, "cannot start %s", at->bot->name);
    return false;
}

static bool seat_bots(live_game *self, const contender bots[SEATS], failure *why) {
    for (int seat = 0; seat < SEATS; seat++) {
        live_seat *at = &self->seats[seat];
        at->bot = &bots[seat];
        at->process = &self->overseer->children[seat];
        at->watch.clock = self->terms->limits.clock;
        self->record->bots[seat].name = xstrdup(at->bot->name);
        self->record->bots[seat].command = xstrdup(at->bot->command);
        self->record->bots[seat].folder = xstrdup_or_null(at->bot->folder);
        trace_follow(&self->trace, seat, at->bot->name, at->process);
        if (!start_bot(self, at, why))
            return false;
        at->process->said.keeps_all = self->order->keeps_all_stderr;
    }
    return true;
}

static bool check_referee(const live_game *self, failure *why) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!child_check(self->seats[seat].process, why))
            return false;
    return trace_check(&self->trace, why);
}

// Takes the model's moves and times, unless it ends here or the bot has moved otherwise.
static bool follow_model(const live_game *self, const char *moves[SEATS], int64_t wall_us[SEATS]) {
    int step = self->record->step_count;
    if (step == self->model->step_count)
        return false;
    for (int seat = 0; seat < SEATS; seat++) {
        const char *recorded = record_move(self->model, step, seat);
        if (!self->seats[seat].is_absent && strcmp(moves[seat], recorded) != 0)
            return false;
        moves[seat] = recorded;
        wall_us[seat] = self->model->steps[step].wall_us[seat];
    }
    return true;
}

static void note_starts(live_game *self) {
    for (int seat = 0; seat < SEATS; seat++) {
        const live_seat *at = &self->seats[seat];
        if (at->bot->start_cpu_us && !at->process->has_exited)
            *at->bot->start_cpu_us = child_sample(at->process).cpu_us;
    }
}

static bool play_steps(live_game *self, failure *why) {
    record *game_record = self->record;
    do {
        live_exchange(self);
        if (game_record->step_count == 0)
            note_starts(self);
        if (!check_referee(self, why))
            return false;
        if (self->overseer->cancelled) { // the other seat never had its say, so nobody is judged
            for (int seat = 0; seat < SEATS; seat++)
                live_fault(self, seat)->kind = FAULT_NONE;
            return true;
        }
        int64_t wall_us[SEATS] = {self->seats[0].wall_us, self->seats[1].wall_us};
        const char *moves[SEATS] = {buffer_text(&self->seats[0].move),
                                    buffer_text(&self->seats[1].move)};
        if (record_status(game_record) == STATUS_FORFEIT) {
            record_keep_unplayed(game_record, moves);
            return true;
        }
        if (self->model && !follow_model(self, moves, wall_us))
            return true;
        if (!record_play(game_record, moves, wall_us, why))
            return false;
    } while (!game_is_over(&game_record->position) && !self->order->stops_after_ready);
    return true;
}

typedef bool seat_test(live_game *self, int seat);

// Waits while either seat is wanted, for a time that leaves out the referee's own stalls.
static void wait_while(live_game *self, seat_test *is_wanted, int64_t patience_us) {
    supervisor_timer timer = supervisor_start_timer(self->overseer, WAKE_US);
    for (;;) {
        // Both are asked each time, since a test may act on its seat.
        bool wants_first = is_wanted(self, 0);
        bool wants_second = is_wanted(self, 1);
        if (!wants_first && !wants_second)
            return;
        if (timer.waited_us >= patience_us || self->overseer->cancelled)
            return;
        supervisor_wait_timed(self->overseer, &timer);
    }
}

// A wrong line that goes on into endless output was a flood all along.
static void end_flood(live_game *self, int seat) {
    const live_seat *at = &self->seats[seat];
    child *process = at->process;
    int64_t surplus = process->output_bytes - at->replied_bytes - (int64_t)at->reply.length;
    if (surplus <= FLOOD_BYTES || process->was_killed)
        return;
    if (live_fault(self, seat)->kind == FAULT_BAD_REPLY)
        live_charge_flood(self, seat);
    if (live_fault(self, seat)->kind == FAULT_FLOOD) {
        process->was_killed = true;
        child_kill(process);
    }
}

static bool is_leaving(live_game *self, int seat) {
    end_flood(self, seat);
    live_hear_late_reply(self, seat);
    return !self->seats[seat].process->has_exited;
}

// A reply that comes out just after the farewell may have been slow, or never flushed, and its time
// cannot tell which. So a bot that timed out first gets the farewell's first letter alone. One that
// thinks it has replied is waiting for input and takes the letter, while a slow one leaves it
// unread or goes on computing. Sets how many letters of the farewell each seat has had.
static void await_late_replies(live_game *self, size_t letters_sent[SEATS]) {
    int64_t cpu_before_us[SEATS] = {0};
    for (int seat = 0; seat < SEATS; seat++) {
        child *process = self->seats[seat].process;
        if (!live_hear_late_reply(self, seat))
            continue;
        cpu_before_us[seat] = child_sample(process).cpu_us;
        if (self->order->farewell != FAREWELL_EOF_ONLY)
            letters_sent[seat] = 1;
        child_send(process, GAME_FAREWELL, letters_sent[seat]);
    }
    wait_while(self, live_hear_late_reply, LATE_REPLY_US);
    for (int seat = 0; seat < SEATS; seat++) {
        live_seat *at = &self->seats[seat];
        if (!live_hear_late_reply(self, seat))
            continue;
        int64_t cpu_us = child_sample(at->process).cpu_us - cpu_before_us[seat];
        at->was_at_work = child_has_unread_input(at->process) || 2 * cpu_us > LATE_REPLY_US;
        child_drain(at->process); // It may have replied, and read on, a moment ago.
    }
}

static void dismiss_bots(live_game *self) {
    size_t letters_sent[SEATS] = {0};
    if (record_status(self->record) == STATUS_FORFEIT)
        await_late_replies(self, letters_sent);
    self->farewell_at_us = clock_now_us();
    for (int seat = 0; seat < SEATS; seat++) {
        child *process = self->seats[seat].process;
        if (game_is_over(&self->record->position))
            game_tell(&self->record->position, seat, &self->lines);
        if (self->order->farewell != FAREWELL_EOF_ONLY)
            buffer_add_text(&self->lines, &GAME_FAREWELL[letters_sent[seat]]);
        live_send(self, seat);
        if (self->order->farewell != FAREWELL_WORD_ONLY)
            child_close_input(process);
        child_discard_overflow(process);
    }
    wait_while(self, is_leaving, FAREWELL_US);
}

static bool begin_record(live_game *self, const char *deal, const contender bots[SEATS],
                         failure *why) {
    const match_terms *terms = self->terms;
    const match_order *order = self->order;
    record *result = self->record;
    record_init(result, terms->rules);
    result->id = order->id;
    result->has_seed = order->has_seed;
    result->seed = order->seed;
    result->limits = terms->limits;
    for (int seat = 0; seat < SEATS; seat++)
        result->bots[seat].time = bots[seat].time;
    buffer_add_text(&result->deal, deal);
    if (!deal[0] && !game_deal(terms->rules, order->seed, terms->limits.size, &result->deal, why))
        return false;
    return record_start(result, why);
}

// Leaves the bots' processes to be ended.
static bool play_game(live_game *self, const char *deal, const contender bots[SEATS],
                      failure *why) {
    int64_t id = self->order->id;
    if (!begin_record(self, deal, bots, why))
        return false;
    if (!trace_open(&self->trace, id ? self->terms->trace_path : NULL, id, why))
        return false;
    if (!seat_bots(self, bots, why) || !play_steps(self, why))
        return false;
    dismiss_bots(self);
    return true;
}

static bool examine_bots(live_game *self, failure *why) {
    for (int seat = 0; seat < SEATS; seat++) {
        const live_seat *at = &self->seats[seat];
        child_drain(at->process);
        if (at->bot->wait_status)
            *at->bot->wait_status = at->process->wait_status;
        if (!live_examine(self, seat, why))
            return false;
    }
    return true;
}

static bool play(live_game *self, const char *deal, const contender bots[SEATS], failure *why) {
    bool was_played = play_game(self, deal, bots, why);
    supervisor_end_children(self->overseer);
    bool ok = was_played && examine_bots(self, why);

    supervisor_reset(self->overseer);
    trace_close(&self->trace);
    for (int seat = 0; seat < SEATS; seat++) {
        buffer_destroy(&self->seats[seat].reply);
        buffer_destroy(&self->seats[seat].move);
    }
    buffer_destroy(&self->lines);
    return ok && trace_check(&self->trace, why);
}

bool match_play(supervisor *overseer, const match_terms *terms, const match_order *order,
                const char *deal, const contender bots[SEATS], record *result, failure *why) {
    live_game self = {overseer, terms, order, result, .follows_script = terms->script != NULL};
    return play(&self, deal, bots, why);
}

bool match_rehearse(supervisor *overseer, const match_terms *terms, const record *model, int seat,
                    const contender bots[SEATS], record *echo, failure *why) {
    live_game self = {overseer, terms, &(match_order){0}, echo, .model = model};
    self.seats[1 - seat].is_absent = true;
    return play(&self, buffer_text(&model->deal), bots, why);
}
