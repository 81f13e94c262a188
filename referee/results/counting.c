// The reader's steps after the parts have been found: it settles who is who, and counts the games.
#include "referee/results/duplicate_files.h"
#include "referee/results/pool.h"
#include "referee/results/results.h"
#include "support/files/path.h"
#include "support/system/memory.h"

bool results_are_from_one_seat(const results *self) {
    return self->filter.is_on && self->filter.seat != NO_SEAT && self->rules->seat_matters;
}

static bool has_same_limits(const results *self, const results_part *part) {
    const play_setup *own = part->setup;
    const play_setup *pooled = &self->joined;
    if (part->lone.is_log)
        return true; // it does not say
    for (int i = 0; i < own->field.count; i++) {
        if (part->bots[i] == BOT_REMOVED)
            continue;
        const bot_entry *here = &own->field.at[i];
        const bot_entry *there = &pooled->field.at[part->bots[i]];
        if (here->ready_ms != there->ready_ms || here->move_ms != there->move_ms)
            return false;
    }
    return limits_are_same(&own->limits, &pooled->limits);
}

// Gives the pool what its parts have in common.
static void find_common_terms(results *self) {
    self->is_league = self->parts[0].kind == FROM_LEAGUE && !self->filter.is_on;
    self->joined.rules = self->rules;
    self->joined.limits = self->usual_part->setup->limits;
    self->joined.seed = self->parts[0].setup->seed;
    self->is_paired = !results_are_from_one_seat(self);
    for (int i = 0; i < self->part_count; i++) {
        const results_part *part = &self->parts[i];
        if (part->kind == FROM_LEAGUE)
            self->is_paired &= self->rules->seat_matters;
        else
            self->is_paired &= part->run && part->run->paired;
        if (!self->odd_part && !has_same_limits(self, part))
            self->odd_part = part;
    }
}

bool results_are_one_run(const results *self) {
    if (self->always_pools || selection_filters(self->selection))
        return false;
    return self->part_count == 1 && self->parts[0].kind == FROM_RUN;
}

static void count_names(results *self) {
    for (int i = 0; i < self->part_count; i++) {
        const results_part *part = &self->parts[i];
        bool is_claimed = part->lone.deal && part->lone.flag[0];
        self->nameless += part->lone.is_nameless;
        self->claimed += is_claimed;
        self->misclaimed +=
            !is_claimed && selection_own_seat(self->selection, part->path) != NO_SEAT;
    }
}

static bool refuse_nameless(const results *self, failure *why) {
    const results_part *first = self->parts;
    while (!first->lone.is_nameless)
        first++;
    failure_set(why, "no bots are named in %s", path_label(first->path));
    if (self->nameless > 1)
        failure_set(why, "no bots are named in %d logs, such as %s", self->nameless,
                    path_label(first->path));
    return fail_hint(why, "ref cannot tell which seat was yours: put --as-first before the logs or "
                          "folders in which you were first, and --as-second before the others");
}

// A seat is no bot: whoever sat there in one log may have been the opponent in the next.
static bool drop_nameless(results *self, failure *why) {
    if (self->nameless == 0 || self->keeps_nameless)
        return true;
    if (self->nameless == self->part_count || self->needs_names)
        return refuse_nameless(self, why);
    int kept = 0;
    for (int i = 0; i < self->part_count; i++) {
        if (self->parts[i].lone.is_nameless)
            results_part_destroy(&self->parts[i]);
        else
            self->parts[kept++] = self->parts[i];
    }
    self->part_count = kept;
    return true;
}

bool results_prepare(results *self, failure *why) {
    int given = self->part_count;
    if (!duplicate_files_drop(self->parts, &self->part_count, why))
        return false;
    self->copies = given - self->part_count;
    count_names(self);
    if (!drop_nameless(self, why))
        return false;
    self->usual_part = self->parts;
    while (self->usual_part->lone.is_log && self->usual_part + 1 < self->parts + self->part_count)
        self->usual_part++;
    if (results_are_one_run(self)) {
        self->setup = self->parts[0].setup;
        return true;
    }
    self->setup = &self->joined;
    if (!results_join_bots(self, why))
        return false;
    if (selection_filters(self->selection) && !results_filter(self, why))
        return false;
    find_common_terms(self);
    return true;
}

