// Connexion's board in the terminal: for each square, the tile on its '-' cell and on its '+' cell.
#include "protocol/games/connexion/rules.h"
#include "replays/games/connexion/descriptor.h"

static void print_cell(const terminal *out, const connexion_game *state, int column, int row,
                       char sign) {
    int cell =
        connexion_cell_named((word){(char[]){(char)('a' + column), (char)('1' + row), sign}, 3});
    if (cell == CONNEXION_NONE)
        term_print(out, PLAIN, "   ");
    else if (connexion_is_free(&state->position.board, cell))
        term_print(out, DIM, " . ");
    else
        term_print(out, cell == state->last.cell ? BOLD : PLAIN, " %s",
                   connexion_tile_name(state->position.board.tiles[cell]).text);
}

static void print_position(const terminal *out, const game *position) {
    term_print(out, PLAIN, " ");
    for (int column = 0; column < CONNEXION_SIDE; column++)
        term_print(out, DIM, "   %c- %c+", 'a' + column, 'a' + column);
    term_newline(out);
    for (int row = 0; row < CONNEXION_SIDE; row++) {
        term_print(out, DIM, "%d", 1 + row);
        for (int column = 0; column < CONNEXION_SIDE; column++) {
            term_print(out, PLAIN, "  ");
            print_cell(out, connexion_state(position), column, row, '-');
            print_cell(out, connexion_state(position), column, row, '+');
        }
        term_newline(out);
    }
    term_newline(out);
}

static void print_move(const terminal *out, const game *after, int seat) {
    const connexion_game *state = connexion_state(after);
    buffer hand = {0};
    game_describe(after, seat, &hand);
    term_print(out, PLAIN, "puts %s on %s  ", connexion_tile_name(state->last.tile).text,
               connexion_cell_name(state->last.cell).text);
    term_print(out, BOLD, "%4d to %-4d  ", (int)game_score(after, seat),
               (int)game_score(after, 1 - seat));
    term_print(out, PLAIN, "%-16s", buffer_text(&hand));
    buffer_destroy(&hand);
}

const game_text connexion_text = {.print_move = print_move, .print_position = print_position};
