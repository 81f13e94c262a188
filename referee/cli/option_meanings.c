// Where an option means something else to a command than option_list.c says.
#include "referee/cli/help.h"

#include <string.h>

static const struct {
    const char *command;
    option_id id;
    const char *help;
} meanings[] = {
    {"", OPT_GAMES, "play a match of this many games, and not just one"},
    {"check", OPT_GAMES, "how many games to test it in (default 300)"},
    {"check", OPT_DIR_A, "the bot's working directory"},
    {"check", OPT_OUT, "the directory for the games that it fails (default: under runs/)"},
    {"compare", OPT_GAMES, "give up after this many games (default 20000)"},
    {"compare", OPT_FOR, "give up after this long, as in 90s, 20m or 8h"},
    {"compare", OPT_AGAINST, "the opponents that both versions play, or rosters of them"},
    {"tournament", OPT_GAMES, "games for each pairing (default 100)"},
    {"tournament", OPT_SPRT, "stop once the first bot is shown to be E0 or E1 Elo ahead"},
    {"resume", OPT_GAMES, "make it longer: the new total, counted as when it began"},
    {"resume", OPT_FOR, "play for this much longer, as in 90s, 20m or 8h"},
    {"league", OPT_GAMES, "how many games to add in all (default 1000)"},
    {"league", OPT_INCLUDE, "more files that belong to the version"},
    {"league", OPT_RULES, "a new league's game (default yacht)"},
    {"list", OPT_CSV, "print the list as CSV"},
    {"report", OPT_HTML, "the page to write, which works offline"},
    {"merge", OPT_OUT, "the directory to make"},
    {"replay", OPT_JSON, "print the game as a JSON replay"},
    {"replay", OPT_LOG, "write the game as a log in the contest's format"},
    {"replay", OPT_SEED, "with --deal, fills in what a log does not show (default 0)"},
    {"rerun", OPT_BOT_A, "in one game, the bot that takes seat a"},
    {"rerun", OPT_BOT_B, "or seat b"},
    {"rerun", OPT_SEED, "fills in what a log does not show of its deal (default 0)"},
    {"rerun", OPT_RULES, "refuse records of any other game"},
    {"analyze", OPT_ROUND, "show this round's best moves and their prices"},
    {"analyze", OPT_CSV, "print a row for each decision"},
    {"tune", OPT_GAMES, "the budget of games for the whole search (default 20000)"},
    {"tune", OPT_FOR, "the budget of time instead, as in 90s, 20m or 8h"},
    {"tune", OPT_DIR_A, "the bot's working directory"},
    {"solve", OPT_JOBS, "how many threads (default: one a core)"},
    {"solve", OPT_FORCE, "build the table even if it is there"},
};

const char *help_for_option(const command *self, option_id id) {
    for (int i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].id == id && strcmp(meanings[i].command, self->name) == 0)
            return meanings[i].help;
    return options[id].help;
}
