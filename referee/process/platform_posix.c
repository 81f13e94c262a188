#include "referee/process/platform.h"

const bool platform_is_full = false;

usage_sample platform_sample(pid_t leader) {
    return (usage_sample){0};
}

bool platform_adopt_orphans(void) {
    return true; // process groups have to do
}

int platform_kill_children(void) {
    return 0;
}

void platform_rename(const char *name) {
}

int64_t platform_peak_kb(const struct rusage *usage) {
#ifdef __APPLE__
    return usage->ru_maxrss / 1024;
#else
    return usage->ru_maxrss;
#endif
}
