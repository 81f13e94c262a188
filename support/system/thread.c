#include "support/system/thread.h"

#include "support/system/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

struct thread {
    uv_thread_t handle;
};

struct lock {
    uv_mutex_t mutex;
    uv_cond_t news;
};

static atomic_int running;

thread *thread_start(void (*work)(void *context), void *context, failure *why) {
    thread *self = xmalloc(sizeof *self);
    int error = uv_thread_create(&self->handle, work, context);
    if (!error) {
        running++;
        return self;
    }
    failure_set(why, "cannot start a thread: %s", uv_strerror(error));
    free(self);
    return NULL;
}

void thread_join(thread *self) {
    if (!self)
        return;
    uv_thread_join(&self->handle);
    running--;
    free(self);
}

bool thread_any_running(void) {
    return running > 0;
}

lock *lock_create(void) {
    lock *self = xmalloc(sizeof *self);
    if (uv_mutex_init(&self->mutex) != 0 || uv_cond_init(&self->news) != 0)
        out_of_memory(); // They need nothing else.
    return self;
}

void lock_destroy(lock *self) {
    uv_cond_destroy(&self->news);
    uv_mutex_destroy(&self->mutex);
    free(self);
}

void lock_take(lock *self) {
    uv_mutex_lock(&self->mutex);
}

void lock_release(lock *self) {
    uv_mutex_unlock(&self->mutex);
}

void lock_wait(lock *self) {
    uv_cond_wait(&self->news, &self->mutex);
}

void lock_wait_at_most(lock *self, int ms) {
    (void)uv_cond_timedwait(&self->news, &self->mutex, (uint64_t)ms * 1000000);
}

void lock_wake(lock *self) {
    uv_cond_broadcast(&self->news);
}
