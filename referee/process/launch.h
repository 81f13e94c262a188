// All that it takes to start a bot, and to explain why it does not start. It is plain data, which
// a worker is sent with each game.
#pragma once

#include "support/files/file.h"
#include "support/system/message.h"

// How bubblewrap's own complaints begin.
#define SANDBOX_ERROR_PREFIX "bwrap: "

// All zeros is empty.
typedef struct {
    char *program;         // owned; the path to execute
    string_list argv;      // its arguments from the 0th, followed by NULL
    string_list variables; // each NAME=value, to add to the environment that it inherits, or NAME,
                           // to take out of it
    char *folder;          // owned; the working directory, or NULL for ref's own
    string_list files;     // the executables and scripts that the command names, as ref sees them
    char *missing_script;  // owned; a script that the command names but that is not there, or NULL
    char *source;          // owned; the main file of a bot that plays from a copy, or NULL
    char *dynamic_program; // owned; the program linked dynamically, for --warm; or NULL
    int core; // from 1: the only one that it may use, counted round those that ref may; 0 for all
    bool uses_shell;
    bool is_sandboxed;
    bool is_human;
    bool starts_no_program; // as far as ref can tell; on Windows it then needs no console
} launch;

void launch_destroy(launch *self);

// Packs it for a worker, and unpacks it there. The result is owned.
void launch_put(buffer *out, const launch *self);
launch launch_get(message_reader *in);

// Whether the program starts with an environment other than ref's own.
bool launch_changes_environment(const launch *self);

// Adds that environment to an empty list, as NAME=value: what ref has, and then the launch's
// variables, of which the last with each name counts. A program with a folder of its own finds that
// folder in PWD, and no OLDPWD, since these would lead it to the runs and their seeds.
void launch_list_environment(const launch *self, string_list *environment);

// The two parts of that: whether the program gets a variable of ref's, as NAME or NAME=value, and
// those that it gets besides.
bool launch_inherits(const launch *self, const char *variable);
void launch_add_own_variables(const launch *self, string_list *environment);
