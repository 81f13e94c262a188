// Finds deals in deal files, recorded games and runs, and in folders of those.
#pragma once

#include "referee/store/play_setup.h"

typedef struct {
    play_setup *setup; // whose rules they must be for, and to whose deals they are added

    int64_t completed;   // games whose record shows only part of the deal
    int64_t passed_over; // text files in a folder that are no deal, and games kept without one
} deal_search;

// Fails if there are none at the path.
bool deal_search_add(deal_search *self, const char *path, failure *why);
