#include "referee/warm/payoff.h"

#include <math.h>

enum {
    REFEREE_US = 300,    // for its own part in a check
    BUILD_US = 2000000,  // as a usual C++ bot takes
    ORIGINAL_STARTS = 4, // on two workers, each with a twin
};

#define SAVED_OF_START 0.75 // until checks have shown it
#define SLIGHT_SHARE 0.05

void payoff_take(payoff *self, game_costs costs) {
    if (costs.real_us == 0)
        return;
    // The quickest is the one that least else has got in the way of.
    if (self->starts == 0 || costs.ready_us < self->quickest_ready_us)
        self->quickest_ready_us = costs.ready_us;
    self->starts++;
    self->real_us += costs.real_us;
    if (costs.copy_us == 0)
        return;

    if (self->checks == 0 || costs.fork_us < self->quickest_fork_us)
        self->quickest_fork_us = costs.fork_us;
    if (self->checks == 0 || costs.asleep_us < self->least_asleep_us)
        self->least_asleep_us = costs.asleep_us;
    self->checks++;
    self->checked_real_us += costs.real_us;
    self->copy_us += costs.copy_us;
}

// What one game takes each way.
typedef struct {
    double real_us;
    double copy_us;
} estimate;

static estimate estimate_game(const payoff *self) {
    if (self->checks >= PAYOFF_CHECKS) {
        double real_cpu_us = (double)self->checked_real_us / self->checks;
        double copy_cpu_us = (double)self->copy_us / self->checks;
        return (estimate){real_cpu_us + (double)self->least_asleep_us,
                          copy_cpu_us + (double)self->quickest_fork_us};
    }
    double start_us = (double)self->quickest_ready_us;
    double real_us = fmax((double)self->real_us / self->starts, start_us);
    return (estimate){real_us, real_us - SAVED_OF_START * start_us};
}

payoff_answer payoff_judge(const payoff *self, payoff_prospect ahead) {
    if (self->starts < PAYOFF_STARTS)
        return PAYOFF_UNKNOWN;
    estimate game = estimate_game(self);
    double saved_us = game.real_us - game.copy_us;
    if (saved_us < SLIGHT_SHARE * game.real_us)
        return PAYOFF_SLIGHT;

    double outlay_us = ahead.checks * (game.copy_us + REFEREE_US);
    if (self->checks == 0)
        outlay_us += ORIGINAL_STARTS * (double)self->quickest_ready_us;
    if (ahead.needs_build)
        outlay_us += BUILD_US;
    double games_needed = ahead.checks + outlay_us / saved_us;
    if (ahead.games.likely >= games_needed)
        return PAYOFF_GAIN;
    return ahead.games.most >= games_needed ? PAYOFF_UNKNOWN : PAYOFF_TOO_LATE;
}
