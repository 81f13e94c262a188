// Linux's /proc. Processes come and go while it is read, so whatever cannot be read is empty.
#pragma once

#include <stdint.h>
#include <sys/types.h>

enum { PROC_FILE_SIZE = 4096 };

// Returns `text`.
const char *proc_read(pid_t process, pid_t thread, const char *name, char text[PROC_FILE_SIZE]);
// The number after the label, or 0.
int64_t proc_number(const char *text, const char *label);
