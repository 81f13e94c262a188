#include "support/files/syncer.h"

#include "support/files/disk.h"
#include "support/system/memory.h"
#include "support/system/thread.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

struct syncer {
    int file;
    int every_ms;
    thread *worker; // NULL during a pause
    lock *guard;
    bool stopping; // under the lock
    atomic_int error;
};

static void sync_now(syncer *self) {
    if (!self->error && !disk_sync(self->file))
        self->error = errno;
}

static void sync_regularly(void *context) {
    syncer *self = context;
    lock_take(self->guard);
    bool is_last = false;
    while (!is_last && !self->error) {
        if (!self->stopping)
            lock_wait_at_most(self->guard, self->every_ms);
        is_last = self->stopping;
        sync_now(self);
    }
    lock_release(self->guard);
}

syncer *syncer_create(int file, int every_ms) {
    syncer *self = xcalloc(1, sizeof *self);
    self->file = file;
    self->every_ms = every_ms;
    self->guard = lock_create();
    return self;
}

bool syncer_run(syncer *self, failure *why) {
    if (self->worker)
        return true;
    self->stopping = false;
    self->worker = thread_start(sync_regularly, self, why);
    return self->worker != NULL;
}

void syncer_pause(syncer *self) {
    lock_take(self->guard);
    self->stopping = true;
    lock_wake(self->guard);
    lock_release(self->guard);
    thread_join(self->worker);
    self->worker = NULL;
}

bool syncer_is_well(syncer *self) {
    errno = self->error;
    return errno == 0;
}

bool syncer_finish(syncer *self) {
    if (self->worker)
        syncer_pause(self);
    else
        sync_now(self);
    int error = self->error;
    lock_destroy(self->guard);
    free(self);
    errno = error;
    return error == 0;
}
