#include "replays/games/mushroom/descriptor.h"

#include "protocol/games/mushroom/rules.h"

static const game_bot bots[] = {
    {.name = "mushroom-sample"},
    {.name = "mushroom-random"},
    {.name = "mushroom-search"},
    {0},
};

static const char *const sparring_partners[] = {
    "mushroom-search",
    "mushroom-random",
    "mushroom-sample",
    NULL,
};

const game_descriptor mushroom_descriptor = {
    .rules = &mushroom_rules,
    .title = "Mushroom Game",
    .bots = bots,
    .sparring_partners = sparring_partners,
    .tool = {.default_config = "setting.ini", .repeats = LAST_KEY_WINS, .ignores_strays = true},
    .log = &mushroom_log,
    .board = &mushroom_viewer,
    .text = &mushroom_text,
};
