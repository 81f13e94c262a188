#include "referee/warm/unix/startup.h"

#include "referee/process/unix/kernel.h"
#include "referee/process/unix/proc.h"
#include "referee/process/unix/supervisor.h"
#include "support/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOK_MS = 1,
    STUCK_US = 200000,   // in a wait that is neither for input nor a sleep
    IDLE_CPU_US = 5000,  // in that time, as for the housekeeping of a virtual machine
    AFTER_OK_US = 10000, // of work, which a real start would pay for in its first move
    PATIENCE_IN_LIMITS = 5,
    PATIENCE_AT_LEAST_US = 10000000,
    ANSWER_S = 20,
    ERRORS_MAX = 256 * KIB,
};

#define WORKS_AFTER_OK "it is still starting after its OK, and uses the time of its first move"

typedef enum { DOING_WORK, DOING_READ, DOING_OTHER } activity;

// What the worker knows while it watches a bot start.
typedef struct {
    startup *start;
    spawned process;
    wire_origin origin;
    phrase *objection;
    int64_t began_us;
    int64_t busy_us;     // when it was last seen not to have finished
    int64_t working_us;  // when it was last seen to compute or sleep
    int64_t idle_cpu_us; // of it and its children, when it last seemed stuck
    bool has_replied;
    start_cost until_reply;
} start_watch;

static bool object(start_watch *self, const char *objection) {
    phrase_set(self->objection, "%s", objection);
    return false;
}

// The bot's own, with the library before any that the user preloads.
static void make_environment(const launch *bot, string_list *list) {
    string_list own = {0};
    launch_list_environment(bot, &own);
    string_list_add(list, WIRE_PRELOAD);
    string_list_add(list, WIRE_BIND_NOW);
    for (int i = 0; i < own.count; i++) {
        if (strncmp(own.at[i], "LD_PRELOAD=", strlen("LD_PRELOAD=")) == 0)
            replace_string(&list->at[0], xsprintf(WIRE_PRELOAD ":%s", strchr(own.at[i], '=') + 1));
        else
            string_list_add(list, own.at[i]);
    }
    string_list_destroy(&own);
}

// Moves a descriptor out of the way of the numbers under which the bot gets it.
static int lift(int descriptor) {
    int lifted = fcntl(descriptor, F_DUPFD_CLOEXEC, WIRE_SOCKET + 1);
    close(descriptor);
    return lifted;
}

// Takes over the two descriptors. If either is not valid, the start fails.
static bool spawn_with_library(start_watch *self, const launch *bot, int library, int socket) {
    string_list environment = {0};
    make_environment(bot, &environment);
    spawn_extras extras = {.environment = environment.at,
                           .loans = {{library, WIRE_LIBRARY}, {socket, WIRE_SOCKET}}};
    bool ok = spawn_bot(bot, &extras, &self->process, &(bool){false}, &(failure){0});
    string_list_destroy(&environment);
    close(library);
    close(socket);
    return ok;
}

static bool spawn(start_watch *self, const launch *bot, const char *library_path) {
    *self->start = (startup){0};
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0)
        return false;
    int socket = lift(pair[1]);
    int library = lift(open(library_path, O_RDONLY | O_CLOEXEC));
    if (!spawn_with_library(self, bot, library, socket)) {
        close(pair[0]);
        return false;
    }
    *self->start = (startup){.pid = self->process.pid, .socket = pair[0]};
    return true;
}

