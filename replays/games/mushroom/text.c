// The Mushroom Game's grid in the terminal. A cleared cell shows the seat that owns it.
#include "protocol/games/mushroom/rules.h"
#include "replays/games/mushroom/descriptor.h"

static void print_position(const terminal *out, const game *position) {
    const mushroom_board *board = &mushroom_state(position)->board;
    if (mushroom_state(position)->is_unknown)
        return;
    term_print(out, PLAIN, "  ");
    for (int column = 0; column < MUSHROOM_COLUMNS; column++)
        term_print(out, DIM, "%3d", column);
    term_newline(out);
    for (int row = 0; row < MUSHROOM_ROWS; row++) {
        term_print(out, DIM, "%2d", row);
        for (int column = 0; column < MUSHROOM_COLUMNS; column++) {
            int holder = board->holder[row][column];
            if (holder)
                term_print(out, holder == 1 ? GOOD : WARY, "%3s", seat_names[holder - 1]);
            else
                term_print(out, PLAIN, "%3d", board->value[row][column]);
        }
        term_newline(out);
    }
    term_newline(out);
}

static void print_move(const terminal *out, const game *after, int seat) {
    const mushroom_game *state = mushroom_state(after);
    term_print(out, PLAIN, "%-14s",
               mushroom_is_pass(state->last) ? "passes" : mushroom_move_format(state->last).text);
    term_print(out, BOLD, "%3d to %-3d  ", state->board.owned[seat], state->board.owned[1 - seat]);
}

const game_text mushroom_text = {.print_move = print_move, .print_position = print_position};
