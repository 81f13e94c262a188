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

elo_summary elo_summarise(const outcome_counts *counts) {
    elo_summary result = {0, {NAN, NAN, NAN}, {NAN, NAN, NAN}, NAN, NAN, NAN};
    double sum = 0, squares = 0, decisive = 0;
    for (int i = 0; i < counts->outcomes; i++) {
        double outcome = (double)i / (counts->outcomes - 1), count = (double)counts->of[i];
        result.samples += counts->of[i];
        sum += count * outcome;
        squares += count * outcome * outcome;
        decisive += 2 * i + 1 == counts->outcomes ? 0 : count;
    }
    if (result.samples == 0)
        return result;
    double n = (double)result.samples, mean = sum / n;
    result.variance = fmax(0, squares / n - mean * mean);
    double error = sqrt(result.variance / n);

    // The normal interval claims too much from few games or from a near-sweep.
    if (decisive >= 30 && fmin(sum, n - sum) >= 30 && error > 1e-9) {
        result.score = (estimate){mean, mean - Z_95 * error, mean + Z_95 * error};
    } else {
        result.score = wilson_interval(mean, n, Z_95);
        error = 0.5 / sqrt(n);
    }
    result.elo = (estimate){elo_from_score(mean), elo_from_score(result.score.low),
                            elo_from_score(result.score.high)};
    result.error = (result.elo.high - result.elo.low) / 2;
    result.superiority = normal_cdf((mean - 0.5) / error);
    return result;
}

double samples_to_resolve(double difference, double variance) {
    return Z_95 * Z_95 * variance / (difference * difference);
}
