// Small things to do with C strings. The rest of this folder builds on them:
//
// - Text that must stay whole grows in a `buffer`. A short message for people is a `phrase`.
// - `words` splits a line without copying it, and a `string_list` owns its strings.
// - Text comes in through text_file.h, which makes it UTF-8, and goes out through escape.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *ending);
// The same, in capitals or small letters.
bool text_ends_like(const char *text, const char *ending);

bool text_is_ascii(const char *text);

// Whether the byte can be part of a name in source code. Those beyond ASCII can.
bool text_is_in_name(char c);

// The length of the space at `text`, be it a tab, a no-break space or a stray mark; else 0.
size_t text_space_length(const char *text);
// The length of all such spaces at the start.
size_t text_indent_length(const char *text);
void text_make_spaces_plain(char *line);
char *text_trim(char *line);

// False unless the text is all digits, and their number fits.
bool parse_u64(const char *text, uint64_t *value);
