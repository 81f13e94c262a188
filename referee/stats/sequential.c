// In units of the reach, let x be a sample less a supposed mean. A gambler who stakes a share s of
// a fortune on each x multiplies it by 1 + s x. If the supposed mean is the true one the game is
// fair, so by Ville's inequality the fortune ever grows 1 / p times with a chance of p at most. A
// mean against which it does is ruled out.
//
// Four sums are enough to bound the fortune for every mean. From x = -1 up, log(1 + s x) is at
// least
//
//     s x - (s x)^2 / 2 + (s x)^3 / 3 - (s x)^4 / (4 (1 - s))
//
// and the exponential of that is 1 at most on average for x and -x, however large they are.
//
// Bold stakes suit a clear difference and timid ones a faint one, so the 2.5% of each side is
// shared out among a ladder of them.
#include "referee/stats/sequential.h"

#include <math.h>

enum { STAKES = 16 };
#define BOLDEST_STAKE 0.6
#define RISK_OF_SIDE 0.025
#define SHARE_OF_RISK 0.3 // of what the bolder stakes have left
#define PRECISION 1e-9

// The mean of each power of the samples.
typedef struct {
    double first, second, third, fourth;
} moments;

static moments moments_in(const sequence *self, double unit) {
    double count = (double)self->count, square = unit * unit;
    return (moments){self->powers[0] / count / unit, self->powers[1] / count / square,
                     self->powers[2] / count / square / unit,
                     self->powers[3] / count / square / square};
}

static moments shifted(moments x, double by) {
    return (moments){x.first + by, x.second + by * (2 * x.first + by),
                     x.third + by * (3 * x.second + by * (3 * x.first + by)),
                     x.fourth + by * (4 * x.third + by * (6 * x.second + by * (4 * x.first + by)))};
}

// The least distance below the samples' mean at which the fortune grows by `needed` a sample, or
// NAN. The growth is concave in the distance, so Newton's method climbs to it from 0.
static double ruled_out_at(moments centred, double s, double needed) {
    double distance = 0, step;
    do {
        moments x = shifted(centred, distance);
        double growth =
            s * (x.first - s * (x.second / 2 - s * (x.third / 3 - s * x.fourth / 4 / (1 - s))));
        double slope = s * (1 - s * (x.first - s * (x.second - s * x.third / (1 - s))));
        step = slope > 0 ? (needed - growth) / slope : NAN;
        distance += step;
    } while (step > PRECISION);
    return distance;
}

// How far the true mean may lie below that of the samples; above it, if `unit` is negative.
static double doubt(const sequence *self, double unit) {
    moments raw = moments_in(self, unit), centred = shifted(raw, -raw.first);
    double least = NAN, stake = BOLDEST_STAKE, risk = RISK_OF_SIDE * SHARE_OF_RISK;
    for (int i = 0; i < STAKES; i++) {
        double distance = ruled_out_at(centred, stake, -log(risk) / (double)self->count);
        if (distance > least)
            break; // the stakes have become too timid
        least = fmin(least, distance);
        stake /= 2;
        risk *= 1 - SHARE_OF_RISK;
    }
    return least * fabs(unit);
}

estimate sequence_estimate(const sequence *self, double reach) {
    if (self->count == 0)
        return (estimate){NAN, NAN, NAN};
    double mean = self->powers[0] / (double)self->count;
    if (reach == 0)
        return (estimate){mean, NAN, NAN};
    double below = doubt(self, reach), above = doubt(self, -reach);
    return isnan(below + above) ? (estimate){mean, NAN, NAN}
                                : (estimate){mean, mean - below, mean + above};
}

estimate sequence_share(const sequence *self, double least) {
    estimate found = sequence_estimate(self, REACH_OF_LOSS);
    return self->count ? (estimate){found.value, fmax(found.low, least), fmin(found.high, 1)}
                       : found;
}

estimate sequence_margin(const sequence *self, double heavy_loss) {
    return sequence_estimate(self, REACH_OF_LOSS * heavy_loss);
}

static estimate by_game(estimate by_group, const grouped_mean *games) {
    if (grouped_is_balanced(games))
        return by_group;
    double mean = grouped_spread(games).mean, shift = mean - by_group.value;
    return (estimate){mean, by_group.low + fmin(0, shift), by_group.high + fmax(0, shift)};
}

estimate grouped_anytime_share(const grouped_mean *self, double least) {
    sequence groups = grouped_sequence(self);
    estimate found = by_game(sequence_share(&groups, least), self);
    return self->count ? (estimate){found.value, fmax(found.low, least), fmin(found.high, 1)}
                       : found;
}

estimate grouped_anytime_margin(const grouped_mean *self, double heavy_loss) {
    sequence groups = grouped_sequence(self);
    return by_game(sequence_margin(&groups, heavy_loss), self);
}