static bool limit_waits_for_answers(const startup *start) {
    struct timeval patience = {.tv_sec = ANSWER_S};
    return setsockopt(start->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0;
}

static bool greet(start_watch *self, word greeting) {
    for (int stream = 0; stream < WIRE_STREAMS; stream++) {
        struct stat pipe;
        int end = self->process.own_ends[stream];
        if (fstat(end, &pipe) != 0 || fcntl(end, F_SETFL, O_NONBLOCK) != 0)
            return false;
        self->origin.inodes[stream] = pipe.st_ino;
    }
    buffer_add(&self->start->past[CHILD_INPUT], greeting.text, (size_t)greeting.length);
    // If it has ended already, that shows next.
    return write_fully(self->process.own_ends[CHILD_INPUT], greeting.text,
                       (size_t)greeting.length) ||
           errno == EPIPE;
}

static bool is_input_pipe(const start_watch *self, unsigned long descriptor) {
    char path[64];
    format_into(path, sizeof path, "/proc/%d/fd/%lu", self->start->pid, descriptor);
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    return S_ISFIFO(file.st_mode) && file.st_ino == self->origin.inodes[CHILD_INPUT];
}

// The kernel shows "running", or the number of the system call in hand and then its arguments.
static activity find_activity(const start_watch *self) {
    char text[PROC_FILE_SIZE];
    proc_read(self->start->pid, self->start->pid, "syscall", text);
    if (!text[0])
        return DOING_OTHER;
    char *arguments;
    long call = strtol(text, &arguments, 10);
    unsigned long first_argument = strtoul(arguments, NULL, 16);

    bool is_running = text[0] == 'r' || call < 0;
    bool is_sleeping = call == SYS_nanosleep || call == SYS_clock_nanosleep ||
                       (call == SYS_pselect6 && first_argument == 0);
    if (is_running || is_sleeping)
        return DOING_WORK;
    bool is_reading = call == SYS_read || call == SYS_readv;
    return is_reading && is_input_pipe(self, first_argument) ? DOING_READ : DOING_OTHER;
}

// As on a game's clock, neither waits for a core nor the worker's own delays count.
static start_cost cost_so_far(const start_watch *self) {
    usage_sample sample = kernel_sample(self->start->pid);
    int64_t wall_us = self->busy_us - self->began_us - sample.core_wait_us;
    self->start->peak_kb = sample.resident_kb;
    return (start_cost){wall_us > sample.cpu_us ? wall_us : sample.cpu_us, sample.cpu_us};
}

static bool hear(start_watch *self, child_pipe pipe, size_t limit) {
    buffer *past = &self->start->past[pipe];
    char *room = buffer_reserve(past, CHILD_PIPE_SIZE);
    ssize_t got = read(self->process.own_ends[pipe], room, CHILD_PIPE_SIZE);
    if (got > 0)
        buffer_resize(past, past->length + (size_t)got);
    return past->length <= limit || object(self, "it prints too much while it starts");
}

static bool check_alone(start_watch *self) {
    char text[PROC_FILE_SIZE];
    pid_t pid = self->start->pid;
    if (proc_number(proc_read(pid, pid, "status", text), "\nThreads:") > 1)
        return object(self, "it has threads");
    return !*proc_read(pid, pid, "children", text) ||
           object(self, "it has child processes; a script can start the bot with exec");
}

static bool has_ended(pid_t pid) {
    siginfo_t dead = {0};
    return waitid(P_PID, (id_t)pid, &dead, WEXITED | WNOWAIT | WNOHANG) != 0 || dead.si_pid != 0;
}

static bool is_stuck(start_watch *self, activity now) {
    if (now == DOING_WORK)
        self->working_us = self->busy_us;
    if (self->busy_us - self->working_us < STUCK_US)
        return false;
    usage_sample sample = kernel_sample(self->start->pid);
    bool is_idle = sample.asleep && sample.cpu_us - self->idle_cpu_us < IDLE_CPU_US;
    self->idle_cpu_us = sample.cpu_us;
    self->working_us = self->busy_us;
    return is_idle;
}

// Threads or children would be the real reason, so they are named if it has any.
static bool give_up(start_watch *self, const char *objection) {
    return check_alone(self) && object(self, objection);
}

static bool check_progress(start_watch *self, activity now, int ready_ms) {
    if (has_ended(self->start->pid))
        return object(self, "it exits at once; a build with sanitizers does that under --warm");
    if (is_stuck(self, now))
        return give_up(self, "it does not wait for input in a plain read");
    if (self->has_replied && now == DOING_WORK &&
        cost_so_far(self).cpu_us - self->until_reply.cpu_us > STUCK_US)
        return give_up(self, WORKS_AFTER_OK);

    bool has_limit = ready_ms > 0 || self->has_replied;
    int64_t patience_us = PATIENCE_AT_LEAST_US + INT64_C(1000) * PATIENCE_IN_LIMITS * ready_ms;
    if (has_limit && self->busy_us - self->began_us >= patience_us)
        return give_up(self, "it does not finish starting");
    return true;
}

// Waits a moment for output. Returns false if the front, which comes first, has cancelled the game.
static bool pause_briefly(struct pollfd ends[], int count) {
    if (poll(ends, (nfds_t)count, LOOK_MS) < 0 && errno != EINTR)
        return false;
    for (int i = 1; i < count; i++)
        if (ends[i].revents & POLLHUP)
            ends[i].fd = -1; // A closed pipe would end every pause at once.
    return !ends[0].revents;
}

// Nothing wakes the worker when a bot begins to wait, so it has to keep looking.
static bool await_reading(start_watch *self, int lifeline, int ready_ms) {
    struct pollfd ends[] = {{lifeline, POLLIN, 0},
                            {self->process.own_ends[CHILD_OUTPUT], POLLIN, 0},
                            {self->process.own_ends[CHILD_ERRORS], POLLIN, 0}};
    for (;;) {
        int64_t now_us = clock_now_us();
        activity now = find_activity(self);
        if (!hear(self, CHILD_OUTPUT, CHILD_LINE_MAX) || !hear(self, CHILD_ERRORS, ERRORS_MAX))
            return false;
        if (now != DOING_READ)
            self->busy_us = now_us;
        if (!self->has_replied && strchr(buffer_text(&self->start->past[CHILD_OUTPUT]), '\n')) {
            self->has_replied = true;
            self->until_reply = cost_so_far(self);
        }
        if (now == DOING_READ)
            return true;
        if (!check_progress(self, now, ready_ms) || !pause_briefly(ends, COUNT_OF(ends)))
            return false;
    }
}

static bool has_handler(pid_t pid) {
    char text[PROC_FILE_SIZE];
    const char *caught = strstr(proc_read(pid, pid, "status", text), "\nSigCgt:");
    if (!caught)
        return false;
    unsigned long long signals = strtoull(caught + strlen("\nSigCgt:"), NULL, 16);
    return (signals >> (WIRE_SIGNAL - 1)) & 1;
}

bool startup_receive(const startup *self, void *packet, size_t size) {
    ssize_t got;
    do
        got = recv(self->socket, packet, size, 0);
    while (got < 0 && errno == EINTR);
    return got == (ssize_t)size;
}

// The signal makes the library take the bot over, and report on it.
static bool ask_for_report(start_watch *self) {
    startup *start = self->start;
    self->origin.last_second = time(NULL) + 1; // This clock lags by a tick.
    if (send(start->socket, &self->origin, sizeof self->origin, MSG_NOSIGNAL) < 0)
        return false;
    if (kill(start->pid, WIRE_SIGNAL) != 0)
        return false;
    if (!startup_receive(start, &start->report, sizeof start->report))
        return false;
    return (unsigned)start->report.twister_count <= WIRE_TWISTERS_MAX;
}

static bool take_over(start_watch *self) {
    startup *start = self->start;
    wire_report *report = &start->report;
    start->cost = cost_so_far(self);
    if (!check_alone(self))
        return false;
    if (!has_handler(start->pid))
        return object(self, "it is linked statically; name its source file, or leave out -static");
    if (self->has_replied && start->cost.wall_us - self->until_reply.wall_us > AFTER_OK_US)
        return object(self, WORKS_AFTER_OK);
    if (!ask_for_report(self))
        return object(self, "it blocks the signal or the socket that --warm needs");
    report->objection[WIRE_OBJECTION_SIZE - 1] = '\0';
    return !report->objection[0] || object(self, report->objection);
}

static bool follow_start(start_watch *self, supervisor *overseer, const original_terms *terms) {
    self->began_us = self->busy_us = self->working_us = clock_now_us();
    if (!limit_waits_for_answers(self->start) || !greet(self, terms->greeting))
        return false;
    if (!await_reading(self, overseer->system->front, terms->ready_ms))
        return false;
    return take_over(self) && supervisor_keep(overseer, self->start->pid);
}

bool startup_run(startup *self, supervisor *overseer, const launch *bot,
                 const original_terms *terms, phrase *objection) {
    start_watch watch = {.start = self, .origin.first_second = time(NULL), .objection = objection};
    if (!spawn(&watch, bot, terms->library))
        return false;
    bool ok = follow_start(&watch, overseer, terms);
    if (!ok)
        (void)kill(-self->pid, SIGKILL); // it has not been reaped, so the number is still its own
    spawn_close_own_ends(&watch.process);
    return ok;
}

void startup_end(startup *self, supervisor *overseer) {
    if (self->pid == 0)
        return;
    close(self->socket);
    supervisor_stop_keeping(overseer, self->pid);
    supervisor_end_children(overseer);
    for (child_pipe pipe = 0; pipe < CHILD_PIPES; pipe++)
        buffer_destroy(&self->past[pipe]);
    *self = (startup){0};
}
