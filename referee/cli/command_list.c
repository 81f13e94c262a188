#include "referee/cli/command.h"

#include <string.h>

static const command commands[] = {
    {"", play_main, "ref --bot-a CMD --bot-b CMD [OPTION]...\nref COMMAND [ARGUMENT]...\n",
     "Referee a game of Yacht Auction between two bots, or a match of many",
     "ref --bot-a mybot.cpp --bot-b sample\n"
     "ref compare mybot.cpp\n"
     "ref compare mybot.cpp HEAD~3:mybot.cpp\n"
     "ref league add mybot.cpp && ref league play --for 10m\n",
     OPTIONS(OPTIONS_OF_SEATS, OPTIONS_OF_PLAY, OPTIONS_OF_RECORDING, OPTIONS_OF_BATCH, OPT_INPUT,
             OPT_CONFIG, OPT_STDIO, OPTIONS_OF_JUDGE, OPT_VERSION),
     0, 0},
    {"starter", starter_main, "ref starter c|cpp|python [FILE]\n",
     "Copy a complete bot into this folder, to edit and submit",
     "ref starter python\nref starter c mybot.c\n", OPTIONS(OPT_RULES), 0, 2},
    {"check", check_main, "ref check BOT [OPTION]...\n",
     "Join a bot into one file, and test that as the judge will run it",
     "ref check mybot.cpp --save submit.cpp\nref check mybot.py --for 10m --clock cpu\n",
     OPTIONS(OPTIONS_OF_PLAY, OPT_DIR_A, OPT_GAMES, OPT_FOR, OPT_SAVE, OPT_OUT, OPT_JOBS, OPT_JSON),
     1, 1},
    {"compare", compare_main, "ref compare NEW [OLD] [OPTION]...\n",
     "Say whether NEW is better than OLD, and why; without OLD, take it from git",
     "ref compare mybot.cpp old/mybot.cpp\n"
     "ref compare ./new ./old --against greedy weighted --for 10m\n",
     OPTIONS(OPTIONS_OF_PLAY, OPTIONS_OF_JUDGE, OPT_AGAINST, OPT_ON, OPT_TOLERANCE, OPT_WARM,
             OPT_GAMES, OPT_FOR, OPT_OUT, OPT_JOBS, OPT_JSON),
     1, 2},
    {"tournament", tournament_main, "ref tournament BOT|FOLDER|ROSTER... [OPTION]...\n",
     "Play many games among several bots, and rank them",
     "ref tournament ./v1 ./v2 greedy weighted --games 500\n"
     "ref tournament ./new bots/ --format gauntlet --for 8h --out runs/night\n"
     "ref tournament --roster field.ini --format swiss --rounds 7 --games 20\n",
     OPTIONS(OPTIONS_OF_PLAY, OPTIONS_OF_JUDGE, OPTIONS_OF_BATCH, OPT_JSON, OPT_ROSTER, OPT_FORMAT,
             OPT_ROUNDS, OPT_CANDIDATES),
     0, MANY_OPERANDS},
    {"resume", resume_main, "ref resume DIR [OPTION]...\n",
     "Finish a run or a tuning that was stopped, or make it longer",
     "ref resume runs/night\nref resume runs/night --games 2000\nref resume runs/night --for 1h\n"
     "ref resume runs/night --repair\n",
     OPTIONS(OPT_GAMES, OPT_FOR, OPT_JOBS, OPT_JSON, OPT_CSV, OPT_REPAIR, OPT_STOP_ON_FAULT,
             OPT_WARM, OPT_TRACE, OPT_JUDGE_MS),
     1, 1},
    {"league", league_main, "ref league add|play|show|retire|remove|rename [ARGUMENT]...\n",
     "Keep a ranking of your bot's versions, and add to it day by day",
     "ref league add mybot.cpp --history\nref league play --for 10m\nref league show\n",
     OPTIONS(OPTIONS_OF_PLAY, OPTIONS_OF_JUDGE, OPT_LEAGUE, OPT_NAME, OPT_NOTE, OPT_HISTORY,
             OPT_WARM, OPT_GAMES, OPT_FOR, OPT_JOBS, OPT_JSON, OPT_CSV),
     1, MANY_OPERANDS},
    {"league add", league_add_main,
     "ref league add BOT|RUN... [OPTION]...\nref league add FILE --history [OPTION]...\n",
     "Add a copy of a bot, all its versions in git, or a run with its games",
     "ref league add mybot.cpp --note \"bids higher late\"\n"
     "ref league add mybot.cpp --history\nref league add runs/night\n",
     OPTIONS(OPT_LEAGUE, OPT_NAME, OPT_NOTE, OPT_HISTORY, OPT_INCLUDE, OPTIONS_OF_TERMS, OPT_JOBS),
     1, MANY_OPERANDS},
    {"league play", league_play_main, "ref league play [--games N | --for TIME] [OPTION]...\n",
     "Play more games between the versions, and show the ranking",
     "ref league play --for 10m\nref league play --games 2000\n",
     OPTIONS(OPT_LEAGUE, OPT_GAMES, OPT_FOR, OPTIONS_OF_TERMS, OPT_TRACE, OPT_WARM, OPT_JOBS,
             OPT_JSON, OPT_CSV),
     0, 0},
    {"league show", league_show_main, "ref league show [OPTION]...\n",
     "Show the ranking, and whether each edit helped",
     "ref league show\nref league show --csv > ranking.csv\n",
     OPTIONS(OPT_LEAGUE, OPT_JSON, OPT_CSV), 0, 0},
    {"league retire", league_retire_main, "ref league retire NAME...\n",
     "Give these versions no more games; their old games still count",
     "ref league retire mybot-2\n", OPTIONS(OPT_LEAGUE), 1, MANY_OPERANDS},
    {"league remove", league_remove_main, "ref league remove NAME...\n",
     "Take these versions and their games out of the ranking; no file is deleted",
     "ref league remove mybot-2\n", OPTIONS(OPT_LEAGUE), 1, MANY_OPERANDS},
    {"league rename", league_rename_main, "ref league rename OLD NEW\n",
     "Give a version another name", "ref league rename mybot-2 high-bids\n", OPTIONS(OPT_LEAGUE), 2,
     2},
    {"standings", standings_main, "ref standings PATH... [OPTION]...\n",
     "Show the results of one run or of several together, even during play",
     "ref standings runs/night --luck\nref standings runs/night --csv > standings.csv\n"
     "ref standings runs/monday runs/tuesday\nref standings contest-logs/\n",
     OPTIONS(OPT_JSON, OPT_CSV, OPT_LUCK, OPTIONS_OF_READING), 1, MANY_OPERANDS},
    {"view", view_main, "ref view [PATH...] [OPTION]...\n",
     "See all your runs and games in the browser, live",
     "ref view\nref view runs/night contest-logs/\nref view --no-open --port 8000\n",
     OPTIONS(OPT_PORT, OPT_NO_OPEN, OPTIONS_OF_SIDES), 0, MANY_OPERANDS},
    {"report", report_main, "ref report PATH... --html FILE [OPTION]...\n",
     "Write the results of a run or a tuning as one web page",
     "ref report runs/night --html night.html\nref report runs/night --html night.html --luck\n"
     "ref report league --html league.html\n",
     OPTIONS(OPT_HTML, OPT_LUCK, OPTIONS_OF_READING), 1, MANY_OPERANDS},
    {"merge", merge_main, "ref merge --out DIR SHARD_DIR...\n",
     "Join the parts of a run that was split with --shard",
     "ref merge --out runs/all runs/part1 runs/part2\n", OPTIONS(OPT_OUT, OPT_JSON, OPT_CSV), 1,
     MANY_OPERANDS},
    {"list", list_main, "ref list [PATH...] [OPTION]...\n",
     "List games, worst loss first, or the runs in a folder",
     "ref list\nref list contest-logs/ --only losses\nref list runs/night --bot mybot --csv\n"
     "ref list --as-first logs/first --as-second logs/second\n",
     OPTIONS(OPT_ONLY, OPT_JSON, OPT_CSV, OPTIONS_OF_READING), 0, MANY_OPERANDS},
    {"replay", replay_main, "ref replay FILE|DIR [OPTION]...\n",
     "Show a recorded game, or convert it",
     "ref replay runs/mybot-vs-sample-1.json\n"
     "ref replay runs/night --id 17 --html game.html\n"
     "ref replay contest.log --json\n"
     "ref replay game.json --stdin a > input.txt\n",
     OPTIONS(OPT_ID, OPT_ROUND, OPT_STEP, OPT_JSON, OPT_LOG, OPT_HTML, OPT_DEAL, OPT_STDIN,
             OPT_SEED, OPTIONS_OF_SIDES, OPT_RULES),
     1, 1},
    {"rerun", rerun_main,
     "ref rerun FILE|DIR [--id N] --bot-a CMD|--bot-b CMD [OPTION]...\n"
     "ref rerun PATH... --replace NAME --with BOT [OPTION]...\n",
     "Play a recorded game again with your bot, against the same moves",
     "ref rerun runs/night --id 17 --bot-a ./fixed\nref rerun contest.log --bot-b ./mybot "
     "--stand-in optimal\n"
     "ref rerun runs/night --replace mybot --with ./fixed --only forfeits\n",
     OPTIONS(OPTIONS_OF_SEATS, OPTIONS_OF_PLAY, OPTIONS_OF_RECORDING, OPT_ID, OPT_STAND_IN,
             OPT_REPLACE, OPT_WITH, OPT_ONLY, OPT_OUT, OPTIONS_OF_SIDES, OPT_OPPONENT, OPT_SEAT,
             OPT_JOBS),
     1, MANY_OPERANDS},
    {"verify", verify_main, "ref verify PATH...\n", "Check recorded games against the rules",
     "ref verify runs/\nref verify contest.log\n", OPTIONS(OPTIONS_OF_READING), 1, MANY_OPERANDS},
    {"analyze", analyze_main, "ref analyze PATH... [OPTION]...\n",
     "Say where one game, or many, were won and lost",
     "ref analyze runs/mybot-vs-sample-1.json\nref analyze runs/night\n"
     "ref analyze contest-logs/ --bot \"Team 613\"\nref analyze contest.log --round 8\n"
     "ref analyze contest-logs/ --csv > steps.csv\n",
     OPTIONS(OPT_ID, OPT_ROUND, OPT_JSON, OPT_CSV, OPTIONS_OF_READING), 1, MANY_OPERANDS},
    {"tune", tune_main, "ref tune BOT [--param NAME[=MIN:MAX]...] [--against BOT...] [OPTION]...\n",
     "Search for better values of a bot's constants or parameters",
     "ref tune mybot.cpp\n"
     "ref tune mybot.cpp --param BONUS WEIGHTS\n"
     "ref tune \"./mybot {greed} {depth}\" --param greed=0.5:0:2 depth=2:1:5 --against weighted "
     "--for 10m\n",
     OPTIONS(OPTIONS_OF_PLAY, OPTIONS_OF_JUDGE, OPT_PARAM, OPT_AGAINST, OPT_DIR_A, OPT_WARM,
             OPT_GAMES, OPT_FOR, OPT_OUT, OPT_JOBS, OPT_JSON),
     1, 1},
    {"solve", solve_main, "ref solve [OPTION]...\n",
     "Build the table of best moves now (ref builds it by itself when needed)", "ref solve\n",
     OPTIONS(OPT_JOBS, OPT_FORCE), 0, 0},
};

