#include "referee/stats/scatter.h"

#include "support/system/memory.h"

#include <stdlib.h>

void scatter_init(scatter *self, int players) {
    *self = (scatter){.latest = xcalloc((size_t)players, sizeof *self->latest)};
    for (int i = 0; i < players; i++)
        self->latest[i] = -1;
}

void scatter_destroy(scatter *self) {
    free(self->entries);
    free(self->latest);
    *self = (scatter){0};
}

static void add_surprise(scatter *self, int player, double surprise) {
    if (self->latest[player] < self->deal_start) {
        self->entries = array_extend(self->entries, self->count, sizeof *self->entries);
        self->entries[self->count] =
            (scatter_entry){.player = player, .starts_deal = self->count == self->deal_start};
        self->latest[player] = self->count++;
    }
    self->entries[self->latest[player]].surprise += surprise;
}

void scatter_add(scatter *self, uint64_t deal, int first, int second, double surprise) {
    if (self->deals == 0 || deal != self->deal) {
        self->deal = deal;
        self->deal_start = self->count;
        self->deals++;
    }
    add_surprise(self, first, surprise);
    add_surprise(self, second, -surprise);
}

double scatter_variance(const scatter *self, const double weights[]) {
    double squares = 0;
    double of_deal = 0;
    for (int i = 0; i < self->count; i++) {
        const scatter_entry *entry = &self->entries[i];
        if (entry->starts_deal) {
            squares += of_deal * of_deal;
            of_deal = 0;
        }
        of_deal += weights[entry->player] * entry->surprise;
    }
    squares += of_deal * of_deal;
    return squares * (double)self->deals / (double)(self->deals - 1);
}
