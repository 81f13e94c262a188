// What both players of Connexion can see: the board and the hands.
#pragma once

#include "protocol/games/connexion/board.h"

enum { CONNEXION_HAND = 5 };

typedef struct {
    int cell;
    int tile;
} connexion_move;

typedef struct {
    int count;
    int tiles[CONNEXION_HAND]; // in the order in which they were drawn
} connexion_hand;

typedef struct {
    connexion_board board;
    connexion_hand hands[SEATS];
    int played;
} connexion_position;

// Takes a cell's name and a tile's. Marks the verdict as a fault unless the seat whose turn it is
// may play them.
connexion_move connexion_check(const connexion_position *self, const word names[2],
                               game_verdict *verdict);
game_move connexion_move_format(connexion_move move);
// Takes a legal move of the seat whose turn it is.
void connexion_put(connexion_position *self, connexion_move move);
// Does nothing for CONNEXION_NONE, or with a full hand.
void connexion_draw(connexion_hand *hand, int tile);
// Appends each tile's name after a space.
void connexion_add_hand(const connexion_hand *hand, buffer *text);
