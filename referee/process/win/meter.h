// What a job has used, with the members that have ended. It is alone in its file so that a test can
// put a fake in its place: Wine keeps no such books.
#pragma once

#include <stdint.h>
#include <windows.h>

// CPU time is counted at each tick of the system's clock, which is never longer than this.
enum { METER_TICK_US = 15625 };

// 0 is not known.
typedef struct {
    int64_t cpu_us;
    int64_t peak_kb; // of memory committed
} meter_reading;

meter_reading meter_read(HANDLE job);
