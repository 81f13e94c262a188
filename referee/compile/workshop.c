#include "referee/compile/workshop.h"

#include "referee/compile/build_cache.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

enum { LINES_BEFORE_ERROR = 3, QUOTED_LINES_MAX = 30, LOG_SIZE_MAX = 64 * MIB };

static void destroy_note(interpreter_note *note) {
    free(note->program);
    free(note->folder);
    string_list_destroy(&note->given);
    free(note->real);
    string_list_destroy(&note->added);
}

void workshop_destroy(workshop *self) {
    for (int i = 0; i < self->interpreter_count; i++)
        destroy_note(&self->interpreters[i]);
    free(self->interpreters);
    for (int i = 0; i < self->known_count; i++)
        toolchain_destroy(&self->known[i]);
    free(self->known);
    scratch_destroy(&self->scratch);
    *self = (workshop){0};
}

void workshop_note(const workshop *self, const char *format, ...) {
    if (!self->show_note)
        return;
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    self->show_note(self->context, buffer_text(&text));
    buffer_destroy(&text);
}

void workshop_keep(workshop *self, digest_text key, const char *product) {
    failure problem;
    if (build_cache_store(key, product, &problem) || self->has_noted_cache)
        return;
    self->has_noted_cache = true;
    workshop_note(self, "builds cannot be kept for next time: %s", problem.message);
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

// Warnings may come first, and fill the screen. This finds the lines just before the first error.
static const char *find_first_error(const char *log) {
    static const char *const signs[] = {"error:", "error[", "Error:", "undefined reference"};
    const char *first = NULL;
    for (int i = 0; i < COUNT_OF(signs); i++) {
        const char *found = strstr(log, signs[i]);
        if (found && (!first || found < first))
            first = found;
    }
    int lines = 0;
    for (; first && first > log; first--)
        if (first[-1] == '\n' && ++lines > LINES_BEFORE_ERROR)
            return first;
    return log;
}

static void add_excerpt(buffer *quote, const char *log) {
    int total = 0;
    for (const char *at = log; *at; at = next_line(at))
        total++;
    const char *start = total > QUOTED_LINES_MAX ? find_first_error(log) : log;
    const char *end = start;
    int shown = 0;
    for (; *end && shown < QUOTED_LINES_MAX; shown++)
        end = next_line(end);
    buffer_add(quote, start, (size_t)(end - start));
    if (shown < total)
        buffer_format(quote, "(%d of %d lines)\n", shown, total);
}

void workshop_explain(const workshop *self, const tool_run *run, const char *tool, failure *why) {
    buffer log = {0};
    buffer quote = {0};
    if (file_read(run->log, LOG_SIZE_MAX, &log, why))
        add_excerpt(&quote, buffer_text(&log));
    else
        buffer_add_text(&quote, why->message);
    char *said = escape_output_copy(buffer_text(&quote), quote.length);
    if (self->show_output)
        self->show_output(self->context, said);

    if (run->status == 0)
        failure_set(why, "it does not build: %s made no program", tool);
    else
        failure_set(why, "it does not build: %s ended with status %d", tool, run->status);
    if (strstr(said, "valid UTF-8"))
        failure_hint(why, "save the file that it names as UTF-8");
    else if (strstr(said, "No such file") || strstr(said, "not found") || strstr(said, "No rule") ||
             strstr(said, "undefined"))
        failure_hint(why,
                     "if a file is missing, add it with --include (in a roster: include = ...); "
                     "a version from git has only the code that you added with git add");
    free(said);
    buffer_destroy(&quote);
    buffer_destroy(&log);
}
