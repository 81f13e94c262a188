// Threads that run beside the one that started them, and the locks that they share.
#pragma once

#include "support/system/failure.h"

typedef struct thread thread;

// Returns NULL on failure.
thread *thread_start(void (*work)(void *context), void *context, failure *why);
// Waits until its work has returned, and frees it. The thread may be NULL.
void thread_join(thread *self);
// Whether any thread from thread_start has not yet been joined.
bool thread_any_running(void);

// One thread at a time holds a lock. Its holder can wait for news of what the lock guards.
typedef struct lock lock;

lock *lock_create(void);
void lock_destroy(lock *self);
void lock_take(lock *self);
void lock_release(lock *self);

// These let go of the lock while they wait. They may return early, so look again afterwards.
void lock_wait(lock *self);
void lock_wait_at_most(lock *self, int ms);
// Wakes all that wait.
void lock_wake(lock *self);
