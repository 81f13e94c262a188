// A short message for people, in a fixed space. Text that must stay whole goes in a buffer.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifndef PRINTF_STYLE // win/libc.h names another, as "printf" is not C99's there
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(PRINTF_STYLE, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(PRINTF_STYLE, format_index, 0)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { PHRASE_SIZE = 512 };

typedef struct {
    size_t length;
    char text[PHRASE_SIZE];
} phrase;

void phrase_clear(phrase *self);

// What does not fit is replaced by "...".
void phrase_add(phrase *self, const char *format, ...) PRINTF_LIKE(2);
void phrase_set(phrase *self, const char *format, ...) PRINTF_LIKE(2);
void phrase_add_text(phrase *self, const char *text);

// The same into an array.
void format_message(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
#define set_message(array, ...) format_message(array, sizeof(array), __VA_ARGS__)

// snprintf for callers that mean to cut what does not fit. Never cuts inside a UTF-8 character.
void format_into(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

// A number in decimal. These are several times as quick as printf, which would be the largest cost
// of writing or reading a replay.
typedef struct {
    char text[48];
} number_text;

number_text format_int(int64_t value);
// The value counts units of the last of the decimals. Zeros at the end of those are left out.
number_text format_fixed(int64_t value, int decimals);
