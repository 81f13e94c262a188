// One step of a game: ask, wait, judge.
//
// A reply that is there when the referee looks is never late, since nobody can know how long it
// had been waiting. A bot times out only when the referee reads the clock, then looks, and finds
// nothing.
#include "referee/match/live_game.h"

#include <string.h>

enum {
    CHECKS_PER_LIMIT = 20,
    CHECK_MIN_US = 2000,
    CHECK_MAX_US = 25000,
    MEMORY_CHECK_US = 10000,
    TIMER_SLACK_US = 2000,
    EXIT_GRACE_US = 250000, // from the end of a bot's output to its exit status
};

// The stopwatch takes 0 for no limit, so a bank that is empty leaves a microsecond.
static int64_t limit_us(const live_game *self, int seat) {
    int64_t deadline_ms = game_deadline_ms(&self->record->position, seat);
    if (deadline_ms == NO_DEADLINE || self->seats[seat].bot->launch.is_human)
        return 0;
    return deadline_ms ? 1000 * deadline_ms : 1;
}

static usage_sample sample_seat(const live_game *self, int seat) {
    const live_seat *at = &self->seats[seat];
    return at->process->has_exited ? at->watch.last : child_sample(at->process);
}

static void add_script(live_game *self, int seat) {
    const record *script = self->terms->script;
    int step = self->record->step_count;
    if (!self->follows_script || seat != self->terms->scripted_seat || step == 0)
        return;
    const char *move = step < script->step_count ? record_move(script, step, seat) : "";
    game_verdict verdict = game_judge(&self->record->position, seat, move, strlen(move), NULL);
    self->follows_script = verdict.kind == FAULT_NONE;
    for (size_t length; self->follows_script && *move; move += length + (move[length] == '\n')) {
        length = strcspn(move, "\n");
        buffer_format(&self->lines, GAME_FOLLOW " %.*s\n", (int)length, move);
    }
}

void live_send(live_game *self, int seat) {
    self->out_of_memory |= self->lines.failed;
    child_send(self->seats[seat].process, self->lines.data, self->lines.length);
    buffer_resize(&self->lines, 0);
}

static void ask(live_game *self, int seat, bool owes_reply) {
    live_seat *at = &self->seats[seat];

    if (owes_reply)
        add_script(self, seat);
    game_tell(&self->record->position, seat, &self->lines);

    bool exact = self->terms->limits.clock == CLOCK_CPU;
    usage_sample baseline = exact ? sample_seat(self, seat) : (usage_sample){0};
    at->owes_reply = owes_reply;
    at->wall_us = UNMEASURED;
    at->process->step = self->record->step_count;
    at->replied_bytes += (int64_t)at->reply.length;
    buffer_resize(&at->reply, 0);
    buffer_resize(&at->move, 0);
    int64_t now_us = clock_now_us();
    stopwatch_start(&at->watch, now_us, limit_us(self, seat), exact ? &baseline : NULL);
    if (self->record->step_count == 0)
        stopwatch_backdate(&at->watch, at->process->head_start.wall_us,
                           at->process->head_start.cpu_us);
    live_send(self, seat);
}

// Samples the bot. Returns whether it is within its memory.
static bool observe(live_game *self, int seat, int64_t now_us) {
    live_seat *at = &self->seats[seat];
    usage_sample sample = sample_seat(self, seat);
    stopwatch_observe(&at->watch, now_us, sample);
    int64_t limit_kb = (int64_t)KIB * self->terms->limits.memory_mb;
    if (limit_kb == 0 || sample.resident_kb <= limit_kb || at->bot->launch.is_human)
        return true;
    if (live_fault(self, seat)->kind == FAULT_NONE)
        live_charge_memory(self, seat);
    at->process->was_killed = true;
    child_kill(at->process);
    return false;
}

