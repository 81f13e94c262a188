// Finds a number by its text, in a time that does not grow with how many there are.
#pragma once

#include <stddef.h>

enum { TEXT_MAP_NONE = -1 };

// All zeros is empty.
typedef struct {
    struct text_slot *slots;
    size_t size; // a power of two
    size_t count;
} text_map;

void text_map_destroy(text_map *self);

// Returns the number of the text, or TEXT_MAP_NONE.
int text_map_find(const text_map *self, const char *text);

// Gives the text this number, unless it has one already. Returns the one that it has now.
int text_map_add(text_map *self, const char *text, int number);
