// Asks the `git` program about a repository. Nothing here writes to its work tree or its index.
#pragma once

#include "referee/compile/workshop.h"

enum { GIT_SHOWN_DIGITS = 7, GIT_KEPT_DIGITS = 12 }; // of a commit: in a name, and in a command

#define GIT_SHALLOW_ADVICE                                                                         \
    "this clone does not have the older commits: to get them, run git fetch --unshallow"

typedef struct {
    const char *folder;          // in which git runs
    const char *arguments;       // fixed words, with spaces between them
    const string_list *operands; // words that follow those as they are; may be NULL
    const char *index;           // a file that stands in for the repository's index; may be NULL
} git_call;

// Adds what git prints to `output`. If git fails, its own words are the failure's evidence.
bool git_run(git_call call, workshop *shop, buffer *output, failure *why);

// The same for one operand, which may be NULL, and an answer of one line. `line` is then owned.
bool git_ask(git_call call, const char *operand, workshop *shop, char **line, failure *why);

// The parts of an answer that ends each with a NUL, as git's -z does.
string_list git_split(const buffer *output);

// A file or a folder in a commit. All zeros is none, and the strings are owned.
typedef struct {
    char *top;    // of the work tree; absolute and without links
    char *commit; // in full
    char *path;   // from the top, which is itself ""
} git_place;

void git_place_destroy(git_place *self);

// Finds the top of the work tree that has the folder. It is then owned.
bool git_find_top(const char *folder, workshop *shop, char **top, failure *why);

// Finds the commit that a revision such as HEAD~3 stands for at this moment. It is then owned.
bool git_find_commit(const char *top, const char *revision, workshop *shop, char **commit,
                     failure *why);

// Whether the commit has such a file or folder.
bool git_has(const git_place *place, workshop *shop);

// Whether the clone lacks its older commits.
bool git_is_shallow(const char *top, workshop *shop);

// An absolute path as a path from the top, borrowed from it; or NULL if it lies outside.
const char *git_path_from(const char *top, const char *path);
