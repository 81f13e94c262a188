#include "support/terminal/console.h"

#include <uv.h> // It must come before windows.h.

#include "support/system/win/wide.h"
#include "support/text/phrase.h"

#include <io.h>
#include <wchar.h>

enum { PIECE_SIZE = 4096 };

// NULL for a file or a pipe. By itself, isatty would take NUL for a console.
static HANDLE console_of(FILE *file, DWORD *mode) {
    HANDLE handle = _isatty(fileno(file)) ? wide_handle(fileno(file)) : NULL;
    return handle && GetConsoleMode(handle, mode) ? handle : NULL;
}

bool console_open(FILE *file) {
    DWORD mode;
    HANDLE console = console_of(file, &mode);
    return console && SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT |
                                                  ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int console_width(FILE *file) {
    HANDLE console = console_of(file, &(DWORD){0});
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return console && GetConsoleScreenBufferInfo(console, &screen) ? screen.dwSize.X : 0;
}

static bool is_child_of_powershell(void) {
    HANDLE parent = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)uv_os_getppid());
    if (!parent)
        return false;
    wchar_t path[MAX_PATH];
    bool has_path = QueryFullProcessImageNameW(parent, 0, path, &(DWORD){MAX_PATH});
    CloseHandle(parent);
    const wchar_t *name = has_path ? wcsrchr(path, L'\\') : NULL;
    return name && _wcsicmp(name, L"\\powershell.exe") == 0;
}

static UINT pipe_code_page = CP_UTF8;

// PowerShell 5.1 reads all that is piped, captured or sent to a file with >, and takes it to be in
// the console's code page. Any other reader gets UTF-8.
static void choose_pipe_code_page(void) {
    UINT code_page = GetConsoleOutputCP();
    if (code_page != 0 && is_child_of_powershell())
        pipe_code_page = code_page;
}

static bool write_to_stream(FILE *file, const char *text, size_t length) {
    static uv_once_t once = UV_ONCE_INIT;
    bool is_piped = GetFileType(wide_handle(fileno(file))) == FILE_TYPE_PIPE;
    if (is_piped)
        uv_once(&once, choose_pipe_code_page);
    if (!is_piped || pipe_code_page == CP_UTF8)
        return fwrite(text, 1, length, file) == length;
    buffer converted = {0};
    wide_to_code_page(pipe_code_page, text, length, &converted);
    bool ok = fwrite(buffer_text(&converted), 1, converted.length, file) == converted.length;
    buffer_destroy(&converted);
    return ok;
}

// The code page is left alone: it belongs to the window, and a killed ref could not put it back.
bool console_write(FILE *file, const char *text, size_t length) {
    HANDLE console = console_of(file, &(DWORD){0});
    if (!console)
        return write_to_stream(file, text, length);
    if (fflush(file) != 0)
        return false;
    while (length > 0) {
        size_t size = length < PIECE_SIZE ? length : PIECE_SIZE;
        // A piece must not end within a character.
        for (int back = 0; back < 3 && size < length && (text[size] & 0xC0) == 0x80; back++)
            size--;
        wchar_t wide[PIECE_SIZE];
        int count = MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, PIECE_SIZE);
        if (!WriteConsoleW(console, wide, (DWORD)count, &(DWORD){0}, NULL))
            return wide_fail();
        text += size;
        length -= size;
    }
    return true;
}

// Windows has no wcwidth. These are the large blocks of marks, East Asian scripts and emoji.
int console_columns(uint32_t character) {
    static const struct {
        uint32_t first, last;
        int columns;
    } blocks[] = {{0x0300, 0x036F, 0},   {0x1100, 0x115F, 2},  {0x1160, 0x11FF, 0},
                  {0x200B, 0x200D, 0},   {0x2E80, 0xA4CF, 2},  {0xAC00, 0xD7A3, 2},
                  {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},  {0xFE30, 0xFE6F, 2},
                  {0xFF01, 0xFF60, 2},   {0xFFE0, 0xFFE6, 2},  {0x1F300, 0x1FAFF, 2},
                  {0x20000, 0x3FFFD, 2}, {0xE0000, 0xE01EF, 0}};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        if (character >= blocks[i].first && character <= blocks[i].last)
            return blocks[i].columns;
    return 1;
}
