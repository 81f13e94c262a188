#include "support/phrase.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 3, 0))) static size_t
format_clipped(char *text, size_t size, const char *format, va_list arguments) {
    int wanted = vsnprintf(text, size, format, arguments);
    size_t length = wanted < 0 ? 0 : (size_t)wanted;
    if (length >= size) {
        length = size - 1;
        while (length > 0 && (text[length - 1] & 0xC0) == 0x80)
            length--;
        if (length > 0 && (text[length - 1] & 0x80))
            length--;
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
    self->length +=
        format_clipped(self->text + self->length, PHRASE_SIZE - self->length, format, arguments);
    va_end(arguments);
}

void phrase_set(phrase *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->length = format_clipped(self->text, PHRASE_SIZE, format, arguments);
    va_end(arguments);
}

void format_into(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_clipped(text, size, format, arguments);
    va_end(arguments);
}
