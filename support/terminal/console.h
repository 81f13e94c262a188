// The streams that a person may be watching.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Whether the stream is a terminal, which from then on obeys escape sequences.
bool console_open(FILE *file);

// The columns of a terminal, or 0 if it does not say.
int console_width(FILE *file);

// Writes UTF-8 to any stream, so that a terminal shows it whatever its code page, and so does
// a PowerShell that reads it from a pipe.
bool console_write(FILE *file, const char *text, size_t length);

// The columns that a printable character takes.
int console_columns(uint32_t character);
