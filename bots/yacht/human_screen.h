// What a human player is shown.
#pragma once

#include "bots/yacht/strategy.h"

#include <stdio.h>

void screen_show_auction(FILE *screen, const yacht_view *view);
void screen_show_scoring(FILE *screen, const yacht_view *view);

// The dice of the hand that score most in a category.
yacht_put screen_suggested_put(const yacht_player *player, yacht_category category);
