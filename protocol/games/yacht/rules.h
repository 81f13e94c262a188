// Yacht Auction as a state machine. Only `yacht_rules` changes the state; anyone may read it.
#pragma once

#include "protocol/game.h"
#include "protocol/games/yacht/deal.h"
#include "protocol/games/yacht/player.h"

// The steps after READY: a bid in round 1, a bid and a put in rounds 2 to 12, a put in round 13.
enum { YACHT_STEPS = 24 };

typedef struct {
    yacht_roll rolls[YACHT_AUCTIONS];
    yacht_player players[SEATS];
    int played; // steps

    // The latest moves of each kind.
    yacht_bid bids[SEATS];
    int got[SEATS];
    yacht_put puts[SEATS];
} yacht_game;

extern const game_rules yacht_rules;

// Steps count from 0 here.
bool yacht_step_is_auction(int step);
int yacht_step_round(int step);

// Whether only the tie bit can settle these bids.
bool yacht_bids_tie(const yacht_bid bids[SEATS]);

const yacht_game *yacht_state(const game *self);
