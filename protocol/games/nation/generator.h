// Maps from seeds: the same ones as the contest's tool makes.
#pragma once

#include "protocol/games/nation/map.h"

// A map has 2 `areas` + 1 areas and 2 `strongholds` + 1 strongholds. These are the tool's NP and
// KP.
typedef struct {
    int areas, strongholds;
} nation_pairs;

enum { NATION_PAIRS_MIN = 25, NATION_PAIRS_MAX = 54 }; // of areas

int nation_fewest_stronghold_pairs(int area_pairs);
int nation_most_stronghold_pairs(int area_pairs);

// Appends a map's rows. The pairs are within the bounds above, or zeros for the seed's own.
void nation_generate(uint64_t seed, nation_pairs pairs, buffer *deal);

// The `awkward_deal` of the rules. Each is a map that the contest could set.
const char *nation_generate_awkward(int kind, uint64_t seed, buffer *deal);
