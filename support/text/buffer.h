// Growing bytes, always followed by a NUL. All zeros is an empty buffer.
#pragma once

#include "support/system/failure.h"
#include "support/system/memory.h"

#include <stdarg.h>

typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} buffer;

void buffer_destroy(buffer *self);

// Makes room for `extra` bytes and returns where they go. Follow with buffer_resize.
char *buffer_reserve(buffer *self, size_t extra);
void buffer_resize(buffer *self, size_t length);

void buffer_add(buffer *self, const void *bytes, size_t size);
void buffer_add_text(buffer *self, const char *text);
void buffer_add_char(buffer *self, char c);
void buffer_add_int(buffer *self, int value);
// Adds the texts, up to a NULL, with spaces between them and a newline after. It is several times
// as quick as buffer_format, which counts where a line is sent for each move.
__attribute__((sentinel)) void buffer_add_line(buffer *self, const char *first, ...);
void buffer_format(buffer *self, const char *format, ...) PRINTF_LIKE(2);
void buffer_vformat(buffer *self, const char *format, va_list arguments) VPRINTF_LIKE(2);
void buffer_drop_front(buffer *self, size_t size);

// Never NULL.
const char *buffer_text(const buffer *self);

// Hands the text over as an owned string, and empties the buffer.
char *buffer_release(buffer *self);
