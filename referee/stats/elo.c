#include "referee/stats/elo.h"

#include <math.h>

double elo_from_score(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

double score_from_elo(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

elo_summary elo_summarise(estimate score) {
    estimate elo = {elo_from_score(score.value), elo_from_score(score.low),
                    elo_from_score(score.high)};
    // From the end that faces an even score, so that it agrees with the interval.
    double reach = score.value > 0.5 ? score.value - score.low : score.high - score.value;
    return (elo_summary){elo, (elo.high - elo.low) / 2,
                         normal_cdf(Z_95 * (score.value - 0.5) / reach)};
}
