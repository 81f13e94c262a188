// The commands of `ref`.
//
// main.c finds the command in command_list.c, and options.c sorts its arguments by the table in
// option_list.c. The help, the man page and the shells' completion are made from those two lists.
//
// Each command then has a file of its own, in which it reads its options, calls down to the folder
// that does the work, and prints. If it cannot do the work it returns false, and main prints the
// failure and ends with status 2. Otherwise it may choose a status in the invocation.
//
// What several commands do alike is in setup.h (before any game), single.h (around one game),
// batch.h (around a run) and pooled.h (reading the games of many paths).
#pragma once

#include "referee/cli/options.h"
#include "referee/results/selection.h"
#include "support/terminal/progress.h"
#include "support/terminal/terminal.h"

enum { EXIT_PROBLEM_FOUND = 1, EXIT_TROUBLE = 2, EXIT_SIGNAL_BASE = 128 };

// The exit status after play that this signal has ended. With no signal, both are 0.
static inline int status_after_signal(int signal) {
    return signal ? EXIT_SIGNAL_BASE + signal : 0;
}

typedef struct {
    arguments given;
    game_selection selection; // for a command that reads recorded games
    terminal out;
    terminal err;
    progress *line; // on `err`; whatever takes long shows itself there
    int status;     // of a command that succeeds
} invocation;

typedef bool command_main(invocation *call, failure *why);

enum { MANY_OPERANDS = 1 << 30 };

typedef struct {
    const char *name; // empty for the command that has none; two words for a subcommand
    command_main *run;
    const char *usage; // lines
    const char *summary;
    const char *examples; // lines
    option_set options;
    int min_operands;
    int max_operands;
} command;

// NULL past the last. Command 0 has no name.
const command *command_at(int index);

// The subcommand that the first operand names, as "league add" in `ref league add`; or NULL.
const command *command_find_subcommand(const char *parent, const string_list *operands);
bool command_is_subcommand(const command *self);
// The second word of its name if it is a subcommand of `parent`, or else NULL.
const char *command_name_under(const command *self, const command *parent);
// Such a command takes the options of all its subcommands, but only they explain them.
bool command_has_subcommands(const command *self);

// What the option means to this command.
const char *command_option_help(const command *self, option_id id);

command_main play_main, tournament_main, resume_main, standings_main, report_main, merge_main,
    replay_main, rerun_main, verify_main, check_main, analyze_main, tune_main, solve_main,
    starter_main, compare_main, league_main, list_main, view_main;
// league_main calls these. Their first operand is their own name, which min_operands and
// max_operands do not count.
command_main league_add_main, league_play_main, league_show_main, league_retire_main,
    league_remove_main, league_rename_main;

#define OPTIONS_OF_LIMITS OPT_READY_MS, OPT_MOVE_MS, OPT_BANK_MS, OPT_CLOCK, OPT_MEMORY, OPT_SANDBOX
#define OPTIONS_OF_PLAY                                                                            \
    OPTIONS_OF_LIMITS, OPT_SEED, OPT_RULES, OPT_NP, OPT_KP, OPT_INCLUDE, OPT_TRACE
#define OPTIONS_OF_JUDGE OPT_JUDGE, OPT_JUDGE_MS
#define OPTIONS_OF_TERMS OPTIONS_OF_LIMITS, OPT_SEED, OPT_RULES, OPTIONS_OF_JUDGE
#define OPTIONS_OF_SEATS                                                                           \
    OPT_BOT_A, OPT_BOT_B, OPT_NAME_A, OPT_NAME_B, OPT_DIR_A, OPT_DIR_B, OPT_READY_MS_A,            \
        OPT_READY_MS_B, OPT_MOVE_MS_A, OPT_MOVE_MS_B
#define OPTIONS_OF_SIDES OPT_AS_FIRST, OPT_AS_SECOND
#define OPTIONS_OF_READING OPTIONS_OF_SIDES, OPT_BOT, OPT_OPPONENT, OPT_SEAT, OPT_RULES, OPT_JOBS
#define OPTIONS_OF_RECORDING OPT_REPLAY, OPT_LOG, OPT_JSON
#define OPTIONS_OF_LENGTH OPT_GAMES, OPT_FOR, OPT_SPRT, OPT_SPRT_MARGIN, OPT_DEALS
#define OPTIONS_OF_BATCH                                                                           \
    OPTIONS_OF_LENGTH, OPT_OUT, OPT_JOBS, OPT_LUCK, OPT_ALPHA, OPT_BETA, OPT_PAIRED, OPT_UNPAIRED, \
        OPT_KEEP, OPT_SHARD, OPT_STOP_ON_FAULT, OPT_WARM, OPT_CSV
