#include "referee/run/runner.h"

#include "replays/descriptor.h"
#include "replays/replay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSH_SIZE = 128 * KIB, OVERTIME_MIN_MS = 2000, OVERTIME_SHARE = 50 };
enum { WHOLE_LINE_GUESS = 3800, SHORT_LINE_GUESS = 200 };

int64_t runner_elapsed_ms(const runner *self) {
    return self->earlier_ms + self->clock.played_us / 1000;
}

double runner_rate(const runner *self) {
    return self->clock.played_us ? (double)self->played * 1e6 / (double)self->clock.played_us : 0;
}

static bool test_is_over(const runner *self) {
    return self->scores.test_is_over(self->scores.context);
}

static bool count_game(runner *self, const game_outcome *outcome, failure *why) {
    return history_add(self->scores.cursor, outcome, &self->scores.counter, why);
}

// The id of the game at this position of the schedule, or one past all ids.
static int64_t id_at(const runner *self, int64_t position) {
    fixture next;
    return schedule_at(self->scores.cursor, position, &next) ? next.id : INT64_MAX;
}

bool runner_is_repairing(const runner *self) {
    return id_at(self, self->scores.cursor->games) <= self->saved.last_id && !test_is_over(self);
}

double runner_seconds_left(const runner *self) {
    const plan *run = self->plan;
    double rate = runner_rate(self), seconds = INFINITY;
    if (!schedule_is_open_ended(run) && rate > 0)
        seconds = (double)(schedule_length(run) - self->scores.cursor->games) / rate;
    if (run->budget.duration_ms)
        seconds = fmin(seconds,
                       fmax(0, (double)(run->budget.duration_ms - runner_elapsed_ms(self)) / 1000));
    return isfinite(seconds) ? seconds : -1;
}

static games_ahead games_left(void *context, int bot) {
    const runner *self = context;
    const plan *run = self->plan;
    double games = INFINITY;
    if (!schedule_is_open_ended(run))
        games = (double)(schedule_length(run) - self->next_position);
    if (run->budget.duration_ms && runner_rate(self) > 0)
        games = fmin(games, runner_seconds_left(self) * runner_rate(self));

    int bots = run->setup.field.count;
    double own = games * SEATS / bots;
    if (run->format == FORMAT_GAUNTLET)
        own = games / (bot < run->candidates ? run->candidates : bots - run->candidates);
    return (games_ahead){own, own};
}

double runner_final_bytes(const runner *self) {
    double seconds = runner_seconds_left(self), games = (double)self->scores.cursor->games;
    if (seconds < 0)
        return -1;
    double size = (double)self->games.size + (double)self->games.pending.length;
    double to_come = seconds * runner_rate(self);
    double keep = (double)self->plan->keep / self->plan->shards;
    double whole = fmin(to_come, fmax(0, keep - games));
    double whole_line = games > 0 && games <= keep ? size / games : WHOLE_LINE_GUESS;
    if (self->logs)
        whole_line += (double)self->log_bytes / (double)self->logs;
    return size + (double)self->log_bytes + whole * whole_line +
           (to_come - whole) * SHORT_LINE_GUESS;
}

// When the time is up, the cycle in hand is finished if that is quick, so that all have played
// alike. A pair of games is always finished.
static bool is_time_to_stop(const runner *self) {
    const plan *run = self->plan;
    int64_t elapsed = runner_elapsed_ms(self);
    if (!budget_time_is_up(run->budget, elapsed))
        return false;
    int64_t cycle = schedule_cycle(run);
    int64_t to_go = (cycle - self->next_position % cycle) % cycle;
    if (to_go == 0)
        return true;
    if (run->paired && self->next_position % 2 != 0)
        return false;
    double overtime = (double)(elapsed - run->budget.duration_ms) +
                      (double)to_go * (double)elapsed / (double)(self->next_position + 1);
    return overtime > fmax(OVERTIME_MIN_MS, (double)run->budget.duration_ms / OVERTIME_SHARE);
}

