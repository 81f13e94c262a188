// What a process holds that a fork would share or lose: open files, shared memory and timers.
// The bot is waiting in `read`, so it is safe to use the C library here, in a signal's handler.
#include "referee/warm/preload/preload.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

enum { DESCRIPTORS_MAX = 64, TIMERS = 3, NO_STREAM = -1, LINK_SIZE = 32 };

static const uint8_t timer_kinds[TIMERS] = {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF};

typedef struct {
    int number;
    int stream; // which of the worker's pipes it is
    int flags;
    bool closes_on_exec;
    off_t offset;
} descriptor;

static struct {
    descriptor descriptors[DESCRIPTORS_MAX];
    int count;
    long wrappers_faults;
    wire_origin origin;
    struct itimerval timers[TIMERS];
} self;

static const char *link_to(int number, char link[LINK_SIZE]) {
    (void)snprintf(link, LINK_SIZE, "/proc/self/fd/%d", number);
    return link;
}

static void object_to_descriptor(int number, bool is_file) {
    char link[LINK_SIZE], path[PATH_MAX] = "";
    if (is_file && readlink(link_to(number, link), path, sizeof path - 1) > 0 && path[0] == '/')
        witness_object("it holds %.80s open for writing", strrchr(path, '/') + 1);
    else
        witness_object("it holds a pipe or a socket open");
}

static void note_descriptor(int number) {
    descriptor held = {number, NO_STREAM, fcntl(number, F_GETFL),
                       fcntl(number, F_GETFD) == FD_CLOEXEC, lseek(number, 0, SEEK_CUR)};
    struct stat file = {0};
    (void)fstat(number, &file); // if that fails it is of no kind, and is objected to
    for (int stream = 0; stream < WIRE_STREAMS; stream++)
        if (S_ISFIFO(file.st_mode) && file.st_ino == self.origin.inodes[stream])
            held.stream = stream;
    bool is_file = S_ISREG(file.st_mode) || S_ISDIR(file.st_mode);
    int access = held.flags & O_ACCMODE;
    if (S_ISCHR(file.st_mode) || (is_file && access == O_WRONLY && held.flags & O_APPEND))
        return; // its offset means nothing
    if (held.stream == NO_STREAM && !(is_file && access == O_RDONLY))
        object_to_descriptor(number, is_file);
    else if (self.count == DESCRIPTORS_MAX)
        witness_object("it holds too many files open");
    else
        self.descriptors[self.count++] = held;
}

static void note_descriptors(void) {
    DIR *list = opendir("/proc/self/fd");
    if (!list) {
        witness_object("its open files cannot be listed");
        return;
    }
    for (const struct dirent *entry = readdir(list); entry; entry = readdir(list)) {
        int number = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && number != dirfd(list) && number != WIRE_SOCKET)
            note_descriptor(number);
    }
    closedir(list);
}

typedef void line_reader(const char *line, size_t length, wire_report *report);

// Returns whether the file is there.
static bool read_lines(const char *path, line_reader *take, wire_report *report) {
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char *line = NULL;
    size_t size = 0;
    for (;;) {
        ssize_t length = getline(&line, &size, file);
        if (length <= 0)
            break;
        take(line, (size_t)length, report);
    }
    free(line);
    return fclose(file) == 0;
}

static void note_mapping(const char *line, size_t length, wire_report *report) {
    void *start, *end;
    char access[5] = "";
    if (sscanf(line, "%p-%p %4s", &start, &end, access) != 3)
        return;
    if (access[1] == 'w' && access[3] == 's')
        witness_object("it has shared memory, which its copies would all use");
    if (Py_IsInitialized && strstr(line, " [heap]"))
        twisters_find(start, (uintptr_t)end < (uintptr_t)sbrk(0) ? end : sbrk(0));
}

static void note_status(const char *line, size_t length, wire_report *report) {
    const char *value = line + strcspn(line, "\t");
    if (strncmp(line, "RssFile:", strlen("RssFile:")) == 0 ||
        strncmp(line, "RssShmem:", strlen("RssShmem:")) == 0)
        report->mapped_kb += strtol(value, NULL, 10);
}

static void note_timer(const char *line, size_t length, wire_report *report) {
    witness_object("it has a timer running");
}

// Arguments and variables hold whatever a wrapper found out. A twin shows most of that, but not
// $(date +%s).
static void note_arguments(const char *line, size_t length, wire_report *report) {
    for (int64_t second = self.origin.first_second; second <= self.origin.last_second; second++) {
        char digits[LINK_SIZE];
        int digit_count = snprintf(digits, sizeof digits, "%" PRId64, second);
        if (memmem(line, length, digits, (size_t)digit_count))
            witness_object(NOTES_TIME);
    }
    report->seeds = hash_bytes(report->seeds, line, length);
}

// This grows when a child is waited for.
static long childrens_faults(void) {
    struct rusage children;
    return getrusage(RUSAGE_CHILDREN, &children) == 0 ? children.ru_minflt : 0;
}

void holdings_arrive(void) {
    self.wrappers_faults = childrens_faults();
}

void holdings_take_stock(const wire_origin *origin, wire_report *report) {
    self.origin = *origin;
    if (childrens_faults() != self.wrappers_faults)
        witness_object("it runs other programs while it starts");
    note_descriptors();
    if (!read_lines("/proc/self/status", note_status, report) ||
        !read_lines("/proc/self/maps", note_mapping, report) ||
        !read_lines("/proc/self/cmdline", note_arguments, report))
        witness_object("it cannot be examined through /proc");
    for (char **entry = environ; entry && *entry; entry++)
        note_arguments(*entry, strlen(*entry), report);
    (void)read_lines("/proc/self/timers", note_timer, report); // not every kernel has it
    for (int timer = 0; timer < TIMERS; timer++)
        if (setitimer(timer_kinds[timer], &(struct itimerval){0}, &self.timers[timer]) != 0)
            witness_object("its timers cannot be stopped");
}

static bool replace(const descriptor *held, int with) {
    return dup3(with, held->number, held->closes_on_exec ? O_CLOEXEC : 0) >= 0;
}

// A file is opened anew, since all copies would otherwise move one offset.
static bool reopen(const descriptor *held) {
    char link[LINK_SIZE];
    int file = open(link_to(held->number, link), held->flags & ~O_NOFOLLOW);
    if (file < 0)
        return false;
    if (held->offset > 0 && lseek(file, held->offset, SEEK_SET) < 0)
        return false;
    return replace(held, file) && close(file) == 0;
}

bool holdings_renew(const int streams[WIRE_STREAMS]) {
    for (int i = 0; i < self.count; i++) {
        const descriptor *held = &self.descriptors[i];
        bool ok = held->stream == NO_STREAM ? reopen(held) : replace(held, streams[held->stream]);
        if (!ok)
            return false;
    }
    for (int timer = 0; timer < TIMERS; timer++)
        if (timerisset(&self.timers[timer].it_value) &&
            setitimer(timer_kinds[timer], &self.timers[timer], NULL) != 0)
            return false;
    return true;
}
