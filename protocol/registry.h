// The games that can be played.
#pragma once

#include "protocol/game.h"

// NULL past the last. Game 0 is the default.
const game_rules *registry_at(int index);

// NULL for an unknown name.
const game_rules *registry_find(const char *name);
