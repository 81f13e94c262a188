#include "protocol/games/connexion/position.h"

#include <string.h>

static int find_tile(const connexion_hand *hand, int tile) {
    for (int i = 0; i < hand->count; i++)
        if (hand->tiles[i] == tile)
            return i;
    return CONNEXION_NONE;
}

connexion_move connexion_check(const connexion_position *self, const word names[2],
                               game_verdict *verdict) {
    connexion_move move = {connexion_cell_named(names[0]), connexion_tile_named(names[1])};
    if (move.cell == CONNEXION_NONE)
        phrase_add(verdict_fault(verdict, FAULT_BAD_REPLY, "bad-cell"),
                   "a cell is a to f, 1 to 6, and - or +; there is no a1- a4- d1- d4- c3+ c6+ f3+ "
                   "or f6+");
    else if (move.tile == CONNEXION_NONE)
        phrase_add(verdict_fault(verdict, FAULT_BAD_REPLY, "bad-tile"),
                   "a tile is R, G, B or Y and then 1 to 4; X0 means that none was drawn");
    else if (!connexion_is_free(&self->board, move.cell))
        phrase_add(verdict_fault(verdict, FAULT_ILLEGAL_MOVE, "cell-taken"), "%s already holds %s",
                   connexion_cell_name(move.cell).text,
                   connexion_tile_name(self->board.tiles[move.cell]).text);
    else if (find_tile(&self->hands[self->played % SEATS], move.tile) == CONNEXION_NONE)
        phrase_add(verdict_fault(verdict, FAULT_ILLEGAL_MOVE, "missing-tile"),
                   "there is no %s in the hand", connexion_tile_name(move.tile).text);
    return move;
}

game_move connexion_move_format(connexion_move move) {
    game_move said;
    format_into(said.text, sizeof said.text, "PUT %s %s", connexion_cell_name(move.cell).text,
                connexion_tile_name(move.tile).text);
    return said;
}

void connexion_put(connexion_position *self, connexion_move move) {
    connexion_hand *hand = &self->hands[self->played++ % SEATS];
    int at = find_tile(hand, move.tile);
    hand->count--;
    memmove(hand->tiles + at, hand->tiles + at + 1, (size_t)(hand->count - at) * sizeof(int));
    self->board.tiles[move.cell] = move.tile;
}

void connexion_draw(connexion_hand *hand, int tile) {
    if (tile != CONNEXION_NONE && hand->count < CONNEXION_HAND)
        hand->tiles[hand->count++] = tile;
}

void connexion_add_hand(const connexion_hand *hand, buffer *text) {
    for (int i = 0; i < hand->count; i++)
        buffer_format(text, " %s", connexion_tile_name(hand->tiles[i]).text);
}