// A list may mix judges, and notes which each part has. Anything else needs one game throughout.
static bool check_game(results *self, results_part *part, failure *why) {
    const play_setup *own = part->setup;
    if (!self->is_for_list)
        return play_setup_check_game(self->parts[0].setup, self->parts[0].path, own, part->path,
                                     why);
    while (!judge_is_same(&self->parts[part->judge].setup->judge, &own->judge))
        part->judge++;
    self->mixes_judges |= part->judge > 0;
    return true;
}

static void start_own_tally(results_part *part) {
    part->sums = xmalloc(sizeof *part->sums);
    tally_init(part->sums, part->run);
}

static bool read_part(results *self, const results_part *part, history_visitor visitor,
                      results_counting how, failure *why) {
    history own = {0};
    part_reading reading = {visitor, self->only, self->is_for_list, &own, how.study, part->sums};
    if (how.past && part == self->parts)
        reading.past = how.past;
    reading.past->shown = results_part_span(self, part, how.shown);
    if (!results_part_read(part, &reading, why))
        return false;
    self->apart.failures += own.apart.failures;
    self->apart.twins += own.apart.twins;
    self->other_limits += own.other_limits;
    if (part->kind == FROM_RUN) {
        self->is_unfinished |= !tally_is_complete(part->sums);
        self->walk.torn_lines += reading.past->is_torn;
    }
    return true;
}

typedef struct {
    results_part *part;
    results_counting how;
} run_counter;

static bool take_game_of_run(void *context, const history_entry *entry, failure *why) {
    const run_counter *self = context;
    self->part->count++;
    return !self->how.visit || self->how.visit(self->how.context, 0, entry, why);
}

static bool count_one_run(results *self, results_counting how, failure *why) {
    run_counter counter = {self->parts, how};
    if (!counter.part->sums)
        start_own_tally(counter.part);
    self->sums = counter.part->sums;
    history_visitor visitor = {&counter, .visit = take_game_of_run};
    return read_part(self, counter.part, visitor, how, why);
}

static bool add_part_to_pool(results *self, int index, results_counting how, failure *why) {
    results_part *part = &self->parts[index];
    if (!check_game(self, part, why))
        return false;
    if (part->run)
        start_own_tally(part);
    pool_collector collector;
    pool_collector_init(&collector, self, index);
    history_visitor visitor = {&collector, pool_collect, pool_set_aside};
    part->first = self->game_count;
    bool ok = read_part(self, part, visitor, how, why);
    part->count = self->game_count - part->first;
    return ok;
}

static bool count_pool(results *self, results_counting how, failure *why) {
    int bots = self->setup->field.count;
    self->first_faults = xcalloc((size_t)bots, sizeof *self->first_faults);
    for (int i = 0; i < bots; i++)
        self->first_faults[i].part = -1;
    tally_init_pool(&self->pooled_sums, self, self->setup);
    self->sums = &self->pooled_sums;
    for (int i = 0; i < self->part_count; i++)
        if (!add_part_to_pool(self, i, how, why))
            return false;
    if (!pool_finish(self, why))
        return false;
    return !how.visit || results_visit(self, how.visit, how.context, why);
}

// Whether the games come from runs that were played with --luck, and from nowhere else.
static bool is_luck_stored(const results *self) {
    bool has_run = false;
    for (int i = 0; i < self->part_count; i++) {
        const results_part *part = &self->parts[i];
        bool has_luck = part->run && part->run->luck;
        if (part->count > 0 && !has_luck)
            return false;
        has_run |= has_luck;
    }
    return has_run;
}

bool results_count(results *self, results_counting how, failure *why) {
    self->has_luck = how.study && how.study->part;
    how.shown = progress_begin(self->line, "counting games");
    bool ok =
        results_are_one_run(self) ? count_one_run(self, how, why) : count_pool(self, how, why);
    progress_clear(self->line);
    self->has_luck |= is_luck_stored(self);
    return ok;
}

bool results_count_more(results *self, results_counting how, failure *why) {
    how.past->goes_on = true;
    self->is_unfinished = false;
    self->walk.torn_lines = 0;
    return results_count(self, how, why);
}

bool results_read(results *self, const analyst *study, history *past, failure *why) {
    return results_prepare(self, why) &&
           results_count(self, (results_counting){.study = study, .past = past}, why);
}
