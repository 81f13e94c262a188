#include "referee/process/diagnosis.h"

#include "support/files/disk.h"
#include "support/files/path.h"

#include <stdint.h>
#include <string.h>

bool diagnosis_is_program(const char *path) {
    return path_is_executable(path);
}

bool diagnosis_has_shebang(const char *path) {
    return false; // Windows does not heed one
}

static bool diagnose_content(const char *path, failure *why) {
    char head[5] = {0};
    int file = disk_open(path, DISK_READ);
    if (file != DISK_CLOSED)
        (void)disk_read(file, head, sizeof head - 1, 0);
    (void)disk_close(file);
    if (strcmp(head, "\177ELF") == 0)
        failure_hint(why, "%s is a Linux executable; compile the bot for Windows", path);
    else if (strncmp(head, "#!", 2) == 0)
        failure_hint(why, "Windows ignores the #! line of %s; name the interpreter first", path);
    else
        return false;
    return true;
}

void diagnose_unstartable(const char *name, const char *path, bool searched, failure *why) {
    if (!path_exists(path) && searched) {
        failure_set(why, "%s is not a bundled bot or a program on PATH", name);
        failure_hint(why, strncmp(name, "python", strlen("python")) == 0
                              ? "try py, or name only the .py file"
                              : "ref --help lists the bundled bots");
    } else if (!path_exists(path)) {
        failure_set(why, "%s: No such file or directory", path);
    } else if (path_is_folder(path)) {
        failure_set(why, "%s is a folder", path);
    } else if (path_is_executable(path)) {
        failure_set(why, "%s is not on PATH", name);
        failure_hint(why, "write .\\%s for the one in this folder", name);
    } else {
        failure_set(why, "%s is not executable", path);
        if (!diagnose_content(path, why))
            failure_hint(why, "name an .exe, .bat or .cmd file, or a source file");
    }
}

void diagnose_files(const string_list *files, failure *why) {
    for (int i = 0; i < files->count; i++)
        if (path_is_executable(files->at[i]) && diagnose_content(files->at[i], why))
            return;
}

// Windows has no signals: a crash shows as an exit status, of 32 bits, that cmd.exe passes on.
enum { ABORT_STATUS = 3, NO_SUCH_COMMAND = 9009 };

#define DLL_HINT "link it with -static, or put the DLLs that it needs beside it"

static const struct {
    uint32_t status;
    const char *name; // short enough for a record's "signal"
    const char *text;
    const char *start_hint;
} crashes[] = {
    {0xC0000005, "bad-access", "crashed with an access violation", NULL},
    {0xC0000006, "bad-access", "crashed on a page that could not be read", NULL},
    {0xC00000FD, "stack-overflow", "crashed with a stack overflow", NULL},
    {0xC0000094, "divide-by-zero", "crashed on a division by zero", NULL},
    {0xC0000095, "int-overflow", "crashed on a division that overflows", NULL},
    {0xC000001D, "bad-instruction", "crashed on an illegal instruction", NULL},
    {0xC0000096, "bad-instruction", "crashed on a privileged instruction", NULL},
    {0xC0000374, "corrupt-heap", "crashed with a corrupted heap", NULL},
    {0xC0000017, "out-of-memory", "ran out of memory", NULL},
    {0xC0000409, "abort", "aborted, or overran a buffer on its stack", NULL},
    {0x40000015, "abort", "aborted", NULL},
    {0x80000003, "breakpoint", "stopped at a breakpoint", NULL},
    {0xE06D7363, "exception", "threw a C++ exception that nothing caught", NULL},
    {0x20474343, "exception", "threw a C++ exception that nothing caught", NULL},
    {0xE0434352, "exception", "threw a .NET exception that nothing caught", NULL},
    {0xC000013A, "ctrl-c", "was ended by Ctrl-C", NULL},
    {0xC0000135, "missing-dll", "needs a DLL that is missing", DLL_HINT},
    {0xC0000139, "wrong-dll", "found the wrong version of a DLL", DLL_HINT},
    {0xC0000138, "wrong-dll", "found the wrong version of a DLL", DLL_HINT},
    {0xC000007B, "wrong-dll", "found a DLL for another kind of machine", DLL_HINT},
    {0xC0000142, "failed-dll", "could not set up a DLL", "use fewer --jobs, or try again"},
};

process_end ending_of(int wait_status, bool is_behind_shell) {
    uint32_t status = (uint32_t)wait_status;
    process_end self = {.exit_status = NO_EXIT_STATUS, .shell_status = wait_status};
    for (int i = 0; i < COUNT_OF(crashes); i++) {
        if (crashes[i].status != status)
            continue;
        set_message(self.signal, "%s", crashes[i].name);
        phrase_set(&self.text, "%s (0x%08X)", crashes[i].text, status);
        self.start_hint = crashes[i].start_hint;
        return self;
    }
    if (status >> 16 == 0xC000) {
        set_message(self.signal, "0x%08X", status);
        phrase_set(&self.text, "crashed with the exception %s", self.signal);
        return self;
    }
    // A record holds a byte, as on Unix, where 256 would be a clean exit.
    self.exit_status = (uint8_t)status;
    if (status != 0 && self.exit_status == 0)
        self.exit_status = UINT8_MAX;
    phrase_set(&self.text, "exited with status %d%s", wait_status,
               status == ABORT_STATUS ? ", as after abort() or a failed assert" : "");
    if (status == NO_SUCH_COMMAND)
        self.start_hint = "a program that its command names is not installed";
    return self;
}
