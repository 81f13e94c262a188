// The commands with which a user looks into a forfeit. The terminal and the pages show the same.
//
// Each runs as it stands, from the current folder. So a bot is named only if it can be found from
// there, and a game that is in no file, such as one from standard input, has no commands.
#pragma once

#include "referee/bot/bot.h"
#include "referee/results/archive.h"

typedef struct {
    const char *label;   // one word, for the terminal
    const char *purpose; // a few, for a page
    char *line;          // owned
} fault_command;

enum { FAULT_COMMANDS_MAX = 4 };

typedef struct {
    fault_command at[FAULT_COMMANDS_MAX];
    int count;
} fault_commands;

// `path` is that of the file or the run which holds the game, or NULL. Follow with
// fault_commands_destroy.
fault_commands fault_commands_for(const record *source, int seat, const char *path);
void fault_commands_destroy(fault_commands *self);

// Just the one that shows the round of the forfeit. It is owned, or NULL.
char *fault_command_to_replay(const record *source, int seat, const char *path);

// The command that plays a bot, as it is now, in all the games of a run that it forfeited. It is
// owned, or NULL if the bot cannot be named so.
char *fault_command_for_run(const char *path, const bot_entry *bot);

// The words that lead a command to the game. They are owned, or NULL if it is in no file.
char *fault_locate_game(const record *source, const char *path);
