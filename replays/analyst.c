#include "replays/analyst.h"

#include <math.h>

bool analyst_open(analyst *self, const game_analysis *part, failure *why) {
    void *state = part->open(why);
    *self = (analyst){state ? part : NULL, state};
    return state != NULL;
}

void analyst_close(analyst *self) {
    if (self->part)
        self->part->close(self->state);
    *self = (analyst){0};
}

int64_t analyst_luck(const analyst *self, const record *source) {
    return llround(self->part->assess(self->state, source).luck);
}

priced_move analyst_price(const analyst *self, const record *source, int step, int seat) {
    self->part->assess(self->state, source);
    return self->part->price(self->state, step, seat);
}
