#include "referee/process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

static child *owner_of(child *children, int count, pid_t pid) {
    for (int i = 0; i < count; i++)
        if (children[i].pid == pid && !children[i].has_exited)
            return &children[i];
    pid_t group = getpgid(pid);
    for (int i = 0; i < count; i++)
        if (children[i].pid == group)
            return &children[i];
    return NULL;
}

typedef enum { REAPED_ONE, NONE_DEAD, NONE_LEFT } reaping;

// Looks before it reaps: a zombie still has its group, and keeps the group's number from reuse.
static reaping reap_one(child *children, int count, int flags) {
    siginfo_t dead = {0};
    if (waitid(P_ALL, 0, &dead, WEXITED | WNOWAIT | flags) != 0)
        return errno == EINTR ? NONE_DEAD : NONE_LEFT;
    if (dead.si_pid == 0)
        return NONE_DEAD;
    child *owner = owner_of(children, count, dead.si_pid);
    bool is_leader = owner && owner->pid == dead.si_pid;
    if (is_leader)
        child_kill(owner);

    int status;
    struct rusage usage;
    if (wait4(dead.si_pid, &status, 0, &usage) < 0)
        return NONE_DEAD;
    if (owner) {
        owner->cpu_us += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        if (platform_peak_kb(&usage) > owner->peak_kb)
            owner->peak_kb = platform_peak_kb(&usage);
    }
    if (is_leader) {
        owner->has_exited = true;
        owner->wait_status = status;
    }
    return REAPED_ONE;
}

static void end_descendants(child *children, int count) {
    for (reaping state; (state = reap_one(children, count, WNOHANG)) != NONE_LEFT;) {
        if (state == REAPED_ONE)
            continue;
        if (platform_kill_children() == 0)
            return;
        reap_one(children, count, 0);
    }
}

void supervisor_end_orphans(void) {
    end_descendants(NULL, 0);
}

void supervisor_end_children(supervisor *self) {
    for (int seat = 0; seat < SEATS; seat++) {
        child *bot = &self->children[seat];
        if (bot->pid == 0 || bot->has_exited)
            continue;
        bot->was_killed = true;
        child_kill(bot);
        bool reached = kill(bot->pid, SIGKILL) == 0; // it may have left its group
        while (reached && !bot->has_exited)
            reached = reap_one(self->children, SEATS, 0) != NONE_LEFT;
    }
    end_descendants(self->children, SEATS);
}

static void on_exit_signal(uv_signal_t *handle, int number) {
    supervisor *self = handle->data;
    while (reap_one(self->children, SEATS, WNOHANG) == REAPED_ONE)
        continue;
}

static void on_lifeline(uv_poll_t *handle, int status, int events) {
    supervisor *self = handle->data;
    self->cancelled = true;
}

static void on_alarm(uv_timer_t *handle) {
    supervisor *self = handle->data;
    self->rang = true;
    uv_stop(&self->loop); // or the loop may go on to sleep, with no timer left to wake it
}

bool supervisor_init(supervisor *self, int lifeline, failure *why) {
    memset(self, 0, sizeof *self);
    self->alarm.data = self->exits.data = self->lifeline.data = self;
    int flags = fcntl(lifeline, F_GETFL);
    int error = uv_loop_init(&self->loop);
    error = error ? error : uv_timer_init(&self->loop, &self->alarm);
    error = error ? error : uv_signal_init(&self->loop, &self->exits);
    error = error ? error : uv_signal_start(&self->exits, on_exit_signal, SIGCHLD);
    error = error ? error : uv_poll_init(&self->loop, &self->lifeline, lifeline);
    error = error ? error : uv_poll_start(&self->lifeline, UV_READABLE, on_lifeline);
    if (error)
        return fail(why, "cannot start a worker's event loop: %s", uv_strerror(error));
    // Polling made the descriptor non-blocking, which its owner does not expect.
    return (flags >= 0 && fcntl(lifeline, F_SETFL, flags) == 0 && platform_adopt_orphans()) ||
           fail_errno(why, "cannot set up a worker");
}

void supervisor_set_alarm(supervisor *self, int64_t now_us, int64_t delay_us) {
    int64_t delay_ms = delay_us > 0 ? (delay_us + 999) / 1000 : 1;
    self->alarm_at_us = now_us + 1000 * delay_ms;
    uv_update_time(&self->loop);
    uv_timer_start(&self->alarm, on_alarm, (uint64_t)delay_ms, 0); // fails only without a callback
}

bool supervisor_wait(supervisor *self) {
    self->rang = false;
    uv_run(&self->loop, UV_RUN_ONCE);
    return self->rang;
}

void supervisor_reset(supervisor *self) {
    uv_timer_stop(&self->alarm);
    for (int seat = 0; seat < SEATS; seat++)
        child_close(&self->children[seat]);
    uv_run(&self->loop, UV_RUN_NOWAIT); // finishes closing their handles
    memset(self->children, 0, sizeof self->children);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

bool loop_close(uv_loop_t *loop, failure *why) {
    uv_walk(loop, close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    int error = uv_loop_close(loop);
    return !error || fail(why, "cannot close an event loop: %s", uv_strerror(error));
}

bool supervisor_destroy(supervisor *self, failure *why) {
    return loop_close(&self->loop, why);
}
