#include "protocol/games/connexion/board.h"

#include <string.h>

enum { ROW_STEP = 2, COLUMN_STEP = ROW_STEP * CONNEXION_SIDE };

static const char colours[] = "RGBY";

// The holes are a1-, a4-, d1- and d4-, and c3+, c6+, f3+ and f6+.
bool connexion_is_cell(int place) {
    int column = place / COLUMN_STEP, row = place % COLUMN_STEP / ROW_STEP,
        hole = place % 2 ? 2 : 0;
    return column % 3 != hole || row % 3 != hole;
}

int connexion_cell_named(word name) {
    if (name.length != 3)
        return CONNEXION_NONE;
    int column = name.text[0] - 'a', row = name.text[1] - '1', is_plus = name.text[2] == '+';
    if (column < 0 || column >= CONNEXION_SIDE || row < 0 || row >= CONNEXION_SIDE ||
        !(is_plus || name.text[2] == '-'))
        return CONNEXION_NONE;
    int place = column * COLUMN_STEP + row * ROW_STEP + is_plus;
    return connexion_is_cell(place) ? place : CONNEXION_NONE;
}

connexion_name connexion_cell_name(int cell) {
    return (connexion_name){{(char)('a' + cell / COLUMN_STEP),
                             (char)('1' + cell % COLUMN_STEP / ROW_STEP), "-+"[cell % 2]}};
}

// A '+' touches the '-' of its own square, of the next column and of the next row.
int connexion_neighbours(int cell, int cells[CONNEXION_NEIGHBOURS_MAX]) {
    int way = cell % 2 ? 1 : -1, last = cell % 2 ? CONNEXION_SIDE - 1 : 0, count = 0;
    int twin = cell - way;
    if (connexion_is_cell(twin))
        cells[count++] = twin;
    if (cell / COLUMN_STEP != last && connexion_is_cell(twin + way * COLUMN_STEP))
        cells[count++] = twin + way * COLUMN_STEP;
    if (cell % COLUMN_STEP / ROW_STEP != last && connexion_is_cell(twin + way * ROW_STEP))
        cells[count++] = twin + way * ROW_STEP;
    return count;
}

int connexion_tile_named(word name) {
    const char *colour = name.length == 2 ? memchr(colours, name.text[0], CONNEXION_TRAITS) : NULL;
    if (!colour || name.text[1] < '1' || name.text[1] >= '1' + CONNEXION_TRAITS)
        return CONNEXION_NONE;
    return (int)(colour - colours) * CONNEXION_TRAITS + name.text[1] - '1';
}

connexion_name connexion_tile_name(int tile) {
    if (tile == CONNEXION_NONE)
        return (connexion_name){"X0"};
    return (connexion_name){
        {colours[connexion_trait(tile, 1)], (char)('1' + connexion_trait(tile, 0))}};
}

int connexion_trait(int tile, int seat) {
    return seat == 0 ? tile % CONNEXION_TRAITS : tile / CONNEXION_TRAITS;
}

connexion_board connexion_empty_board(void) {
    connexion_board board;
    for (int place = 0; place < CONNEXION_PLACES; place++)
        board.tiles[place] = CONNEXION_NONE;
    return board;
}

bool connexion_is_free(const connexion_board *self, int place) {
    return self->tiles[place] == CONNEXION_NONE && connexion_is_cell(place);
}

// Adds the cell, and all that it joins, to the newest group.
static void spread(const connexion_board *self, int seat, int cell, connexion_groups *groups) {
    groups->of[cell] = groups->count;
    groups->size[groups->count]++;
    int near[CONNEXION_NEIGHBOURS_MAX], trait = connexion_trait(self->tiles[cell], seat);
    for (int i = connexion_neighbours(cell, near); i-- > 0;)
        if (self->tiles[near[i]] != CONNEXION_NONE && groups->of[near[i]] == CONNEXION_NONE &&
            connexion_trait(self->tiles[near[i]], seat) == trait)
            spread(self, seat, near[i], groups);
}

void connexion_find_groups(const connexion_board *self, int seat, connexion_groups *groups) {
    *groups = (connexion_groups){0};
    for (int place = 0; place < CONNEXION_PLACES; place++)
        groups->of[place] = CONNEXION_NONE;
    for (int place = 0; place < CONNEXION_PLACES; place++) {
        if (self->tiles[place] != CONNEXION_NONE && groups->of[place] == CONNEXION_NONE) {
            spread(self, seat, place, groups);
            groups->count++;
        }
    }
}

int connexion_groups_score(const connexion_groups *groups) {
    int score = 0;
    for (int i = 0; i < groups->count; i++)
        score += groups->size[i] * groups->size[i];
    return score;
}

int connexion_score(const connexion_board *self, int seat) {
    connexion_groups groups;
    connexion_find_groups(self, seat, &groups);
    return connexion_groups_score(&groups);
}
