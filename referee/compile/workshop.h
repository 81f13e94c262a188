// What all the builds of one command share: a scratch folder, the tools that have been found, and
// the way to the user's screen.
#pragma once

#include "referee/compile/toolchain.h"
#include "support/terminal/progress.h"

// What launcher.c has found out by asking an interpreter. The strings are owned.
typedef struct {
    char *program; // that was asked, in this folder and with these variables
    char *folder;
    string_list given;

    bool is_no_launcher;
    char *real;        // the program to start in its place; or NULL
    string_list added; // the variables that this then needs
} interpreter_note;

// Where tools are run, and who is told of it. All zeros runs one at a time, in silence.
typedef struct {
    scratch_folder scratch;
    toolchain *known; // those that have been looked for so far
    int known_count;
    interpreter_note *interpreters;
    int interpreter_count;
    bool keeps_launchers; // as for a sandbox, which is to hide them and their variables
    bool has_noted_cache;

    int jobs;
    progress *line; // for builds, and for long work on a bot's files; may be NULL
    void *context;
    void (*show_output)(void *context, const char *text); // of a tool that failed; many lines
    void (*show_note)(void *context, const char *text);
} workshop;

void workshop_destroy(workshop *self);
void workshop_note(const workshop *self, const char *format, ...) PRINTF_LIKE(2);

// Has the cache keep a product. If it cannot, that is noted once, and is no failure.
void workshop_keep(workshop *self, digest_text key, const char *product);

// For a tool that has failed: shows a screenful of its own words, and sets the failure.
void workshop_explain(const workshop *self, const tool_run *run, const char *tool, failure *why);
