// The commands of `ref`. Each parses its options, calls down, and prints.
#pragma once

#include "referee/cli/options.h"
#include "support/terminal.h"

enum { EXIT_PROBLEM_FOUND = 1, EXIT_TROUBLE = 2, EXIT_SIGNAL_BASE = 128 };

typedef struct {
    arguments given;
    terminal out;
    terminal err;
    int status; // of a command that succeeds
} invocation;

typedef bool command_main(invocation *call, failure *why);

enum { MANY_OPERANDS = 1 << 30 };

typedef struct {
    const char *name; // empty for the command that has none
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

void command_print_help(const command *self, FILE *out);

command_main play_main, tournament_main, resume_main, standings_main, report_main, merge_main,
    replay_main, rerun_main, verify_main, check_main, analyze_main, tune_main, solve_main,
    starter_main;

#define OPTIONS_OF_LIMITS                                                                          \
    (OPTION(READY_MS) | OPTION(MOVE_MS) | OPTION(CLOCK) | OPTION(MEMORY) | OPTION(SANDBOX))
#define OPTIONS_OF_PLAY (OPTIONS_OF_LIMITS | OPTION(SEED) | OPTION(RULES))
#define OPTIONS_OF_SEATS                                                                           \
    (OPTION(BOT_A) | OPTION(BOT_B) | OPTION(NAME_A) | OPTION(NAME_B) | OPTION(DIR_A) |             \
     OPTION(DIR_B))
#define OPTIONS_OF_RECORDING (OPTION(REPLAY) | OPTION(LOG) | OPTION(JSON))
#define OPTIONS_OF_LENGTH (OPTION(GAMES) | OPTION(FOR) | OPTION(SPRT) | OPTION(SPRT_MARGIN))
#define OPTIONS_OF_BATCH                                                                           \
    (OPTIONS_OF_LENGTH | OPTION(OUT) | OPTION(JOBS) | OPTION(LUCK) | OPTION(ALPHA) |               \
     OPTION(BETA) | OPTION(PAIRED) | OPTION(UNPAIRED) | OPTION(KEEP) | OPTION(SHARD) |             \
     OPTION(CSV))
