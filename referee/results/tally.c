#include "referee/results/tally.h"

#include "referee/stats/triangle.h"
#include "replays/replay.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HOPELESS_AFTER_FORFEITS = 100 };

static void start(tally *self, const play_setup *setup) {
    int bots = setup->field.count;
    *self = (tally){
        .setup = setup,
        .bots = xcalloc((size_t)bots, sizeof *self->bots),
        .pairs = xcalloc(triangle_size(bots), sizeof *self->pairs),
        .pair_numbers = xcalloc(triangle_size(bots), sizeof *self->pair_numbers),
    };
}

void tally_init_pool(tally *self, const struct results *pooled, const play_setup *setup) {
    start(self, setup);
    self->pooled = pooled;
}

void tally_init(tally *self, const plan *run) {
    int bots = run->setup.field.count;
    start(self, &run->setup);
    self->plan = run;
    self->duel.outcomes = run->paired ? OUTCOMES_OF_PAIR : OUTCOMES_OF_GAME;
    schedule_cursor_init(&self->cursor, run);
    if (run->shards != 1) // a shard has only some of the games of a deal
        return;
    if (run->format == FORMAT_ROUND_ROBIN || run->format == FORMAT_GAUNTLET) {
        self->deal_points = xcalloc((size_t)bots, sizeof(double));
        self->point_sums = xcalloc((size_t)bots, sizeof(double));
        self->point_products = xcalloc(triangle_size(bots), sizeof(double));
    }
    if (run->format == FORMAT_GAUNTLET && run->candidates > 1) {
        self->rivalries = xcalloc(triangle_size(run->candidates), sizeof *self->rivalries);
        self->latest = xcalloc((size_t)run->candidates, sizeof *self->latest);
    }
}

void tally_destroy(tally *self) {
    free(self->bots);
    free(self->pairs);
    free(self->pair_numbers);
    free(self->deal_points);
    free(self->point_sums);
    free(self->point_products);
    free(self->rivalries);
    free(self->latest);
    free(self->asides);
    schedule_cursor_destroy(&self->cursor);
    *self = (tally){0};
}

bool tally_has_format(const tally *self, run_format format) {
    return self->plan && self->plan->format == format;
}

bool tally_is_comparison(const tally *self) {
    return self->plan && self->plan->compare.is_wanted;
}

// A comparison's verdict counts a forfeit as a heavy loss, and the figures beside it must agree.
static void measure_forfeit(const tally *self, const game_outcome *outcome, int seat,
                            double values[MEASURES]) {
    double heavy_loss = contrast_heavy_loss(self->setup->rules, true);
    if (!tally_is_comparison(self) || heavy_loss == 0 || outcome->winner == NO_SEAT)
        return;
    values[MEASURE_MARGIN] = outcome->winner == seat ? heavy_loss : -heavy_loss;
    if (self->plan->luck)
        values[MEASURE_ADJUSTED] = values[MEASURE_MARGIN];
}

void tally_measure(const tally *self, const game_outcome *outcome, int seat,
                   double values[MEASURES]) {
    values[MEASURE_SHARE] = outcome_half_points(outcome, seat) / 2.0;
    values[MEASURE_SCORE] = values[MEASURE_MARGIN] = values[MEASURE_ADJUSTED] = NAN;
    if (outcome->status == STATUS_FORFEIT)
        measure_forfeit(self, outcome, seat, values);
    if (outcome->status != STATUS_FINISHED || outcome->lacks_scores)
        return;
    const game_rules *rules = self->setup->rules;
    double margin = outcome_margin(outcome, seat, rules);
    values[MEASURE_SCORE] = (double)outcome->scores[seat] / (double)rules->score_unit;
    values[MEASURE_MARGIN] = margin;
    if (outcome->has_luck)
        values[MEASURE_ADJUSTED] = margin - (double)(seat ? -outcome->luck : outcome->luck);
}

// The games of one deal are one sample.
static int64_t sample_of(const fixture *played) {
    return played->is_dealt_apart ? -played->id : played->deal;
}

static void compare_candidates(tally *self, const fixture *played, int seat,
                               const double values[MEASURES]) {
    int candidate = played->bots[seat];
    memcpy(self->latest[candidate][seat], values, sizeof self->latest[candidate][seat]);
    // The earlier candidates have just played this deal against this opponent.
    for (int earlier = 0; earlier < candidate; earlier++) {
        rivalry *both = &self->rivalries[triangle_index(earlier, candidate)];
        for (int kind = 0; kind < MEASURES; kind++) {
            double difference = self->latest[earlier][seat][kind] - values[kind];
            if (!isnan(difference))
                grouped_add(&both->difference[kind], sample_of(played), difference);
        }
    }
}