void live_note_charged(live_game *self, int seat, int64_t charged_us) {
    slowest_replies *slowest = &self->record->bots[seat].charged;
    int64_t *most = self->record->step_count == 0 ? &slowest->ready_us : &slowest->move_us;
    *most = charged_us > *most ? charged_us : *most;
}

// With a bank, what earlier moves took from it counts too.
static void note_close_call(live_game *self, int seat, int64_t charged_us) {
    live_seat *at = &self->seats[seat];
    const game *position = &self->record->position;
    bool has_bank = at->bot->time.bank_ms && position->step > 0 && at->watch.limit_us;
    double spent_ms =
        has_bank ? (double)(at->bot->time.bank_ms - position->times.bank_ms[seat]) : 0;
    double used_ms = spent_ms + (double)charged_us / 1000,
           limit_ms = spent_ms + (double)at->watch.limit_us / 1000;
    if (!limit_is_near(used_ms, limit_ms) || used_ms / limit_ms <= at->nearest_share)
        return;
    at->nearest_share = used_ms / limit_ms;
    set_message(self->record->bots[seat].warnings[WARNING_TIME],
                "came close to %s: %.0f of %.0f ms %s round %d",
                has_bank ? "the end of its time bank" : "its time limit", used_ms, limit_ms,
                has_bank ? "by" : "in", game_next_turn(position).round);
}

static void note_time(live_game *self, int seat, int64_t heard_us) {
    live_seat *at = &self->seats[seat];
    at->wall_us =
        heard_us > at->watch.started_us ? heard_us - at->watch.started_us : 0; // or it was early
    int64_t charged = stopwatch_charged(&at->watch, heard_us), limit = at->watch.limit_us;
    live_note_charged(self, seat, charged);
    if (at->bot->time.bank_ms && limit) // the bank pays only for what the bot is charged
        at->wall_us = charged < limit ? charged : limit;
    note_close_call(self, seat, charged);
}

static void note_tab(live_game *self, int seat, word reply) {
    record_bot *bot = &self->record->bots[seat];
    if (!bot->warnings[WARNING_TAB][0] && memchr(reply.text, '\t', (size_t)reply.length))
        set_message(bot->warnings[WARNING_TAB],
                    "put a tab in a reply in round %d, which the contest rejects",
                    game_next_turn(&self->record->position).round);
}

static void take_reply(live_game *self, int seat, int64_t now_us) {
    live_seat *at = &self->seats[seat];
    const game_limits *limits = &self->terms->limits;
    at->owes_reply = false;
    if ((limits->memory_mb || limits->clock == CLOCK_CPU) && !observe(self, seat, now_us))
        return;
    if (limits->clock == CLOCK_CPU && stopwatch_is_spent(&at->watch, now_us)) {
        live_charge_timeout(self, seat, now_us);
        return;
    }
    note_time(self, seat, at->process->heard_at_us);
    word reply = {buffer_text(&at->reply), (int)at->reply.length};
    game_verdict verdict =
        game_judge(&self->record->position, seat, reply.text, at->reply.length, &at->move);
    self->out_of_memory |= at->reply.failed || at->move.failed;
    if (verdict.kind != FAULT_NONE)
        live_charge_reply(self, seat, &verdict, reply);
    else if (!self->record->rules->takes_tabs)
        note_tab(self, seat, reply);
}

// Moves the lines that have come into the reply. Returns whether that is whole.
static bool gather_reply(live_game *self, live_seat *at) {
    // A child that it left behind may hold the pipe open, so its exit ends its last line too.
    for (word line;
         child_peek_line(at->process, &line) ||
         (at->process->has_exited && line.length > 0 && line.length <= CHILD_LINE_MAX);) {
        bool goes_on = game_reply_goes_on(&self->record->position, line, at->reply.length == 0);
        buffer_add(&at->reply, line.text, (size_t)line.length);
        child_drop_line(at->process, line);
        if (!goes_on)
            return true;
        buffer_add_char(&at->reply, '\n');
    }
    return false;
}

