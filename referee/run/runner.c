#include "referee/run/runner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSH_SIZE = 128 * KIB, OVERTIME_MIN_MS = 2000, OVERTIME_SHARE = 50 };
enum { WHOLE_LINE_GUESS = 3800, SHORT_LINE_GUESS = 200 };

int64_t runner_elapsed_ms(const runner *self) {
    return self->past.elapsed_ms +
           (self->started_us ? (clock_now_us() - self->started_us) / 1000 : 0);
}

double runner_rate(const runner *self) {
    double seconds = (double)(clock_now_us() - self->started_us) / 1e6;
    return seconds > 0 ? (double)(self->sums.games - self->games_at_start) / seconds : 0;
}

double runner_seconds_left(const runner *self) {
    const plan *run = self->plan;
    double rate = runner_rate(self), seconds = INFINITY;
    if (!schedule_is_open_ended(run) && rate > 0)
        seconds = (double)(schedule_length(run) - self->sums.games) / rate;
    if (run->duration_ms)
        seconds =
            fmin(seconds, fmax(0, (double)(run->duration_ms - runner_elapsed_ms(self)) / 1000));
    return isfinite(seconds) ? seconds : -1;
}

double runner_final_bytes(const runner *self) {
    double seconds = runner_seconds_left(self), games = (double)self->sums.games;
    if (seconds < 0)
        return -1;
    double size = (double)self->games.size + (double)self->games.pending.length;
    double to_come = seconds * runner_rate(self),
           keep = (double)self->plan->keep / self->plan->shards;
    double whole = fmin(to_come, fmax(0, keep - games));
    double whole_line = games > 0 && games <= keep ? size / games : WHOLE_LINE_GUESS;
    return size + whole * whole_line + (to_come - whole) * SHORT_LINE_GUESS;
}

// When the time is up, the cycle in hand is finished if that is quick, so that all have played
// alike.
static bool should_stop_for_time(runner *self) {
    const plan *run = self->plan;
    int64_t elapsed = runner_elapsed_ms(self);
    if (self->time_is_up || !run->duration_ms || elapsed < run->duration_ms)
        return self->time_is_up;
    int64_t cycle = schedule_cycle(run), to_go = (cycle - self->next_position % cycle) % cycle;
    double overtime = (double)(elapsed - run->duration_ms) +
                      (double)to_go * (double)elapsed / (double)(self->next_position + 1);
    bool mid_pair = run->paired && self->next_position % 2 != 0;
    self->time_is_up =
        to_go == 0 ||
        (!mid_pair && overtime > fmax(OVERTIME_MIN_MS, (double)run->duration_ms / OVERTIME_SHARE));
    return self->time_is_up;
}

static bool next_game(void *context, game_job *job) {
    runner *self = context;
    const plan *run = self->plan;
    fixture next;
    if (should_stop_for_time(self) ||
        !schedule_at(run, &self->sums.pairing, self->next_position, &next))
        return false;
    self->next_position++;
    job->order.id = next.id;
    job->order.has_seed = true;
    job->order.seed = next.seed;
    game_deal(run->setup.rules, next.seed, &job->order.deal);
    memcpy(job->bots, next.bots, sizeof job->bots);
    job->wants_short = next.id > run->keep;
    job->wants_whole = !job->wants_short || run->luck;
    return true;
}

static bool write_game(runner *self, job_result *result, failure *why) {
    game_outcome *outcome = &result->report.outcome;
    const char *line = result->brief ? result->brief : result->whole;
    if (result->brief && outcome->status == STATUS_FORFEIT &&
        self->past.late_faults_kept < PLAN_KEEP_FAULTS) {
        self->past.late_faults_kept++;
        line = result->whole;
    }
    outcome->has_luck = self->plan->luck && outcome->status == STATUS_FINISHED;
    if (!outcome->has_luck)
        buffer_add_text(&self->games.pending, line);
    else if (history_measure_luck(&self->table, (json_source){result->whole, "a new game", 1},
                                  &outcome->luck, why))
        outcome_add_luck(&self->games.pending, line, outcome->luck);
    else
        return false;
    return self->games.pending.length < FLUSH_SIZE || journal_flush(&self->games, why);
}

static bool take_game(void *context, job_result *result, failure *why) {
    runner *self = context;
    play_setup *setup = &self->plan->setup;
    for (int seat = 0; seat < SEATS; seat++) {
        int bot = result->report.bots[seat];
        if (!fingerprints_check(&setup->files, &setup->field, bot, why))
            return false;
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            self->warnings[bot][kind] += result->report.warnings[seat] >> kind & 1;
    }
    if (!write_game(self, result, why) ||
        !tally_add(&self->sums, &result->report.outcome, NULL, why))
        return false;
    if (tally_test_is_over(&self->sums))
        pool_abandon(self->workers);
    return true;
}

static bool note_elapsed(runner *self, int64_t at_least_every_ms, failure *why) {
    int64_t elapsed = runner_elapsed_ms(self);
    if (!self->plan->duration_ms || elapsed - self->noted_ms < at_least_every_ms)
        return true;
    self->noted_ms = elapsed;
    return journal_note_elapsed(self->folder, elapsed, why);
}

static bool tick(void *context, failure *why) {
    runner *self = context;
    self->signal = pool_signal(self->workers);
    self->show_progress(self->context, self);
    return journal_flush(&self->games, why) && note_elapsed(self, JOURNAL_SYNC_MS, why);
}

static bool open_run(runner *self, const worker_setup *setup, failure *why) {
    if (!tally_init(&self->sums, self->plan, why))
        return false;
    if (!self->is_new && !(journal_open(&self->games, self->folder, JOURNAL_GAMES, false, why) &&
                           history_read(&self->past, self->folder, &self->sums, why)))
        return false;
    if (!pool_try_bots(self->workers, setup, why))
        return false;
    if (pool_signal(self->workers))
        return true;
    if (self->is_new && !(journal_open(&self->games, self->folder, JOURNAL_GAMES, true, why) &&
                          plan_save(self->plan, self->folder, why)))
        return false;
    phrase problem;
    if (self->plan->luck && !solver_table_open(&self->table, &problem))
        return fail(why, "%s", problem.text);
    return journal_start(&self->games, self->past.whole_size, why);
}

static bool play_games(runner *self, failure *why) {
    if (pool_signal(self->workers))
        return true;
    self->next_position = self->games_at_start = self->sums.games;
    self->started_us = clock_now_us();
    if (tally_test_is_over(&self->sums))
        return true;
    if (pool_run(self->workers, &(pool_driver){self, next_game, take_game, tick, false}, why))
        return note_elapsed(self, 1, why);
    // A bot that is being rebuilt fails to start before it is seen to have changed.
    failure change;
    if (!fingerprints_check_all(&self->plan->setup.files, &self->plan->setup.field, &change))
        *why = change;
    return false;
}

bool runner_play(runner *self, failure *why) {
    play_setup *setup = &self->plan->setup;
    worker_setup for_workers = {{setup->rules, setup->limits, NULL, 0}, &setup->field};
    int64_t length = schedule_length(self->plan);
    self->workers =
        pool_start(&for_workers, length > 0 && length < self->jobs ? (int)length : self->jobs, why);
    bool ok = self->workers && open_run(self, &for_workers, why) && play_games(self, why);

    ok = journal_close_after(&self->games, ok, why);
    self->signal = self->workers ? pool_signal(self->workers) : 0;
    pool_stop(self->workers);
    self->workers = NULL;
    solver_table_close(&self->table);
    return ok;
}
