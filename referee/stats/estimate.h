// Means with 95% intervals, for observations that come in groups which are not independent within.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define Z_95 1.959964

// What cannot be estimated is NAN, which is never printed as such.
typedef struct {
    double value;
    double low;
    double high;
} estimate;

// All zeros is empty. The observations of a group must be added one after another.
typedef struct {
    double origin; // sums are taken from the first value, to keep their precision
    int64_t count;
    int64_t groups;
    double sum;
    double sum_squares; // these three are over closed groups: of sums, of sum x size, of sizes
    double sum_by_size;
    double size_squares;
    int64_t open_key;
    double open_sum;
    double open_size;
} grouped_mean;

void grouped_add(grouped_mean *self, int64_t group, double value);

// The variance of the mean; NAN with fewer than two groups.
double grouped_variance(const grouped_mean *self);
estimate grouped_estimate(const grouped_mean *self);

// For values from 0 to 1. The interval stays within them, and is never empty.
estimate grouped_share(const grouped_mean *self);

estimate wilson_interval(double share, double samples, double z);
double normal_cdf(double x);

// The two-sided 95% point of Student's t.
double student_t_95(int64_t degrees_of_freedom);
