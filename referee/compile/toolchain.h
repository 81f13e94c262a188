// A compiler or an interpreter that has been found, and the words with which it is run.
#pragma once

#include "referee/compile/language.h"
#include "referee/process/tool.h"
#include "support/files/digest.h"

// The tool for one language. All zeros is none.
typedef struct {
    const language *language;
    build_flavour flavour;
    char *program;      // owned
    string_list lead;   // its first arguments, as "g++" is when CXX is "ccache g++"
    char *headers;      // owned; a folder of those that only the judge's compiler may have, or NULL
    string_list runner; // the words that run the bot; empty if it runs by itself
    string_list options;   // the judge's, or the nearest that the tool knows
    string_list variables; // that the runner's launcher would have set, each as NAME=value
} toolchain;

void toolchain_destroy(toolchain *self);

// Adds what tells this tool and its options from others.
void toolchain_digest(const toolchain *self, digest *sum);

// The same for any program: an upgrade changes its size or its time.
void toolchain_digest_program(const char *path, digest *sum);

// What the placeholders in a language's arguments stand for. Those not in use may be NULL.
typedef struct {
    const string_list *more_options;
    const string_list *sources;
    const char *main;
    const char *product;
} tool_operands;

// Adds the arguments to `argv`, with their placeholders filled in.
void toolchain_add_arguments(const toolchain *self, const char *arguments, tool_operands operands,
                             string_list *argv);

// A run of the tool in a folder, with those arguments. Follow with tool_run_destroy.
tool_run toolchain_prepare_run(const toolchain *self, const char *arguments, tool_operands operands,
                               const char *folder, const char *log);
