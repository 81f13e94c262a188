#include "replays/analyst.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// A seat that a stand-in took over has one mover at the start of the game, and another at the end.
bool seat_is_chosen(move_choice choice, const record *source, int seat) {
    return !choice.name || strcmp(choice.name, record_mover(source, 0, seat)) == 0 ||
           strcmp(choice.name, record_mover(source, source->step_count, seat)) == 0;
}

bool move_is_chosen(move_choice choice, const record *source, int step, int seat) {
    if (!record_move(source, step, seat)[0])
        return false;
    if (choice.round && choice.round != source->steps[step].round)
        return false;
    return !choice.name || strcmp(choice.name, record_mover(source, step, seat)) == 0;
}

bool analyst_open(analyst *self, const game_analysis *part, failure *why) {
    *self = (analyst){0};
    self->state = part->open(why);
    if (!self->state)
        return false;
    self->part = part;
    return true;
}

void analyst_close(analyst *self) {
    if (self->part)
        self->part->close(self->state);
    *self = (analyst){0};
}

void analyst_work_ahead(const analyst *self, record *source) {
    if (!source->analysis)
        source->analysis = self->part->work_ahead(self->state, source);
}

int64_t analyst_luck(const analyst *self, const record *source) {
    return llround(self->part->assess(self->state, source).luck);
}

bool analyst_check_luck(const analyst *self, const record *source, int64_t claimed, failure *why) {
    int64_t luck = analyst_luck(self, source);
    if (fabs((double)(luck - claimed)) > self->part->tolerance)
        return fail(why, "the moves make it %" PRId64 ", not %" PRId64, luck, claimed);
    return true;
}

priced_move analyst_price(const analyst *self, const record *source, int step, int seat) {
    self->part->assess(self->state, source);
    return self->part->price(self->state, step, seat);
}

move_story analyst_tell(const analyst *self, const record *source, int step, int seat) {
    self->part->assess(self->state, source);
    return self->part->tell(self->state, step, seat);
}
