// Chooses the games that show what each edit did (results/change.h). The ladder's own games seldom
// do, since two neighbours in the order of adding rarely meet one opponent on one deal.
//
// A round takes all the versions whose change is still open, and those before them. One of these is
// the host, and each of the others meets it from the same seat on a new deal. So every open change
// gains a sample, for about one game. The host differs from round to round, which makes the rounds
// a round robin, and as good for the ladder as that is.
//
// Which changes are open depends on earlier results. Their intervals allow for that, as they hold
// whenever play stops.
#pragma once

#include "referee/results/change.h"
#include "referee/stats/matchmaker.h"

typedef struct {
    int64_t rounds;  // that it has had since play began
    int64_t samples; // on which the next was last worked out
    bool is_settled;
} change_state;

typedef struct {
    const game_rules *rules;
    matchmaker *chooser; // borrowed; it knows who plays, and is told of each game
    change_sums *changes;
    change_state *states; // for each of those
    pooled_game *results; // of the latest deal, which is not in the sums yet
    int result_count;

    bool *is_waiting; // for each version: it is yet to meet the host of this round
    meeting next;     // with the host in its seat
    int host_seat;
    double ladder_games; // that are to be played before the next round
} change_trial;

// The chooser's players are the bots of `past`.
void change_trial_init(change_trial *self, const results *past, matchmaker *chooser);
void change_trial_destroy(change_trial *self);

// Chooses and books the league's next game: one of a round, or else one for the ladder.
meeting change_trial_next(change_trial *self);

void change_trial_learn(change_trial *self, pooled_game result);
