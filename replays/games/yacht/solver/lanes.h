// As many floats as the instruction set in use handles at once, with the usual operators.
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>

typedef float lanes __attribute__((vector_size(32)));

static inline lanes lanes_max(lanes a, lanes b) {
    return _mm256_max_ps(a, b);
}
#else
typedef float lanes __attribute__((vector_size(16)));

// C has no ?: for vectors, but compilers make one instruction of this loop where there is one.
static inline lanes lanes_max(lanes a, lanes b) {
    lanes larger = b;
    for (int i = 0; i < (int)(sizeof(lanes) / sizeof(float)); i++)
        larger[i] = a[i] > b[i] ? a[i] : b[i];
    return larger;
}
#endif

enum { LANES = sizeof(lanes) / sizeof(float) };

static inline lanes lanes_load(const float *from) {
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline void lanes_store(float *to, lanes stored) {
    memcpy(to, &stored, sizeof stored);
}
