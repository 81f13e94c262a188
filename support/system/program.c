#include "support/system/program.h"

#include "support/json/json_memory.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <uv.h>

bool program_prepare(int *argc, char ***argv, failure *why) {
    // A library that ran out of memory would report it as bad JSON, or as a bot that cannot start.
    json_memory_prepare();
    (void)uv_replace_allocator(xmalloc, xrealloc, xcalloc, free); // It refuses only a NULL.
    return program_prepare_system(argc, argv, why);
}
