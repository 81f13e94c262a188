// The jobs are: the planned games; the first few again; and one game for each way of ending.
#include "referee/study/checkup.h"

#include "replays/descriptor.h"
#include "support/rng.h"

enum { GIVE_UP_AFTER = 12, ENDINGS = 2 };

bool checkup_add_partners(play_setup *setup, failure *why) {
    for (const char *const *each = descriptor_of(setup->rules)->sparring_partners; *each; each++)
        if (!roster_add(&setup->field, *each, NULL, NULL, why))
            return false;
    return true;
}

static int64_t repeats(const checkup *self) {
    return self->planned < CHECKUP_REPEATS ? self->planned : CHECKUP_REPEATS;
}

static int awkward_kinds(const game_rules *rules) {
    int count = 0;
    while (rules->awkward_deal && rules->awkward_deal(count, 0, &(buffer){.failed = true}))
        count++;
    return count;
}

// Opponents go round fastest, the bot itself among them, since against itself its bids tie. Every
// other turn of them has an awkward deal. Returns what is awkward about this one.
static const char *describe_game(const checkup *self, int64_t index, pool_order *order) {
    game_job *job = &order->job;
    const play_setup *setup = self->workers.setup;
    int64_t turn = index / setup->field.count;
    int kinds = awkward_kinds(setup->rules), seat = setup->rules->seat_matters && turn / 2 % 2;
    job->bots[seat] = 0;
    job->bots[1 - seat] = (int)((index + 1) % setup->field.count);
    job->order.id = index + 1;
    job->order.seed = rng_derive(setup->seed, (uint64_t)index);
    job->order.has_seed = kinds == 0 || turn % 2 == 0;
    job->wants_whole = true;
    return job->order.has_seed
               ? NULL
               : setup->rules->awkward_deal((int)(turn / 2 % kinds), job->order.seed, &order->deal);
}

static bool next_game(void *context, pool_order *order) {
    checkup *self = context;
    int64_t extra = self->issued - self->planned, ending = extra - repeats(self);
    if (ending >= ENDINGS)
        return false;
    describe_game(self, extra < 0 ? self->issued : ending < 0 ? extra : 0, order);
    if (ending >= 0) {
        order->job.order.farewell = ending == 0 ? FAREWELL_WORD_ONLY : FAREWELL_EOF_ONLY;
        order->job.order.stops_after_ready = true;
    }
    self->issued++;
    return true;
}

static uint64_t sum_of_moves(const record *played) {
    return rng_absorb(0, played->move_text.data, played->move_text.length);
}

static void raise_to(int64_t *highest, int64_t value) {
    if (value > *highest)
        *highest = value;
}

// May take the record for an example, leaving it empty.
static bool study_game(checkup *self, int64_t index, const int bots[SEATS], record *played,
                       failure *why) {
    int faulted = NO_SEAT, round;
    for (int seat = SEATS - 1; seat >= 0; seat--) {
        if (bots[seat] != 0)
            continue;
        raise_to(&self->slowest_move_us, record_slowest_us(played, seat, &round));
        raise_to(&self->slowest_ready_us, record_step_us(played, 0, seat));
        raise_to(&self->peak_kb, played->bots[seat].peak_kb);
        faulted = played->bots[seat].fault.kind ? seat : faulted;
    }
    self->games++;
    if (faulted == NO_SEAT)
        return true;
    self->forfeited++;
    int fresh = self->faults.count;
    if (!fault_groups_add(&self->faults, 0, &played->bots[faulted].fault,
                          (bookmark){.id = played->id}, played, faulted, why))
        return false;
    if (self->faults.count > fresh) {
        self->awkwardness[fresh] = describe_game(self, index, &(pool_order){.deal.failed = true});
        self->examples[fresh] = *played;
        record_init(played, NULL);
    }
    return true;
}

static manners manners_of(const record *played) {
    const record_bot *bot = &played->bots[0];
    return bot->fault.kind                  ? MANNERS_UNKNOWN
           : bot->warnings[WARNING_HANG][0] ? MANNERS_HANGS
           : bot->warnings[WARNING_EXIT][0] ? MANNERS_ERROR
                                            : MANNERS_CLEAN;
}

static bool take_game(void *context, const job_result *result, failure *why) {
    checkup *self = context;
    record played;
    bool ok = job_result_record(result, &played, why);
    int64_t index = self->taken++, extra = index - self->planned, ending = extra - repeats(self);
    if (ok && ending >= 0) {
        *(ending == 0 ? &self->on_finish : &self->on_eof) = manners_of(&played);
    } else if (ok) {
        if (index < repeats(self))
            self->move_sums[index] = sum_of_moves(&played);
        self->repeated += extra >= 0;
        self->repeated_differently += extra >= 0 && sum_of_moves(&played) != self->move_sums[extra];
        ok = study_game(self, extra >= 0 ? extra : index, result->job.bots, &played, why);
    }
    record_destroy(&played);
    return ok;
}

// Waiting out the clock hundreds of times over would teach nothing more.
static bool has_seen_enough(void *context) {
    checkup *self = context;
    self->gave_up = self->forfeited == self->games && self->games >= GIVE_UP_AFTER;
    return self->gave_up;
}

// To end without a word is one of the faults that a check reports.
static bool bears_silent_bot(void *context, int bot, const failure *account) {
    return bot == 0;
}

static bool tick(void *context, failure *why) {
    const checkup *self = context;
    self->show_progress(self->context, self);
    return true;
}

bool checkup_run(checkup *self, failure *why) {
    self->slowest_ready_us = self->slowest_move_us = UNMEASURED;
    self->faults.most = CHECKUP_CAUSES_MAX;
    pool_driver driver = {self,         next_game,
                          take_game,    .bears_silent_bot = bears_silent_bot,
                          .tick = tick, .has_seen_enough = has_seen_enough};
    return pool_play(&self->workers, &driver, why);
}

void checkup_destroy(checkup *self) {
    for (int i = 0; i < self->faults.count; i++)
        record_destroy(&self->examples[i]);
    fault_groups_destroy(&self->faults);
}
