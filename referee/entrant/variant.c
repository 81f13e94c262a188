#include "referee/entrant/variant.h"

bool entrant_vary(const roster *field, const entrant *bot, char *command, entrant *variant,
                  failure *why) {
    *variant = (entrant){.name = bot->name, .command = command, .folder = bot->folder};
    return entrant_resolve(variant, why) && roster_confine(field, variant, why);
}

void variant_destroy(entrant *self) {
    launch_destroy(&self->launch);
}
