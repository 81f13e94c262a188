#include "support/text/escape.h"

#include "support/system/shell.h"
#include "support/text/encoding.h"

#include <ctype.h>
#include <string.h>

enum { FILE_NAME_PART_MAX = 40, UTF8_CUT_MAX = 3 };

// The length of a character beyond ASCII that starts with this byte, or 0 if none does.
static size_t utf8_size(unsigned char first) {
    if (first < 0xC0 || first >= 0xF8)
        return 0;
    if (first >= 0xF0)
        return 4;
    return first >= 0xE0 ? 3 : 2;
}

size_t utf8_decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = utf8_size(bytes[0]);
    if (size == 0 || size > length)
        return 0;
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return size;
}

typedef bool character_test(uint32_t character);

static bool is_nul(uint32_t c) {
    return c == 0;
}

static bool steers_terminal(uint32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x061C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

// Spaces that are not the plain one, and marks of no width.
static bool is_invisible(uint32_t c) {
    return c == 0xA0 || c == 0xAD || c == 0x034F || c == 0x115F || c == 0x1160 || c == 0x1680 ||
           c == 0x180E || (c >= 0x2000 && c <= 0x200D) || c == 0x202F ||
           (c >= 0x205F && c <= 0x206F) || c == 0x3000 || c == 0x3164 ||
           (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF || c == 0xFFA0 ||
           (c >= 0xFFF9 && c <= 0xFFFB) || (c >= 0xE0000 && c <= 0xE01EF);
}

// Emoji and some scripts are spelled with these, which then show in the shape of their neighbours.
static bool shapes_neighbours(uint32_t c) {
    return c == 0x200C || c == 0x200D || (c >= 0xFE00 && c <= 0xFE0F) || c >= 0xE0000;
}

// The length of the start of `text` that is UTF-8 and has no unwanted character.
static size_t clean_span(const char *text, size_t length, character_test *unwanted) {
    size_t at = 0;
    while (at < length) {
        uint32_t character;
        size_t size = utf8_decode(text + at, length - at, &character);
        if (size == 0 || unwanted(character))
            break;
        at += size;
    }
    return at;
}

static void escape_unwanted(buffer *out, const char *text, size_t length,
                            character_test *unwanted) {
    for (size_t at = 0; at < length; at++) {
        size_t clean = clean_span(text + at, length - at, unwanted);
        buffer_add(out, text + at, clean);
        at += clean;
        if (at == length)
            break;
        if (text[at] == '\n')
            buffer_add_text(out, "\\n");
        else if (text[at] == '\r')
            buffer_add_text(out, "\\r");
        else if (text[at] == '\t')
            buffer_add_text(out, "\\t");
        else
            buffer_format(out, "\\x%02x", (unsigned char)text[at]);
    }
}

enum { ASCII_STRIDE = 32 };

// With a fixed length and no branch, the compiler looks at all the bytes at once.
static bool is_ascii_stride(const char *text) {
    unsigned char others = 0;
    for (int i = 0; i < ASCII_STRIDE; i++)
        others |= (signed char)text[i] <= 0;
    return !others;
}

bool utf8_is_text(const char *text, size_t length) {
    size_t ascii = 0;
    while (ascii + ASCII_STRIDE <= length && is_ascii_stride(text + ascii))
        ascii += ASCII_STRIDE;
    while (ascii < length && (signed char)text[ascii] > 0)
        ascii++;
    return ascii + clean_span(text + ascii, length - ascii, is_nul) == length;
}

void escape_bytes(buffer *out, const char *text, size_t length) {
    escape_unwanted(out, text, length, is_nul);
}

char *escape_bytes_copy(const char *text, size_t length) {
    buffer copy = {0};
    escape_bytes(&copy, text, length);
    return buffer_release(&copy);
}

// Output is cut where it grows too long, and the rest of a line of UTF-8 may then happen to be
// CP949 too. It shows by being whole but for its ends, with a character of three bytes, as Korean
// has.
static bool is_cut_utf8(const char *line, size_t length) {
    size_t start = 0;
    while (start < length && start < UTF8_CUT_MAX && (line[start] & 0xC0) == 0x80)
        start++;
    size_t end = start + clean_span(line + start, length - start, is_nul);
    bool ends_in_cut = end == length || utf8_size((unsigned char)line[end]) > length - end;
    for (size_t at = start; ends_in_cut && at < end; at++)
        if (utf8_size((unsigned char)line[at]) >= 3)
            return true;
    return false;
}

static void escape_output_line(buffer *out, const char *line, size_t length) {
    buffer bytes = {0};
    buffer converted = {0};
    if (!utf8_is_text(line, length) && !is_cut_utf8(line, length))
        buffer_add(&bytes, line, length);
    if (bytes.length > 0 && encoding_to_utf8(ENCODING_CP949, &bytes, &converted))
        escape_bytes(out, converted.data, converted.length);
    else
        escape_bytes(out, line, length);
    buffer_destroy(&converted);
    buffer_destroy(&bytes);
}

char *escape_output_copy(const char *text, size_t length) {
    if (utf8_is_text(text, length))
        return xstrndup(length > 0 ? text : "", length);
    buffer copy = {0};
    while (length > 0) {
        const char *line_end = memchr(text, '\n', length);
        size_t size = line_end ? (size_t)(line_end + 1 - text) : length;
        escape_output_line(&copy, text, size);
        text += size;
        length -= size;
    }
    return buffer_release(&copy);
}

void escape_literal(buffer *out, const char *text) {
    buffer_add_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
    buffer_add_char(out, '"');
}

void escape_terminal(buffer *out, const char *text, size_t length) {
    size_t start = 0;
    bool after_symbol = false;
    for (size_t at = 0; at < length;) {
        uint32_t c;
        size_t size = utf8_decode(text + at, length - at, &c);
        bool is_hidden = size > 1 && is_invisible(c) && !steers_terminal(c) &&
                         !(after_symbol && shapes_neighbours(c));
        after_symbol = size > 1 && !is_hidden;
        if (is_hidden) {
            escape_unwanted(out, text + start, at - start, steers_terminal);
            buffer_format(out, c > 0xFFFF ? "\\U%08x" : "\\u%04x", c);
            start = at + size;
        }
        at += size > 0 ? size : 1;
    }
    escape_unwanted(out, text + start, length - start, steers_terminal);
}

void escape_json(buffer *out, const char *json, bool in_script) {
    const char *end = json + strlen(json);
    while (json < end) {
        uint32_t c;
        size_t size = utf8_decode(json, (size_t)(end - json), &c);
        if (size == 0)
            size = 1;
        if (steers_terminal(c) || (in_script && (c == '<' || c == '>' || c == '&')))
            buffer_format(out, "\\u%04x", c);
        else
            buffer_add(out, json, size);
        json += size;
    }
}

void escape_shell(buffer *out, const char *text) {
    size_t length = strlen(text);
    if (clean_span(text, length, steers_terminal) == length)
        shell_quote(out, text);
    else
        shell_quote_in_ascii(out, text);
}

static void add_csv_quotes(buffer *out, const char *text) {
    buffer_add_char(out, '"');
    for (const char *c = text; *c; c++) {
        if (*c == '"')
            buffer_add_char(out, '"');
        buffer_add_char(out, *c);
    }
    buffer_add_char(out, '"');
}

void escape_csv(buffer *out, const char *text) {
    buffer safe = {0};
    if (text[0] && strchr("=+-@", text[strspn(text, " ")]))
        buffer_add_char(&safe, '\'');
    escape_unwanted(&safe, text, strlen(text), steers_terminal);
    if (strpbrk(buffer_text(&safe), "\",;"))
        add_csv_quotes(out, buffer_text(&safe));
    else
        buffer_add(out, safe.data, safe.length);
    buffer_destroy(&safe);
}

// Beyond ASCII, all counts as a letter but the blocks of punctuation and symbols.
static bool suits_file_name(uint32_t c) {
    if (c < 0x80)
        return isalnum((int)c) || c == '_';
    bool is_symbol = c <= 0xBF || (c >= 0x2000 && c <= 0x303F);
    return !is_symbol && !steers_terminal(c) && !is_invisible(c);
}

void escape_file_name(buffer *out, const char *text) {
    size_t start = out->length;
    const char *end = text + strlen(text);
    bool after_gap = false;
    while (text < end && out->length - start < FILE_NAME_PART_MAX) {
        uint32_t c;
        size_t size = utf8_decode(text, (size_t)(end - text), &c);
        bool is_letter = size > 0 && suits_file_name(c);
        if (is_letter && after_gap && out->length > start)
            buffer_add_char(out, '-');
        if (is_letter)
            buffer_add(out, text, size);
        after_gap = !is_letter;
        text += size > 0 ? size : 1;
    }
    if (out->length == start)
        buffer_add_text(out, "bot");
}
