// The two moves of Yacht Auction and their spelling.
#pragma once

#include "protocol/game.h"
#include "protocol/games/yacht/dice.h"

enum { YACHT_GROUP_A, YACHT_GROUP_B, YACHT_GROUPS };
enum { YACHT_BID_MAX = 100000 };

extern const char *const yacht_group_names[YACHT_GROUPS];

typedef struct {
    int group;
    int amount;
} yacht_bid;

typedef struct {
    yacht_category category;
    yacht_dice dice;
} yacht_put;

// Each reads the two words that follow a message's keyword. The amount's range is not checked.
bool yacht_bid_parse(const word pair[2], yacht_bid *bid);
bool yacht_put_parse(const word pair[2], yacht_put *put);

// A move has three words, and so has a row of the deal. This is far quicker than printf.
void yacht_join_words(phrase *line, const char *first, const char *second, const char *third);

game_move yacht_bid_format(yacht_bid bid);
game_move yacht_put_format(yacht_put put);

// The legal amount nearest to the one wanted.
int yacht_bid_clamp(double amount);
