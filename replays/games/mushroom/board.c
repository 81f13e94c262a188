// types.d.ts is the other side of this.
#include "protocol/games/mushroom/rules.h"
#include "replays/games/mushroom/descriptor.h"

static void write_setup(const scene *start, json_node setup) {
    json_add_string(setup, "deal", buffer_text(&start->source->deal));
}

static void write_position(const scene *at, json_node position) {
    const mushroom_game *state = mushroom_state(at->after);
    char owners[MUSHROOM_CELLS + 1] = {0};
    for (int cell = 0; cell < MUSHROOM_CELLS; cell++)
        owners[cell] = ".ab"[state->board.holder[cell / MUSHROOM_COLUMNS][cell % MUSHROOM_COLUMNS]];
    json_add_string(position, "owners", owners);
    mushroom_move moves[MUSHROOM_MOVES_MAX];
    json_add_int(position, "choices", mushroom_list_moves(&state->board, moves));
}

extern const unsigned char mushroom_game_page[], mushroom_report_page[];

const game_board mushroom_viewer = {mushroom_game_page, mushroom_report_page, write_setup,
                                    write_position};
