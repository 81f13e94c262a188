// Printing for people. Whatever is formatted here is escaped, newlines too, so a bot's name or
// output cannot steer the terminal. Write errors show when standard output is closed.
//
// Tables (grid.h) and the line of progress (progress.h) print through this. What differs between
// systems lies behind console.h and keyboard.h.
#pragma once

#include "support/text/buffer.h"

#include <stdint.h>
#include <stdio.h>

typedef enum { PLAIN, BOLD, DIM, GOOD, BAD, WARY } text_style;

// What a summary should fit in.
enum { SCREEN_LINES = 45, SCREEN_WIDTH = 100 };

typedef struct {
    FILE *file;
    bool is_interactive;
    bool has_colour;
    int *counted_lines; // If it is set, nothing is printed, and each line adds one here.
} terminal;

terminal terminal_of(FILE *file);

void term_print(const terminal *self, text_style style, const char *format, ...) PRINTF_LIKE(3);
void term_line(const terminal *self, text_style style, const char *format, ...) PRINTF_LIKE(3);
void term_newline(const terminal *self);

// Prints the text, filled out with spaces to the width; a negative width aligns it left.
void term_column(const terminal *self, text_style style, int width, const char *text);

// "  label    text" as in a fault's account.
void term_field(const terminal *self, const char *label, const char *format, ...) PRINTF_LIKE(3);

// Each line of the text after the prefix.
void term_quote(const terminal *self, const char *prefix, const char *text);

// On a terminal, these two break long lines at spaces; see wrap.h.
void term_note(const terminal *self, const char *format, ...) PRINTF_LIKE(2);
void term_failure(const terminal *self, const failure *why);

// The columns that the text takes once escaped.
int term_width(const char *text);

typedef struct {
    char text[32];
} short_text;

short_text format_duration(double seconds);
short_text format_bytes(double bytes);
short_text format_ms(int64_t microseconds);

// Points with no decimals, or a fraction of one with four or, if it is tiny, more; "-" if unknown.
short_text format_points(double points, int64_t score_unit, bool with_sign);

const char *plural(int64_t count);
