// Feeds any bytes to the named parser, and aborts if a promise is broken. A game's name stands for
// the replies of that game's bots.
#pragma once

#include <stddef.h>

void fuzz_run(const char *name, const char *data, size_t size);
