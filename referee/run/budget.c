#include "referee/run/budget.h"

#include <math.h>

bool budget_has_limit(budget self) {
    return self.games || self.duration_ms;
}

bool budget_time_is_up(budget self, int64_t elapsed_ms) {
    return self.duration_ms && elapsed_ms >= self.duration_ms;
}

double budget_games_left(budget self, int64_t games, int64_t elapsed_ms) {
    double left = self.games ? (double)(self.games - games) : INFINITY;
    if (!self.duration_ms || games == 0 || elapsed_ms == 0)
        return left;
    double pace = (double)games / (double)elapsed_ms;
    return fmin(left, pace * (double)(self.duration_ms - elapsed_ms));
}

bool budget_is_just(budget self, int64_t games) {
    return self.games == games && !self.duration_ms;
}

void budget_set_games(budget *self, int64_t games) {
    *self = (budget){.games = games, .is_extended = true};
}

bool budget_add_time(budget *self, int64_t added_ms, budget_use used, failure *why) {
    if (used.has_all_games || (!self->duration_ms && !used.needs_count))
        self->games = 0;
    if (used.has_all_games || self->duration_ms < used.elapsed_ms)
        self->duration_ms = used.elapsed_ms;
    self->duration_ms += added_ms;
    self->is_extended = true;
    if (self->duration_ms > BUDGET_DURATION_MAX_MS)
        return fail(why, "a run or a tuning lasts a year at most");
    return true;
}
