#include "support/text/text.h"

#include "support/text/phrase.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

bool text_is_ascii(const char *text) {
    for (; *text; text++)
        if (*text & 0x80)
            return false;
    return true;
}

bool text_ends_like(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

static size_t wide_space_length(const char *text) {
    // No-break, figure, thin, narrow, ideographic and zero-width spaces, and the byte-order mark.
    static const char *const wide[] = {"\u00A0", "\u2007", "\u2009", "\u202F",
                                       "\u3000", "\u200B", "\uFEFF"};
    for (int i = 0; i < COUNT_OF(wide); i++)
        if (*text == *wide[i] && text_starts_with(text, wide[i]))
            return strlen(wide[i]);
    return 0;
}

size_t text_space_length(const char *text) {
    if (*text & 0x80)
        return wide_space_length(text);
    return *text == ' ' || *text == '\t' || *text == '\f' || *text == '\v';
}

size_t text_indent_length(const char *text) {
    size_t length = 0;
    while (text_space_length(text + length) > 0)
        length += text_space_length(text + length);
    return length;
}

void text_make_spaces_plain(char *line) {
    char *out = line;
    const char *in = line;
    while (*in) {
        size_t space = text_space_length(in);
        *out++ = (char)(space ? ' ' : *in);
        in += space ? space : 1;
    }
    *out = '\0';
}

char *text_trim(char *line) {
    line += text_indent_length(line);
    char *end = line;
    for (char *at = line; *at;) {
        size_t space = text_space_length(at);
        at += space ? space : 1;
        if (!space)
            end = at;
    }
    *end = '\0';
    return line;
}

bool parse_u64(const char *text, uint64_t *value) {
    *value = 0;
    for (const char *c = text; *c; c++) {
        if (*c < '0' || *c > '9')
            return false;
        unsigned digit = (unsigned)(*c - '0');
        if (*value > (UINT64_MAX - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *text != '\0';
}
