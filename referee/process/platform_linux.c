// Processes come and go while /proc is read, so whatever cannot be read counts as nothing.
#include "referee/process/platform.h"

#include "support/phrase.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum { FAMILY_MAX = 512, PROC_FILE_SIZE = 4096 };

const bool platform_is_full = true;

typedef struct {
    pid_t members[FAMILY_MAX];
    int count;
} family;

static const char *read_proc(pid_t process, pid_t thread, const char *name,
                             char text[PROC_FILE_SIZE]) {
    char path[64];
    format_into(path, sizeof path, "/proc/%d/task/%d/%s", process, thread, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, PROC_FILE_SIZE - 1);
    text[length > 0 ? length : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return text;
}

static int64_t nth_number(const char *text, int skip) {
    for (; skip > 0 && text; skip--)
        text = strchr(text + (*text != '\0'), ' ');
    return text ? strtoll(text, NULL, 10) : 0;
}

static int64_t labelled_number(const char *text, const char *label) {
    const char *line = strstr(text, label);
    return line ? strtoll(line + strlen(label), NULL, 10) : 0;
}

// The fields of "stat" from the third on. The second is a name, which may hold anything.
static const char *stat_fields(pid_t process, pid_t thread, char text[PROC_FILE_SIZE]) {
    const char *name_end = strrchr(read_proc(process, thread, "stat", text), ')');
    return name_end && name_end[1] ? name_end + 2 : "";
}

static void add_children(pid_t process, pid_t thread, family *list) {
    char text[PROC_FILE_SIZE], *end;
    const char *next = read_proc(process, thread, "children", text);
    // A number that no space follows was cut off, and would name a stranger.
    for (long pid; list->count < FAMILY_MAX && (pid = strtol(next, &end, 10)) > 0 && *end == ' ';
         next = end)
        list->members[list->count++] = (pid_t)pid;
}

static void sample_threads(pid_t process, usage_sample *sample, family *list) {
    char path[32], text[PROC_FILE_SIZE];
    format_into(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread <= 0)
            continue;
        sample->runnable = sample->runnable || *stat_fields(process, thread, text) == 'R';
        sample->core_wait_us += nth_number(read_proc(process, thread, "schedstat", text), 1) / 1000;
        add_children(process, thread, list);
    }
    closedir(threads);
}

// Its own threads, dead ones too, and the children that it has waited for.
static int64_t process_cpu_us(pid_t process) {
    enum { CHILD_USER_FIELD = 16 - 3, CHILD_SYSTEM_FIELD = 17 - 3 };
    char text[PROC_FILE_SIZE];
    const char *fields = stat_fields(process, process, text);
    int64_t ticks = nth_number(fields, CHILD_USER_FIELD) + nth_number(fields, CHILD_SYSTEM_FIELD);
    int64_t total = ticks * 1000000 / sysconf(_SC_CLK_TCK);
    clockid_t clock;
    struct timespec own;
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &own) == 0)
        total += (int64_t)own.tv_sec * 1000000 + own.tv_nsec / 1000;
    return total;
}

usage_sample platform_sample(pid_t leader) {
    family mine = {0}, list = {{leader}, 1};
    add_children(getpid(), getpid(), &mine);
    for (int i = 0; i < mine.count && list.count < FAMILY_MAX; i++)
        if (mine.members[i] != leader && getpgid(mine.members[i]) == leader) // an adopted orphan
            list.members[list.count++] = mine.members[i];

    usage_sample sample = {0};
    int64_t highest_kb = 0;
    for (int i = 0; i < list.count; i++) {
        pid_t process = list.members[i];
        char status[PROC_FILE_SIZE];
        read_proc(process, process, "status", status);
        sample.resident_kb += labelled_number(status, "\nVmRSS:");
        int64_t peak_kb = labelled_number(status, "\nVmHWM:");
        highest_kb = peak_kb > highest_kb ? peak_kb : highest_kb;
        sample.cpu_us += process_cpu_us(process);
        sample_threads(process, &sample, &list);
    }
    if (highest_kb > sample.resident_kb) // a peak between samples still counts
        sample.resident_kb = highest_kb;
    return sample;
}

bool platform_adopt_orphans(void) {
    return prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL) == 0;
}

int platform_kill_children(void) {
    family children = {0};
    add_children(getpid(), getpid(), &children);
    int reached = 0;
    for (int i = 0; i < children.count; i++)
        reached += kill(children.members[i], SIGKILL) == 0;
    return reached;
}

void platform_rename(const char *name) {
    (void)prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL); // the old name does no harm
}

int64_t platform_peak_kb(const struct rusage *usage) {
    return usage->ru_maxrss;
}
