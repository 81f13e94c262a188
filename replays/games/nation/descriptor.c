#include "replays/games/nation/descriptor.h"

#include "protocol/games/nation/rules.h"

static const game_bot bots[] = {
    {.name = "next-nation-sample"},
    {.name = "next-nation-random"},
    {.name = "next-nation-search"},
    {0},
};

static const char *const sparring_partners[] = {"next-nation-search", "next-nation-random",
                                                "next-nation-sample", NULL};

const game_descriptor nation_descriptor = {
    .rules = &nation_rules,
    .title = "NEXT NATION",
    .bots = bots,
    .sparring_partners = sparring_partners,
    .tool = {.repeats = FIRST_KEY_WINS, .ignores_strays = true, .wraps_seeds = true},
    .log = &nation_log,
    .board = &nation_board,
    .text = &nation_text,
};
