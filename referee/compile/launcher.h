// What is on PATH as python3 or node is often a *launcher*: a script or a small program that
// chooses the real interpreter and then starts it. pyenv, asdf, mise, volta and Windows's py.exe
// all work so, and that can take as long as the interpreter's own start, in every game.
//
// The interpreter is asked where it is, by the question in the table of languages, and the program
// that it names is then asked the same. That program plays only if both answers agree, so a
// launcher that adds options, or runs it in a container, stays in use. The variables that the
// launcher sets are handed on. Java and Lua have no short way to list theirs, so they are not
// asked. An answer is kept for one command, and no longer.
#pragma once

#include "referee/compile/workshop.h"

// Points the toolchain's runner at the real interpreter, if it has a launcher that can be left out.
// A launcher may choose by the bot's working folder and by its own variables. `folder` is NULL for
// one that holds nothing for a launcher to read.
bool launcher_bypass(toolchain *tools, const char *folder, const string_list *variables,
                     workshop *shop, failure *why);
