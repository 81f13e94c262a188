// Plays as the contest's sample bot does: the move that makes its own score highest at once.
#include "bots/connexion/strategy.h"

static int own_score(const connexion_position *after, int seat) {
    return connexion_score(&after->board, seat);
}

static connexion_move choose(const connexion_position *position, rng *random) {
    return connexion_best_move(position, own_score);
}

// Arguments are ignored: contest configs pass the sample a label such as P1.
int main(void) {
    return connexion_strategy_run(choose, 0);
}
