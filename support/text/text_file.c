#include "support/text/text_file.h"

#include "support/system/shell.h"
#include "support/text/encoding.h"
#include "support/text/escape.h"
#include "support/text/words.h"

#include <string.h>

// The number of the line on which the first `length` bytes end.
static int count_lines(const char *text, size_t length) {
    int lines = 1;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

// Replaces the content with its UTF-8, if all of it converts. If not, `line` is where it stopped.
static bool convert(text_file *self, text_encoding from, int *line) {
    buffer converted = {0};
    if (!encoding_to_utf8(from, &self->content, &converted)) {
        *line = count_lines(converted.data, converted.length);
        buffer_destroy(&converted);
        return false;
    }
    buffer_destroy(&self->content);
    self->content = converted;
    return true;
}

static bool refuse_line(const text_file *self, int line, const char *cause, failure *why) {
    failure_set(why, "%s:%d: %s", self->name, line, cause);
    return fail_hint(why, "save the file as UTF-8");
}

static bool convert_utf16(text_file *self, text_encoding from, failure *why) {
    int line;
    return convert(self, from, &line) ||
           refuse_line(self, line, "the UTF-16 text is damaged or cut short", why);
}

// A log's comments quote what a bot printed, and that may be any bytes or half a character.
static bool check_utf8_outside_comments(const text_file *self, failure *why) {
    const char *line = self->content.data;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (!utf8_is_text(line, length) && line[text_indent_length(line)] != '#')
            return refuse_line(self, number,
                               "this line is not UTF-8, and the file is not CP949 either", why);
        line += length + (line[length] == '\n');
    }
    return true;
}

// Makes every line end "\n", and refuses a NUL outside a comment.
static bool unify_line_ends(text_file *self, failure *why) {
    char *text = self->content.data;
    size_t length = self->content.length;
    if (length > 0 && text[length - 1] == '\x1A') // DOS's end-of-file mark
        length--;
    bool has_line_feeds = memchr(text, '\n', length) != NULL;

    size_t kept = 0;
    size_t line_start = 0;
    if (strcspn(text, "\r") >= length) // As in most files, there is nothing to change.
        kept = length;
    for (size_t at = kept; at < length; at++) {
        char c = text[at];
        if (c == '\r') {
            if (text_starts_with(text + at, "\r\n") || text_starts_with(text + at, "\r\r\n"))
                continue;
            // A bot's quoted stderr may hold carriage returns that end no line.
            bool is_quoted = kept - line_start > strlen("# Debug ") &&
                             text_starts_with(text + line_start, "# Debug ");
            c = is_quoted && has_line_feeds ? ' ' : '\n';
        } else if (c == '\0') {
            bool is_in_comment = kept > line_start && text[line_start] == '#';
            if (!is_in_comment)
                return refuse_line(self, count_lines(text, kept),
                                   "holds a NUL byte, so it is not a text file", why);
            c = ' ';
        }
        text[kept++] = c;
        if (c == '\n')
            line_start = kept;
    }
    buffer_resize(&self->content, kept);
    return true;
}

static bool decode(text_file *self, failure *why) {
    buffer_reserve(&self->content, 0); // Even an empty file has a text.
    const char *start = self->content.data;
    if (text_starts_with(start, "\xFF\xFE") || text_starts_with(start, "\xFE\xFF")) {
        text_encoding from = *start == '\xFF' ? ENCODING_UTF16LE : ENCODING_UTF16BE;
        return convert_utf16(self, from, why) && unify_line_ends(self, why);
    }
    if (!unify_line_ends(self, why))
        return false;
    if (utf8_is_text(self->content.data, self->content.length))
        return true;
    if (!text_starts_with(self->content.data, "\uFEFF") && convert(self, ENCODING_CP949, &(int){0}))
        return true;
    return check_utf8_outside_comments(self, why);
}

bool text_read(text_file *self, const char *path, size_t limit, failure *why) {
    *self = (text_file){.name = path_label(path)};
    return file_read(path, limit, &self->content, why) && decode(self, why);
}

bool text_from_bytes(text_file *self, const char *name, const void *bytes, size_t size,
                     failure *why) {
    *self = (text_file){.name = name};
    buffer_add(&self->content, bytes, size);
    return decode(self, why);
}

void text_destroy(text_file *self) {
    buffer_destroy(&self->content);
}

char *text_unquote(char *path) {
    size_t length = strlen(path);
    if (length < 2 || (path[0] != '"' && path[0] != '\'') || path[length - 1] != path[0])
        return path;
    path[length - 1] = '\0';
    return path + 1;
}

char *text_cut_comment(char *line) {
    char quote = '\0';
    for (char *at = line; *at; at++) {
        if (host_shell.backslash_escapes && *at == '\\' && quote != '\'' && at[1]) {
            at++;
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else if (!quote && *at == ' ' && at[1] == '#') {
            *at = '\0';
            break;
        }
    }
    return text_trim(line);
}

char *text_section_name(char *line) {
    if (line[0] != '[')
        return NULL;
    for (char *end = strchr(line, ']'); end; end = strchr(end + 1, ']')) {
        char next = end[1 + strspn(end + 1, " ")];
        // "[ -f bot ] ; ./bot" is the shell's.
        if (next == '\0' || (strchr("#;", next) && line[1] != ' ')) {
            *end = '\0';
            return text_trim(line + 1);
        }
    }
    return NULL;
}

char *text_unquote_command(char *command) {
    char quote = command[0];
    if (quote != '"' && quote != '\'')
        return command;
    // The quotes stay if the shell has something to expand within them, as in "$HOME/my bot".
    const char *stops = quote == '\'' ? "'" : host_shell.quoted_signs;
    char *end = command + 1 + strcspn(command + 1, stops);
    if (*end != quote)
        return command;
    size_t gap = strspn(end + 1, " ");
    bool is_whole = end[1] == '\0' || (gap > 0 && end[1 + gap] == '#');
    if (!is_whole)
        return command;
    *end = '\0';
    return text_trim(command + 1);
}

char *text_next_raw_line(text_file *self) {
    if (self->next >= self->content.length)
        return NULL;
    char *line = self->content.data + self->next;
    size_t length = strcspn(line, "\n");
    line[length] = '\0';
    self->next += length + 1;
    self->line++;
    return line;
}

char *text_next_line(text_file *self) {
    for (char *line = text_next_raw_line(self); line; line = text_next_raw_line(self)) {
        line = text_trim(line);
        if (*line)
            return line;
    }
    return NULL;
}

bool text_is_comment(const char *line) {
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"};
    word cell = {line, (int)strcspn(line, " ,;\"")};
    return *line == '#' && word_find(cell, errors, COUNT_OF(errors)) < 0;
}

char *text_next_entry(text_file *self) {
    for (char *line = text_next_line(self); line; line = text_next_line(self)) {
        text_make_spaces_plain(line);
        line = text_trim(line);
        if (*line && !text_is_comment(line))
            return line;
    }
    return NULL;
}
