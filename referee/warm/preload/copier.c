// Turns a bot that has started into an original. The worker's signal comes while the bot waits in
// `read`, and the handler never returns there: it forks once a game. Each copy takes new pipes, and
// returns into that `read`.
#include "referee/warm/preload/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PRELOAD_KEY "LD_PRELOAD="

enum { ENVIRONMENT_MAX = 4096, PRELOAD_MAX = 4096 };

static struct {
    pid_t pid; // of the original, until it is copied
    char *environment[ENVIRONMENT_MAX];
    char preload[PRELOAD_MAX];
} self;

static bool receive_request(wire_request *request, int streams[WIRE_STREAMS]) {
    wire_enclosure pipes;
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &pipes,
                             .msg_controllen = sizeof pipes};
    if (recvmsg(WIRE_SOCKET, &message, 0) != sizeof *request || message.msg_flags & MSG_CTRUNC)
        return false;
    memcpy(streams, CMSG_DATA(&pipes.header), WIRE_STREAMS * sizeof *streams);
    return true;
}

// The copy is the worker's child, like any bot, and the bot's own fork handlers do not run. The
// C library keeps the thread's number at `thread_id`; processors differ on which argument that is.
static pid_t fork_sibling(int *thread_id) {
    long flags = CLONE_PARENT | SIGCHLD | (thread_id ? CLONE_CHILD_SETTID : 0);
    return (pid_t)syscall(SYS_clone, flags, NULL, NULL, thread_id, thread_id);
}

static void close_streams(const int streams[WIRE_STREAMS]) {
    for (int i = 0; i < WIRE_STREAMS; i++)
        close(streams[i]);
}

static void become_copy(const wire_request *request, const int streams[WIRE_STREAMS]) {
    if (setpgid(0, 0) != 0 || !holdings_renew(streams))
        witness_disown(WIRE_BROKEN);
    close_streams(streams);
    close(WIRE_SOCKET);
    witness_follow_copy(request);
}

// Returns only in a copy.
static void serve(void) {
    int *thread_id = NULL;
    (void)prctl(PR_GET_TID_ADDRESS, &thread_id, 0UL, 0UL, 0UL); // Few programs would miss it.
    wire_request request;
    int streams[WIRE_STREAMS];
    while (receive_request(&request, streams)) {
        wire_answer answer = {0};
        pid_t pid = files_are_unchanged(answer.objection) ? fork_sibling(thread_id) : -1;
        if (pid == 0) {
            become_copy(&request, streams);
            return;
        }
        close_streams(streams);
        answer.pid = pid > 0 ? pid : 0;
        if (send(WIRE_SOCKET, &answer, sizeof answer, MSG_NOSIGNAL) < 0)
            break;
    }
    _exit(EXIT_SUCCESS);
}

static void on_signal(int number) {
    int bots_errno = errno;
    wire_origin origin;
    wire_report report = {.needs_twin = lseek(WIRE_LIBRARY, 0, SEEK_CUR) > 0};
    self.pid = 0;
    witness_close();
    close(WIRE_LIBRARY);
    if (recv(WIRE_SOCKET, &origin, sizeof origin, 0) != sizeof origin)
        _exit(EXIT_FAILURE);
    holdings_take_stock(&origin, &report);
    twisters_report(&report);
    witness_report(&report);
    if (!report.objection[0])
        python_exit_shorten();
    if (signal(number, SIG_DFL) == SIG_ERR ||
        send(WIRE_SOCKET, &report, sizeof report, MSG_NOSIGNAL) < 0)
        _exit(EXIT_FAILURE);
    serve();
    errno = bots_errno;
}

static bool set_descriptor_flags(int flags) {
    return fcntl(WIRE_LIBRARY, F_SETFD, flags) == 0 && fcntl(WIRE_SOCKET, F_SETFD, flags) == 0;
}

// Takes the library out of one variable. Returns whether anything is left of that.
static bool leave_variable(char *entry) {
    if (strncmp(entry, WIRE_PRELOAD, strlen(WIRE_PRELOAD)) != 0)
        return strcmp(entry, WIRE_BIND_NOW) != 0;
    const char *others = strchr(entry, ':');
    if (others)
        memmove(entry + strlen(PRELOAD_KEY), others + 1, strlen(others));
    return others != NULL;
}

// The bot is to see the environment of a real start. It is changed in place, since a shell has its
// own unsetenv and `main` gets this same array.
static void leave_environment(void) {
    char **kept = environ;
    for (char **entry = environ; *entry; entry++)
        if (leave_variable(*entry))
            *kept++ = *entry;
    while (*kept)
        *kept++ = NULL;
}

__attribute__((constructor)) static void arrive(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    leave_environment();
    holdings_arrive();
    // Without the handler, the worker sees that the bot cannot be copied.
    if (set_descriptor_flags(FD_CLOEXEC) && sigfillset(&action.sa_mask) == 0 &&
        sigaction(WIRE_SIGNAL, &action, NULL) == 0)
        self.pid = own_pid();
}

// A wrapper, such as env or a script, hands the library on to the bot that it becomes. The offset
// of the library's descriptor tells that bot that there was one.
static char *const *hand_on(char *const given[]) {
    if (self.pid != own_pid())
        return given;
    int count = 0;
    const char *others = NULL;
    for (char *const *entry = given; entry && *entry; entry++) {
        if (count == ENVIRONMENT_MAX - 3)
            return given;
        if (strncmp(*entry, PRELOAD_KEY, strlen(PRELOAD_KEY)) == 0)
            others = *entry + strlen(PRELOAD_KEY);
        else
            self.environment[count++] = *entry;
    }
    self.environment[count++] = self.preload;
    self.environment[count++] = WIRE_BIND_NOW;
    self.environment[count] = NULL;
    int length = snprintf(self.preload, sizeof self.preload, WIRE_PRELOAD "%s%s", others ? ":" : "",
                          others ? others : "");
    if (length >= PRELOAD_MAX || lseek(WIRE_LIBRARY, 1, SEEK_SET) != 1)
        return given;
    return set_descriptor_flags(0) ? self.environment : given;
}

HOOK(int, execve, (const char *path, char *const argv[], char *const variables[]),
     (path, argv, variables), variables = hand_on(variables))
HOOK(int, execv, (const char *path, char *const argv[]), (path, argv),
     if (self.pid) return hook_execve(path, argv, environ))
HOOK(int, execvp, (const char *file, char *const argv[]), (file, argv),
     if (self.pid) return execvpe(file, argv, hand_on(environ)))
