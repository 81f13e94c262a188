#include "support/system/rng.h"

#include <assert.h>

uint64_t rng_next(rng *self) {
    uint64_t z = self->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

int rng_below(rng *self, int bound) {
    assert(bound > 0);
    uint64_t range = (uint64_t)bound;
    uint64_t draw = rng_next(self);
    while (draw < range && draw < -range % range) // These 2^64 mod range would favour low values.
        draw = rng_next(self);
    return (int)(draw % range);
}

double rng_unit(rng *self) {
    return (double)(rng_next(self) >> 11) * 0x1p-53;
}

uint64_t rng_derive(uint64_t seed, uint64_t stream) {
    rng outer = {seed};
    rng inner = {rng_next(&outer) ^ stream};
    return rng_next(&inner);
}

uint64_t rng_absorb(uint64_t seed, const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t chunk = 0;
        for (size_t i = 0; i < 8 && at + i < size; i++)
            chunk |= (uint64_t)byte[at + i] << (8 * i);
        seed = rng_derive(seed, chunk);
    }
    return rng_derive(seed, size);
}
