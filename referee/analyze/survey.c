#include "referee/analyze/survey.h"

#include "replays/replay.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FAULT_GROUPS_MAX = 4096 };

// One game, with all that is known of it.
typedef struct {
    bookmark place;
    game_outcome outcome;
    fixture played;
    const record *source;    // NULL for a short line
    const assessment *study; // NULL if there is none
} surveyed_game;

static void add_fault(survey *self, const surveyed_game *seen, int seat) {
    record_fault bare = {.kind = seen->outcome.faults[seat],
                         .round = seen->outcome.fault_rounds[seat]};
    const record_fault *fault = seen->source ? &seen->source->bots[seat].fault : &bare;
    fault_groups_add(&self->faults, seen->played.bots[seat], fault, seen->place, seen->source,
                     seat);
}

static void add_seat(survey *self, const surveyed_game *seen, int seat) {
    int bot = seen->played.bots[seat];
    const tally *sums = self->source->sums;
    bot_summary_add_outcome(&self->bots[bot], &seen->outcome, seat,
                            &sums->bots[bot].mean[MEASURE_SHARE], sums->games);
    if (seen->source)
        bot_summary_add_replay(&self->bots[bot], seen->source, seen->study, seat, seen->place,
                               fixture_deal_key(&seen->played));
    if (seen->outcome.faults[seat] != FAULT_NONE)
        add_fault(self, seen, seat);
}

estimate survey_test(const tally *sums) {
    if (!tally_is_comparison(sums))
        return (estimate){tally_test(sums).plan.kind ? tally_llr(sums) : NAN, NAN, NAN};
    bot_verdict result = verdict_on_comparison(sums);
    return result.rests_on_margin ? result.margin : contrast_score_gain(&result);
}

static void follow_test(survey *self) {
    const tally *sums = self->source->sums;
    if (sums->plan && trend_is_due(&self->test, sums->games))
        trend_add(&self->test, (trend_point){sums->games, survey_test(sums)});
}

// The one analysis serves for the habits and the mistakes.
static void add_game(survey *self, surveyed_game seen) {
    assessment study;
    if (self->study.part && seen.source && seen.source->rules == self->source->setup->rules) {
        study = self->study.part->assess(self->study.state, seen.source);
        seen.study = &study;
    }
    bool is_analysed = seen.study && record_status(seen.source) == STATUS_FINISHED;
    follow_test(self);
    for (int seat = 0; seat < SEATS; seat++)
        add_seat(self, &seen, seat);
    if (is_analysed)
        self->study.part->add_to_profiles(self->study.state, seen.source,
                                          survey_path(self, seen.place), seen.place.id);
}

static void add_entry(survey *self, int part, const history_entry *entry, const record *source) {
    surveyed_game seen = {
        .place = bookmark_of(entry, part),
        .outcome = entry->outcome,
        .played = entry->fixture,
        .source = source,
    };
    add_game(self, seen);
}

static bool survey_entry(survey *self, int part, const history_entry *entry, failure *why) {
    if (!entry->is_whole) {
        self->short_lines++;
        add_entry(self, part, entry, NULL);
        return true;
    }
    record source;
    bool ok = results_record(self->source, entry, &self->study, &source, why);
    if (ok)
        add_entry(self, part, entry, &source);
    record_destroy(&source);
    return ok;
}

static bool take_from_part(void *context, int part, const history_entry *entry, failure *why) {
    survey *self = context;
    if (entry->fixture.bots[0] == entry->fixture.bots[1])
        return true;
    if (!survey_entry(self, part, entry, why))
        return false;
    return !self->watch || self->watch(self->context, part, entry, why);
}

static results_counting counting_for(survey *self) {
    return (results_counting){self->finds_luck ? &self->study : NULL, self->past, take_from_part,
                              .context = self};
}

bool survey_take(survey *self, failure *why) {
    const play_setup *setup = self->source->setup;
    int bots = setup->field.count;
    self->bots = xcalloc((size_t)bots, sizeof *self->bots);
    const plan *run = self->source->parts[0].run;
    for (int bot = 0; bot < bots; bot++) {
        bot_summary_init(&self->bots[bot], setup->rules);
        self->bots[bot].is_open_ended = !run || plan_heeds_results(run);
    }
    self->faults.most = FAULT_GROUPS_MAX; // the tally still counts the rest
    self->test.stride = run ? schedule_cycle(run) : 1;
    bool ok = results_count(self->source, counting_for(self), why);
    fault_groups_sort(&self->faults);
    return ok;
}

bool survey_take_more(survey *self, failure *why) {
    bool ok = results_count_more(self->source, counting_for(self), why);
    fault_groups_sort(&self->faults);
    return ok;
}

void survey_destroy(survey *self) {
    free(self->bots);
    fault_groups_destroy(&self->faults);
    *self = (survey){0};
}

const char *survey_path(const survey *self, bookmark place) {
    return self->source->parts[place.part].path;
}
