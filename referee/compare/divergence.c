#include "referee/compare/divergence.h"

#include "referee/run/history.h"
#include "replays/replay.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    divergences *found;
    const plan *plan;
    const analyst *study;
    recorded_game waiting[SEATS]; // for their twins
    int64_t last_parted_deal;
} search;

static bool has_move(const record *source, int step) {
    return step < source->step_count;
}

// A step in which either seat forfeits has no moves on record.
static fault_kind fault_at(const record *source, int step, int seat) {
    return has_move(source, step) ? FAULT_NONE : source->bots[seat].fault.kind;
}

static bool differs_at(const record *a, const record *b, int step, int seat) {
    if (has_move(a, step) && has_move(b, step))
        return strcmp(record_move(a, step, seat), record_move(b, step, seat)) != 0;
    return fault_at(a, step, seat) != fault_at(b, step, seat);
}

typedef struct {
    int step;
    int seat; // NO_SEAT if the games never part
} parting_place;

// Where two games on one deal first differ. If both seats do so in one step, it gives that of the
// bot which is earlier in the roster.
static parting_place find_parting(const recorded_game *a, const record *b) {
    int first_seat = a->fixture.bots[0] <= a->fixture.bots[1] ? 0 : 1;
    for (int step = 0; step <= a->played.step_count && step <= b->step_count; step++) {
        if (differs_at(&a->played, b, step, first_seat))
            return (parting_place){step, first_seat};
        if (differs_at(&a->played, b, step, 1 - first_seat))
            return (parting_place){step, 1 - first_seat};
    }
    return (parting_place){.seat = NO_SEAT};
}

static void describe_move(const record *source, int step, int seat, phrase *text) {
    if (has_move(source, step))
        phrase_set(text, "%s", record_move(source, step, seat));
    else if (fault_at(source, step, seat))
        phrase_set(text, "forfeits: %s", fault_kind_names[fault_at(source, step, seat)]);
    else
        phrase_set(text, "plays on");
}

static bool is_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static divergence *group_for(divergences *self, priced_move move, const parting *first) {
    for (int i = 0; i < self->count; i++)
        if (is_same_text(self->at[i].kind, move.kind) &&
            is_same_text(self->at[i].category, move.category))
            return &self->at[i];
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    divergence *added = &self->at[self->count++];
    *added = (divergence){move.kind, move.category, .first_round = first->round, .example = *first};
    return added;
}

static double price_gap(const parting *self) {
    return fabs(self->losses[NEW] - self->losses[OLD]);
}

static void add_to_group(divergence *group, const parting *here) {
    group->deals++;
    if (here->round < group->first_round)
        group->first_round = here->round;
    if (here->round > group->last_round)
        group->last_round = here->round;
    for (int version = 0; version < VERSIONS; version++)
        group->loss_sums[version] += here->losses[version];
    if (price_gap(here) > price_gap(&group->example))
        group->example = *here;
}

static void add_parting(search *self, const recorded_game *const twins[VERSIONS], int step,
                        int seat) {
    const record *games[VERSIONS] = {&twins[NEW]->played, &twins[OLD]->played};
    bool are_moves = has_move(games[NEW], step) && has_move(games[OLD], step);
    parting here = {.round = record_step_round(games[NEW], step), .step = step, .seat = seat};
    priced_move moves[VERSIONS];
    for (int version = 0; version < VERSIONS; version++) {
        if (are_moves && self->study->part)
            moves[version] = analyst_price(self->study, games[version], step, seat);
        else
            moves[version] = (priced_move){are_moves ? "move" : "forfeit", .loss = NAN};
        here.games[version] = twins[version]->place;
        here.losses[version] = moves[version].loss;
        describe_move(games[version], step, seat, &here.moves[version]);
    }
    add_to_group(group_for(self->found, moves[NEW], &here), &here);
}

// If there is room for it, this takes the record and leaves it empty.
static void keep_sample(divergences *self, recorded_game *sample) {
    if (self->sample_count == DIVERGENCE_SAMPLES)
        return;
    self->samples[self->sample_count++] = *sample;
    record_init(&sample->played, NULL);
}

static void take_twins(search *self, recorded_game *first, recorded_game *second) {
    parting_place at = find_parting(first, &second->played);
    if (at.seat == NO_SEAT)
        return;
    self->last_parted_deal = first->fixture.deal;
    int bot = first->fixture.bots[at.seat];
    if (bot >= VERSIONS) {
        self->found->by_opponents++;
        return;
    }
    const recorded_game *twins[VERSIONS];
    twins[bot] = first;
    twins[1 - bot] = second;
    add_parting(self, twins, at.step, at.seat);
    if (has_move(&first->played, at.step) && has_move(&second->played, at.step)) {
        keep_sample(self->found, first);
        keep_sample(self->found, second);
    }
}

