#include "referee/tune/likeness.h"

#include "support/system/rng.h"

#include <inttypes.h>
#include <string.h>

// A bot that tosses a coin repeats itself through all the games once in 2^15 deals.
enum { DEALS = 6, GAMES_PER_DEAL_MAX = 16, SIDES = 2, SEED_STREAM = 1000 };

typedef struct {
    const play_setup *setup;
    progress *line;
    build_chooser *choose;
    void *context;
    likeness answer;
    int deal;
    int issued;
    int taken;
    string_list firsts[SIDES]; // the steps of each side's first game on this deal
    bool is_by_chance;
} tester;

static bool next_game(void *context, game_order *order) {
    tester *self = context;
    bool awaits_results = self->issued % SIDES == 0 && self->taken < self->issued;
    if (self->deal == DEALS || self->answer == LIKENESS_DIFFERENT || awaits_results)
        return false;
    uint64_t seed = rng_derive(rng_derive(self->setup->seed, SEED_STREAM), (uint64_t)self->deal);
    order->job.order.id = 1 + self->deal * GAMES_PER_DEAL_MAX + self->issued;
    order->job.order.has_seed = true;
    order->job.order.seed = judge_fit_seed(&self->setup->judge, seed);
    order->job.wants_whole = !self->setup->judge.command;
    order->variant_seat = self->deal % SEATS;
    self->choose(self->context, self->issued % SIDES, order);
    self->issued++;
    return true;
}

// The last step is how the game ended, which is all that an outside judge tells.
static bool list_steps(const job_result *result, string_list *steps, failure *why) {
    record played;
    record_init(&played, NULL);
    bool ok = !result->whole || job_result_record(result, &played, why);
    for (int i = 0; ok && i < played.step_count; i++)
        string_list_take(
            steps, xsprintf("%s\n%s", record_move(&played, i, 0), record_move(&played, i, 1)));
    record_destroy(&played);
    const game_outcome *end = &result->outcome;
    string_list_take(steps, xsprintf("%d %d %d %d %" PRId64 " %" PRId64, (int)end->status,
                                     end->winner, (int)end->faults[0], (int)end->faults[1],
                                     end->scores[0], end->scores[1]));
    return ok;
}

static int steps_in_common(const string_list *a, const string_list *b) {
    int count = 0;
    while (count < a->count && count < b->count && strcmp(a->at[count], b->at[count]) == 0)
        count++;
    return count;
}

static void forget_deal(tester *self) {
    string_list_destroy(&self->firsts[0]);
    string_list_destroy(&self->firsts[1]);
    self->issued = 0;
    self->taken = 0;
    self->is_by_chance = false;
}

// Called whenever both sides have played as many games.
static void judge_deal(tester *self) {
    bool are_alike = string_list_equals(&self->firsts[0], &self->firsts[1]);
    if (self->is_by_chance)
        self->answer = LIKENESS_UNKNOWN;
    else if (self->taken == GAMES_PER_DEAL_MAX)
        self->answer = LIKENESS_DIFFERENT;
    else if (!are_alike)
        return;
    forget_deal(self);
    self->deal++;
}

static bool take_game(void *context, const job_result *result, failure *why) {
    tester *self = context;
    string_list *first = &self->firsts[self->taken % SIDES];
    bool is_repeat = self->taken >= SIDES;
    string_list again = {0};
    bool ok = list_steps(result, is_repeat ? &again : first, why);
    int parting = steps_in_common(&self->firsts[0], &self->firsts[1]);
    self->is_by_chance |= is_repeat && steps_in_common(first, &again) <= parting;
    string_list_destroy(&again);
    if (++self->taken % SIDES == 0)
        judge_deal(self);
    return ok;
}

static bool show_progress(void *context, failure *why) {
    const tester *self = context;
    progress_step(self->line, self->deal, DEALS, "testing the build");
    return true;
}

bool likeness_test(worker_group *workers, build_chooser *choose, void *context, likeness *answer,
                   failure *why) {
    tester self = {workers->setup, workers->line, choose, context, .answer = LIKENESS_ALIKE};
    play_driver driver = {&self, next_game, take_game, .tick = show_progress};
    bool ok = workers_play(workers, &driver, why);
    progress_clear(self.line);
    forget_deal(&self);
    *answer = self.answer;
    return ok;
}
