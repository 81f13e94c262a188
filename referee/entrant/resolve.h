// Decides what kind of bot the user has named, and finds its files.
#pragma once

#include "referee/entrant/entrant.h"

// A source bot has then still to be built.
bool entrant_resolve(entrant *self, failure *why);
