#include "support/environment.h"

#include <errno.h>
#include <time.h>
#include <uv.h>

static bool succeeds(int status) {
    errno = -status;
    return status == 0;
}

bool environment_set(const char *name, const char *value) {
    return succeeds(uv_os_setenv(name, value));
}

bool environment_enter(const char *folder) {
    return succeeds(uv_chdir(folder));
}

void environment_add_date(buffer *name) {
    char text[32];
    struct tm local;
    if (localtime_r(&(time_t){time(NULL)}, &local) &&
        strftime(text, sizeof text, "-%Y%m%d-%H%M%S", &local))
        buffer_add_text(name, text);
}
