#include "replays/games/yacht/bid_census.h"

#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>

const int stake_band_starts[STAKE_BANDS] = {0, 2000, 5000, 10000, 20000, 40000};

void bid_census_destroy(bid_census *self) {
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        free(self->by_round[i].of_amount);
    for (int i = 0; i < STAKE_BANDS; i++)
        free(self->by_stake[i].of_amount);
    *self = (bid_census){0};
}

static int band_of(double stake) {
    int band = STAKE_BANDS - 1;
    while (round(stake) < stake_band_starts[band])
        band--;
    return band;
}

static void add(bid_list *self, int amount) {
    if (!self->of_amount)
        self->of_amount = xcalloc(YACHT_BID_MAX + 1, sizeof *self->of_amount);
    self->of_amount[amount]++;
    self->count++;
}

void bid_census_add(bid_census *self, const record *source, const analysis *result, int seat) {
    for (int step = 0; step < result->story.steps; step++) {
        if (record_stand_in(source, step + 1, seat))
            return;
        if (!yacht_step_is_auction(step))
            continue;
        int amount = result->story.at[step + 1].bids[seat].amount;
        add(&self->by_round[yacht_step_round(step) - 1], amount);
        add(&self->by_stake[band_of(result->steps[step].stake)], amount);
    }
}

// The amount of the bid that has this place in rising order, from 0.
static int amount_at(const bid_list *self, int64_t place) {
    int amount = 0;
    for (int64_t up_to = self->of_amount[0]; up_to <= place; up_to += self->of_amount[amount])
        amount++;
    return amount;
}

bid_spread bid_list_spread(const bid_list *self) {
    if (self->count == 0)
        return (bid_spread){NAN, NAN, {NAN, NAN}};
    int64_t count = self->count;
    return (bid_spread){
        .median = (amount_at(self, (count - 1) / 2) + amount_at(self, count / 2)) / 2.0,
        .ninetieth = amount_at(self, (90 * count + 99) / 100 - 1),
        .shares = {(double)self->of_amount[0] / self->count,
                   (double)self->of_amount[1] / self->count},
    };
}
