// What the mock bot needs from a system. That has faults of its own too.
#pragma once

#include <stdbool.h>
#include <string.h>

enum { LIFETIME_S = 60, MEGABYTE = 1 << 20 };

typedef struct {
    const char *fault;
    const char *text;
    long value;
    int at;
    const char *pid_file;
} mock_flags;

static inline bool is(const mock_flags *self, const char *fault) {
    return strcmp(self->fault, fault) == 0;
}

// mock.c
void note_pid(const mock_flags *self);
void fill_memory(long megabytes);
_Noreturn void linger(void);

// Sees that the process ends within its lifetime.
void system_begin(const mock_flags *self);
void system_habit(mock_flags *self);
void system_strike(mock_flags *self);
void sleep_ms(long ms);
