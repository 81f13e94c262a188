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

static bool local_time(struct tm *local) {
    return localtime_r(&(time_t){time(NULL)}, local) != NULL;
}

void environment_add_date(buffer *name) {
    char text[32];
    struct tm local;
    if (local_time(&local) && strftime(text, sizeof text, "-%Y%m%d-%H%M%S", &local))
        buffer_add_text(name, text);
}

void environment_add_time(buffer *text) {
    char spelt[32];
    struct tm local;
    if (local_time(&local) && strftime(spelt, sizeof spelt, "%Y-%m-%dT%H:%M:%S%z", &local))
        buffer_add_text(text, spelt);
}
