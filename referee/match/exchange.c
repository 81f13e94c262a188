// One step of a game: ask, wait, judge.
//
// A reply that is there when the referee looks is never late, since nobody can know how long it
// had been waiting. A bot times out only when the referee reads the clock, then looks, and finds
// nothing.
#include "referee/match/live_game.h"

#include "bots/loop.h"

#include <string.h>

enum {
    CHECKS_PER_LIMIT = 20,
    CHECK_MIN_US = 2000,
    CHECK_MAX_US = 25000,
    MEMORY_CHECK_US = 10000,
    TIMER_SLACK_US = 2000,
    EXIT_GRACE_US = 250000, // from the end of a bot's output to its exit status
};

static int64_t limit_us(const live_game *self) {
    const game_limits *limits = &self->terms->limits;
    return 1000 * (int64_t)(self->record->step_count == 0 ? limits->ready_ms : limits->move_ms);
}

static usage_sample sample_seat(const live_game *self, int seat) {
    const live_seat *at = &self->seats[seat];
    if (at->process->has_exited)
        return at->watch.last;
    usage_sample sample = platform_sample(at->process->pid);
    sample.cpu_us += at->process->cpu_us;
    return sample;
}

static void add_script(live_game *self, int seat, phrase *lines) {
    const record *script = self->terms->script;
    int step = self->record->step_count;
    if (!self->follows_script || seat != self->terms->scripted_seat || step == 0)
        return;
    const char *move = step < script->step_count ? script->steps[step].moves[seat].text : "";
    game_verdict verdict;
    game_judge(&self->record->position, seat, move, strlen(move), &verdict);
    self->follows_script = verdict.kind == FAULT_NONE;
    if (self->follows_script)
        phrase_add(lines, BOT_FOLLOW " %s\n", move);
}

static void ask(live_game *self, int seat, bool owes_reply) {
    live_seat *at = &self->seats[seat];
    phrase lines;
    phrase_clear(&lines);
    if (owes_reply)
        add_script(self, seat, &lines);
    game_tell(&self->record->position, seat, &lines);

    bool exact = self->terms->limits.clock == CLOCK_CPU;
    usage_sample baseline = exact ? sample_seat(self, seat) : (usage_sample){0};
    at->owes_reply = owes_reply;
    at->wall_us = UNMEASURED;
    at->process->step = self->record->step_count;
    self->moves[seat] = (game_move){""};
    int64_t now_us = clock_now_us();
    stopwatch_start(&at->watch, now_us, at->bot->launch.is_human ? 0 : limit_us(self),
                    exact ? &baseline : NULL);
    child_send(at->process, lines.text, lines.length);
}

// Samples the bot. Returns whether it is within its memory.
static bool observe(live_game *self, int seat, int64_t now_us) {
    live_seat *at = &self->seats[seat];
    usage_sample sample = sample_seat(self, seat);
    stopwatch_observe(&at->watch, now_us, sample);
    if (sample.resident_kb > at->process->peak_kb)
        at->process->peak_kb = sample.resident_kb;
    int64_t limit_kb = (int64_t)KIB * self->terms->limits.memory_mb;
    if (limit_kb == 0 || sample.resident_kb <= limit_kb || at->bot->launch.is_human)
        return true;
    if (live_fault(self, seat)->kind == FAULT_NONE)
        live_charge_memory(self, seat);
    at->process->was_killed = true;
    child_kill(at->process);
    return false;
}

static void note_time(live_game *self, int seat, int64_t heard_us) {
    live_seat *at = &self->seats[seat];
    at->wall_us =
        heard_us > at->watch.started_us ? heard_us - at->watch.started_us : 0; // or it was early
    int64_t charged = stopwatch_charged(&at->watch, heard_us), limit = at->watch.limit_us;
    double share = limit ? (double)charged / (double)limit : 0;
    if (share < 0.8 || share <= at->nearest_share)
        return;
    at->nearest_share = share;
    char *warning = self->record->bots[seat].warnings[WARNING_TIME];
    format_into(warning, sizeof self->record->bots[seat].warnings[WARNING_TIME],
                "came close to its time limit: %.0f of %.0f ms in round %d", (double)charged / 1000,
                (double)limit / 1000, game_next_turn(&self->record->position).round);
}

static void take_reply(live_game *self, int seat, word line, int64_t now_us) {
    live_seat *at = &self->seats[seat];
    const game_limits *limits = &self->terms->limits;
    at->owes_reply = false;
    if ((limits->memory_mb || limits->clock == CLOCK_CPU) && !observe(self, seat, now_us))
        return;
    if (limits->clock == CLOCK_CPU && at->watch.limit_us && at->watch.cpu_us > at->watch.limit_us) {
        live_charge_timeout(self, seat, now_us);
        return;
    }
    note_time(self, seat, at->process->heard_at_us);
    game_verdict verdict;
    game_judge(&self->record->position, seat, line.text, (size_t)line.length, &verdict);
    if (verdict.kind == FAULT_NONE)
        self->moves[seat] = verdict.move;
    else
        live_charge_reply(self, seat, &verdict, line);
    child_drop_line(at->process, line);
}

// Settles the seat if it has said or done enough. `may_expire` is for just after a sample.
static void settle(live_game *self, int seat, int64_t now_us, bool may_expire) {
    live_seat *at = &self->seats[seat];
    child *process = at->process;
    word line;
    if (!child_peek_line(process, &line) && (may_expire || process->has_exited))
        child_drain(process); // news of an exit can overtake the last output

    // A child that it left behind may hold the pipe open, so its exit ends its last line too.
    if (child_peek_line(process, &line) ||
        (process->has_exited && line.length > 0 && line.length <= CHILD_LINE_MAX)) {
        take_reply(self, seat, line, now_us);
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
    int64_t delay = limit_us(self) ? limit_us(self) / CHECKS_PER_LIMIT : CHECK_MAX_US;
    int64_t longest = self->terms->limits.memory_mb ? MEMORY_CHECK_US : CHECK_MAX_US;
    delay = delay < CHECK_MIN_US ? CHECK_MIN_US : delay > longest ? longest : delay;
    for (int seat = 0; seat < SEATS; seat++) {
        int64_t remaining = stopwatch_remaining(&self->seats[seat].watch, now_us);
        if (is_awaited(self, seat) && remaining < delay)
            delay = remaining;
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
    for (int seat = 0; seat < SEATS; seat++)
        ask(self, seat, turn.asks[seat]);
    set_alarm(self, self->seats[0].watch.started_us);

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
