#include "referee/tune/tuner.h"

#include "referee/results/contrast.h"
#include "referee/tune/candidates.h"
#include "replays/descriptor.h"
#include "support/system/rng.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SEARCH_SHARE 0.9 // of the budget; the confirmation has the rest

enum { STREAM_SEARCH = 1, STREAM_CONFIRMATION, STREAM_FIELD };
enum { CONFIRMATION_MIN = 30, CONFIRMATION_MAX = 20000 };

static int64_t elapsed_ms(const tuner *self) {
    return self->past.elapsed_ms + self->clock.played_us / 1000;
}

// How much of the search's budget has gone, from 0.
static double share_spent(const tuner *self) {
    const tuning *task = self->task;
    double by_games =
        task->budget.games ? (double)tuning_search_games(task) / (double)task->budget.games : 0;
    double by_time =
        task->budget.duration_ms ? (double)elapsed_ms(self) / (double)task->budget.duration_ms : 0;
    return fmax(by_games, by_time) / SEARCH_SHARE;
}

static int64_t count_confirmation_games(double search_games) {
    double games = search_games * (1 - SEARCH_SHARE) / SEARCH_SHARE;
    return 2 * llround(fmin(CONFIRMATION_MAX, fmax(CONFIRMATION_MIN, games)) / 2);
}

// The search ends with a whole step. The confirmation follows, and as many games again against the
// opponents.
double tuner_seconds_left(const tuner *self) {
    int64_t played = tuning_search_games(self->task) + self->taken;
    if (played == 0 || elapsed_ms(self) == 0)
        return -1;
    double whole_budget =
        (double)played + budget_games_left(self->task->budget, played, elapsed_ms(self));
    double steps = ceil(fmax((double)played, SEARCH_SHARE * whole_budget) / SEARCH_STEP_GAMES);
    double search_games = steps * SEARCH_STEP_GAMES;
    double games = search_games + 2 * (double)count_confirmation_games(search_games);
    return (double)elapsed_ms(self) / 1000 * (games - (double)played) / (double)played;
}

int64_t tuner_games_needed(const tuner *self) {
    double games = search_steps_needed(&self->task->search) * SEARCH_STEP_GAMES / SEARCH_SHARE;
    if (games == 0)
        return 0;
    // It is rough, so it is rounded up to two figures. It must also be more than has been spent.
    if (self->has_result)
        games = fmax(games, 1.5 * (double)self->task->budget.games);
    double unit = pow(10, floor(log10(games)) - 1);
    return llround(fmin(BUDGET_GAMES_MAX, unit * ceil(games / unit)));
}

// The variant is the bot with the values that are being tried. It takes the seats in turn.
static int variant_seat(const tuner *self, int64_t turn) {
    return self->task->setup.rules->seat_matters ? (int)(turn % 2) : 0;
}

// In a game against an opponent, the seat of the tuned bot, which is first in the roster.
static int tuned_seat(const job_result *result) {
    return result->job.bots[0] == 0 ? 0 : 1;
}

// Without values, the bot plays as the user has named it.
static void order_game(const tuner *self, uint64_t stream, int64_t deal, const double values[],
                       game_order *order) {
    const play_setup *setup = &self->task->setup;
    order->job.order.id = deal + 1;
    order->job.order.has_seed = true;
    uint64_t seed = rng_derive(rng_derive(setup->seed, stream), (uint64_t)deal);
    order->job.order.seed = judge_fit_seed(&setup->judge, seed);

    order->job.wants_whole = self->study.part != NULL;
    if (values)
        candidates_order(self->task, values, order);
    else
        candidates_order_own(self->task, order);
}

typedef struct {
    double margin;  // less the luck where that can be known; NAN for a forfeit, or without scores
    uint64_t moves; // a checksum; 0 unless the game was played out and has a replay
} game_measures;

static bool measure(tuner *self, const job_result *result, int seat, game_measures *found,
                    failure *why) {
    const game_rules *rules = self->task->setup.rules;
    *found = (game_measures){.margin = outcome_margin(&result->outcome, seat, rules)};
    if (!result->whole || result->outcome.status != STATUS_FINISHED)
        return true;
    record played;
    bool ok = job_result_record(result, &played, why);
    if (ok) {
        int64_t luck = self->study.part ? analyst_luck(&self->study, &played) : 0;
        found->margin -= (double)(seat == 0 ? luck : -luck) / (double)rules->score_unit;
        found->moves = rng_absorb(1, played.move_text.data, played.move_text.length);
    }
    record_destroy(&played);
    return ok;
}

