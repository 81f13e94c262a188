// What the referee needs to know about the bundled bots.
#pragma once

#include "protocol/game.h"

typedef struct {
    char name[32];
    const game_rules *rules;
    bool needs_table; // that of its game's analysis, ready before its clock starts
    bool is_human;
} bundled_bot;

// False past the last.
bool catalogue_at(int index, bundled_bot *bot);
bool catalogue_find(word name, bundled_bot *bot);

// The bot whose rating the contest fixes.
#define CATALOGUE_ANCHOR "sample"
