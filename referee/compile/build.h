// Turns a bot's files into something that runs, as the contest's judge would.
//
// language.c lists the languages, and tool_search.c finds this machine's tool for each.
// launcher.c finds the real interpreter, where that tool only starts one.
// sources.c finds the files that a source includes or imports. A build then happens in a copy of
// the bot's files, and so leaves the user's alone. Its product is kept in the cache, under a digest
// of all that went into it, and the bot plays a copy of that product.
#pragma once

#include "referee/compile/file_set.h"
#include "referee/compile/tool_search.h"

// How one bot is built. With neither a command nor a source file, there is nothing to do.
typedef struct {
    char *command;       // owned; a roster's shell command, or NULL to build by the language
    string_list defines; // each as "-DNAME=VALUE"
    build_flavour flavour;

    // The caller sets these just before the build, and they are borrowed.
    const file_set *files;        // a copy, to which the build may add bytecode
    const char *folder;           // in which it may work
    const char *working_folder;   // of the bot, or NULL if that is a copy of its files
    const string_list *variables; // that the bot is given

    toolchain tools;
    bool starts_no_program;
    char *product; // owned; an executable, a folder of classes or bytecode, or what a command left
} build;

void build_destroy(build *self);

// Runs the builds several at a time, but for those that the cache has. On failure, `failed` is the
// index of the one that is at fault, or -1.
bool builds_run(build *const builds[], int count, workshop *shop, int *failed, failure *why);

// Adds the words and variables that start what was built from a source file. `script` is the path
// by which an interpreter is to find that file.
bool build_add_start(const build *self, const char *script, launch *how, failure *why);
