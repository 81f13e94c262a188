// Copies share whatever the original learnt while it started, where real starts would each learn
// their own. A few games played both ways would miss a bot on which that tells only rarely, so this
// watches the sources themselves: chance and clocks here, and files in files.c.
#include "referee/warm/preload/preload.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unwind.h>

// NULL unless the bot is CPython 3.13 or later.
extern int PyTime_PerfCounterRaw(int64_t *now) __attribute__((weak, visibility("default")));

enum { NS_PER_S = 1000000000, CLOCKS = 16 };
enum { TWISTER_SEED_SIZE = 624 * 4, RUST_HASH_KEYS_SIZE = 16 };
enum { FEW_READINGS = 8, READINGS_PER_LOOK = 1024, FAULTS_MAX = 1024, CALLERS_MAX = 8 };

static struct {
    stage now;
    pid_t copy;
    uint64_t forbidden_twisters;
    int64_t cpu_us; // of the start
    char objection[WIRE_OBJECTION_SIZE];
    uint64_t seeds;
    bool seeded_twister;
    int64_t readings[STAGES][CLOCKS];
    bool has_read_since_lock;
    bool locks_are_clockless;
} self;

bool witness_is_at(stage wanted) {
    return self.now == wanted && (!Py_IsInitialized || Py_IsInitialized());
}

void witness_object(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!self.objection[0])
        (void)vsnprintf(self.objection, sizeof self.objection, format, arguments);
    va_end(arguments);
}

_Noreturn void witness_disown(int reason) {
    int number = WIRE_SIGNAL - reason;
    sigset_t none;
    // If any of this fails, so does the copy's game, in a way that a real start's would not.
    (void)signal(number, SIG_DFL);
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    (void)kill(self.copy ? self.copy : own_pid(), number); // this may be a child of the copy
    _exit(EXIT_FAILURE);
}

static void note_source(const char *objection) {
    if (witness_is_at(STARTING))
        witness_object("%s", objection);
}

static void note_chance(size_t size) {
    if (Py_IsInitialized && size == TWISTER_SEED_SIZE)
        self.seeded_twister = true;
    else
        note_source(WIRE_IS_RANDOM);
}

static void note_seed(long seed) {
    if (!witness_is_at(STARTING))
        return;
    self.seeds = hash_number(self.seeds, seed);
    struct timespec now; // a twin would most likely start within the same second
    if (syscall(SYS_clock_gettime, CLOCK_REALTIME, &now) == 0 && labs(now.tv_sec - seed) < 60)
        witness_object(NOTES_TIME);
}

// A copy pays for each page of the original's that it writes to, so less gets done by the clock.
static bool is_slowed(int64_t readings) {
    bool is_time_to_look = readings < READINGS_PER_LOOK || readings % READINGS_PER_LOOK == 0;
    if (readings <= 1 || !is_time_to_look)
        return false;
    struct rusage used;
    return getrusage(RUSAGE_SELF, &used) == 0 && used.ru_minflt > FAULTS_MAX;
}

// The time since a reading of the original's is not what a real start would find.
static void check_clock(clockid_t clock) {
    if (self.readings[STARTING][clock] > 0 && self.readings[COPY][clock] > 0)
        witness_disown(WIRE_READ_CLOCK);
    if (is_slowed(self.readings[COPY][clock]))
        witness_disown(WIRE_SLOWED);
}

typedef struct {
    int callers;
    bool is_found;
} caller_search;

static _Unwind_Reason_Code look_at_caller(struct _Unwind_Context *caller, void *context) {
    caller_search *search = context;
    search->is_found = _Unwind_GetRegionStart(caller) == (uintptr_t)PyTime_PerfCounterRaw;
    return search->is_found || ++search->callers == CALLERS_MAX ? _URC_END_OF_STACK
                                                                : _URC_NO_REASON;
}

// Recent Pythons time each collection of garbage, by a function that the module time does not use.
// Looking for that is slow, so in a copy it ends with the bot's own first reading.
static bool is_pythons_own_reading(clockid_t clock) {
    if (!PyTime_PerfCounterRaw || clock != CLOCK_MONOTONIC || self.readings[COPY][clock] > 0)
        return false;
    caller_search search = {0};
    (void)_Unwind_Backtrace(look_at_caller, &search);
    return search.is_found;
}

static void note_clock(clockid_t clock) {
    if (is_pythons_own_reading(clock))
        return;
    if (clock < 0 || clock >= CLOCKS)
        clock = CLOCKS - 1;
    self.has_read_since_lock = true;
    if (witness_is_at(self.now))
        self.readings[self.now][clock]++;
    if (!Py_IsInitialized || clock != CLOCK_MONOTONIC) // or it may yet be taken back
        check_clock(clock);
}

