#include "referee/process/diagnosis.h"

#include "replays/names.h"
#include "support/text/words.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HEAD_SIZE = 256, SHELL_SIGNAL_BASE = 128 };

static void read_head(const char *path, char head[HEAD_SIZE]) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, head, HEAD_SIZE - 1);
    head[length > 0 ? length : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

bool diagnosis_is_program(const char *path) {
    char head[HEAD_SIZE];
    read_head(path, head);
    if (strncmp(head, "#!", 2) == 0 || strncmp(head, "MZ", 2) == 0)
        return true;
    // On some mounts every file counts as executable, so the content has to agree.
    bool is_binary = head[0] == '\x7F' || (head[0] & 0x80);
    return is_binary && access(path, X_OK) == 0;
}

bool diagnosis_has_shebang(const char *path) {
    char head[HEAD_SIZE];
    read_head(path, head);
    return strncmp(head, "#!", 2) == 0 &&
           strncmp(head, "#![", 3) != 0; // which begins a Rust attribute
}

static const char *usual_interpreter(const char *path) {
    if (text_ends_with(path, ".py"))
        return "python3";
    if (text_ends_with(path, "js"))
        return "node";
    if (text_ends_with(path, ".jar"))
        return "java -jar";
    return "sh";
}

// Returns whether it has added a hint.
static bool diagnose_content(const char *path, failure *why) {
    char head[HEAD_SIZE], interpreter[HEAD_SIZE];
    read_head(path, head);
    head[strcspn(head, "\n")] = '\0';
    bool has_shebang = strncmp(head, "#!", 2) == 0;
    word first = words_of(has_shebang ? head + 2 : "").at[0];
    format_into(interpreter, sizeof interpreter, "%.*s", first.length,
                first.length ? first.text : "");

    if (strncmp(head, "MZ", 2) == 0)
        failure_hint(why, "%s is a Windows executable; compile the bot for this system", path);
    else if (has_shebang && strchr(head, '\r'))
        failure_hint(why,
                     "the #! line of %s has a Windows (CRLF) line ending; save the file with LF "
                     "endings, or name the interpreter in the command",
                     path);
    else if (strncmp(head, "\xEF\xBB\xBF#!", 5) == 0)
        failure_hint(why, "a byte-order mark hides the #! line of %s; save the file without it",
                     path);
    else if (has_shebang && access(interpreter, X_OK) != 0)
        failure_hint(why, "the #! line of %s names %s, which is not installed", path, interpreter);
    else if (text_ends_with(path, ".c") || text_ends_with(path, ".cpp") ||
             text_ends_with(path, ".rs"))
        failure_hint(why, "%s is source code; name it first in the command, and ref builds it",
                     path);
    else if (!has_shebang && name_is_script(path))
        failure_hint(why, "name the interpreter too, as in \"%s %s\", or give the script a #! line",
                     usual_interpreter(path), path);
    else
        return false;
    return true;
}

void diagnose_unstartable(const char *name, const char *path, bool searched, failure *why) {
    bool exists = access(path, F_OK) == 0;
    if (!exists && name[0] == '.' && !strchr(name, '/')) {
        failure_set(why, "%s: no such file", name);
        failure_hint(why, "the shell drops the backslash of .\\%s; write ./%s", name + 1, name + 1);
    } else if (!exists && searched) {
        failure_set(why, "%s is not a bundled bot or a program on PATH", name);
        failure_hint(why, strcmp(name, "python") == 0 ? "try python3"
                                                      : "ref --help lists the bundled bots");
    } else if (!exists) {
        failure_set_errno(why, "%s", path);
    } else if (path_is_folder(path)) {
        failure_set(why, "%s is a folder", path);
    } else if (access(path, X_OK) == 0) {
        failure_set(why, "%s is not on PATH", name);
        failure_hint(why, "write ./%s for the one in this folder", name);
    } else if (text_ends_with(path, ".PY")) {
        failure_set(why, "%s is not seen as a source file, as it ends in upper-case .PY", path);
        failure_hint(why, "rename it so that it ends in .py");
    } else {
        failure_set(why, "%s is not executable", path);
        if (!diagnose_content(path, why))
            failure_hint(why, "make it executable with chmod +x");
    }
}

void diagnose_files(const string_list *files, failure *why) {
    // Only what is executed counts: a script that an interpreter reads needs no #! line.
    for (int i = 0; i < files->count; i++)
        if (access(files->at[i], X_OK) == 0 && diagnose_content(files->at[i], why))
            return;
}

static const char *signal_name(int number) {
#define NAMED(signal)                                                                              \
    { signal, #signal }
    static const struct {
        int number;
        const char *name;
    } names[] = {NAMED(SIGSEGV), NAMED(SIGABRT), NAMED(SIGFPE),  NAMED(SIGBUS),  NAMED(SIGILL),
                 NAMED(SIGKILL), NAMED(SIGTERM), NAMED(SIGINT),  NAMED(SIGHUP),  NAMED(SIGQUIT),
                 NAMED(SIGPIPE), NAMED(SIGALRM), NAMED(SIGTRAP), NAMED(SIGSYS),  NAMED(SIGUSR1),
                 NAMED(SIGUSR2), NAMED(SIGXCPU), NAMED(SIGXFSZ), NAMED(SIGPROF), NAMED(SIGVTALRM)};
#undef NAMED
    for (int i = 0; i < COUNT_OF(names); i++)
        if (names[i].number == number)
            return names[i].name;
    return NULL;
}

process_end ending_of(int wait_status, bool is_behind_shell) {
    process_end self = {.exit_status =
                            WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : NO_EXIT_STATUS};
    int number = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    self.shell_status = number ? SHELL_SIGNAL_BASE + number : self.exit_status;
    if (is_behind_shell && signal_name(self.exit_status - SHELL_SIGNAL_BASE))
        number = self.exit_status - SHELL_SIGNAL_BASE;
    if (number == 0) {
        phrase_set(&self.text, "exited with status %d", self.exit_status);
        return self;
    }
    if (signal_name(number))
        set_message(self.signal, "%s", signal_name(number));
    else
        set_message(self.signal, "signal %d", number);
    phrase_set(&self.text, "was killed by %s (%s)", self.signal, strsignal(number));
    return self;
}