static void order_against_field(const tuner *self, uint64_t stream, int64_t deal,
                                const double values[], game_order *order) {
    int opponents = self->task->setup.field.count - 1;
    order_game(self, stream, deal, values, order);
    order->variant_seat = variant_seat(self, deal / opponents);
    order->job.bots[1 - order->variant_seat] = 1 + (int)(deal % opponents);
}

static bool next_search_game(tuner *self, game_order *order) {
    if (self->issued == SEARCH_STEP_GAMES)
        return false;
    const value_search *search = &self->task->search;
    int index = (int)self->issued++;
    double values[SEARCH_PARAMETERS_MAX];
    search_candidate(search, index, values);
    order_against_field(self, STREAM_SEARCH, search_deal(search, index), values, order);
    if (search_is_trial(search) && !self->task->setup.judge.command)
        order->job.wants_whole = true;
    return true;
}

// Notes whether a trial had the moves of the first game on its deal.
static void compare_moves(tuner *self, int index, uint64_t moves) {
    search_results *results = &self->step.results;
    int first = index - index % search_games_per_deal(&self->task->search);
    if (index == first)
        self->first_moves = moves;
    else if (moves && self->first_moves)
        results->moves[index] = moves == self->first_moves ? MOVES_SAME : MOVES_DIFFER;
    else if (results->forfeits[index] != results->forfeits[first])
        results->moves[index] = MOVES_DIFFER;
}

static bool end_search_if_due(tuner *self, failure *why) {
    if (share_spent(self) < 1)
        return true;
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(self->task, values);
    journal_pause(&self->steps);
    if (!candidates_adopt(self->task, values, self->folder, why))
        return false;
    self->has_searched = true;
    self->confirmation =
        (verdict_evidence){.asks_margin = !self->task->setup.judge.command,
                           .is_adjusted = self->study.part != NULL,
                           .is_open_ended = self->task->budget.is_extended,
                           .heavy_loss = contrast_heavy_loss(self->task->setup.rules, true),
                           .is_unchanged = candidates_is_unchanged(self->task, values)};
    if (self->confirmation.is_unchanged)
        return true;
    self->confirmation_games = count_confirmation_games((double)tuning_search_games(self->task));
    return true;
}

static bool finish_step(tuner *self, failure *why) {
    play_clock_wind(&self->clock, clock_now_us());
    self->step.elapsed_ms = elapsed_ms(self);
    tuning_take_step(self->task, &self->step, &self->past, &self->steps.pending);
    self->step = (tuning_step){0};
    self->issued = 0;
    self->taken = 0;
    return end_search_if_due(self, why);
}

static bool take_search_game(tuner *self, const job_result *result, failure *why) {
    int index = (int)self->taken++;
    int seat = tuned_seat(result);
    game_measures found;
    if (!measure(self, result, seat, &found, why))
        return false;
    double margin = found.margin;
    const game_outcome *outcome = &result->outcome;
    // Without scores, or with level ones, a win is worth a point.
    bool has_no_margin = isnan(margin) || margin == 0;
    if (outcome->is_judged && outcome->status == STATUS_FINISHED && has_no_margin)
        margin = 2 * outcome_share(outcome, seat) - 1;
    // A game that the opponent forfeited has no margin, and says nothing of the values.
    self->step.results.margins[index] = margin;
    self->step.results.forfeits[index] = outcome->faults[seat] != FAULT_NONE;
    self->step.judge_failures += outcome->status == STATUS_VOID;
    if (search_is_trial(&self->task->search))
        compare_moves(self, index, found.moves);
    return self->taken < SEARCH_STEP_GAMES || finish_step(self, why);
}

// Where the seat matters, each deal is played from both.
static int64_t confirmation_deal(const tuner *self, int64_t index) {
    return self->task->setup.rules->seat_matters ? index / 2 : index;
}

