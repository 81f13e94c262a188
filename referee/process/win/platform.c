#include "referee/process/win/platform.h"

const bool platform_is_full = false;
const int platform_cores_per_game = 2;

static DWORD_PTR allowed_cores(void) {
    DWORD_PTR own, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &own, &all) ? own : 0;
}

int platform_cores(void) {
    DWORD_PTR cores = allowed_cores();
    return cores ? __builtin_popcountll(cores) : 1;
}

DWORD_PTR platform_core_mask(int number) {
    DWORD_PTR cores = allowed_cores();
    for (int left = number % platform_cores(); left > 0; left--)
        cores &= cores - 1;
    return cores & -cores;
}
