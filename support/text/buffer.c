#include "support/text/buffer.h"

#include "support/text/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_destroy(buffer *self) {
    free(self->data);
    *self = (buffer){0};
}

char *buffer_reserve(buffer *self, size_t extra) {
    size_t needed = self->length + extra + 1;
    if (needed > self->capacity) {
        size_t capacity = needed > 2 * self->capacity ? needed + 64 : 2 * self->capacity;
        char *data = xrealloc(self->data, capacity);
        data[self->length] = '\0';
        self->data = data;
        self->capacity = capacity;
    }
    return self->data + self->length;
}

void buffer_resize(buffer *self, size_t length) {
    assert(length == 0 || length < self->capacity);
    self->length = length;
    if (self->data)
        self->data[length] = '\0';
}

void buffer_add(buffer *self, const void *bytes, size_t size) {
    if (size == 0)
        return;
    memcpy(buffer_reserve(self, size), bytes, size);
    buffer_resize(self, self->length + size);
}

void buffer_add_text(buffer *self, const char *text) {
    buffer_add(self, text, strlen(text));
}

void buffer_add_char(buffer *self, char c) {
    *buffer_reserve(self, 1) = c;
    buffer_resize(self, self->length + 1);
}

void buffer_add_int(buffer *self, int value) {
    buffer_add_text(self, format_int(value).text);
}

void buffer_add_line(buffer *self, const char *first, ...) {
    buffer_add_text(self, first);
    va_list rest;
    va_start(rest, first);
    for (const char *text = va_arg(rest, const char *); text; text = va_arg(rest, const char *)) {
        buffer_add_char(self, ' ');
        buffer_add_text(self, text);
    }
    va_end(rest);
    buffer_add_char(self, '\n');
}

void buffer_vformat(buffer *self, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(self, 0);
    size_t room = self->capacity - self->length;
    int size = vsnprintf(end, room, format, arguments);
    if (size < 0) // The text would be longer than an int can count.
        out_of_memory();
    if ((size_t)size >= room)
        vsnprintf(buffer_reserve(self, (size_t)size), (size_t)size + 1, format, again);
    buffer_resize(self, self->length + (size_t)size);
    va_end(again);
}

void buffer_format(buffer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(self, format, arguments);
    va_end(arguments);
}

void buffer_drop_front(buffer *self, size_t size) {
    assert(size <= self->length);
    if (size == 0)
        return;
    memmove(self->data, self->data + size, self->length - size);
    buffer_resize(self, self->length - size);
}

const char *buffer_text(const buffer *self) {
    return self->data ? self->data : "";
}

char *buffer_release(buffer *self) {
    buffer_reserve(self, 0);
    char *text = self->data;
    *self = (buffer){0};
    return text;
}
