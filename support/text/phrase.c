#include "support/text/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CUT_MARK "..."

// Returns the new length. A text that does not fit loses whole characters, and ends in the mark.
VPRINTF_LIKE(5)
static size_t append(char *text, size_t length, size_t size, const char *mark, const char *format,
                     va_list arguments) {
    int added = vsnprintf(text + length, size - length, format, arguments);
    length += added < 0 ? 0 : (size_t)added;
    if (length >= size) {
        length = size - 1 - strlen(mark);
        while (length > 0 && (text[length - 1] & 0xC0) == 0x80)
            length--;
        if (length > 0 && (text[length - 1] & 0x80))
            length--;
        while (*mark)
            text[length++] = *mark++;
    }
    text[length] = '\0';
    return length;
}

void phrase_clear(phrase *self) {
    self->length = 0;
    self->text[0] = '\0';
}

void phrase_add(phrase *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->length = append(self->text, self->length, PHRASE_SIZE, CUT_MARK, format, arguments);
    va_end(arguments);
}

void phrase_set(phrase *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->length = append(self->text, 0, PHRASE_SIZE, CUT_MARK, format, arguments);
    va_end(arguments);
}

void phrase_add_text(phrase *self, const char *text) {
    size_t length = self->length;
    while (*text && length < PHRASE_SIZE - 1)
        self->text[length++] = *text++;
    self->text[length] = '\0';
    self->length = length;
    if (*text)
        phrase_add(self, "%s", text);
}

void format_into(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(text, 0, size, "", format, arguments);
    va_end(arguments);
}

void format_message(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(text, 0, size, CUT_MARK, format, arguments);
    va_end(arguments);
}

number_text format_int(int64_t value) {
    return format_fixed(value, 0);
}

number_text format_fixed(int64_t value, int decimals) {
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    number_text backwards;
    int length = 0;
    for (int place = 0; rest > 0 || place <= decimals; place++) {
        if (place == decimals && decimals > 0)
            backwards.text[length++] = '.';
        backwards.text[length++] = (char)('0' + rest % 10);
        rest /= 10;
    }
    if (value < 0)
        backwards.text[length++] = '-';
    number_text result = {0};
    for (int i = 0; i < length; i++)
        result.text[i] = backwards.text[length - 1 - i];
    return result;
}
