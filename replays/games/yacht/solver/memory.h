// Large blocks straight from the system. Unlike malloc's, they are sure to go back to it, which
// matters to a caller that goes on to fork.
#pragma once

#include "support/phrase.h"

// Zeros, aligned to a page; or NULL.
void *solver_memory_take(size_t size, phrase *problem);
void solver_memory_return(void *block, size_t size);
