#include "referee/process/unix/guardian.h"

#include "referee/process/unix/channel.h"
#include "referee/process/unix/kernel.h"
#include "referee/process/unix/supervisor.h"
#include "support/files/tree.h"
#include "support/system/memory.h"
#include "support/system/thread.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKER_EXIT_MS = 200, WORKER_GRACE_MS = 1000 };
enum { EXIT_TROUBLE = 2, DESCRIPTORS_WITHOUT_LIST = 4096 };

enum { READ_END, WRITE_END };

// In a worker, which has just the one.
static channel to_front;

static void hide_from_bots(int descriptor) {
    // This fails only for a number that is not open.
    if (descriptor > STDERR_FILENO)
        (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

// Whoever started ref may have left descriptors open in it.
static void hide_all_descriptors(void) {
    DIR *list = platform_is_full ? opendir("/dev/fd") : NULL; // Elsewhere it may list only three.
    if (!list) {
        for (int descriptor = 0; descriptor < DESCRIPTORS_WITHOUT_LIST; descriptor++)
            hide_from_bots(descriptor);
        return;
    }
    for (const struct dirent *entry = readdir(list); entry; entry = readdir(list))
        hide_from_bots((int)strtol(entry->d_name, NULL, 10));
    closedir(list);
}

// Signals are blocked and not ignored, since one call undoes that for a bot.
static bool block_signals(void) {
    static const int unwanted[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
    sigset_t blocked;
    sigemptyset(&blocked);
    for (int i = 0; i < COUNT_OF(unwanted); i++)
        sigaddset(&blocked, unwanted[i]);
    return sigprocmask(SIG_SETMASK, &blocked, NULL) == 0;
}

// A bot would inherit a signal that is ignored.
static bool stop_ignoring_signals(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction current;
        bool is_ignored = sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_IGN;
        if (is_ignored && signal(number, SIG_DFL) == SIG_ERR)
            return false;
    }
    return true;
}

static bool detach(void) {
    if (!block_signals() || !stop_ignoring_signals())
        return false;
    return setsid() >= 0 && kernel_adopt_orphans();
}

static void await_closing(int descriptor, int timeout_ms) {
    struct pollfd end = {.fd = descriptor, .events = POLLIN};
    while (poll(&end, 1, timeout_ms) < 0 && errno == EINTR)
        continue;
}

static void close_all(const int descriptors[], int count) {
    for (int i = 0; i < count; i++)
        close(descriptors[i]);
}

// Returns whether the front has said that it stops in good order, and so tidies up for itself.
static bool await_front(int lifeline) {
    char byte;
    await_closing(lifeline, -1);
    return read(lifeline, &byte, 1) == 1;
}

static void report_out_of_memory(void) {
    channel_send_out_of_memory(&to_front);
}

static int become_worker(int socket, worker_main *serve) {
    to_front.socket = socket;
    memory_report_shortage_by(report_out_of_memory);
    kernel_rename("ref-worker");
    return serve(&to_front);
}

// Returns the exit status, in the guardian and in each worker. If this fails, the front finds out
// from the sockets that close.
static int guard(const guardian_task *task, int lifeline, const int sockets[]) {
    int workers_alive[2];
    if (!detach() || pipe(workers_alive) != 0) {
        perror("ref: cannot set up the guardian process");
        return EXIT_TROUBLE;
    }
    hide_all_descriptors();
    for (int i = 0; i < task->workers; i++) {
        pid_t pid = fork();
        if (pid == 0) {
            close(lifeline);
            close(workers_alive[READ_END]);
            close_all(sockets + i + 1, task->workers - i - 1);
            return become_worker(sockets[i], task->serve);
        }
        if (pid < 0)
            perror("ref: cannot start a worker process");
        close(sockets[i]);
    }
    close(workers_alive[WRITE_END]);
    kernel_rename("yacht-guardian"); // This keeps it out of the way of "pkill -9 ref".

    bool front_tidies = await_front(lifeline);
    // A stopped worker cannot end its own bots. Those that run get no such signal, as it would make
    // LeakSanitizer hang, which stops a process that is ending.
    await_closing(workers_alive[READ_END], WORKER_EXIT_MS);
    (void)kill(0, SIGCONT);
    await_closing(workers_alive[READ_END], WORKER_GRACE_MS);
    supervisor_end_orphans();
    if (!front_tidies)
        tree_remove(task->scratch);
    return EXIT_SUCCESS;
}

static bool open_sockets(int count, int near_ends[], int far_ends[]) {
    for (int i = 0; i < count; i++) {
        int pair[2];
        if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) {
            close_all(near_ends, i);
            close_all(far_ends, i);
            return false;
        }
        near_ends[i] = pair[0];
        far_ends[i] = pair[1];
    }
    return true;
}

static bool fork_guardian(guardian *self, const guardian_task *task, int sockets[]) {
    int far_ends[CREW_MAX];
    // Output that is still buffered would be written again by each new process.
    if (fflush(NULL) != 0 || !open_sockets(task->workers, sockets, far_ends))
        return false;
    self->pid = fork();
    if (self->pid == 0) {
        close(self->lifeline[WRITE_END]);
        close_all(sockets, task->workers);
        exit(guard(task, self->lifeline[READ_END], far_ends));
    }
    close_all(far_ends, task->workers);
    if (self->pid < 0)
        close_all(sockets, task->workers);
    return self->pid > 0;
}

bool guardian_start(guardian *self, const guardian_task *task, int sockets[], failure *why) {
    assert(!thread_any_running());
    if (pipe(self->lifeline) != 0)
        return fail_errno(why, "cannot start the workers");
    if (fork_guardian(self, task, sockets))
        return true;
    failure_set_errno(why, "cannot start %d %s", task->workers,
                      task->workers == 1 ? "worker" : "workers");
    close_all(self->lifeline, 2);
    return false;
}

void guardian_stop(guardian *self) {
    // Someone may have stopped it. The signal must come before it can begin to end, or
    // LeakSanitizer may hang.
    (void)kill(self->pid, SIGCONT);
    (void)write_fully(self->lifeline[WRITE_END], "!", 1); // An empty pipe always takes one byte.
    close_all(self->lifeline, 2);
    while (waitpid(self->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}