// Each deal counts once, by the first of its twins that part.
static bool read_game(void *context, const history_entry *entry, failure *why) {
    search *self = context;
    bool is_second;
    int place = contrast_twin_place(self->plan, &entry->fixture, &is_second);
    if (place == NO_TWIN || entry->fixture.deal == self->last_parted_deal)
        return true;
    recorded_game *first = &self->waiting[place];
    if (!is_second) {
        record_destroy(&first->played);
        first->place = bookmark_of(entry, 0);
        first->fixture = entry->fixture;
        return history_record(entry, NULL, &first->played, why);
    }
    recorded_game second = {bookmark_of(entry, 0), .fixture = entry->fixture};
    bool ok = history_record(entry, NULL, &second.played, why);
    if (ok)
        take_twins(self, first, &second);
    record_destroy(&second.played);
    return ok;
}

static int by_frequency(const void *left, const void *right) {
    const divergence *a = left;
    const divergence *b = right;
    if (a->deals != b->deals)
        return a->deals < b->deals ? 1 : -1;
    return (a->example.games[NEW].id > b->example.games[NEW].id) -
           (a->example.games[NEW].id < b->example.games[NEW].id);
}

bool divergences_find(divergences *self, const plan *run, const char *folder, const analyst *study,
                      progress *line, failure *why) {
    *self = (divergences){.unsteady_version = NO_BOT};
    if (run->setup.judge.command)
        return true;
    search state = {self, run, study, .last_parted_deal = -1};
    history past = {.shown = progress_begin(line, "comparing moves")};
    bool ok =
        history_read_run(&past, folder, run, &(history_visitor){&state, .visit = read_game}, why);
    progress_clear(line);
    for (int place = 0; place < SEATS; place++)
        record_destroy(&state.waiting[place].played);
    if (self->count > 0)
        qsort(self->at, (size_t)self->count, sizeof *self->at, by_frequency);
    self->is_confirmed = self->sample_count == 0;
    return ok;
}

void divergences_destroy(divergences *self) {
    for (int i = 0; i < self->sample_count; i++)
        record_destroy(&self->samples[i].played);
    free(self->at);
    *self = (divergences){.unsteady_version = NO_BOT};
}

typedef struct {
    divergences *found;
    int issued;
    progress *line;
} repetition;

static bool next_sample(void *context, game_order *order) {
    repetition *self = context;
    if (self->issued == self->found->sample_count)
        return false;
    const fixture *planned = &self->found->samples[self->issued++].fixture;
    order->job = (game_job){.order = {.id = planned->id, .has_seed = true, .seed = planned->seed},
                            .bots = {planned->bots[0], planned->bots[1]},
                            .wants_whole = true};
    return true;
}

static void compare_with_sample(divergences *self, const recorded_game *sample,
                                const record *again) {
    parting_place at = find_parting(sample, again);
    if (at.seat == NO_SEAT || sample->fixture.bots[at.seat] >= VERSIONS)
        return;
    // A forfeit that comes and goes is the machine's doing as often as not.
    if (has_move(&sample->played, at.step) && has_move(again, at.step))
        self->unsteady_version = sample->fixture.bots[at.seat];
}

static bool take_sample(void *context, const job_result *result, failure *why) {
    divergences *found = ((repetition *)context)->found;
    const recorded_game *sample = &found->samples[found->repeated++];
    record again;
    bool ok = job_result_record(result, &again, why);
    if (ok)
        compare_with_sample(found, sample, &again);
    record_destroy(&again);
    return ok;
}

static bool has_seen_unsteady(void *context) {
    return ((repetition *)context)->found->unsteady_version != NO_BOT;
}

static bool show_progress(void *context, failure *why) {
    const repetition *self = context;
    progress_step(self->line, self->found->repeated, self->found->sample_count, "repeating games");
    return true;
}

static bool repeat_samples(divergences *self, worker_group *workers, failure *why) {
    if (self->sample_count == 0)
        return true;
    if (workers->jobs > self->sample_count)
        workers->jobs = self->sample_count;
    workers->is_cold = true; // Copies of one start would agree where real starts may not.
    play_driver driver = {&(repetition){self, .line = workers->line}, next_sample, take_sample,
                          .tick = show_progress, .has_seen_enough = has_seen_unsteady};
    bool ok = workers_play(workers, &driver, why);
    progress_clear(workers->line);
    if (self->unsteady_version != NO_BOT)
        self->count = 0;
    return ok;
}

bool divergences_confirm(divergences *self, worker_group *workers, failure *why) {
    if (!workers->signal && !repeat_samples(self, workers, why))
        return false;
    self->is_confirmed = self->repeated == self->sample_count && self->unsteady_version == NO_BOT;
    return true;
}
