// What ref uses of POSIX and MinGW's C library lacks. The build puts it before every source file.
#pragma once

#include <stddef.h>

char *strndup(const char *text, size_t size);
int fsync(int descriptor);
