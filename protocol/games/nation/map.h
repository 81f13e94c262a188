// The map of NEXT NATION: areas, the roads between them, and the shortest ways along those.
#pragma once

#include "protocol/game.h"

enum {
    NATION_AREAS_MIN = 3,
    NATION_AREAS_MAX = 256, // the contest's maps have 109 at most
    NATION_COORDINATE_MAX = 1000000,
    NATION_HEAD_ROWS = 4, // of a map's text, before those of the neighbours
    NATION_NO_AREA = -1,
    NATION_NO_WAY = 1000000000, // a distance beyond any real one
};

typedef struct {
    int x, y;
} nation_point;

typedef struct {
    nation_point centre;
    bool is_stronghold;
    int degree;
    uint8_t neighbours[NATION_AREAS_MAX]; // rising
} nation_area;

typedef struct {
    int size;
    int stronghold_count;
    int strongholds[NATION_AREAS_MAX]; // in the order in which they were given
    nation_area areas[NATION_AREAS_MAX];
    int distance[NATION_AREAS_MAX][NATION_AREAS_MAX]; // known once the last row is taken
} nation_map;

// Takes a row of a map file, or of the greeting, into a map that started as zeros.
bool nation_map_take_row(nation_map *self, int row, const words *line, phrase *problem);
// Appends the rows, with `label` before the strongholds.
void nation_map_format(const nation_map *self, const char *label, buffer *out);

bool nation_map_adjoins(const nation_map *self, int a, int b);
// Makes `b` a neighbour of `a`, unless it is one.
void nation_map_link(nation_map *self, int a, int b);
// The next area on the way to another, which must be within reach.
int nation_map_step(const nation_map *self, int from, int to);

static inline int nation_home(const nation_map *map, int seat) {
    return seat == 0 ? 0 : map->size - 1;
}
