// For every system but Linux, Windows too: no bot can be copied.
#include "referee/process/original.h"

const bool original_is_possible = false;

int64_t original_memory_kb(void) {
    return 0;
}

bool original_start(bot_original *self, supervisor *overseer, const launch *bot,
                    const original_terms *terms) {
    *self = (bot_original){0};
    return false;
}

void original_end(bot_original *self, supervisor *overseer) {
}

void original_copy(bot_original *self, supervisor *overseer, child *copy) {
    self->has_failed = true;
}

void original_examine_copy(bot_original *self, const child *copy) {
}
