// The library that is preloaded into the original of a bot. It has one thread, or it is not copied,
// so each file keeps its state in one static struct: a hook has nowhere else to find it.
#pragma once

#include "referee/warm/preload/wire.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

// Stands in front of a function of the C library, and runs the statements first.
#define HOOK(type, name, parameters, arguments, ...)                                               \
    DEFINE_HOOK(type, name, parameters, __VA_ARGS__; return real arguments)
#define VOID_HOOK(name, parameters, arguments, ...)                                                \
    DEFINE_HOOK(void, name, parameters, __VA_ARGS__; real arguments)
#define DEFINE_HOOK(type, name, parameters, ...)                                                   \
    __attribute__((visibility("default"))) type hook_##name parameters __asm__(#name);             \
    type hook_##name parameters {                                                                  \
        static __typeof__(hook_##name) *real;                                                      \
        if (!real)                                                                                 \
            *(void **)&real = dlsym(RTLD_NEXT, #name);                                             \
        __VA_ARGS__;                                                                               \
    }

// As in the C library, those that were not given are read all the same, and not used.
#define MORE_ARGUMENTS(type, array, count, last)                                                   \
    type array[count];                                                                             \
    va_list more;                                                                                  \
    va_start(more, last);                                                                          \
    for (int i = 0; i < (count); i++)                                                              \
        (array)[i] = va_arg(more, type);                                                           \
    va_end(more)

// NULL unless the bot is CPython.
extern int Py_IsInitialized(void) __attribute__((weak, visibility("default")));

// getpid would count as the bot's.
static inline pid_t own_pid(void) {
    return (pid_t)syscall(SYS_getpid);
}

static inline uint64_t hash_number(uint64_t hash, int64_t number) {
    return (hash ^ (uint64_t)number) * UINT64_C(0x100000001b3) + 1;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = hash_number(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

// witness.c: what the bot learns from outside while it starts.

#define NOTES_TIME "it reads the clock when it starts, and all its copies would get the same time"

typedef enum { STARTING, ORIGINAL, COPY, STAGES } stage;

// What Python does before and after the script is not the bot's doing, and is at no stage.
bool witness_is_at(stage wanted);
// Keeps the first reason why the bot must not be copied.
void witness_object(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Ends the start-up, and stops listening.
void witness_close(void);
void witness_report(wire_report *report);
// In a new copy: from now on, what a real start would do differently ends it.
void witness_follow_copy(const wire_request *request);
// Ends a copy by the signal that tells the worker this reason.
_Noreturn void witness_disown(int reason);

// files.c: the files that the bot reads.

// Whether those of its start are as they were.
bool files_are_unchanged(char objection[WIRE_OBJECTION_SIZE]);

// twisters.c: the generators of Python's `random`, which are seeded on import, used or not.

void twisters_find(const void *heap, const void *end);
void twisters_report(wire_report *report);
bool twisters_were_used(uint64_t which);

// python.c: in the original, spares its copies the slow part of Python's exit.

void python_exit_shorten(void);

// holdings.c: what the process has that fork would share or lose.

void holdings_arrive(void);
void holdings_take_stock(const wire_origin *origin, wire_report *report);
// In a new copy: makes them its own.
bool holdings_renew(const int streams[WIRE_STREAMS]);
