#include "referee/entrant/shell_line.h"

#include "support/escape.h"

#include <string.h>

enum { NESTING_MAX = 64 };

void shell_line_start(buffer *out, const launch *how, const char *here) {
    buffer line = {0};
    buffer_add_text(&line, "cd ");
    escape_shell_exact(&line, how->folder ? how->folder : here);
    buffer_add_text(&line, " && exec");
    for (int i = 0; i < how->argv.count; i++) {
        buffer_add_char(&line, ' ');
        escape_shell_exact(&line, i ? how->argv.paths[i] : how->program);
    }
    // As one simple command, it also suits a tool that splits it, or puts another before it.
    buffer_add_text(out, "sh -c ");
    escape_shell_exact(out, buffer_text(&line));
    out->failed |= line.failed;
    buffer_destroy(&line);
}

static const shell_blank *blank_at(const char *at, const shell_blank blanks[], int count) {
    for (int i = 0; i < count; i++)
        if (strncmp(at, blanks[i].mark, strlen(blanks[i].mark)) == 0)
            return &blanks[i];
    return NULL;
}

// The quotes and brackets that are open, by the characters that will close them.
typedef struct {
    char closers[NESTING_MAX];
    int depth;
} nesting;

// Returns how many characters go together from here.
static size_t step(nesting *self, const char *at) {
    char closer = self->closers[self->depth];
    if (*at == closer) {
        self->depth--;
        return 1;
    }
    if (closer == '\'')
        return 1;
    bool is_pair = (*at == '\\' && at[1]) || (*at == '$' && (at[1] == '{' || at[1] == '('));
    bool opens = *at == '`' || (*at == '$' && at[1] == '(') ||
                 (closer != '"' && (*at == '\'' || *at == '"' || *at == '('));
    if (opens && self->depth + 1 < NESTING_MAX)
        self->closers[++self->depth] = (char)(at[is_pair] == '(' ? ')' : *at);
    return 1 + is_pair;
}

void shell_line_fill(buffer *out, const char *pattern, const shell_blank blanks[], int count) {
    nesting open = {0};
    for (size_t size; *pattern; pattern += size) {
        const shell_blank *blank = blank_at(pattern, blanks, count);
        size = blank ? strlen(blank->mark) : step(&open, pattern);
        if (!blank) {
            buffer_add(out, pattern, size);
            continue;
        }
        char quote = open.closers[open.depth];
        size_t is_quoted = quote == '\'' || quote == '"';
        buffer_add(out, &quote, is_quoted);
        escape_shell_exact(out, blank->value);
        buffer_add(out, &quote, is_quoted);
    }
}