// Python reads the clock for itself just before a sleep, and in some versions before every lock.
static void take_back_reading(void) {
    int64_t *readings = &self.readings[self.now][CLOCK_MONOTONIC];
    if (Py_IsInitialized && witness_is_at(self.now) && *readings > 0)
        *readings -= 1;
}

// The locks that Python takes before it runs the script show which kind it is.
static void note_lock(void) {
    if (self.now == STARTING && !witness_is_at(STARTING))
        self.locks_are_clockless |= !self.has_read_since_lock;
    self.has_read_since_lock = false;
    if (!self.locks_are_clockless)
        take_back_reading();
}

// No reply of Python's gets out that a shared generator or time had a part in.
static void note_write(void) {
    if (!witness_is_at(COPY))
        return;
    check_clock(CLOCK_MONOTONIC);
    if (twisters_were_used(self.forbidden_twisters))
        witness_disown(WIRE_DREW);
}

void witness_close(void) {
    self.now = ORIGINAL;
    // Readings in pairs may time the start-up. An odd one is a seed, or the start of a time that
    // copies misjudge.
    for (int clock = 0; clock < CLOCKS; clock++) {
        int64_t count = self.readings[STARTING][clock];
        if (count < FEW_READINGS && count % 2 == 1)
            witness_object(NOTES_TIME);
    }
}

void witness_report(wire_report *report) {
    if (self.seeded_twister && report->twister_count == 0)
        witness_object(WIRE_IS_RANDOM);
    memcpy(report->objection, self.objection, sizeof self.objection);
    report->seeds ^= self.seeds;
    report->needs_twin |= self.seeds || report->twister_count > 0;
}

void witness_follow_copy(const wire_request *request) {
    self.now = COPY;
    self.copy = own_pid();
    self.cpu_us = request->cpu_us;
    self.forbidden_twisters = request->forbidden_twisters;
}

HOOK(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size), note_write())

// Rust's keys for hash tables are let pass, as Python's is. Nearly every program has them.
HOOK(ssize_t, getrandom, (void *bytes, size_t size, unsigned flags), (bytes, size, flags),
     if (size > 0 && (size != RUST_HASH_KEYS_SIZE || !flags)) note_chance(size))
HOOK(int, getentropy, (void *bytes, size_t size), (bytes, size), note_chance(size))
HOOK(uint32_t, arc4random, (void), (), note_chance(0))
HOOK(uint32_t, arc4random_uniform, (uint32_t bound), (bound), note_chance(0))
HOOK(unsigned, _ZNSt13random_device9_M_getvalEv, (void *device), (device), note_chance(0))
HOOK(long, syscall, (long call, ...), (call, a[0], a[1], a[2], a[3], a[4], a[5]),
     MORE_ARGUMENTS(long, a, 6, call);
     if (call == SYS_getrandom && a[1] > 0) note_chance((size_t)a[1]))
HOOK(pid_t, getpid, (void), (),
     note_source("it reads its process ID, and all its copies would get the same ID"))

VOID_HOOK(srand, (unsigned seed), (seed), note_seed(seed))
VOID_HOOK(srandom, (unsigned seed), (seed), note_seed(seed))
VOID_HOOK(srand48, (long seed), (seed), note_seed(seed))
VOID_HOOK(arc4random_buf, (void *bytes, size_t size), (bytes, size), note_chance(size))

// A copy's CPU time goes on from its original's, as a bot that budgets the whole of it expects.
static int add_start(clockid_t clock, struct timespec *now, int error) {
    if (!error && self.now == COPY &&
        (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID) &&
        own_pid() == self.copy) {
        int64_t ns = now->tv_nsec + 1000 * self.cpu_us;
        *now = (struct timespec){now->tv_sec + ns / NS_PER_S, ns % NS_PER_S};
    }
    return error;
}

DEFINE_HOOK(int, clock_gettime, (clockid_t clock, struct timespec *now), note_clock(clock);
            return add_start(clock, now, real(clock, now)))
DEFINE_HOOK(clock_t, clock, (void), note_clock(CLOCK_PROCESS_CPUTIME_ID);
            return real() + (self.now == COPY && own_pid() == self.copy ? self.cpu_us : 0))
HOOK(time_t, time, (time_t * now), (now), note_clock(CLOCK_REALTIME), note_source(NOTES_TIME))
HOOK(int, gettimeofday, (void *now, void *zone), (now, zone), note_clock(CLOCK_REALTIME))
HOOK(int, timespec_get, (void *now, int base), (now, base), note_clock(CLOCK_REALTIME))
HOOK(int, clock_nanosleep, (clockid_t clock, int flags, const void *until, void *left),
     (clock, flags, until, left), take_back_reading())
HOOK(int, sem_wait, (void *lock), (lock), note_lock())
HOOK(int, sem_trywait, (void *lock), (lock), note_lock())
HOOK(int, select, (int count, void *in, void *out, void *errors, void *timeout),
     (count, in, out, errors, timeout), if (count == 0) take_back_reading())
