#include "support/text/text_map.h"

#include "support/system/memory.h"
#include "support/system/rng.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SIZE = 16 };

struct text_slot {
    char *text; // owned; NULL in a free slot
    int number;
};

void text_map_destroy(text_map *self) {
    for (size_t i = 0; i < self->size; i++)
        free(self->slots[i].text);
    free(self->slots);
    *self = (text_map){0};
}

// The slot that has the text, or else the free one in which it belongs.
static struct text_slot *slot_of(const text_map *self, const char *text) {
    size_t place = rng_absorb(0, text, strlen(text)) & (self->size - 1);
    while (self->slots[place].text && strcmp(self->slots[place].text, text) != 0)
        place = (place + 1) & (self->size - 1);
    return &self->slots[place];
}

static void grow(text_map *self) {
    text_map old = *self;
    self->size = old.size ? 2 * old.size : FIRST_SIZE;
    self->slots = xcalloc(self->size, sizeof *self->slots);
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].text)
            *slot_of(self, old.slots[i].text) = old.slots[i];
    free(old.slots);
}

int text_map_find(const text_map *self, const char *text) {
    if (self->count == 0)
        return TEXT_MAP_NONE;
    const struct text_slot *slot = slot_of(self, text);
    return slot->text ? slot->number : TEXT_MAP_NONE;
}

int text_map_add(text_map *self, const char *text, int number) {
    if (2 * self->count >= self->size)
        grow(self);
    struct text_slot *slot = slot_of(self, text);
    if (!slot->text) {
        *slot = (struct text_slot){xstrdup(text), number};
        self->count++;
    }
    return slot->number;
}
