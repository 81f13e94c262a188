#include "referee/stats/estimate.h"

#include <math.h>

static void close_group(grouped_mean *self) {
    self->sum_squares += self->open_sum * self->open_sum;
    self->sum_by_size += self->open_sum * self->open_size;
    self->size_squares += self->open_size * self->open_size;
    self->open_sum = self->open_size = 0;
}

void grouped_add(grouped_mean *self, int64_t group, double value) {
    if (self->count == 0)
        self->origin = value;
    if (self->count == 0 || group != self->open_key) {
        close_group(self);
        self->open_key = group;
        self->groups++;
    }
    self->count++;
    self->sum += value - self->origin;
    self->open_sum += value - self->origin;
    self->open_size++;
}

double grouped_variance(const grouped_mean *self) {
    if (self->groups < 2)
        return NAN;
    grouped_mean all = *self;
    close_group(&all);
    double count = (double)all.count, groups = (double)all.groups, mean = all.sum / count;
    double residuals =
        all.sum_squares - 2 * mean * all.sum_by_size + mean * mean * all.size_squares;
    return fmax(0, residuals) * groups / (groups - 1) / (count * count);
}

estimate grouped_estimate(const grouped_mean *self) {
    double mean = self->count ? self->origin + self->sum / (double)self->count : NAN;
    double error = student_t_95(self->groups - 1) * sqrt(grouped_variance(self));
    return (estimate){mean, mean - error, mean + error};
}

estimate grouped_share(const grouped_mean *self) {
    double share = grouped_estimate(self).value, variance = grouped_variance(self);
    if (self->count == 0)
        return (estimate){NAN, NAN, NAN};
    share = fmin(1, fmax(0, share));
    // As many coin flips as would be this precise; without a spread to go by, one for each group.
    bool has_spread = variance > 1e-18 && self->groups >= 10;
    return wilson_interval(
        share, has_spread ? share * (1 - share) / variance : (double)self->groups, Z_95);
}

estimate wilson_interval(double share, double samples, double z) {
    double pull = z * z / samples;
    double centre = (share + pull / 2) / (1 + pull);
    double error = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return (estimate){share, share > 0 ? centre - error : 0, share < 1 ? centre + error : 1};
}

double normal_cdf(double x) {
    return erfc(-x / sqrt(2)) / 2;
}

double student_t_95(int64_t degrees_of_freedom) {
    static const double first[] = {NAN, 12.706, 4.303, 3.182, 2.776, 2.571};
    if (degrees_of_freedom <= 5)
        return first[degrees_of_freedom > 0 ? degrees_of_freedom : 0];
    // The Cornish-Fisher series in 1/n, good to 0.001 from here on.
    double n = (double)degrees_of_freedom;
    return Z_95 + (2.37227 + (2.82250 + 2.55585 / n) / n) / n;
}
