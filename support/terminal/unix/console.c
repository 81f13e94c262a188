#include "support/terminal/console.h"

#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

bool console_open(FILE *file) {
    return isatty(fileno(file));
}

int console_width(FILE *file) {
    struct winsize size;
    return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool console_write(FILE *file, const char *text, size_t length) {
    return fwrite(text, 1, length, file) == length;
}

int console_columns(uint32_t character) {
    int columns = wcwidth((wchar_t)character);
    return columns < 0 ? 1 : columns;
}
