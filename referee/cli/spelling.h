// Finds what a mistyped word was meant to be.
#pragma once

typedef struct {
    const char *typed;
    const char *best; // NULL until something is close enough
    int distance;
} spelling;

void spelling_consider(spelling *self, const char *candidate);
