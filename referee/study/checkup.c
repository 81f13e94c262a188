// The jobs are: the planned games; the first few again; and one game for each way of ending.
#include "referee/study/checkup.h"

#include "replays/replay.h"
#include "support/rng.h"

#include <string.h>

enum { GIVE_UP_AFTER = 12, ENDINGS = 2 };

bool checkup_add_partners(play_setup *setup, failure *why) {
    phrase command;
    for (int i = 0; catalogue_sparring_partner(setup->rules, i, &command); i++)
        if (!roster_add(&setup->field, command.text, NULL, NULL, why))
            return false;
    return true;
}

static int64_t repeats(const checkup *self) {
    return self->planned < CHECKUP_REPEATS ? self->planned : CHECKUP_REPEATS;
}

static int awkward_kinds(const game_rules *rules) {
    int count = 0;
    while (rules->awkward_deal && rules->awkward_deal(count, 0, &(phrase){0}))
        count++;
    return count;
}

// Opponents go round fastest, the bot itself among them, since against itself its bids tie. Every
// other turn of them has an awkward deal. Returns what is awkward about this one.
static const char *describe_game(const checkup *self, int64_t index, game_job *job) {
    const play_setup *setup = self->setup;
    int64_t turn = index / setup->field.count;
    int kinds = awkward_kinds(setup->rules), seat = setup->rules->seat_matters && turn / 2 % 2;
    job->bots[seat] = 0;
    job->bots[1 - seat] = (int)((index + 1) % setup->field.count);
    job->order.id = index + 1;
    job->order.seed = rng_derive(setup->seed, (uint64_t)index);
    job->order.has_seed = kinds == 0 || turn % 2 == 0;
    job->wants_whole = true;
    if (!job->order.has_seed)
        return setup->rules->awkward_deal((int)(turn / 2 % kinds), job->order.seed,
                                          &job->order.deal);
    game_deal(setup->rules, job->order.seed, &job->order.deal);
    return NULL;
}

static bool next_game(void *context, game_job *job) {
    checkup *self = context;
    int64_t extra = self->issued - self->planned, ending = extra - repeats(self);
    if (ending >= ENDINGS)
        return false;
    describe_game(self, extra < 0 ? self->issued : ending < 0 ? extra : 0, job);
    if (ending >= 0) {
        job->order.farewell = ending == 0 ? FAREWELL_WORD_ONLY : FAREWELL_EOF_ONLY;
        job->order.stops_after_ready = true;
    }
    self->issued++;
    return true;
}

static uint64_t sum_of_moves(const record *played) {
    uint64_t sum = 0;
    for (int i = 0; i < played->step_count; i++)
        for (int seat = 0; seat < SEATS; seat++)
            sum = rng_absorb(sum, played->steps[i].moves[seat].text,
                             strlen(played->steps[i].moves[seat].text));
    return sum;
}

static void raise_to(int64_t *highest, int64_t value) {
    if (value > *highest)
        *highest = value;
}

static fault_group *group_for(checkup *self, const record_fault *fault) {
    for (int i = 0; i < self->group_count; i++) {
        const record_fault *known = &self->groups[i].example.bots[self->groups[i].seat].fault;
        if (known->kind == fault->kind && strcmp(known->cause, fault->cause) == 0)
            return &self->groups[i];
    }
    return &self->groups[self->group_count < CHECKUP_CAUSES_MAX ? self->group_count++
                                                                : CHECKUP_CAUSES_MAX - 1];
}

// May take the record for an example, leaving it empty.
static void study_game(checkup *self, int64_t index, const int bots[SEATS], record *played) {
    int faulted = NO_SEAT, round;
    for (int seat = SEATS - 1; seat >= 0; seat--) {
        if (bots[seat] != 0)
            continue;
        raise_to(&self->slowest_move_us, record_slowest_us(played, seat, &round));
        raise_to(&self->slowest_ready_us,
                 played->step_count ? played->steps[0].wall_us[seat] : UNMEASURED);
        raise_to(&self->peak_kb, played->bots[seat].peak_kb);
        faulted = played->bots[seat].fault.kind ? seat : faulted;
    }
    self->games++;
    if (faulted == NO_SEAT)
        return;
    self->forfeited++;
    fault_group *group = group_for(self, &played->bots[faulted].fault);
    if (group->count++ == 0) {
        group->seat = faulted;
        group->awkwardness = describe_game(self, index, &(game_job){0});
        group->example = *played;
        record_init(played, NULL);
    }
}

static manners manners_of(const record *played) {
    const record_bot *bot = &played->bots[0];
    return bot->fault.kind                  ? MANNERS_UNKNOWN
           : bot->warnings[WARNING_HANG][0] ? MANNERS_HANGS
           : bot->warnings[WARNING_EXIT][0] ? MANNERS_ERROR
                                            : MANNERS_CLEAN;
}

static bool take_game(void *context, job_result *result, failure *why) {
    checkup *self = context;
    record played;
    bool ok = replay_parse((json_source){result->whole, "a new game", 1}, &played, why);
    int64_t index = self->taken++, extra = index - self->planned, ending = extra - repeats(self);
    if (ok && ending >= 0) {
        *(ending == 0 ? &self->on_finish : &self->on_eof) = manners_of(&played);
    } else if (ok) {
        if (index < repeats(self))
            self->move_sums[index] = sum_of_moves(&played);
        self->repeated += extra >= 0;
        self->repeated_differently += extra >= 0 && sum_of_moves(&played) != self->move_sums[extra];
        study_game(self, extra >= 0 ? extra : index, result->report.bots, &played);
    }
    record_destroy(&played);
    // Waiting out the clock hundreds of times over would teach nothing more.
    self->gave_up = self->forfeited == self->games && self->games >= GIVE_UP_AFTER;
    if (self->gave_up)
        pool_abandon(self->workers);
    return ok;
}

static bool tick(void *context, failure *why) {
    const checkup *self = context;
    self->show_progress(self->context, self);
    return true;
}

bool checkup_run(checkup *self, int jobs, failure *why) {
    const play_setup *setup = self->setup;
    self->slowest_ready_us = self->slowest_move_us = UNMEASURED;
    worker_setup for_workers = {{setup->rules, setup->limits, NULL, 0}, &setup->field};
    if (!(self->workers = pool_start(&for_workers, jobs, why)))
        return false;
    bool ok = pool_try_bots(self->workers, &for_workers, why) &&
              pool_run(self->workers, &(pool_driver){self, next_game, take_game, tick, false}, why);
    self->signal = pool_signal(self->workers);
    pool_stop(self->workers);
    return ok;
}

void checkup_destroy(checkup *self) {
    for (int i = 0; i < self->group_count; i++)
        record_destroy(&self->groups[i].example);
}
