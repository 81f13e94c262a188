// uv_spawn forks, makes sockets and drops the child's rusage. posix_spawn would serve, but it
// resets every signal on every start, and a worker's are at their defaults already: it only blocks
// some.
#include "referee/process/unix/spawn.h"

#include "protocol/game.h"
#include "referee/process/diagnosis.h"
#include "referee/process/unix/kernel.h"
#include "support/system/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { READ_END = 0, WRITE_END = 1, CANNOT_RUN = 126 };

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

static void close_ends(const int ends[], int count) {
    for (int i = 0; i < count; i++)
        close(ends[i]);
}

int spawn_open_pipes(spawned *self) {
    for (int stream = 0; stream < SPAWN_STREAMS; stream++) {
        bool is_input = stream == STDIN_FILENO;
        int ends[2];
        int error = uv_pipe(ends, 0, is_input ? UV_NONBLOCK_PIPE : 0);
        if (error) {
            close_ends(self->own_ends, stream);
            close_ends(self->bots_ends, stream);
            return -error;
        }
        self->own_ends[stream] = ends[is_input ? WRITE_END : READ_END];
        self->bots_ends[stream] = ends[is_input ? READ_END : WRITE_END];
    }
    return 0;
}

void spawn_close_bots_ends(const spawned *self) {
    close_ends(self->bots_ends, SPAWN_STREAMS);
}

void spawn_close_own_ends(const spawned *self) {
    close_ends(self->own_ends, SPAWN_STREAMS);
}

static bool redirect(const launch *bot, const spawn_extras *extras, const int ends[]) {
    // The pipes' numbers are above the human's: the worker's own descriptors come first.
    if (bot->is_human &&
        (dup2(STDIN_FILENO, HUMAN_KEYBOARD) < 0 || dup2(STDERR_FILENO, HUMAN_SCREEN) < 0))
        return false;
    for (int stream = 0; stream < SPAWN_STREAMS; stream++)
        if (dup2(ends[stream], stream) < 0)
            return false;
    for (int i = 0; extras && i < SPAWN_LOANS; i++)
        if (dup2(extras->loans[i].descriptor, extras->loans[i].number) < 0)
            return false;
    return true;
}

static bool prepare_process(const launch *bot, const spawn_extras *extras, const int ends[]) {
    if (setpgid(0, 0) != 0 || !redirect(bot, extras, ends))
        return false;
    if (bot->folder && chdir(bot->folder) != 0)
        return false;
    if (bot->core && !kernel_keep_to_core(bot->core - 1))
        return false;
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

// Runs in the child, on the parent's memory, so it makes system calls and changes only `error`.
// Where vfork shares no memory, the exit status still says that the bot could not be run.
static _Noreturn void become_bot(const launch *bot, const spawn_extras *extras, const int ends[],
                                 volatile int *error) {
    if (prepare_process(bot, extras, ends)) {
        // Like a shell, execvp hands a file that is no executable to sh. Only a .sh is fit for it.
        if (text_ends_with(bot->program, ".sh"))
            execvp(bot->program, bot->argv.at);
        else
            execv(bot->program, bot->argv.at);
    }
    *error = errno;
    _exit(CANNOT_RUN);
}

// Returns an errno, or 0. A child that fails is reaped with the other orphans.
static int start(const launch *bot, const spawn_extras *extras, spawned *process) {
    volatile int error = 0;
    pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0)
        become_bot(bot, extras, process->bots_ends, &error); // NOLINT(clang-analyzer-unix.Vfork)
    process->pid = pid;
    return pid < 0 ? errno : error;
}

// This is done for every start, so ref's own variables are not copied. The array is owned, and
// borrows its strings.
static char **join_environment(const launch *bot, const string_list *added) {
    size_t count = 0;
    while (environ[count])
        count++;
    char **joined = xcalloc(count + (size_t)added->count + 1, sizeof *joined);
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        if (launch_inherits(bot, environ[i]))
            joined[length++] = environ[i];
    for (int i = 0; i < added->count; i++)
        joined[length++] = added->at[i];
    return joined;
}

// The environment is swapped for the moment, since execvp takes no other than the process's own.
static int start_in_environment(const launch *bot, const spawn_extras *extras, spawned *process) {
    char **own = environ;
    string_list added = {0};
    char **joined = NULL;
    if (extras) {
        environ = extras->environment;
    } else if (launch_changes_environment(bot)) {
        launch_add_own_variables(bot, &added);
        joined = join_environment(bot, &added);
        environ = joined;
    }
    int error = start(bot, extras, process);
    environ = own;
    free(joined);
    string_list_destroy(&added);
    return error;
}

static bool explain_error(const launch *bot, int error, bool *bot_is_at_fault, failure *why) {
    bool is_shortage = error == EMFILE || error == ENFILE || error == ENOMEM || error == EAGAIN;
    *bot_is_at_fault = !is_shortage;
    errno = error;
    if (is_shortage)
        return fail_errno(why, "the referee cannot start another process");
    failure_set_errno(why, "%s", bot->program);
    diagnose_files(&bot->files, why);
    return false;
}

bool spawn_bot(const launch *bot, const spawn_extras *extras, spawned *result,
               bool *bot_is_at_fault, failure *why) {
    int error = spawn_open_pipes(result);
    if (error)
        return explain_error(bot, error, bot_is_at_fault, why);
    error = start_in_environment(bot, extras, result);
    spawn_close_bots_ends(result);
    if (!error)
        return true;
    spawn_close_own_ends(result);
    return explain_error(bot, error, bot_is_at_fault, why);
}
