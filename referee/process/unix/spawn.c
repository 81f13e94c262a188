// uv_spawn forks, makes sockets and drops the child's rusage. posix_spawn would serve, but it
// resets every signal on every start, and a worker's are at their defaults already: it only blocks
// some.
#include "referee/process/unix/spawn.h"

#include "protocol/game.h"
#include "referee/process/diagnosis.h"
#include "referee/process/unix/kernel.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>
#include <uv.h>

enum { STREAMS = 3, READ_END = 0, WRITE_END = 1, CANNOT_RUN = 126 };

static int bot_end(int stream) {
    return stream == STDIN_FILENO ? READ_END : WRITE_END;
}

static bool redirect(const launch *bot, int pipes[STREAMS][2]) {
    // The pipes' numbers are above the human's: the worker's own descriptors come first.
    if (bot->is_human &&
        (dup2(STDIN_FILENO, HUMAN_KEYBOARD) < 0 || dup2(STDERR_FILENO, HUMAN_SCREEN) < 0))
        return false;
    for (int stream = 0; stream < STREAMS; stream++)
        if (dup2(pipes[stream][bot_end(stream)], stream) < 0)
            return false;
    return true;
}

// Runs in the child, on the parent's memory, so it makes system calls and changes only `error`.
// Where vfork shares no memory, the exit status still says that the bot could not be run.
static _Noreturn void become_bot(const launch *bot, int pipes[STREAMS][2], volatile int *error) {
    sigset_t none;
    if (setpgid(0, 0) == 0 && redirect(bot, pipes) && (!bot->folder || chdir(bot->folder) == 0) &&
        (!bot->core || kernel_keep_to_core(bot->core - 1)) && sigemptyset(&none) == 0 &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0) {
        // Like a shell, execvp hands a file that is no executable to sh. Only a .sh is fit for
        // that.
        (text_ends_with(bot->program, ".sh") ? execvp : execv)(bot->program, bot->argv.paths);
    }
    *error = errno;
    _exit(CANNOT_RUN);
}

// Returns an errno, or 0. A child that fails is reaped with the other orphans.
static int start(const launch *bot, int pipes[STREAMS][2], pid_t *started) {
    volatile int error = 0;
    pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0)
        become_bot(bot, pipes, &error); // NOLINT(clang-analyzer-unix.Vfork)
    *started = pid;
    return pid < 0 ? errno : error;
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
