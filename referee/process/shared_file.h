// A file to which several processes add at once. What one call adds stays in one piece.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SHARED_FILE_PIECE = 4096 }; // if the file is a pipe, that holds only up to this size

// All zeros is closed.
typedef struct {
    bool is_open;
    int descriptor;
} shared_file;

// Makes the file if need be. On failure of any of these, errno says why.
bool shared_file_open(shared_file *self, const char *path);
bool shared_file_add(shared_file *self, const char *bytes, size_t size);
bool shared_file_close(shared_file *self);
