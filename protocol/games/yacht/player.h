// One player's hand and scorecard. All zeros is the start of a game.
#pragma once

#include "protocol/games/yacht/moves.h"

enum {
    YACHT_HAND_MAX = 2 * YACHT_DICE,
    YACHT_BONUS_THRESHOLD = 63000,
    YACHT_BONUS = 35000,
    YACHT_SPLITS_MAX = 252, // ten choose five
};

typedef struct {
    uint8_t hand[YACHT_HAND_MAX]; // oldest first
    int held;
    unsigned used; // a bit for each category
    int points[YACHT_CATEGORIES];
    int balance; // of the auctions
} yacht_player;

// Hands over the group that the player got, and settles its bid.
void yacht_player_take(yacht_player *self, yacht_dice dice, yacht_bid bid, int got);

// The put must be legal.
void yacht_player_put(yacht_player *self, yacht_put put);

// Checks a put against the scorecard and then the hand. Returns whether it is legal.
bool yacht_player_judge_put(const yacht_player *self, yacht_put put, game_verdict *verdict);

static inline bool yacht_player_has_used(const yacht_player *self, yacht_category category) {
    return self->used >> category & 1;
}

int yacht_player_upper(const yacht_player *self);
int yacht_player_bonus(const yacht_player *self);
int yacht_player_total(const yacht_player *self);

// Appends the hand in rising order, as in "1 2 2 5 6".
void yacht_player_describe(const yacht_player *self, buffer *hand);

typedef struct {
    yacht_dice spent;
    yacht_dice kept; // zeros when only five are held
} yacht_split;

// Lists each different way to spend five dice of the hand, faces rising. Returns how many.
int yacht_player_splits(const yacht_player *self, yacht_split splits[YACHT_SPLITS_MAX]);