static bool next_game(void *context, game_order *order) {
    game_job *job = &order->job;
    runner *self = context;
    const plan *run = self->plan;
    fixture next;
    play_clock_wind(&self->clock, clock_now_us());
    if (!schedule_at(self->scores.cursor, self->next_position, &next))
        return false;
    // A game that a repair has saved is not played. It is put back once those before it are in.
    if (saved_games_has(&self->saved, next.id))
        return false;
    // A repair goes on past the time limit, until the run has all the games that it had.
    if (next.id > self->saved.last_id) {
        self->time_is_up = self->time_is_up || is_time_to_stop(self);
        if (self->time_is_up)
            return false;
    }
    self->next_position++;
    job->order.id = next.id;
    job->order.has_seed = !next.rows;
    if (next.rows)
        buffer_add_text(&order->deal, next.rows);
    job->order.seed = next.seed;
    memcpy(job->bots, next.bots, sizeof job->bots);
    job->wants_short = next.id > run->keep;
    job->wants_whole = !job->wants_short || run->luck;
    return true;
}

// Past the plan's `keep`, only a limited number of forfeits keep their replays.
static bool keeps_replay(runner *self, const job_result *result) {
    if (!result->brief)
        return true;
    if (!result->whole || result->outcome.status != STATUS_FORFEIT)
        return false;
    if (self->past.late_faults_kept >= PLAN_KEEP_FAULTS && !self->stops_on_fault)
        return false;
    self->past.late_faults_kept++;
    return true;
}

static bool flush_if_full(runner *self, failure *why) {
    return self->games.pending.length < FLUSH_SIZE || journal_flush(&self->games, why);
}

static bool has_seen_enough(void *context) {
    const runner *self = context;
    return test_is_over(self) || self->has_met_fault;
}

// Appends the games that a repair has saved, for as long as the run's next game is one of them.
static bool put_back_saved_games(runner *self, failure *why) {
    // While games are out, the run's next game is one of them, and not a saved one.
    while (self->scores.cursor->games == self->next_position && !has_seen_enough(self)) {
        history_entry entry;
        if (!saved_games_take(&self->saved, self->scores.cursor, &self->known, &entry, why))
            return false;
        if (!entry.line.text)
            break;
        self->next_position++;
        self->past.late_faults_kept += entry.is_whole && entry.outcome.id > self->plan->keep;
        buffer_format(&self->games.pending, "%s\n", entry.line.text);
        if (!count_game(self, &entry.outcome, why) || !flush_if_full(self, why))
            return false;
    }
    // A judge that fails again in every repaired game has still given the run its other results.
    self->workers.has_results |= self->scores.cursor->counted > 0;
    return true;
}

static bool record_game(runner *self, const job_result *result, failure *why) {
    const buffer *pending = &self->games.pending;
    size_t start = pending->length;
    game_outcome outcome = result->outcome;
    fixture played;
    if (!schedule_expect(self->scores.cursor, &outcome, &played, why))
        return false;
    bool is_whole = keeps_replay(self, result);
    if (!job_result_write(result, is_whole, &self->study, &outcome, &self->games.pending, why))
        return false;
    if (is_whole) {
        size_t length = pending->length - start - 1; // without the newline
        uint64_t checksum =
            verified_checksum(&self->plan->setup, &played, pending->data + start, length);
        int64_t position = self->scores.cursor->games;
        verified_put(&self->known, position, checksum);
        if (self->plan->compare.is_wanted)
            verified_put_moves(&self->known, position, checksum, outcome.moves);
    }
    return count_game(self, &outcome, why) && flush_if_full(self, why);
}

static bool take_game(void *context, const job_result *result, failure *why) {
    runner *self = context;
    self->played++;
    self->logs += result->judged.log_size > 0;
    self->log_bytes += result->judged.log_size;
    for (int seat = 0; seat < SEATS; seat++)
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            self->warnings[result->job.bots[seat]][kind] += (result->warnings[seat] >> kind) & 1;
    if (!record_game(self, result, why))
        return false;
    if (!self->stops_on_fault || result->outcome.status != STATUS_FORFEIT)
        return put_back_saved_games(self, why);
    self->has_met_fault = true;
    self->ruled_forfeit = result->judged.ruling;
    memcpy(self->ruled_bots, result->job.bots, sizeof self->ruled_bots);
    return !result->whole || job_result_record(result, &self->forfeit, why);
}

static bool note_elapsed(runner *self, int64_t at_least_every_ms, failure *why) {
    int64_t elapsed = runner_elapsed_ms(self);
    if (!self->plan->budget.duration_ms || elapsed - self->noted_ms < at_least_every_ms)
        return true;
    self->noted_ms = elapsed;
    return journal_note_elapsed(self->folder, elapsed, why);
}

