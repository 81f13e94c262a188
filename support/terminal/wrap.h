// Finds where a long message may go on in the next line.
//
// It breaks only at a space, and never within quotes, after an option, or within a command that the
// user may copy. Nothing marks a command, so whatever may be one counts as one: such a piece moves
// to the next line whole, and if it is wider than that, the terminal folds it and it still copies.
#pragma once

#include <stddef.h>

// The columns that so many bytes of the text take once they are escaped.
int wrap_columns(const char *text, size_t length);

// The length in bytes of the start of the text that should go in a line of so many columns. It is
// followed by the end of the text, or by a space that the break replaces.
size_t wrap_first_line(const char *text, int columns);
