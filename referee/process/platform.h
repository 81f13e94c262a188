// All that differs between systems. platform_linux.c has it; platform_posix.c does without.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

// Whether the CPU clock, the memory limit, core-wait credit and the sandbox can be had.
extern const bool platform_is_full;

// What this system's kernel tells of a process.
typedef struct {
    bool children;
    bool core_waits;
    bool shared_pages;
} platform_sight;

platform_sight platform_probe(void);

// How many processes can compute at once, given this one's affinity and CPU quota. At least 1.
int platform_cores(void);

// Keeps this process to the numbered core of those that it may use, counted round from 0. Makes
// system calls and nothing else, so it is safe between vfork and exec.
bool platform_keep_to_core(int number);

// Totals over a live bot, its threads and its descendants.
typedef struct {
    int64_t cpu_us;
    int64_t coarse_us;     // the part of cpu_us that comes from counters which round down
    int64_t rounding_us;   // the most that they hold back
    int64_t unposted_us;   // the most that is missing because threads are running right now
    int64_t core_wait_us;  // only waits that have ended, of threads that have not
    uint64_t crew;         // changes when a thread or a process comes or goes
    int64_t resident_kb;   // the peak of its largest process
    int64_t others_kb;     // what the rest hold, which may be the same pages
    bool runnable;         // some thread has a core or wants one
    bool asleep;           // every thread waits for something of its own choice
    bool forgets_children; // so their CPU time is lost when they end
} usage_sample;

usage_sample platform_sample(pid_t leader);

// The memory of the same processes, with each page counted once. Slow: it visits every page.
int64_t platform_resident_kb(pid_t leader);

// From now on, descendants whose parents die become this process's children.
bool platform_adopt_orphans(void);

// Sends SIGKILL to each child of this process. Returns how many were reached.
int platform_kill_children(void);

// Changes the name by which ps, pkill and killall know this process.
void platform_rename(const char *name);

int64_t platform_peak_kb(const struct rusage *usage);
