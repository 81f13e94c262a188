#include "replays/games/connexion/descriptor.h"

#include "protocol/games/connexion/rules.h"

static const game_bot bots[] = {
    {.name = "connexion-sample"},
    {.name = "connexion-random"},
    {.name = "connexion-search"},
    {0},
};

static const char *const sparring_partners[] = {
    "connexion-search",
    "connexion-random",
    "connexion-sample",
    NULL,
};

const game_descriptor connexion_descriptor = {
    .rules = &connexion_rules,
    .title = "Connexion",
    .bots = bots,
    .sparring_partners = sparring_partners,
    .tool = {.repeats = FIRST_KEY_WINS},
    .log = &connexion_log,
    .board = &connexion_viewer,
    .text = &connexion_text,
};
