// A deal of Connexion is two bags, each a row of 32 tiles in the order in which they are drawn.
#pragma once

#include "protocol/games/connexion/board.h"

enum { CONNEXION_COPIES = 2, CONNEXION_BAG = CONNEXION_COPIES * CONNEXION_KINDS };

typedef struct {
    int known; // a log shows only the tiles that were drawn
    int tiles[CONNEXION_BAG];
} connexion_bag;

// Makes one more tile known, unless the bag cannot hold it.
bool connexion_bag_add(connexion_bag *self, word name, phrase *problem);
bool connexion_bag_parse(connexion_bag *self, const words *row, phrase *problem);
void connexion_bag_format(const connexion_bag *self, buffer *deal);

// These fit game_rules.
void connexion_deal(uint64_t seed, buffer *deal);
void connexion_complete_deal(uint64_t seed, buffer *deal);
const char *connexion_awkward_deal(int kind, uint64_t seed, buffer *deal);
