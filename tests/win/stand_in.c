// Stands in for g++ and for Python, which Wine lacks. Every source file builds into, or runs as, a
// copy of this program, which answers like the bundled sample. It logs its command line.
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static BOOL log_command_line(void) {
    char line[4096];
    FILE *log = _wfopen(_wgetenv(L"STAND_IN_LOG"), L"ab");
    return log &&
           WideCharToMultiByte(CP_UTF8, 0, GetCommandLineW(), -1, line, sizeof line, NULL, NULL) &&
           fprintf(log, "%s\n", line) > 0 && fclose(log) == 0;
}

// MinGW's GCC spells a Korean name in CP949, and keeps the backslashes of an #include.
static BOOL list_files(const char *path) {
    FILE *rule = fopen(path, "wb");
    return rule && fputs("bot: \xB3\xBB\\ \xBA\xBF.cpp \\\r\n ..\\lib\\x.h\r\n", rule) >= 0 &&
           fclose(rule) == 0;
}

int main(int argc, char **argv) {
    wchar_t self[MAX_PATH];
    if (!log_command_line() || !GetModuleFileNameW(NULL, self, MAX_PATH))
        return EXIT_FAILURE;
    for (int i = 1; i + 1 < argc; i++) {
        if (strcmp(argv[i], "-c") == 0)
            return EXIT_SUCCESS;
        if (strcmp(argv[i], "-MF") == 0)
            return list_files(argv[i + 1]) ? EXIT_SUCCESS : EXIT_FAILURE;
        if (strcmp(argv[i], "-o") == 0)
            return CopyFileW(self, L"ref-built.exe", FALSE) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return (int)_wspawnl(_P_WAIT, _wgetenv(L"STAND_IN_BOT"), L"sample", NULL);
}