const command *command_at(int index) {
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

const command *command_find_subcommand(const char *parent, const string_list *operands) {
    if (operands->count == 0)
        return NULL;
    phrase name;
    phrase_set(&name, "%s %s", parent, operands->at[0]);
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, name.text) == 0)
            return &commands[i];
    return NULL;
}

bool command_is_subcommand(const command *self) {
    return strchr(self->name, ' ') != NULL;
}

const char *command_name_under(const command *self, const command *parent) {
    size_t length = strlen(parent->name);
    if (strncmp(self->name, parent->name, length) != 0 || self->name[length] != ' ')
        return NULL;
    return self->name + length + 1;
}

bool command_has_subcommands(const command *self) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (command_name_under(&commands[i], self))
            return true;
    return false;
}

// Where an option means something else to a command than option_list.c says.
static const struct {
    const char *command;
    option_id id;
    const char *help;
} meanings[] = {
    {"", OPT_GAMES, "play this many games (default 1)"},
    {"check", OPT_GAMES, "test it in this many games (default: 1000, or one minute)"},
    {"check", OPT_FOR, "test it for this long, as in 90s, 20m or 8h"},
    {"check", OPT_DIR_A, "the bot's working directory"},
    {"check", OPT_OUT, "the directory for the games that it fails (default: under runs/)"},
    {"compare", OPT_GAMES, "stop with no answer after this many games (default 20000)"},
    {"compare", OPT_FOR, "stop with no answer after this long, as in 90s, 20m or 8h"},
    {"compare", OPT_AGAINST, "opponents for both versions (default: they play each other)"},
    {"tournament", OPT_GAMES, "games for each pairing of two bots (default 100)"},
    {"tournament", OPT_SPRT, "stop once it is clear if the first bot leads by E0 or E1 Elo"},
    {"resume", OPT_GAMES, "a new, larger value for the --games that it began with"},
    {"resume", OPT_FOR, "play for this much longer, as in 90s, 20m or 8h"},
    {"league add", OPT_INCLUDE, "more files that belong to the version"},
    {"league add", OPT_RULES, "the game of a new league (default yacht)"},
    {"league add", OPT_SEED, "the seed of a new league (default: a random one)"},
    {"league add", OPT_JOBS, "how many bots to build at once (default: one for each core)"},
    {"league play", OPT_GAMES, "how many games to add in all (default 1000)"},
    {"league play", OPT_RULES, "the game, which must be the league's own"},
    {"league play", OPT_SEED, "use this seed just this time (default: the league's)"},
    {"standings", OPT_BOT, "your bot's name, for --seat and --opponent"},
    {"report", OPT_BOT, "your bot's name, for --seat and --opponent"},
    {"verify", OPT_BOT, "your bot's name, for --seat and --opponent"},
    {"list", OPT_CSV, "print the list as CSV"},
    {"report", OPT_HTML, "the page to write, which works offline"},
    {"merge", OPT_OUT, "the directory to make"},
    {"replay", OPT_JSON, "print the game as a JSON replay"},
    {"replay", OPT_LOG, "write the game as a log in the contest's format"},
    {"replay", OPT_SEED, "with --deal, the seed for dice that a log lacks (default 0)"},
    {"rerun", OPT_BOT_A, "in one game, the bot that takes seat a"},
    {"rerun", OPT_BOT_B, "in one game, the bot that takes seat b"},
    {"rerun", OPT_SEED, "the seed for dice that a log lacks (default 0)"},
    {"analyze", OPT_ROUND, "show this round: its numbers, or its best moves"},
    {"analyze", OPT_CSV, "print a row for each move, with the numbers after it"},
    {"tune", OPT_GAMES, "how many games to play in all (default 20000)"},
    {"tune", OPT_FOR, "how long to play in all, as in 90s, 20m or 8h"},
    {"tune", OPT_AGAINST, "the opponents (default: your bot as it is now)"},
    {"tune", OPT_DIR_A, "the bot's working directory"},
    {"solve", OPT_JOBS, "how many threads (default: one for each core)"},
    {"solve", OPT_FORCE, "build the table even if it is there"},
};

const char *command_option_help(const command *self, option_id id) {
    for (int i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].id == id && strcmp(meanings[i].command, self->name) == 0)
            return meanings[i].help;
    if (id == OPT_RULES && options_include(self->options, OPT_AS_FIRST))
        return "read only records of this game (default: ref finds the game)";
    if (id == OPT_JOBS && options_include(self->options, OPT_BOT))
        return "how many cores to read the games with (default: all)";
    return options[id].help;
}
