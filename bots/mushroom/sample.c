// Plays as the contest's sample bot does: the first two cells side by side that make ten.
#include "bots/mushroom/strategy.h"

static mushroom_move choose(const mushroom_board *board, rng *random) {
    for (int row = 0; row < MUSHROOM_ROWS; row++)
        for (int column = 0; column + 1 < MUSHROOM_COLUMNS; column++)
            if (board->value[row][column] + board->value[row][column + 1] == MUSHROOM_SUM)
                return (mushroom_move){row, column, row, column + 1};
    return MUSHROOM_PASS;
}

// Arguments are ignored: contest configs pass the sample a label such as P1.
int main(void) {
    return mushroom_strategy_run(choose, 0);
}
