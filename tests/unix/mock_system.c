#include "tests/mock.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void sleep_ms(long ms) {
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000}, NULL);
}

static long cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void *burn(void *ms) {
    for (long end = cpu_us() + 1000 * *(long *)ms; cpu_us() < end;)
        continue;
    return NULL;
}

static void burn_in_child(long ms) {
    if (fork() == 0) {
        burn(&ms);
        _exit(0);
    }
    wait(NULL);
}

// A series of threads or children, each of which is gone before the referee can ask after it.
static void burn_in_relay(long ms, bool in_threads) {
    long leg_ms = 4;
    for (pthread_t thread; ms > 0; ms -= leg_ms) {
        if (!in_threads)
            burn_in_child(leg_ms);
        else if (pthread_create(&thread, NULL, burn, &leg_ms) == 0)
            pthread_join(thread, NULL);
    }
}

static void leave_child(const mock_flags *self, bool in_new_session) {
    int ready[2];
    char byte;
    if (pipe(ready) != 0)
        abort();
    if (fork() == 0) {
        if (in_new_session)
            setsid();
        note_pid(self);
        close(ready[1]);
        linger();
    }
    close(ready[1]);
    if (read(ready[0], &byte, 1) != 0)
        abort();
}

// Three children inherit a table. Writing to it gives each a copy, with no change in its size.
static void share_memory(long megabytes, bool writes) {
    fill_memory(megabytes);
    for (int i = 0; i < 3; i++) {
        if (fork() != 0)
            continue;
        if (writes)
            fill_memory(megabytes);
        linger();
    }
    sleep_ms(writes ? 1000 * LIFETIME_S : 200);
}

// As a child does that is slow to reach its exec.
static void lend_memory(long megabytes) {
    fill_memory(megabytes);
    if (vfork() == 0) { // NOLINT(clang-analyzer-security.insecureAPI.vfork)
        sleep_ms(200);  // NOLINT(clang-analyzer-unix.Vfork)
        _exit(0);
    }
}

static void list_descriptors(void) {
    for (int descriptor = 0; descriptor < 256; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            fprintf(stderr, "%d ", descriptor);
}

void system_begin(const mock_flags *self) {
    alarm(LIFETIME_S);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

void system_habit(mock_flags *self) {
    if (is(self, "burn-each"))
        burn(&self->value);
    if (is(self, "burn-child-each"))
        burn_in_child(self->value);
}

void system_strike(mock_flags *self) {
    pthread_t thread;
    if (is(self, "burn"))
        burn(&self->value);
    if (is(self, "burn-threads") && pthread_create(&thread, NULL, burn, &self->value) == 0) {
        burn(&self->value);
        pthread_join(thread, NULL);
    }
    if (is(self, "burn-child"))
        burn_in_child(self->value);
    if (is(self, "relay-unwaited"))
        signal(SIGCHLD, SIG_IGN);
    if (strncmp(self->fault, "relay", 5) == 0)
        burn_in_relay(self->value, is(self, "relay-threads"));
    if (is(self, "memory-shared") || is(self, "memory-copied"))
        share_memory(self->value, is(self, "memory-copied"));
    if (is(self, "memory-lent"))
        lend_memory(self->value);
    if (strncmp(self->fault, "child", 5) == 0)
        leave_child(self, strstr(self->fault, "setsid") != NULL);
    if (is(self, "signal") && self->value == SIGSEGV) // which a sanitizer would catch
        signal(SIGSEGV, SIG_DFL);
    if (is(self, "signal"))
        raise((int)self->value);
    if (is(self, "descriptors"))
        list_descriptors();
}
