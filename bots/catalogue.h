// What the referee needs to know about the bundled bots.
#pragma once

#include "protocol/game.h"

typedef struct {
    char name[32];
    const game_rules *rules;
    bool needs_table; // the solver's, ready before its clock starts
    bool is_human;
} bundled_bot;

// False past the last.
bool catalogue_at(int index, bundled_bot *bot);
bool catalogue_find(word name, bundled_bot *bot);

// The command of the numbered opponent that `ref check` uses. False past the last.
bool catalogue_sparring_partner(const game_rules *rules, int index, phrase *command);

// The command of the bot that takes over from a recorded player, unless the user names another.
void catalogue_stand_in(const game_rules *rules, phrase *command);

// The bot whose rating the contest fixes.
#define CATALOGUE_ANCHOR "sample"
