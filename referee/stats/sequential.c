// In units of the reach, let x be a sample less a supposed mean. For a stake s from 0 to 1,
//
//     exp(s x - c x^2)    where c = -log(1 - s) - s
//
// is at most 1 + s x for any x from -1 up (Fan, Grama and Liu, 2015). So if the supposed mean is
// the true one, it is 1 at most on average; and as c exceeds s^2 / 2, that is so for any symmetric
// x too. By Ville's inequality the product over the samples then ever reaches 1 / p with a chance
// of p at most. A mean for which it does is ruled out.
//
// Bold stakes suit a clear difference and timid ones a faint one, so the 2.5% of each side is
// shared out among a ladder of them.
#include "referee/stats/sequential.h"

#include <math.h>

enum { STAKES = 16 };
#define BOLDEST_STAKE 0.6
#define RISK_OF_SIDE 0.025
#define SHARE_OF_RISK 0.3 // of what the bolder stakes have left

void sequence_add(sequence *self, double value) {
    double step = value - self->mean;
    self->mean += step / (double)++self->count;
    self->squares += step * (value - self->mean);
}

// The least distance d from the samples' mean that this stake rules out, or NAN. The logarithm of
// the product is s n d - c (squares + n d^2), which makes it the root of a quadratic.
static double ruled_out_at(double count, double squares, double stake, double risk) {
    double cost = -log1p(-stake) - stake, needed = (cost * squares - log(risk)) / count;
    double discriminant = stake * stake - 4 * cost * needed;
    return discriminant < 0 ? NAN : 2 * needed / (stake + sqrt(discriminant));
}

estimate sequence_estimate(const sequence *self, double reach) {
    if (self->count == 0)
        return (estimate){NAN, NAN, NAN};
    double squares = self->squares / (reach * reach), radius = NAN;
    double stake = BOLDEST_STAKE, risk = RISK_OF_SIDE * SHARE_OF_RISK;
    for (int i = 0; i < STAKES; i++) {
        radius = fmin(radius, reach * ruled_out_at((double)self->count, squares, stake, risk));
        stake /= 2;
        risk *= 1 - SHARE_OF_RISK;
    }
    return (estimate){self->mean, self->mean - radius, self->mean + radius};
}
