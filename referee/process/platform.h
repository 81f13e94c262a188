// All that differs between systems. platform_linux.c has it; platform_posix.c does without.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

// Whether the CPU clock, the memory limit, core-wait credit and the sandbox can be had.
extern const bool platform_is_full;

// Totals over a live bot, its threads and its descendants.
typedef struct {
    int64_t cpu_us;
    int64_t core_wait_us; // only waits that have ended
    int64_t resident_kb;
    bool runnable;
} usage_sample;

usage_sample platform_sample(pid_t leader);

// From now on, descendants whose parents die become this process's children.
bool platform_adopt_orphans(void);

// Sends SIGKILL to each child of this process. Returns how many were reached.
int platform_kill_children(void);

// Changes the name by which ps, pkill and killall know this process.
void platform_rename(const char *name);

int64_t platform_peak_kb(const struct rusage *usage);
