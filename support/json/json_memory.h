// Where cJSON gets its memory.
//
// It asks for a block for each value and each key, which is a third of the time that parsing takes.
// So a document that is only read, or is printed as soon as it is made, gets its blocks from an
// arena, and they are freed all at once.
#pragma once

#include <stddef.h>

// Makes cJSON end the process when memory runs out. It may be called again, and on any thread.
void json_memory_prepare(void);

// All zeros is empty.
typedef struct {
    struct arena_block *newest;
    char *next; // in that block
    size_t room;
} json_arena;

// Between these two, all that cJSON makes on this thread goes into the arena. Such values must not
// be changed or deleted afterwards.
void json_arena_enter(json_arena *self);
void json_arena_leave(void);

void json_arena_destroy(json_arena *self);
