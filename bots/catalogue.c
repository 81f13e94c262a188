#include "bots/catalogue.h"

#include "protocol/games/yacht/rules.h"
#include "protocol/registry.h"

static const bundled_bot yacht_bots[] = {
    {"sample", &yacht_rules, false, false}, {"random", &yacht_rules, false, false},
    {"greedy", &yacht_rules, false, false}, {"weighted", &yacht_rules, false, false},
    {"optimal", &yacht_rules, true, false}, {"human", &yacht_rules, false, true},
};

static const char *const yacht_partners[] = {
    "greedy",
    "random --max-bid=100000",
    "random --max-bid=0",      // ties with a bot that bids nothing
    "random --min-bid=100000", // drives totals far below zero
    "sample",
};

// Every other game has one bot of each of these, named after it.
static const char *const roles[] = {"solver", "random"};

bool catalogue_at(int index, bundled_bot *bot) {
    if (index < COUNT_OF(yacht_bots)) {
        *bot = yacht_bots[index];
        return true;
    }
    index -= COUNT_OF(yacht_bots);
    *bot = (bundled_bot){.rules = registry_at(1 + index / COUNT_OF(roles))};
    if (bot->rules)
        format_into(bot->name, sizeof bot->name, "%s-%s", bot->rules->name,
                    roles[index % COUNT_OF(roles)]);
    return bot->rules != NULL;
}

bool catalogue_find(word name, bundled_bot *bot) {
    for (int i = 0; catalogue_at(i, bot); i++)
        if (word_is(name, bot->name))
            return true;
    return false;
}

bool catalogue_sparring_partner(const game_rules *rules, int index, phrase *command) {
    if (index >= (rules == &yacht_rules ? COUNT_OF(yacht_partners) : COUNT_OF(roles)))
        return false;
    if (rules == &yacht_rules)
        phrase_set(command, "%s", yacht_partners[index]);
    else
        phrase_set(command, "%s-%s", rules->name, roles[index]);
    return true;
}

void catalogue_stand_in(const game_rules *rules, phrase *command) {
    catalogue_sparring_partner(rules, 0, command);
}
