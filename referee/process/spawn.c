// posix_spawn rather than uv_spawn, which forks, makes sockets and drops the child's rusage.
#include "referee/process/spawn.h"

#include "referee/process/diagnosis.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>
#include <uv.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

enum { STREAMS = 3, READ_END = 0, WRITE_END = 1 };

static int bot_end(int stream) {
    return stream == STDIN_FILENO ? READ_END : WRITE_END;
}

static int describe_files(posix_spawn_file_actions_t *actions, const launch *bot,
                          int pipes[STREAMS][2]) {
    int error = 0;
    // The pipes' numbers are above the human's: the worker's own descriptors come first.
    if (bot->bundled.is_human) {
        error = posix_spawn_file_actions_adddup2(actions, STDIN_FILENO, HUMAN_KEYBOARD);
        if (!error)
            error = posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, HUMAN_SCREEN);
    }
    for (int stream = 0; !error && stream < STREAMS; stream++)
        error = posix_spawn_file_actions_adddup2(actions, pipes[stream][bot_end(stream)], stream);
    if (!error && bot->folder)
        error = posix_spawn_file_actions_addchdir_np(actions, bot->folder);
    return error;
}

static int describe_process(posix_spawnattr_t *attributes) {
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    int error = posix_spawnattr_setsigdefault(attributes, &all);
    if (!error)
        error = posix_spawnattr_setsigmask(attributes, &none);
    if (!error)
        error = posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                                         POSIX_SPAWN_SETSIGMASK);
    return error;
}

// As shells do, runs a file that is no executable as a shell script, if it is named like one.
static int start_shell_script(const launch *bot, const posix_spawn_file_actions_t *actions,
                              const posix_spawnattr_t *attributes, pid_t *pid) {
    char *argv[WORDS_MAX + 2] = {"sh", bot->program};
    if (!text_ends_with(bot->program, ".sh") || bot->argv.count > WORDS_MAX)
        return ENOEXEC;
    for (int i = 1; i < bot->argv.count; i++)
        argv[i + 1] = bot->argv.paths[i];
    return posix_spawn(pid, "/bin/sh", actions, attributes, argv, environ);
}

static int start(const launch *bot, int pipes[STREAMS][2], pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawnattr_init(&attributes);
    if (!error) {
        error = describe_files(&actions, bot, pipes);
        if (!error)
            error = describe_process(&attributes);
        if (!error)
            error = posix_spawn(pid, bot->program, &actions, &attributes, bot->argv.paths, environ);
        if (error == ENOEXEC)
            error = start_shell_script(bot, &actions, &attributes, pid);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool spawn_bot(const launch *bot, spawned *result, bool *bot_is_at_fault, failure *why) {
    int pipes[STREAMS][2], made = 0, error = 0;
    for (; made < STREAMS; made++) {
        bool we_read = bot_end(made) == WRITE_END; // and uv_poll_init sees to that end
        if ((error = -uv_pipe(pipes[made], 0, we_read ? 0 : UV_NONBLOCK_PIPE)))
            break;
    }
    if (!error)
        error = start(bot, pipes, &result->pid);
    for (int stream = 0; stream < made; stream++) {
        close(pipes[stream][bot_end(stream)]);
        if (error)
            close(pipes[stream][1 - bot_end(stream)]);
    }
    if (error) {
        errno = error;
        *bot_is_at_fault = error != EMFILE && error != ENFILE && error != ENOMEM && error != EAGAIN;
        if (!*bot_is_at_fault)
            return fail_errno(why, "the referee cannot start another process");
        failure_set_errno(why, "%s", bot->program);
        diagnose_files(&bot->files, why);
        return false;
    }
    result->input = pipes[STDIN_FILENO][WRITE_END];
    result->output = pipes[STDOUT_FILENO][READ_END];
    result->errors = pipes[STDERR_FILENO][READ_END];
    return true;
}
