#include "protocol/games/nation/map.h"

#include <assert.h>

#define refuse(problem, ...) (phrase_set(problem, __VA_ARGS__), false)

bool nation_map_adjoins(const nation_map *self, int a, int b) {
    for (int i = 0; i < self->areas[a].degree; i++)
        if (self->areas[a].neighbours[i] == b)
            return true;
    return false;
}

void nation_map_link(nation_map *self, int a, int b) {
    if (nation_map_adjoins(self, a, b))
        return;
    nation_area *area = &self->areas[a];
    int at = area->degree;
    while (at > 0 && area->neighbours[at - 1] > b) {
        area->neighbours[at] = area->neighbours[at - 1];
        at--;
    }
    area->degree++;
    area->neighbours[at] = (uint8_t)b;
}

// The distance between two points, rounded up. A binary search keeps it exact on every machine.
static int road_length(nation_point a, nation_point b) {
    int64_t dx = a.x - b.x;
    int64_t dy = a.y - b.y;
    int64_t low = 0;
    int64_t high = 3 * (int64_t)NATION_COORDINATE_MAX;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (middle * middle < dx * dx + dy * dy)
            low = middle + 1;
        else
            high = middle;
    }
    return (int)low;
}

// Offers each area a way that begins with a length `first` and goes on as in `onward`. The compiler
// does a whole stride at once. What it writes beyond the last area is never read.
static void shorten(int *restrict best, int first, const int *restrict onward, int size) {
    enum { STRIDE = 8 };
    static_assert(NATION_AREAS_MAX % STRIDE == 0, "a row holds whole strides");
    for (int start = 0; start < size; start += STRIDE) {
        for (int i = 0; i < STRIDE; i++) {
            int other = first + onward[start + i];
            best[start + i] = other < best[start + i] ? other : best[start + i];
        }
    }
}

// Finds the shortest distance between every two areas, by Floyd and Warshall's method.
static void measure(nation_map *self) {
    int size = self->size;
    for (int a = 0; a < size; a++) {
        const nation_area *area = &self->areas[a];
        for (int b = 0; b < size; b++)
            self->distance[a][b] = a == b ? 0 : NATION_NO_WAY;
        for (int i = 0; i < area->degree; i++)
            self->distance[a][area->neighbours[i]] =
                road_length(area->centre, self->areas[area->neighbours[i]].centre);
    }
    for (int via = 0; via < size; via++)
        for (int a = 0; a < size; a++)
            if (a != via && self->distance[a][via] != NATION_NO_WAY)
                shorten(self->distance[a], self->distance[a][via], self->distance[via], size);
}

// No detour is shorter than a straight road, so the distance to a neighbour is the road's length.
int nation_map_step(const nation_map *self, int from, int to) {
    const uint8_t *next = self->areas[from].neighbours;
    while (self->distance[from][*next] + self->distance[*next][to] != self->distance[from][to])
        next++;
    return *next;
}

static bool take_number(word *text, const char *what, int min, int max, int *value,
                        phrase *problem) {
    word next = word_take(text);
    if (word_to_int_within(next, min, max, value))
        return true;
    return refuse(problem, "%s must be a whole number from %d to %d, not '%.*s'", what, min, max,
                  next.length, next.text);
}

static bool take_sizes(nation_map *self, const words *line, phrase *problem) {
    word text = line->all;
    int size, count;
    if (line->count != 2)
        return refuse(problem, "expected the numbers of areas and of strongholds, as in 51 9");
    if (!take_number(&text, "the number of areas", NATION_AREAS_MIN, NATION_AREAS_MAX, &size,
                     problem))
        return false;
    if (!take_number(&text, "the number of strongholds", 1, size - 2, &count, problem))
        return false;
    self->size = size;
    self->stronghold_count = count;
    return true;
}