static void add_seat(tally *self, const fixture *played, const game_outcome *outcome, int seat) {
    int index = played->bots[seat], points = outcome_half_points(outcome, seat);
    bot_tally *bot = &self->bots[index];
    bot->wins += points == 2;
    bot->draws += points == 1;
    bot->losses += points == 0;
    if (outcome->faults[seat] && !bot->first_fault_id)
        bot->first_fault_id = outcome->id;
    bot->faults[outcome->faults[seat]]++;
    bot->starts += !outcome_never_started(outcome, seat);

    double values[MEASURES];
    tally_measure(self, outcome, seat, values);
    for (int kind = 0; kind < MEASURES; kind++)
        if (!isnan(values[kind]))
            grouped_add(&bot->mean[kind], sample_of(played), values[kind]);
    if (self->rivalries && index < self->plan->candidates)
        compare_candidates(self, played, seat, values);

    if (self->deal_points)
        self->deal_points[index] += outcome_share(outcome, seat);
}

static void add_pair(tally *self, const fixture *played, const game_outcome *outcome) {
    int first = played->bots[0] > played->bots[1]; // the seat of the earlier bot in the roster
    int *number = &self->pair_numbers[triangle_index(played->bots[0], played->bots[1])];
    if (*number == 0) {
        self->pairs[self->pair_count] =
            (pair_tally){.bots = {played->bots[first], played->bots[1 - first]}};
        *number = ++self->pair_count;
    }
    pair_tally *pair = &self->pairs[*number - 1];
    if (outcome->winner == first)
        pair->wins++;
    else if (outcome->winner != NO_SEAT)
        pair->losses++;
    else if (outcome_is_draw(outcome))
        pair->draws++;
    else
        pair->both_failed++;

    grouped_add(&self->duel_score, sample_of(played), outcome_share(outcome, first));
    self->duel_half_points += (int)(2 * outcome_share(outcome, first));
    if (played->ends_sample) {
        self->duel.of[self->duel_half_points]++;
        self->duel_half_points = 0;
    }
}

static void close_deal(tally *self) {
    int bots = self->setup->field.count;
    double *product = self->point_products;
    for (int i = 0; i < bots; i++) {
        self->point_sums[i] += self->deal_points[i];
        for (int j = 0; j <= i; j++)
            *product++ += self->deal_points[i] * self->deal_points[j];
    }
    memset(self->deal_points, 0, (size_t)bots * sizeof *self->deal_points);
    self->whole_deals++;
    self->open_deal = 0;
}

void tally_count(tally *self, const fixture *played, const game_outcome *outcome) {
    if (self->open_deal && self->open_deal != 1 + played->deal) // its last games were void
        close_deal(self);
    self->open_deal = self->deal_points ? 1 + played->deal : 0;
    self->games++;
    self->dealt_apart += played->is_dealt_apart;
    self->forfeits += outcome->status == STATUS_FORFEIT;
    self->without_luck += outcome->status == STATUS_FINISHED && !outcome->has_luck;
    self->without_margin += outcome->status == STATUS_FINISHED && !outcome->lacks_scores &&
                            isnan(outcome_margin(outcome, 0, self->setup->rules));
    for (int seat = 0; seat < SEATS; seat++)
        add_seat(self, played, outcome, seat);
    add_pair(self, played, outcome);
    if (tally_is_comparison(self))
        contrast_add(&self->contrast, self->plan, played, outcome);
    if (self->deal_points && played->id % schedule_cycle(self->plan) == 0)
        close_deal(self);
}

bool tally_find_luck(const analyst *study, const history_entry *entry, game_outcome *outcome,
                     failure *why) {
    if (!study || !study->part)
        return true;
    if (!entry->is_whole || outcome->has_luck || outcome->status != STATUS_FINISHED)
        return true;
    record played;
    bool ok = history_record(entry, study, &played, why);
    if (ok) {
        analyst_work_ahead(study, &played); // The next reader of the entry may want it too.
        outcome->has_luck = true;
        outcome->luck = analyst_luck(study, &played);
        history_give_back(entry, &played);
    }
    record_destroy(&played);
    return ok;
}

static aside_tally *find_aside(tally *self, int bot, int opponent) {
    for (int i = 0; i < self->aside_count; i++)
        if (self->asides[i].bot == bot && self->asides[i].opponent == opponent)
            return &self->asides[i];
    self->asides = array_extend(self->asides, self->aside_count, sizeof *self->asides);
    self->asides[self->aside_count] = (aside_tally){.bot = bot, .opponent = opponent};
    return &self->asides[self->aside_count++];
}

void tally_set_aside(tally *self, const history_entry *entry) {
    const int *bots = entry->fixture.bots;
    for (int seat = 0; seat < SEATS; seat++) {
        aside_tally *aside = find_aside(self, bots[seat], bots[1 - seat]);
        aside->games++;
        if (entry->outcome.status == STATUS_VOID)
            aside->voids++;
        else
            aside->points += outcome_share(&entry->outcome, seat);
    }
}

static bool count_entry(void *self, const history_entry *entry, failure *why) {
    tally_count(self, &entry->fixture, &entry->outcome);
    return true;
}

