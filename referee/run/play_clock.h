// The time that ref has been playing, without that in which it was stopped or the machine slept.
// It is wound several times a second, so a long gap can only be such a pause.
#pragma once

#include <stdint.h>

enum { PLAY_CLOCK_GAP_MAX_US = 500000 };

typedef struct {
    int64_t played_us;
    int64_t wound_us;
} play_clock;

static inline play_clock play_clock_start(int64_t now_us) {
    return (play_clock){.wound_us = now_us};
}

static inline void play_clock_wind(play_clock *self, int64_t now_us) {
    int64_t gap_us = now_us - self->wound_us;
    self->played_us += gap_us < PLAY_CLOCK_GAP_MAX_US ? gap_us : PLAY_CLOCK_GAP_MAX_US;
    self->wound_us = now_us;
}
