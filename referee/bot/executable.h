// What can be learnt of an executable's files. It has their names among its strings, but does not
// show which of them it reads.
#pragma once

#include "support/text/string_list.h"

// Whether the file is an executable in machine code.
bool executable_is_at(const char *path);

// Whether the file is compiled into one. It holds the names of such files, and does not read them.
bool executable_is_source(const char *name);

// Whether the file is such as compilers and editors leave beside a program, under its stem.
bool executable_is_by_product(const char *name);

// The strings of an executable, made ready for many searches.
typedef struct {
    const char *text;
    bool *has_piece; // owned; by a hash of any four bytes, whether the text may have them
} executable_strings;

executable_strings executable_strings_of(const char *text);

// Whether a file's name is among its strings, even where those are run together.
bool executable_has_name(const executable_strings *strings, const char *name);

// Adds the names of the files that the source beside it writes, and never reads.
void executable_add_only_written(const char *program, string_list *names);
