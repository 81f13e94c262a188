#include "support/json/json_memory.h"

#include "support/system/memory.h"

#include <cjson/cJSON.h>
#include <stdalign.h>
#include <stdlib.h>
#include <uv.h>

enum { BLOCK_SIZE = 60000, ALIGNMENT = alignof(cJSON) };

typedef struct arena_block {
    struct arena_block *older;
    alignas(cJSON) char bytes[];
} arena_block;

static _Thread_local json_arena *entered;

// It is kept out of line, so that `allocate` stays a few instructions long.
__attribute__((noinline)) static void *start_block(json_arena *self, size_t taken) {
    size_t size = taken > BLOCK_SIZE ? taken : BLOCK_SIZE;
    arena_block *block = xmalloc(sizeof *block + size);
    block->older = self->newest;
    *self = (json_arena){block, .next = block->bytes + taken, .room = size - taken};
    return block->bytes;
}

static void *allocate(size_t size) {
    json_arena *arena = entered;
    if (!arena)
        return xmalloc(size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->room)
        return start_block(arena, size);
    void *place = arena->next;
    arena->next += size;
    arena->room -= size;
    return place;
}

static void release(void *block) {
    if (!entered)
        free(block);
}

static void set_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = release});
}

void json_memory_prepare(void) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, set_hooks);
}

void json_arena_enter(json_arena *self) {
    json_memory_prepare();
    entered = self;
}

void json_arena_leave(void) {
    entered = NULL;
}

void json_arena_destroy(json_arena *self) {
    while (self->newest) {
        arena_block *older = self->newest->older;
        free(self->newest);
        self->newest = older;
    }
    *self = (json_arena){0};
}