static void set_entry_aside(void *self, const history_entry *entry) {
    tally_set_aside(self, entry);
}

static history_visitor counter_of(tally *self) {
    return (history_visitor){self, count_entry, set_entry_aside};
}

bool tally_add(tally *self, const game_outcome *outcome, failure *why) {
    history_visitor counter = counter_of(self);
    return history_add(&self->cursor, outcome, &counter, why);
}

typedef struct {
    tally *sums;
    const analyst *study;
    const history_visitor *next;
} reading;

static bool count_with_luck(void *context, const history_entry *entry, failure *why) {
    const reading *self = context;
    history_entry counted = *entry;
    if (!tally_find_luck(self->study, entry, &counted.outcome, why))
        return false;
    tally_count(self->sums, &counted.fixture, &counted.outcome);
    return !self->next || self->next->visit(self->next->context, &counted, why);
}

static void set_read_game_aside(void *context, const history_entry *entry) {
    const reading *self = context;
    tally_set_aside(self->sums, entry);
    if (self->next && self->next->set_aside)
        self->next->set_aside(self->next->context, entry);
}

bool tally_read(tally *self, history *past, const char *folder, const analyst *study,
                const history_visitor *next, failure *why) {
    reading context = {self, study, next};
    history_visitor visitor = {&context, count_with_luck, set_read_game_aside};
    bool ok = history_read(past, folder, &self->cursor, &visitor, why);
    self->elapsed_ms = past->elapsed_ms;
    return ok;
}

static bool test_is_over(const void *self) {
    return tally_test_is_over(self);
}

static bool has_started(const void *context, int bot) {
    const tally *self = context;
    return self->bots[bot].starts > 0;
}

scorekeeper tally_scorekeeper(tally *self) {
    return (scorekeeper){self, &self->cursor, counter_of(self), test_is_over, has_started};
}

pair_tally tally_between(const tally *self, int bot, int opponent) {
    pair_tally result = {.bots = {bot, opponent}};
    int number = self->pair_numbers[triangle_index(bot, opponent)];
    if (number == 0)
        return result;
    const pair_tally *stored = &self->pairs[number - 1];
    result.wins = bot < opponent ? stored->wins : stored->losses;
    result.losses = bot < opponent ? stored->losses : stored->wins;
    result.draws = stored->draws;
    result.both_failed = stored->both_failed;
    return result;
}

int64_t tally_games_between(const tally *self, int bot, int opponent) {
    pair_tally pair = tally_between(self, bot, opponent);
    return (int64_t)pair.wins + pair.draws + pair.losses + pair.both_failed;
}

int tally_waiting(const tally *self) {
    int count = 0;
    for (int i = 0; i < self->cursor.held_count; i++)
        count += self->cursor.held[i].outcome.status != STATUS_VOID;
    return count;
}

int64_t tally_game_count(const bot_tally *bot) {
    return bot->wins + bot->draws + bot->losses;
}

int64_t tally_fault_count(const bot_tally *bot) {
    return tally_game_count(bot) - bot->faults[FAULT_NONE];
}

double tally_llr(const tally *self) {
    const sprt_test *test = &self->plan->sprt;
    if (test->kind == SPRT_ELO)
        return self->games ? sprt_elo_llr(&self->duel, test->h0, test->h1) : 0;
    const grouped_mean *margin = &self->bots[0].mean[MEASURE_ADJUSTED];
    return sprt_margin_llr(margin->groups, grouped_estimate(margin).value,
                           grouped_variance(margin) * (double)margin->groups, test->h0, test->h1);
}

sprt_state tally_test(const tally *self) {
    if (!self->plan || self->plan->sprt.kind == SPRT_NONE)
        return (sprt_state){0};
    sprt_state test = {.plan = self->plan->sprt};
    bool mid_pair = self->plan->paired && self->games % 2 != 0;
    test.llr = tally_llr(self);
    test.decision = mid_pair ? SPRT_UNDECIDED : sprt_decide(&test.plan, test.llr);
    test.is_given_up = test.plan.kind == SPRT_MARGIN && !test.decision &&
                       self->forfeits >= HOPELESS_AFTER_FORFEITS &&
                       2 * self->forfeits > self->games;
    return test;
}

bool tally_test_is_over(const tally *self) {
    if (tally_is_comparison(self)) {
        bot_verdict result = verdict_on_comparison(self);
        return contrast_is_over(&self->contrast, &result);
    }
    sprt_state test = tally_test(self);
    return test.decision || test.is_given_up;
}

bool tally_is_complete(const tally *self) {
    const plan *run = self->plan;
    return self->cursor.games == schedule_length(run) || tally_test_is_over(self) ||
           budget_time_is_up(run->budget, self->elapsed_ms);
}

bool tally_has_fixed_length(const tally *self) {
    return !plan_heeds_results(self->plan) && tally_is_complete(self);
}