static bool take_coordinates(nation_map *self, char axis, const words *line, phrase *problem) {
    word text = line->all;
    if (line->count != self->size)
        return refuse(problem, "expected the %c of each of the %d areas, but found %d", axis,
                      self->size, line->count);
    for (int i = 0; i < self->size; i++) {
        nation_point *centre = &self->areas[i].centre;
        if (!take_number(&text, "a coordinate", -NATION_COORDINATE_MAX, NATION_COORDINATE_MAX,
                         axis == 'x' ? &centre->x : &centre->y, problem))
            return false;
    }
    return true;
}

static bool take_strongholds(nation_map *self, const words *line, phrase *problem) {
    word text = line->all;
    if (line->count != self->stronghold_count)
        return refuse(problem,
                      "expected as many strongholds as the first row says, %d, but found %d",
                      self->stronghold_count, line->count);
    for (int i = 0; i < self->stronghold_count; i++) {
        int *area = &self->strongholds[i];
        if (!take_number(&text, "a stronghold, which cannot be an HQ's area,", 1, self->size - 2,
                         area, problem))
            return false;
        if (self->areas[*area].is_stronghold)
            return refuse(problem, "stronghold %d is listed twice", *area);
        self->areas[*area].is_stronghold = true;
    }
    return true;
}

// Checks that each road between the area and an earlier one is listed at both of its ends.
static bool check_both_ways(const nation_map *self, int area, phrase *problem) {
    for (int other = 0; other < area; other++) {
        bool is_listed = nation_map_adjoins(self, area, other);
        if (is_listed != nation_map_adjoins(self, other, area))
            return refuse(problem, "area %d lists neighbour %d, which does not list it in turn",
                          is_listed ? area : other, is_listed ? other : area);
    }
    return true;
}

// As in the contest's tool, what follows the stated number of neighbours is passed over.
static bool take_neighbours(nation_map *self, int area, const words *line, phrase *problem) {
    word text = line->all;
    int count, other;
    if (!take_number(&text, "the number of neighbours", 0, self->size - 1, &count, problem))
        return false;
    if (line->count <= count)
        return refuse(problem, "area %d has a count of %d neighbours, but lists %d", area, count,
                      line->count - 1);
    for (int i = 0; i < count; i++) {
        if (!take_number(&text, "a neighbour", 0, self->size - 1, &other, problem))
            return false;
        if (other == area)
            return refuse(problem, "area %d lists itself as a neighbour", area);
        if (nation_map_adjoins(self, area, other))
            return refuse(problem, "area %d lists neighbour %d twice", area, other);
        nation_map_link(self, area, other);
    }
    if (!check_both_ways(self, area, problem))
        return false;
    if (area == self->size - 1)
        measure(self);
    return true;
}

bool nation_map_take_row(nation_map *self, int row, const words *line, phrase *problem) {
    switch (row) {
    case 0:
        return take_sizes(self, line, problem);
    case 1:
        return take_coordinates(self, 'x', line, problem);
    case 2:
        return take_coordinates(self, 'y', line, problem);
    case 3:
        return take_strongholds(self, line, problem);
    default:
        return take_neighbours(self, row - NATION_HEAD_ROWS, line, problem);
    }
}

void nation_map_format(const nation_map *self, const char *label, buffer *out) {
    buffer_format(out, "%d %d\n", self->size, self->stronghold_count);
    for (int i = 0; i < self->size; i++)
        buffer_format(out, "%d%c", self->areas[i].centre.x, i + 1 < self->size ? ' ' : '\n');
    for (int i = 0; i < self->size; i++)
        buffer_format(out, "%d%c", self->areas[i].centre.y, i + 1 < self->size ? ' ' : '\n');
    buffer_add_text(out, label);
    for (int i = 0; i < self->stronghold_count; i++)
        buffer_format(out, "%d%c", self->strongholds[i],
                      i + 1 < self->stronghold_count ? ' ' : '\n');
    for (int index = 0; index < self->size; index++) {
        const nation_area *area = &self->areas[index];
        buffer_format(out, "%d", area->degree);
        for (int i = 0; i < area->degree; i++)
            buffer_format(out, " %d", area->neighbours[i]);
        buffer_add_char(out, '\n');
    }
}
