#include "referee/study/histogram.h"

#include <math.h>

enum { MIDDLE = HISTOGRAM_BINS / 2, SMOOTH_BINS_MIN = 8, SMOOTH_BINS_MAX = 80 };

static void widen(histogram *self) {
    histogram wider = {.width = 2 * self->width, .total = self->total};
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        wider.counts[(MIDDLE + bin) / 2] += self->counts[bin];
    *self = wider;
}

void histogram_add(histogram *self, int64_t value) {
    while (value < -MIDDLE * self->width || value >= MIDDLE * self->width)
        widen(self);
    self->counts[(value + MIDDLE * self->width) / self->width]++;
    self->total++;
}

// Returns how many bins there are from the first in use to the last.
static int span(const histogram *self, int *first) {
    int end = HISTOGRAM_BINS;
    while (end > 0 && self->counts[end - 1] == 0)
        end--;
    *first = 0;
    while (*first < end && self->counts[*first] == 0)
        ++*first;
    return end - *first;
}

void histogram_smooth(histogram *self) {
    double most = fmin(SMOOTH_BINS_MIN + 2 * sqrt((double)self->total), SMOOTH_BINS_MAX);
    for (int first; span(self, &first) > most;)
        widen(self);
}

void histogram_write(const histogram *self, double unit, json_node parent, const char *key) {
    int first, count = span(self, &first);
    if (count == 0) {
        json_add_null(parent, key);
        return;
    }
    json_node node = json_add_object(parent, key);
    json_add_exact(node, "start", (double)((first - MIDDLE) * self->width) / unit);
    json_add_exact(node, "width", (double)self->width / unit);
    json_node counts = json_add_array(node, "counts");
    for (int bin = first; bin < first + count; bin++)
        json_add_int(counts, NULL, self->counts[bin]);
}
