#include "replays/games/yacht/solver/memory.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

void *solver_memory_take(size_t size, phrase *problem) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block != MAP_FAILED)
        return block;
    phrase_set(problem, "cannot get %zu MB of memory to solve the game: %s", size / 1000000,
               strerror(errno));
    return NULL;
}

void solver_memory_return(void *block, size_t size) {
    int result = munmap(block, size);
    assert(result == 0); // only a wrong block or size can fail
    (void)result;
}
