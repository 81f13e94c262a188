#include "referee/analyze/periods.h"

#include "support/system/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static_assert((int)MOVE_KINDS == (int)PERIOD_FORFEITS, "each kind of move has a measure");

typedef struct {
    int batch;
    uint64_t deal;
    int seat;
    track_record result;
    change_sample sample; // its group is the batch's step
} measured_game;

typedef struct {
    const periods *found;
    measured_game *games;
    int count;
} game_measures;

static bool price_moves(const periods *self, const history_entry *entry, int seat, double values[],
                        failure *why) {
    const analyst *study = self->study;
    record source;
    bool ok = results_record(self->pooled, entry, study, &source, why);
    if (ok) {
        study->part->assess(study->state, &source);
        for (int kind = 0; kind < MOVE_KINDS; kind++)
            values[kind] = 0;
        for (int step = 1; step < source.step_count; step++) {
            priced_move move = study->part->price(study->state, step, seat);
            values[move.part] += move.loss;
        }
    }
    record_destroy(&source);
    return ok;
}

static bool measure_seat(const periods *self, const history_entry *entry, int seat, double values[],
                         failure *why) {
    const game_outcome *outcome = &entry->outcome;
    bool is_finished = outcome->status == STATUS_FINISHED;
    values[PERIOD_WIN_RATE] = NAN;
    values[PERIOD_MARGIN] = NAN;
    values[PERIOD_FORFEITS] = outcome->faults[seat] != FAULT_NONE;
    if (self->study->part)
        return !is_finished || !entry->is_whole || price_moves(self, entry, seat, values, why);
    values[PERIOD_WIN_RATE] = outcome_half_points(outcome, seat) / 2.0;
    if (is_finished && !outcome->lacks_scores)
        values[PERIOD_MARGIN] = outcome_margin(outcome, seat, self->pooled->rules);
    return true;
}

static bool measure_game(void *context, int part, const history_entry *entry, failure *why) {
    game_measures *self = context;
    const game_batches *batches = &self->found->batches;
    for (int seat = 0; seat < SEATS; seat++) {
        const game_batch *batch =
            batches_locate(batches, self->found->pooled, part, entry->fixture.bots[seat]);
        if (!batch)
            continue;
        self->games = array_extend(self->games, self->count, sizeof *self->games);
        measured_game *added = &self->games[self->count++];
        *added = (measured_game){(int)(batch - batches->at), fixture_deal_key(&entry->fixture),
                                 seat, .sample.group = batch->step};
        track_record_add(&added->result, &entry->outcome, seat);
        if (!measure_seat(self->found, entry, seat, added->sample.values, why))
            return false;
    }
    return true;
}

static int by_step_and_deal(const void *left, const void *right) {
    const measured_game *a = left;
    const measured_game *b = right;
    if (a->sample.group != b->sample.group)
        return a->sample.group - b->sample.group;
    return (a->deal > b->deal) - (a->deal < b->deal);
}

static void add_values(grouped_mean means[CHANGE_MEASURES], const measured_game *played) {
    for (int i = 0; i < CHANGE_MEASURES; i++)
        if (!isnan(played->sample.values[i]))
            grouped_add(&means[i], (int64_t)played->deal, played->sample.values[i]);
}

// A seat may be the better one, and teams keep each seat's logs in a folder of its own. So each
// game is measured from the mean of its seat.
static void take_out_seats(game_measures *all) {
    grouped_mean means[SEATS][CHANGE_MEASURES] = {0};
    for (int i = 0; i < all->count; i++)
        add_values(means[all->games[i].seat], &all->games[i]);
    for (int i = 0; i < all->count; i++) {
        measured_game *played = &all->games[i];
        for (int kind = 0; kind < CHANGE_MEASURES; kind++)
            played->sample.values[kind] -= grouped_estimate(&means[played->seat][kind]).value;
    }
}

// A copy of the games that can show a change in the bot, with the values that can.
static game_measures comparable_games(const game_measures *all) {
    const periods *found = all->found;
    game_measures kept = {found, .games = xcalloc((size_t)all->count, sizeof *all->games)};
    for (int i = 0; i < all->count; i++)
        if (!batches_step_is_picked(&found->batches, all->games[i].sample.group))
            kept.games[kept.count++] = all->games[i];
    if (!found->study->part)
        take_out_seats(&kept);
    return kept;
}

