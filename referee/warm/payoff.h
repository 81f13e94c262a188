// Whether copies of a bot would save time. Pure arithmetic on times in microseconds.
//
// A copy saves the start. But it has to be forked, and then pays for each page of the original's
// that it writes to, which can be more. And before any copy plays, each check costs a second game.
//
// The first real games show how long the start is beside the play, and cost nothing extra. If that
// promises a gain, the checks begin, and soon show what a copy really takes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PAYOFF_STARTS = 4, PAYOFF_CHECKS = 6 }; // that are measured before they are believed

// What a bot has taken in one game that a real start played. All zeros is nothing.
typedef struct {
    int64_t ready_us;  // its start, up to the first reply
    int64_t real_us;   // its CPU time
    int64_t copy_us;   // the CPU time of a copy for the same game; 0 without a check
    int64_t fork_us;   // to make that copy
    int64_t asleep_us; // of its original's start, the time without the CPU
} game_costs;

// All zeros is a version of which nothing is known.
typedef struct {
    int starts;
    int64_t quickest_ready_us;
    int64_t real_us;

    int checks;
    int64_t quickest_fork_us;
    int64_t least_asleep_us;
    int64_t checked_real_us;
    int64_t copy_us;
} payoff;

void payoff_take(payoff *self, game_costs costs);

// The games that a bot has yet to play. They are infinity if nobody knows.
typedef struct {
    double likely;
    double most;
} games_ahead;

// What lies ahead of the version.
typedef struct {
    games_ahead games;
    int checks;
    bool needs_build;
} payoff_prospect;

typedef enum { PAYOFF_UNKNOWN, PAYOFF_GAIN, PAYOFF_SLIGHT, PAYOFF_TOO_LATE } payoff_answer;

// A gain is slight if it is a small part of a game, and too late if the games are over before it
// has made up for the checks. The answer is unknown while that is likely, but not sure.
payoff_answer payoff_judge(const payoff *self, payoff_prospect ahead);
