#include "protocol/registry.h"

#include "protocol/games/beads/rules.h"
#include "protocol/games/expansion/rules.h"
#include "protocol/games/stones/rules.h"
#include "protocol/games/yacht/rules.h"
#include "protocol/games/yut/rules.h"

#include <string.h>

static const game_rules *const games[] = {
    &yacht_rules, &stones_rules, &yut_rules, &beads_rules, &expansion_rules,
};

const game_rules *registry_at(int index) {
    return index < COUNT_OF(games) ? games[index] : NULL;
}

const game_rules *registry_find(const char *name) {
    for (int i = 0; i < COUNT_OF(games); i++)
        if (strcmp(games[i]->name, name) == 0)
            return games[i];
    return NULL;
}