static bool next_confirmation(tuner *self, game_order *order) {
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(self->task, values);
    order_game(self, STREAM_CONFIRMATION, confirmation_deal(self, self->issued), values, order);
    order->variant_seat = variant_seat(self, self->issued);
    self->issued++;
    return true;
}

static void count_confirmation(tuner *self, int64_t index, const game_outcome *outcome,
                               double margin) {
    int seat = variant_seat(self, index);
    int64_t deal = confirmation_deal(self, index);
    grouped_add(&self->confirmation.score, deal, outcome_share(outcome, seat));
    if (!isnan(margin))
        grouped_add(&self->confirmation.margin, deal, margin);
    self->confirmation.forfeits[0] += outcome->faults[seat] != FAULT_NONE;
    self->confirmation.forfeits[1] += outcome->faults[1 - seat] != FAULT_NONE;
}

static void set_confirmation_aside(tuner *self, int64_t index, const game_outcome *outcome) {
    void_evidence *voids = &self->confirmation.voids;
    bool is_void = outcome->status == STATUS_VOID;
    double share = outcome_share(outcome, variant_seat(self, index));
    voids->games += is_void;
    voids->count++;
    voids->least += is_void ? 0 : share;
    voids->most += is_void ? 1 : share;
}

// Two games at a time, since a judge's failure in either voids the pair.
static bool take_confirmation(tuner *self, const job_result *result, failure *why) {
    int64_t index = self->taken++;
    game_measures found;
    if (!measure(self, result, variant_seat(self, index), &found, why))
        return false;
    double margin = found.margin;
    if (index % 2 == 0) {
        self->waiting = result->outcome;
        self->first_of_pair = margin;
    } else if (self->waiting.status != STATUS_VOID && result->outcome.status != STATUS_VOID) {
        count_confirmation(self, index - 1, &self->waiting, self->first_of_pair);
        count_confirmation(self, index, &result->outcome, margin);
    } else {
        set_confirmation_aside(self, index - 1, &self->waiting);
        set_confirmation_aside(self, index, &result->outcome);
    }
    return true;
}

// The two games on each deal have the tuned values and then the starting ones.
static bool next_field_game(tuner *self, game_order *order) {
    int64_t index = self->issued - self->confirmation_games;
    if (index == self->confirmation_games)
        return false;
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(self->task, values);
    order_against_field(self, STREAM_FIELD, index / 2, index % 2 == 0 ? values : NULL, order);
    self->issued++;
    return true;
}

static bool take_field_game(tuner *self, const job_result *result, failure *why) {
    int seat = tuned_seat(result);
    int64_t index = self->taken++ - self->confirmation_games;
    game_measures found;
    if (!measure(self, result, seat, &found, why))
        return false;
    double margin = found.margin;
    self->result.field_games += result->outcome.status != STATUS_VOID;
    self->result.field_forfeits[index % 2] += result->outcome.faults[seat] != FAULT_NONE;
    if (index % 2 == 0)
        self->first_of_pair = margin;
    else if (!isnan(self->first_of_pair) && !isnan(margin))
        grouped_add(&self->field_gain, index / 2, self->first_of_pair - margin);
    return true;
}

static bool tick(void *context, failure *why) {
    tuner *self = context;
    play_clock_wind(&self->clock, clock_now_us());
    self->show_progress(self->context, self);
    return journal_flush(&self->steps, why);
}

// The opponents take turns, and only they can be copied.
static games_ahead games_left(void *context, int bot) {
    const tuner *self = context;
    const tuning *task = self->task;
    double games = budget_games_left(task->budget, tuning_search_games(task), elapsed_ms(self));
    double own = games / (task->setup.field.count - 1);
    return (games_ahead){own, own};
}

static bool set_total_games(tuning *task, int64_t games, failure *why) {
    int64_t least = task->budget.duration_ms ? tuning_search_games(task) : task->budget.games;
    if (games < least || games < TUNING_GAMES_MIN) {
        failure_set(why, "--games %" PRId64 " is too few for this tuning", games);
        return fail_hint(why, "give the new total, and not the games to add");
    }
    if (!budget_is_just(task->budget, games))
        budget_set_games(&task->budget, games);
    return true;
}

