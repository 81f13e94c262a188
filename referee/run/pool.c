#include "referee/run/pool.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// Results wait here for an earlier, slower game. When the window is full, workers wait too.
enum { WINDOW_GAMES = 8192, WINDOW_BYTES = 8 * MIB, IDLE = -1, READ_SIZE = 64 * KIB };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    pool *owner;
    uv_poll_t poll;
    int socket;
    int64_t ticket; // of the job that it is playing, or IDLE
    buffer received;
} worker;

struct pool {
    guardian guard;
    uv_loop_t loop;
    bool has_loop;
    uv_timer_t ticker;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    worker workers[POOL_WORKERS_MAX];
    int worker_count;

    char *window[WINDOW_GAMES]; // owned messages, by ticket
    size_t window_bytes;
    int64_t issued;
    int64_t delivered;

    const pool_driver *driver;
    failure *why;
    bool failed;
    bool abandoned;
    int signal;
};

int pool_default_workers(void) {
#if UV_VERSION_HEX >= 0x012C00
    long cores = (long)uv_available_parallelism();
#else
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return cores < 1 ? 1 : cores > POOL_WORKERS_MAX ? POOL_WORKERS_MAX : (int)cores;
}

static size_t message_size(const job_report *report) {
    return sizeof *report + report->whole_size + report->short_size;
}

static bool lose_worker(failure *why) {
    return fail(why, "a worker process ended unexpectedly; its game is charged to nobody");
}

static bool receive(worker *self, failure *why) {
    char *end = buffer_reserve(&self->received, READ_SIZE);
    if (!end)
        return fail_memory(why);
    ssize_t got = read(self->socket, end, READ_SIZE);
    if (got <= 0)
        return (got < 0 && (errno == EAGAIN || errno == EINTR)) || lose_worker(why);
    buffer_resize(&self->received, self->received.length + (size_t)got);

    const job_report *report = (const void *)self->received.data;
    if (self->received.length < sizeof *report || self->received.length < message_size(report))
        return true;
    if (report->failed) {
        memcpy(why, report + 1, sizeof *why);
        return false;
    }
    char *message = malloc(message_size(report));
    if (!message)
        return fail_memory(why);
    self->owner->window[self->ticket % WINDOW_GAMES] =
        memcpy(message, report, message_size(report));
    self->owner->window_bytes += message_size(report);
    self->ticket = IDLE;
    buffer_resize(&self->received, 0);
    return true;
}

static void on_worker(uv_poll_t *handle, int status, int events) {
    worker *self = handle->data;
    pool *owner = self->owner;
    if (owner->signal && self->ticket == IDLE)
        uv_poll_stop(handle); // it may leave now
    else if (!owner->failed && !receive(self, owner->why))
        owner->failed = true;
}

static void on_tick(uv_timer_t *handle) {
    pool *self = handle->data;
    if (!self->failed && self->driver->tick &&
        !self->driver->tick(self->driver->context, self->why))
        self->failed = true;
    uv_stop(&self->loop); // so that what the tick decided is acted on at once
}

static void on_signal(uv_signal_t *handle, int number) {
    pool *self = handle->data;
    if (self->signal || (number != SIGINT && !self->driver->takes_interrupted))
        self->abandoned = true;
    self->signal = number;
    for (int i = 0; self->driver->takes_interrupted && i < self->worker_count; i++)
        if (shutdown(self->workers[i].socket, SHUT_WR) != 0)
            self->abandoned = true;
}

static int open_loop(pool *self) {
    int error = uv_loop_init(&self->loop);
    self->has_loop = !error;
    self->ticker.data = self;
    error = error ? error : uv_timer_init(&self->loop, &self->ticker);
    for (int i = 0; !error && i < COUNT_OF(stop_signals); i++) {
        self->signals[i].data = self;
        error = uv_signal_init(&self->loop, &self->signals[i]);
    }
    for (int i = 0; !error && i < self->worker_count; i++) {
        worker *each = &self->workers[i];
        each->poll.data = each;
        error = uv_poll_init(&self->loop, &each->poll, each->socket);
        error = error ? error : uv_poll_start(&each->poll, UV_READABLE, on_worker);
    }
    return error;
}

// libuv aborts if it cannot make its first pipes, so see that it can.
static bool check_descriptors(int needed, failure *why) {
    int spare = dup(STDERR_FILENO);
    if (spare < 0) {
        failure_set_errno(why, "the referee is out of file descriptors");
        return fail_hint(why, "raise the limit with ulimit -n, or use fewer --jobs");
    }
    bool ok = needed == 1 || check_descriptors(needed - 1, why);
    close(spare);
    return ok;
}

