// A worker's originals, and games in which copies of them play.
#pragma once

#include "referee/match/match.h"

// What a game showed of one bot's copies.
typedef struct {
    bool was_copied;     // a copy played it
    bool was_alike;      // a real start played it, and then a copy made the same moves
    bool differed;       // or did not, which is an objection too
    char objection[192]; // why the bot must be started afresh from now on, or empty
} warm_finding;

typedef struct {
    bot_original kept;
    int key; // of its warm_order
    int64_t last_game;
    int64_t copies;
    int64_t played_us; // by those
} warm_place;

// All zeros is empty.
typedef struct {
    char *library; // owned; it must be set for a bot to be copied
    warm_place places[ORIGINALS_MAX];
    int64_t games;
} warm_shelf;

// As match_play, with the order's wishes for warm starts. The result is always that of a game to
// which there is no objection.
bool warm_play(warm_shelf *self, supervisor *overseer, const match_terms *terms,
               const match_order *order, const char *deal, contender bots[SEATS], record *result,
               warm_finding findings[SEATS], failure *why);
void warm_shelf_destroy(warm_shelf *self, supervisor *overseer);