// News of an exit, or the alarm, can overtake the last output.
static bool drain_reply(live_game *self, live_seat *at) {
    for (int64_t before = -1;
         before != at->process->output_bytes && at->reply.length <= REPLY_SIZE_MAX;) {
        before = at->process->output_bytes;
        child_drain(at->process);
        if (gather_reply(self, at))
            return true;
    }
    return false;
}

// Settles the seat if it has said or done enough. `may_expire` is for just after a sample.
static void settle(live_game *self, int seat, int64_t now_us, bool may_expire) {
    live_seat *at = &self->seats[seat];
    child *process = at->process;
    bool is_whole =
        gather_reply(self, at) || ((may_expire || process->has_exited) && drain_reply(self, at));
    if (at->reply.length > REPLY_SIZE_MAX) {
        live_charge_long_reply(self, seat);
    } else if (is_whole) {
        take_reply(self, seat, now_us);
    } else if (child_line_is_too_long(process)) {
        live_charge_long_line(self, seat);
    } else if (process->has_exited) {
        live_charge_silence(self, seat);
    } else if (child_output_has_ended(process)) {
        if (at->silent_since_us == 0)
            at->silent_since_us = now_us - at->watch.stalled_us;
        if (now_us - at->watch.stalled_us - at->silent_since_us > EXIT_GRACE_US)
            live_charge_silence(self, seat);
    } else if (may_expire && stopwatch_remaining(&at->watch, now_us) < 0) {
        live_charge_timeout(self, seat, now_us);
    }
}

static bool is_awaited(const live_game *self, int seat) {
    return self->seats[seat].owes_reply && live_fault(self, seat)->kind == FAULT_NONE;
}

static void set_alarm(live_game *self, int64_t now_us) {
    int64_t delay = self->terms->limits.memory_mb ? MEMORY_CHECK_US : CHECK_MAX_US;
    for (int seat = 0; seat < SEATS; seat++) {
        const stopwatch *watch = &self->seats[seat].watch;
        if (!is_awaited(self, seat) || watch->limit_us == 0)
            continue;
        int64_t check = watch->limit_us / CHECKS_PER_LIMIT,
                remaining = stopwatch_remaining(watch, now_us);
        check = check < CHECK_MIN_US ? CHECK_MIN_US : check;
        delay = check < delay ? check : delay;
        delay = remaining < delay ? remaining : delay;
    }
    supervisor_set_alarm(self->overseer, now_us, delay);
}

// Time that passed after the referee should have acted is not the bots' to pay for.
static void excuse_stall(live_game *self, int64_t due_us, int64_t now_us) {
    for (int seat = 0; seat < SEATS && now_us - due_us > TIMER_SLACK_US; seat++) {
        stopwatch *watch = &self->seats[seat].watch;
        watch->stalled_us += now_us - (due_us > watch->started_us ? due_us : watch->started_us);
    }
}

void live_exchange(live_game *self) {
    game_turn turn = game_next_turn(&self->record->position);
    int64_t asked_us = clock_now_us();
    for (int seat = 0; seat < SEATS; seat++)
        ask(self, seat, turn.asks[seat] && !self->seats[seat].is_absent);
    set_alarm(self, asked_us);

    supervisor *overseer = self->overseer;
    for (bool rang = false; !overseer->cancelled; rang = supervisor_wait(overseer)) {
        int64_t now_us = clock_now_us();
        bool is_due = rang || now_us > overseer->alarm_at_us;
        excuse_stall(self, overseer->alarm_at_us, now_us);
        for (int seat = 0; seat < SEATS; seat++) {
            if (is_due && (is_awaited(self, seat) || self->terms->limits.memory_mb))
                observe(self, seat, now_us);
            if (is_awaited(self, seat))
                settle(self, seat, now_us, is_due);
        }
        if (!is_awaited(self, 0) && !is_awaited(self, 1))
            return;
        if (is_due)
            set_alarm(self, now_us);
    }
}