pool *pool_start(const worker_setup *setup, int workers, failure *why) {
    enum { LOOP_DESCRIPTORS = 12 };
    int sockets[POOL_WORKERS_MAX];
    guardian guard;
    if (!check_descriptors(2 * workers + LOOP_DESCRIPTORS, why) ||
        !guardian_start(&guard, workers, sockets, worker_serve, setup, why))
        return NULL;
    pool *self = calloc(1, sizeof *self);
    if (!self) {
        for (int i = 0; i < workers; i++)
            close(sockets[i]);
        guardian_stop(&guard);
        failure_set(why, "out of memory");
        return NULL;
    }
    self->guard = guard;
    self->worker_count = workers;
    for (int i = 0; i < workers; i++)
        self->workers[i] = (worker){.owner = self, .socket = sockets[i], .ticket = IDLE};
    int error = open_loop(self);
    if (!error)
        return self;
    failure_set(why, "cannot start an event loop: %s", uv_strerror(error));
    pool_stop(self);
    return NULL;
}

static bool listen_for_signals(pool *self, failure *why) {
    int error = uv_timer_start(&self->ticker, on_tick, POOL_TICK_MS, POOL_TICK_MS);
    for (int i = 0; !error && i < COUNT_OF(stop_signals); i++) {
        struct sigaction current;
        bool under_nohup = stop_signals[i] == SIGHUP && sigaction(SIGHUP, NULL, &current) == 0 &&
                           current.sa_handler == SIG_IGN;
        if (!under_nohup)
            error = uv_signal_start(&self->signals[i], on_signal, stop_signals[i]);
    }
    return !error || fail(why, "cannot handle signals: %s", uv_strerror(error));
}

static bool is_running(const pool *self) {
    return !self->failed && !self->abandoned;
}

static void dispatch(pool *self) {
    for (int i = 0; i < self->worker_count && is_running(self) && !self->signal; i++) {
        worker *each = &self->workers[i];
        if (each->ticket != IDLE)
            continue;
        game_job job;
        memset(&job, 0, sizeof job);
        if (self->issued - self->delivered == WINDOW_GAMES || self->window_bytes > WINDOW_BYTES ||
            !self->driver->next(self->driver->context, &job))
            return;
        each->ticket = self->issued++;
        if (!write_fully(each->socket, &job, sizeof job))
            self->failed = !lose_worker(self->why);
    }
}

static void deliver(pool *self) {
    for (char **slot;
         is_running(self) && *(slot = &self->window[self->delivered % WINDOW_GAMES]);) {
        job_result result = {*(const job_report *)(void *)*slot, NULL, NULL};
        char *lines = *slot + sizeof result.report;
        result.whole = result.report.whole_size ? lines : NULL;
        result.brief = result.report.short_size ? lines + result.report.whole_size : NULL;
        self->failed = !self->driver->take(self->driver->context, &result, self->why);
        self->window_bytes -= message_size(&result.report);
        self->delivered++;
        free(*slot);
        *slot = NULL;
    }
}

bool pool_run(pool *self, const pool_driver *driver, failure *why) {
    self->driver = driver;
    self->why = why;
    if (!listen_for_signals(self, why))
        return false;
    for (;;) {
        dispatch(self); // first, so that no worker waits while results are written
        deliver(self);
        dispatch(self); // for jobs that those results have made possible
        if (!is_running(self) || self->delivered == self->issued)
            return !self->failed;
        uv_run(&self->loop, UV_RUN_ONCE);
    }
}

void pool_abandon(pool *self) {
    self->abandoned = true;
}

int pool_signal(const pool *self) {
    return self->signal;
}

typedef struct {
    const worker_setup *setup;
    int tried;
} trial;

static bool next_trial(void *context, game_job *job) {
    trial *self = context;
    int count = self->setup->field->count;
    if (self->tried >= count)
        return false;
    game_deal(self->setup->terms.rules, 0, &job->order.deal);
    job->order.is_first = job->order.stops_after_ready = true;
    for (int seat = 0; seat < SEATS; seat++)
        job->bots[seat] = self->tried++ % count;
    return true;
}

static bool ignore_trial(void *context, job_result *result, failure *why) {
    return true;
}

bool pool_try_bots(pool *self, const worker_setup *setup, failure *why) {
    trial progress = {setup, 0};
    return pool_run(self, &(pool_driver){&progress, next_trial, ignore_trial, NULL, false}, why);
}

void pool_stop(pool *self) {
    if (!self)
        return;
    failure unused; // nothing is lost with a loop that will not close
    if (self->has_loop)
        (void)loop_close(&self->loop, &unused);
    for (int i = 0; i < self->worker_count; i++) {
        close(self->workers[i].socket);
        buffer_destroy(&self->workers[i].received);
    }
    guardian_stop(&self->guard);
    for (int64_t ticket = self->delivered; ticket < self->issued; ticket++)
        free(self->window[ticket % WINDOW_GAMES]);
    free(self);
}
