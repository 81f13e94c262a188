// Copies share whatever the original learnt while it started, where real starts would each learn
// their own. A few games played both ways would miss a bot on which that tells only rarely, so this
// watches the sources themselves: chance, clocks and files.
#include "referee/process/preload/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { NS_PER_S = 1000000000, CLOCKS = 16, FILES_MAX = 1024, PATHS_SIZE = 128 * 1024 };
enum { TWISTER_SEED_SIZE = 624 * 4, RUST_HASH_KEYS_SIZE = 16 };

typedef struct {
    const char *path;
    uint64_t stamp;
} noted_file;

typedef enum { STARTING, ORIGINAL, COPY, STAGES } stage;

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
    int file_count;
    size_t paths_length;
    noted_file files[FILES_MAX];
    char paths[PATHS_SIZE];
} self;

// What Python does before and after the script is not the bot's doing.
static bool is_bot_at(stage wanted) {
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
    if (is_bot_at(STARTING))
        witness_object("%s", objection);
}

static void note_chance(size_t size) {
    if (Py_IsInitialized && size == TWISTER_SEED_SIZE)
        self.seeded_twister = true;
    else
        note_source(WIRE_IS_RANDOM);
}

static void note_seed(long seed) {
    if (is_bot_at(STARTING))
        self.seeds = hash_number(self.seeds, seed);
}

// The time since a reading of the original's is not what a real start would find.
static void check_clock(clockid_t clock) {
    if (self.readings[STARTING][clock] > 0 && self.readings[COPY][clock] > 0)
        witness_disown(WIRE_READ_CLOCK);
}

static void note_clock(clockid_t clock) {
    clock = clock >= 0 && clock < CLOCKS ? clock : CLOCKS - 1;
    self.has_read_since_lock = true;
    self.readings[self.now][clock] += is_bot_at(self.now);
    if (!Py_IsInitialized || clock != CLOCK_MONOTONIC) // or it may yet be taken back
        check_clock(clock);
}

// Python reads the clock for itself just before a sleep, and in some versions before every lock.
static void take_back_reading(void) {
    int64_t *readings = &self.readings[self.now][CLOCK_MONOTONIC];
    *readings -= Py_IsInitialized && is_bot_at(self.now) && *readings > 0;
}

// The locks that Python takes before it runs the script show which kind it is.
static void note_lock(void) {
    if (self.now == STARTING && !is_bot_at(STARTING))
        self.locks_are_clockless |= !self.has_read_since_lock;
    self.has_read_since_lock = false;
    if (!self.locks_are_clockless)
        take_back_reading();
}

// No reply of Python's gets out that a shared generator or time had a part in.
static void note_write(void) {
    if (!is_bot_at(COPY))
        return;
    check_clock(CLOCK_MONOTONIC);
    if (twisters_were_used(self.forbidden_twisters))
        witness_disown(WIRE_DREW);
}

// 0 for a file that is not there.
static uint64_t stamp_of(const char *path) {
    struct stat file;
    if (fstatat(AT_FDCWD, path, &file, 0) != 0)
        return 0;
    uint64_t stamp = hash_number(0, (int64_t)file.st_ino);
    if (!S_ISREG(file.st_mode))
        return stamp;
    stamp = hash_number(stamp, file.st_size);
    return hash_number(hash_number(stamp, file.st_mtim.tv_sec), file.st_mtim.tv_nsec);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void keep_file(const char *path) {
    char folder[PATH_MAX] = "", *whole = self.paths + self.paths_length;
    size_t room = PATHS_SIZE - self.paths_length;
    bool is_placed = path[0] == '/' || getcwd(folder, sizeof folder);
    size_t length = (size_t)snprintf(whole, room, "%s%s%s", folder, folder[0] ? "/" : "", path);
    if (!is_placed || length >= room || self.file_count == FILES_MAX) {
        witness_object("it reads too many files while it starts");
        return;
    }
    self.paths_length += length + 1;
    self.files[self.file_count++] = (noted_file){whole, stamp_of(whole)};
}

static void note_file(const char *path, bool only_if_missing) {
    if (!path || !is_bot_at(STARTING))
        return;
    int bots_errno = errno;
    bool is_kernels = starts_with(path, "/proc/") || starts_with(path, "/sys/") ||
                      (starts_with(path, "/dev/") && !starts_with(path, "/dev/shm/"));
    if (is_kernels && strstr(path, "random"))
        note_source(WIRE_IS_RANDOM);
    if (!is_kernels && !starts_with(path, "/usr/lib") && !strstr(path, "__pycache__") &&
        !(only_if_missing && stamp_of(path)))
        keep_file(path);
    errno = bots_errno;
}

static void note_open(const char *path, int flags) {
    if ((flags & O_ACCMODE) != O_WRONLY)
        note_file(path, false);
}

static void note_fopen(const char *path, const char *mode) {
    note_open(path, mode[0] == 'r' || strchr(mode, '+') ? O_RDONLY : O_WRONLY);
}

void witness_close(void) {
    self.now = ORIGINAL;
    // Two readings may time the start-up. One is a seed, or the start of a time that copies
    // misjudge.
    for (int clock = 0; clock < CLOCKS; clock++)
        if (self.readings[STARTING][clock] == 1)
            witness_object(NOTES_TIME);
}

void witness_report(wire_report *report) {
    if (self.seeded_twister && report->twister_count == 0)
        witness_object(WIRE_IS_RANDOM);
    memcpy(report->objection, self.objection, sizeof self.objection);
    report->seeds ^= self.seeds;
    report->needs_twin |= self.seeds || report->twister_count > 0;
}

bool witness_check_files(char objection[WIRE_OBJECTION_SIZE]) {
    for (const noted_file *file = self.files; file < self.files + self.file_count; file++) {
        if (stamp_of(file->path) != file->stamp) {
            (void)snprintf(objection, WIRE_OBJECTION_SIZE,
                           "it reads %.80s when it starts, and that file changes",
                           strrchr(file->path, '/') + 1);
            return false;
        }
    }
    return true;
}

void witness_follow_copy(const wire_request *request) {
    self.now = COPY;
    self.copy = own_pid();
    self.cpu_us = request->cpu_us;
    self.forbidden_twisters = request->forbidden_twisters;
}

// As in the C library, those that were not given are read all the same, and not used.
#define MORE_ARGUMENTS(type, array, count, last)                                                   \
    type array[count];                                                                             \
    va_list more;                                                                                  \
    va_start(more, last);                                                                          \
    for (int i = 0; i < (count); i++)                                                              \
        (array)[i] = va_arg(more, type);                                                           \
    va_end(more)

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
     if (call == SYS_getrandom && a[1] > 0) note_chance(0))
HOOK(pid_t, getpid, (void), (),
     note_source("it notes its process number, and its copies would share that"))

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

HOOK(int, open, (const char *path, int flags, ...), (path, flags, mode[0]),
     MORE_ARGUMENTS(int, mode, 1, flags);
     note_open(path, flags))
HOOK(int, open64, (const char *path, int flags, ...), (path, flags, mode[0]),
     MORE_ARGUMENTS(int, mode, 1, flags);
     note_open(path, flags))
HOOK(void *, fopen, (const char *path, const char *mode), (path, mode), note_fopen(path, mode))
HOOK(void *, fopen64, (const char *path, const char *mode), (path, mode), note_fopen(path, mode))
HOOK(int, access, (const char *path, int mode), (path, mode), note_file(path, true))
HOOK(int, stat, (const char *path, void *result), (path, result), note_file(path, true))
HOOK(int, stat64, (const char *path, void *result), (path, result), note_file(path, true))