static bool add_time(tuner *self, failure *why) {
    tuning *task = self->task;
    // The search has had only its share of the budget, so what it used stands for a larger one.
    budget_use used = {.elapsed_ms = llround((double)self->past.elapsed_ms / SEARCH_SHARE)};
    double games = (double)task->budget.games;
    used.has_all_games = games > 0 && (double)tuning_search_games(task) >= SEARCH_SHARE * games;
    return budget_add_time(&task->budget, self->more.duration_ms, used, why);
}

static bool extend(tuner *self, failure *why) {
    if (!budget_has_limit(self->more))
        return true;
    if (!plan_refresh_budget(&self->task->budget, self->folder, TUNING_FILE, why))
        return false;
    bool is_raised =
        self->more.games ? set_total_games(self->task, self->more.games, why) : add_time(self, why);
    return is_raised && tuning_save_budget(self->task, self->folder, why);
}

static bool open_steps(tuner *self, failure *why) {
    if (!journal_open(&self->steps, self->folder, JOURNAL_STEPS, self->is_new, why))
        return false;
    if (self->is_new)
        return tuning_save(self->task, self->folder, why) && journal_start(&self->steps, 0, why);
    if (!tuning_retake(self->task, self->folder, &self->past, NULL, why) || !extend(self, why))
        return false;
    return journal_start(&self->steps, self->past.whole_size, why);
}

static bool begin(void *context, failure *why) {
    tuner *self = context;
    const game_analysis *analysis = descriptor_of(self->task->setup.rules)->analysis;
    if (!open_steps(self, why))
        return false;
    self->has_begun = true;
    if (analysis && !analyst_open(&self->study, analysis, why))
        return false;
    self->clock = play_clock_start(clock_now_us());
    return end_search_if_due(self, why);
}

static bool next_game_of_stage(tuner *self, game_order *order) {
    if (!self->has_searched)
        return next_search_game(self, order);
    if (self->issued < self->confirmation_games)
        return next_confirmation(self, order);
    return next_field_game(self, order);
}

static bool next_game(void *context, game_order *order) {
    tuner *self = context;
    play_clock_wind(&self->clock, clock_now_us());
    if (!next_game_of_stage(self, order))
        return false;
    // A judge's log is named after the game's id, so there each game needs one of its own.
    if (self->task->setup.judge.command)
        order->job.order.id = tuning_search_games(self->task) + self->issued;
    return true;
}

static bool take_game(void *context, const job_result *result, failure *why) {
    tuner *self = context;
    if (!self->has_searched)
        return take_search_game(self, result, why);
    self->result.judge_failures += result->outcome.status == STATUS_VOID;
    if (self->taken < self->confirmation_games)
        return take_confirmation(self, result, why);
    return take_field_game(self, result, why);
}

static bool conclude(tuner *self, failure *why) {
    const verdict_evidence *match = &self->confirmation;
    tuning_result *result = &self->result;
    self->has_result = true;
    result->verdict = verdict_of(match);
    result->is_adjusted = match->is_adjusted;
    result->games = match->score.count;
    memcpy(result->forfeits, match->forfeits, sizeof result->forfeits);
    result->field_gain = match->is_open_ended
                             ? grouped_anytime_margin(&self->field_gain, match->heavy_loss)
                             : grouped_difference(&self->field_gain);
    return journal_flush(&self->steps, why) &&
           tuning_result_save(result, self->task, self->folder, why);
}

bool tuner_play(tuner *self, failure *why) {
    self->workers.setup = &self->task->setup;
    tuning_start_search(self->task);
    play_driver driver = {.context = self,
                          .next = next_game,
                          .take = take_game,
                          .begin = begin,
                          .tick = tick,
                          .games_left = games_left,
                          .written = &self->steps};
    bool ok = workers_play(&self->workers, &driver, why);
    if (ok && !self->workers.signal)
        ok = conclude(self, why);
    analyst_close(&self->study);
    return journal_close_after(&self->steps, ok, why);
}

bool tuner_read(tuner *self, tuning_course *course, failure *why) {
    if (!tuning_retake(self->task, self->folder, &self->past, course, why))
        return false;
    self->has_result = tuning_result_load(&self->result, self->task, self->folder);
    return true;
}
