// The languages in which a source file is a bot, and how the contest's judge builds and runs each.
#pragma once

#include <stdbool.h>

typedef enum {
    SYNTAX_C, // C++ too
    SYNTAX_PYTHON,
    SYNTAX_JAVA,
    SYNTAX_RUST,
    SYNTAX_GO,
    SYNTAX_JAVASCRIPT,
    SYNTAX_LUA
} language_syntax;

typedef enum {
    MAKES_NOTHING,  // The build only checks the syntax, and the tool runs the source.
    MAKES_BYTECODE, // The tool runs the source, and finds it compiled in __pycache__ beside that.
    MAKES_PROGRAM,
    MAKES_CLASSES,
} language_product;

typedef enum {
    BUILD_FOR_PLAY,  // as the judge does, but linked statically, which starts faster
    BUILD_AS_JUDGE,  // with the judge's flags and no others
    BUILD_SANITIZED, // under AddressSanitizer and UBSan, where the language has them
} build_flavour;

enum { LANGUAGE_CHOICES = 2 };

#define RUST_JUDGE_FLAGS "-C opt-level=3 -C target-cpu=native --cfg online_judge --cfg nypc"

// An interpreter is asked where it really is; see launcher.h. It answers with its options, this
// label and its path, and then with each of its variables after a NUL.
#define PROGRAM_LABEL "program = "

// In the arguments, {options} stands for the choices, {sources} for the files to compile, {main}
// for the script or class to run, and {product} for the file that the tool makes.
typedef struct {
    const char *name;
    const char *endings;
    language_syntax syntax;
    language_product product;
    const char *tools;   // The first of these on PATH is used.
    const char *package; // that has the tool, on Debian and Ubuntu

    // Each is the judge's option and then, after each '|', one that an older tool may know.
    const char *choices[LANGUAGE_CHOICES];
    const char *probe; // arguments that succeed if the tool knows the options
    const char *list;  // arguments that list a source's files; NULL if the tool cannot
    const char *build;
    const char *runner; // what runs the product, if not the tool or the product itself
    const char *run;
    const char *variable; // by which the user chooses another tool; or NULL
    const char *formula;  // the package in Homebrew; NULL if Apple supplies the tool
    const char *where;    // the arguments that ask its interpreter where it is; or NULL
} language;

// By the ending of the path; NULL if it is no source file.
const language *language_of(const char *path);

// Whether the path ends like a header of C or C++.
bool language_is_header(const char *path);

// Whether the tool is given the source file in every game.
bool language_runs_source(const language *self);

// Whether the flavours differ, so that BUILD_SANITIZED is worth playing.
bool language_has_sanitizers(const language *self);