static bool tick(void *context, failure *why) {
    runner *self = context;
    play_clock_wind(&self->clock, clock_now_us());
    self->show_progress(self->context, self);
    if (!journal_flush(&self->games, why))
        return false;
    return note_elapsed(self, JOURNAL_SYNC_MS, why);
}

// A test that has ended would stop at once, however long the plan.
static bool extend(runner *self, failure *why) {
    int64_t played = self->scores.cursor->games;
    if (self->plan->shards == 1 && self->saved.last_id > played)
        played = self->saved.last_id;
    if (test_is_over(self))
        return true;
    return extension_apply(self->plan, self->more, played, self->earlier_ms, why);
}

// Whether the stored plan has to be written again, to make the run longer or warm.
static bool changes_plan(const runner *self) {
    return !self->is_new && (budget_has_limit(self->more) || self->plan->setup.is_warm);
}

static bool read_past(void *context, failure *why) {
    runner *self = context;
    if (self->is_new)
        return true;
    if (!journal_open(&self->games, self->folder, JOURNAL_GAMES, false, why))
        return false;
    if (changes_plan(self) &&
        !plan_refresh_budget(&self->plan->budget, self->folder, PLAN_FILE, why))
        return false;
    verified_open(&self->known, self->folder, true);
    self->past.known = &self->known;
    if (!history_read(&self->past, self->folder, self->scores.cursor, &self->scores.counter, why))
        return false;
    if (!journal_read_elapsed(self->folder, &self->earlier_ms, why))
        return false;
    if (!saved_games_find(&self->saved, self->folder, self->scores.cursor, why))
        return false;
    return !budget_has_limit(self->more) || extend(self, why);
}

// A field can do without a bot. But if it started earlier in this run, the set-up has changed.
static bool bears_silent_bot(void *context, int bot, const failure *account) {
    runner *self = context;
    self->silent_bots++;
    if (self->plan->setup.field.count - self->silent_bots < SEATS)
        return false;
    if (self->scores.has_started(self->scores.context, bot))
        return false;
    failure warning = *account;
    set_message(warning.message, "%s; it forfeits its games", account->message);
    self->workers.warn(self->workers.context, &warning);
    return true;
}

static bool create_run(runner *self, failure *why) {
    return journal_open(&self->games, self->folder, JOURNAL_GAMES, true, why) &&
           plan_save(self->plan, self->folder, why);
}

static bool begin(void *context, failure *why) {
    runner *self = context;
    const plan *run = self->plan;
    if (self->is_new && !create_run(self, why))
        return false;
    if (run->luck && !analyst_open(&self->study, descriptor_of(run->setup.rules)->analysis, why))
        return false;
    if (changes_plan(self) && !extension_save(run, self->folder, why))
        return false;
    if (!journal_start(&self->games, self->past.whole_size, why))
        return false;
    if (self->is_new)
        verified_open(&self->known, self->folder, true);
    self->next_position = self->scores.cursor->games;
    self->clock = play_clock_start(clock_now_us());
    self->has_begun = true;
    return put_back_saved_games(self, why);
}

static bool end(runner *self, failure *why) {
    if (!runner_is_repairing(self))
        repair_finish(self->folder);
    if (!note_elapsed(self, 1, why))
        return false;
    if (!path_holds(self->folder, PLAN_FILE))
        return fail(why, "the games are in %s, but its " PLAN_FILE " was removed", self->folder);
    return true;
}

bool runner_play(runner *self, failure *why) {
    int64_t length = schedule_length(self->plan);
    self->workers.setup = &self->plan->setup;
    self->workers.records = self->folder;
    if (length > 0 && length < self->workers.jobs && !budget_has_limit(self->more))
        self->workers.jobs = (int)length;
    play_driver driver = {
        .context = self,
        .next = next_game,
        .take = take_game,
        .prepare = read_past,
        .bears_silent_bot = bears_silent_bot,
        .begin = begin,
        .tick = tick,
        .games_left = games_left,
        .written = &self->games,
        .has_seen_enough = has_seen_enough,
    };
    bool ok = workers_play(&self->workers, &driver, why);
    if (self->has_begun)
        play_clock_wind(&self->clock, clock_now_us());
    verified_close(&self->known);
    if (!journal_close_after(&self->games, ok, why))
        return false;
    return !self->has_begun || end(self, why);
}

void runner_destroy(runner *self) {
    analyst_close(&self->study);
    saved_games_destroy(&self->saved);
    record_destroy(&self->forfeit);
}