// Games on one deal go alike, so together they are one sample. Returns how many there are.
static int make_samples(const game_measures *all, change_sample samples[]) {
    int count = 0;
    grouped_mean means[CHANGE_MEASURES] = {0};
    for (int i = 0; i < all->count; i++) {
        const measured_game *played = &all->games[i];
        add_values(means, played);
        if (i + 1 < all->count && by_step_and_deal(played, played + 1) == 0)
            continue;
        change_sample *sample = &samples[count++];
        sample->group = played->sample.group;
        for (int kind = 0; kind < CHANGE_MEASURES; kind++) {
            sample->values[kind] = grouped_estimate(&means[kind]).value;
            means[kind] = (grouped_mean){0};
        }
    }
    return count;
}

static void make_periods(periods *self, const bool starts[]) {
    const game_batch *batches = self->batches.at;
    for (int i = 0; i < self->batches.count; i++) {
        if (i == 0 || (starts[batches[i].step] && batches[i].step != batches[i - 1].step)) {
            self->at = array_extend(self->at, self->count, sizeof *self->at);
            self->at[self->count++] = (period){.first = i};
        }
        self->at[self->count - 1].end = i + 1;
    }
    if (self->count == 1)
        self->count = 0;
}

static void add_game(period *self, const measured_game *played) {
    if (played->batch < self->first || played->batch >= self->end)
        return;
    self->record.games += played->result.games;
    self->record.wins += played->result.wins;
    self->record.draws += played->result.draws;
    self->record.losses += played->result.losses;
    self->record.forfeits += played->result.forfeits;
    add_values(self->means, played);
}

static void split(periods *self, game_measures *all) {
    qsort(all->games, (size_t)all->count, sizeof *all->games, by_step_and_deal);
    change_sample *samples = xcalloc((size_t)all->count, sizeof *samples);
    bool *starts = xcalloc((size_t)self->batches.count, sizeof *starts);
    game_measures compared = comparable_games(all);
    changes_find(samples, make_samples(&compared, samples), starts);
    free(compared.games);
    make_periods(self, starts);
    for (int i = 0; i < self->count; i++)
        for (int k = 0; k < all->count; k++)
            add_game(&self->at[i], &all->games[k]);
    free(starts);
    free(samples);
}

bool periods_find(periods *self, const viewpoint *side, failure *why) {
    batches_find(&self->batches, self->pooled, side);
    if (self->batches.count < 2)
        return true;
    game_measures all = {.found = self};
    bool ok = results_visit(self->pooled, measure_game, &all, why);
    if (ok && all.count > 0)
        split(self, &all);
    free(all.games);
    return ok;
}

void periods_destroy(periods *self) {
    batches_destroy(&self->batches);
    results_destroy(&self->newest);
    free(self->at);
}

bool periods_have_newest(const periods *self) {
    return self->count > 0 && self->batches.order != ORDER_UNKNOWN;
}

// Reads the last period's parts again, by themselves and in the same way.
static bool read_newest(periods *self, int bot, failure *why) {
    const results *all = self->pooled;
    results *newest = &self->newest;
    *newest = (results){.selection = all->selection,
                        .line = all->line,
                        .keeps_nameless = all->keeps_nameless,
                        .only = all->only,
                        .joins_by_name = true};
    const game_batch *first = &self->batches.at[self->at[self->count - 1].first];
    for (int i = 0; i < all->part_count; i++) {
        const results_part *part = &all->parts[i];
        const game_batch *batch = batches_locate(&self->batches, all, i, bot);
        if (batch && batch >= first && part->count > 0 && !results_add(newest, part->path, why))
            return false;
    }
    if (!results_read(newest, &(analyst){0}, NULL, why))
        return false;
    // What was passed over on the way is still to be told.
    newest->walk = all->walk;
    newest->copies = all->copies;
    newest->repeats = all->repeats;
    return true;
}

bool periods_take_newest(periods *self, const results **pooled, viewpoint *side, failure *why) {
    if (!periods_have_newest(self))
        return true;
    const game_batches *batches = &self->batches;
    int bot = batches->at[batches->count - 1].bot;
    bool has_older_games = false;
    for (int i = 0; i < self->at[self->count - 1].first; i++)
        has_older_games |= batches->at[i].bot == bot;
    if (has_older_games) {
        if (!read_newest(self, bot, why))
            return false;
        *pooled = &self->newest;
        bot = results_find_bot(*pooled, batches->name);
    }
    if (bot < 0)
        return fail(why, "the games of %s changed while they were being read", batches->name);
    side->bot = bot;
    side->name = (*pooled)->setup->field.at[bot].name;
    return true;
}
