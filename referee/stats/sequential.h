// A mean whose 95% interval holds at every moment at once, so that it may be watched as the samples
// come in and stopped on, by a rule or by a whim.
//
// No interval can do that for just any data: a disaster that has not happened yet may be of any
// size. So the caller names a `reach`, the size of a rare difference to allow for. The interval
// holds for samples that stay within that of their mean, however skewed or sparse; and for samples
// that are symmetric, as those between equal bots are, however heavy their tails.
#pragma once

#include "referee/stats/verdict.h"

enum { SEQUENCE_POWERS = 4 };

// All zeros is empty. The samples must be independent: one for each deal.
typedef struct {
    int64_t count;
    double powers[SEQUENCE_POWERS]; // sums of the samples, of their squares, and so on
} sequence;

void sequence_add(sequence *self, double value);

// The ends are NAN until there are enough samples to say anything.
estimate sequence_estimate(const sequence *self, double reach);

// For such an estimate of a difference. One that is shown, however small, is not called equal.
verdict_kind sequence_verdict(estimate difference, double tolerance);
