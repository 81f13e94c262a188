#include "support/terminal/terminal.h"

#include "support/system/host.h"
#include "support/terminal/console.h"
#include "support/terminal/wrap.h"
#include "support/text/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An error's text follows "ref: ", and a field's follows its label.
enum { NOTE_INDENT = 2, ERROR_INDENT = 5, FIELD_INDENT = 10 };

terminal terminal_of(FILE *file) {
    const char *kind = host_variable("TERM");
    const char *no_colour = host_variable("NO_COLOR");
    bool interactive = console_open(file) && !(kind && strcmp(kind, "dumb") == 0);
    return (terminal){file, interactive, .has_colour = interactive && !(no_colour && no_colour[0])};
}

static void put_text(const terminal *self, text_style style, const char *text, size_t length) {
    static const char *const codes[] = {"", "1", "2", "1;32", "1;31", "33"};
    if (self->counted_lines)
        return;
    buffer safe = {0};
    escape_terminal(&safe, text, length);
    const char *shown = buffer_text(&safe);
    bool is_styled = self->has_colour && style != PLAIN && length > 0;
    if (is_styled)
        fprintf(self->file, "\033[%sm", codes[style]);
    (void)console_write(self->file, shown, strlen(shown));
    if (is_styled)
        fputs("\033[0m", self->file);
    buffer_destroy(&safe);
}

VPRINTF_LIKE(3)
static void put_formatted(const terminal *self, text_style style, const char *format,
                          va_list arguments) {
    buffer text = {0};
    buffer_vformat(&text, format, arguments);
    const char *shown = buffer_text(&text);
    put_text(self, style, shown, strlen(shown));
    buffer_destroy(&text);
}

#define PUT_ARGUMENTS(self, style, format)                                                         \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        put_formatted(self, style, format, arguments);                                             \
        va_end(arguments);                                                                         \
    } while (0)

void term_print(const terminal *self, text_style style, const char *format, ...) {
    PUT_ARGUMENTS(self, style, format);
}

void term_line(const terminal *self, text_style style, const char *format, ...) {
    PUT_ARGUMENTS(self, style, format);
    term_newline(self);
}

static void put_label(const terminal *self, const char *label) {
    term_print(self, DIM, "  %-7s ", label);
}

void term_field(const terminal *self, const char *label, const char *format, ...) {
    put_label(self, label);
    PUT_ARGUMENTS(self, PLAIN, format);
    term_newline(self);
}

// Prints the rest of a line, of which `used` columns are taken. On a terminal, what does not fit
// goes on in more lines, after so many spaces.
static void put_wrapped(const terminal *self, text_style style, int used, int indent,
                        const char *text) {
    int width = self->is_interactive ? console_width(self->file) : 0;
    while (true) {
        size_t length = width > 0 ? wrap_first_line(text, width - used) : strlen(text);
        put_text(self, style, text, length);
        term_newline(self);
        if (text[length] == '\0')
            return;
        text += length + 1;
        term_print(self, PLAIN, "%*s", indent, "");
        used = indent;
    }
}

void term_note(const terminal *self, const char *format, ...) {
    fflush(stdout); // keeps the order where both streams go to one place
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    put_wrapped(self, WARY, 0, NOTE_INDENT, buffer_text(&text));
    buffer_destroy(&text);
}

void term_newline(const terminal *self) {
    if (self->counted_lines)
        ++*self->counted_lines;
    else
        fputc('\n', self->file);
}

void term_column(const terminal *self, text_style style, int width, const char *text) {
    int padding = abs(width) - term_width(text);
    padding = padding > 0 ? padding : 0;
    term_print(self, PLAIN, "%*s", width > 0 ? padding : 0, "");
    put_text(self, style, text, strlen(text));
    term_print(self, PLAIN, "%*s", width < 0 ? padding : 0, "");
}

void term_quote(const terminal *self, const char *prefix, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        term_print(self, DIM, "%s", prefix);
        for (size_t at = 0; at < length;) { // Stack traces are full of tabs.
            size_t part = strcspn(text + at, "\t\n");
            put_text(self, PLAIN, text + at, part);
            if (at + part < length)
                term_print(self, PLAIN, "    ");
            at += part + 1;
        }
        term_newline(self);
        text += length + (text[length] == '\n');
    }
}

void term_failure(const terminal *self, const failure *why) {
    fflush(stdout);
    term_print(self, BAD, "ref: ");
    put_wrapped(self, PLAIN, ERROR_INDENT, ERROR_INDENT, why->message);
    term_quote(self, "  | ", why->evidence);
    if (!why->hint[0])
        return;
    put_label(self, "hint");
    put_wrapped(self, PLAIN, FIELD_INDENT, FIELD_INDENT, why->hint);
}

int term_width(const char *text) {
    return wrap_columns(text, strlen(text));
}

#define SHORT_TEXT(result, ...) format_into((result).text, sizeof(result).text, __VA_ARGS__)

short_text format_duration(double seconds) {
    short_text result;
    long long whole = llround(fmin(seconds, 1e12));
    if (whole >= 3600)
        SHORT_TEXT(result, "%lldh%02lldm", whole / 3600, whole / 60 % 60);
    else if (whole >= 60)
        SHORT_TEXT(result, "%lldm%02llds", whole / 60, whole % 60);
    else
        SHORT_TEXT(result, seconds < 10 ? "%.1fs" : "%.0fs", seconds);
    return result;
}

short_text format_bytes(double bytes) {
    static const char *const units[] = {"kB", "MB", "GB", "TB"};
    int unit = 0;
    bytes /= 1000;
    while (bytes >= 1000 && unit + 1 < COUNT_OF(units)) {
        bytes /= 1000;
        unit++;
    }
    short_text result;
    SHORT_TEXT(result, "%.*f %s", bytes < 10, bytes, units[unit]);
    return result;
}

short_text format_ms(int64_t microseconds) {
    short_text result = {"-"};
    double ms = (double)microseconds / 1000;
    if (ms >= 100)
        SHORT_TEXT(result, "%.0f ms", ms);
    else if (ms >= 1)
        SHORT_TEXT(result, "%.1f ms", ms);
    else if (ms >= 0)
        SHORT_TEXT(result, "%.2f ms", ms);
    return result;
}

// Four, or as many as show two figures of a small amount that a score can have.
static int fraction_decimals(double points, int64_t score_unit) {
    double size = fabs(points);
    if (size < 0.0001 && size * (double)score_unit >= 0.5)
        return 1 - (int)floor(log10(size));
    return 4;
}

short_text format_points(double points, int64_t score_unit, bool with_sign) {
    short_text result = {"-"};
    int decimals = 0;
    if (score_unit > 1)
        decimals = fraction_decimals(points, score_unit);
    else if (fabs(points) < 100 && points != round(points))
        decimals = 2;
    if (isfinite(points)) // Adding zero turns -0 into 0.
        SHORT_TEXT(result, with_sign ? "%+.*f" : "%.*f", decimals, points + 0.0);
    return result;
}

const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
