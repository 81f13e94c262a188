// Remembers what folders hold, for a task that looks in the same ones again and again. It does not
// see later changes, so keep it only as long as that task takes.
#pragma once

#include "support/text/string_list.h"
#include "support/text/text_map.h"

// All zeros has listed nothing yet.
typedef struct {
    text_map folders; // gives the index in `names`
    string_list *names;
    int count;
} listings;

void listings_destroy(listings *self);

// The bare names in a folder, in order, without hidden ones. It is empty if the folder cannot be
// read, and is borrowed until the next call.
const string_list *listings_names(listings *self, const char *folder);

// The paths in a folder whose names fit a pattern, in which one '*' stands for any text.
string_list listings_match(listings *self, const char *pattern);
