#include "referee/view/verdict.h"

#include "referee/view/standings_view.h"
#include "replays/descriptor.h"

#include <inttypes.h>
#include <math.h>

#define SMALLEST_EDGE_ELO 5.0 // of interest when asking how many more games it would take

const char *const verdict_kind_names[3] = {"unknown", "better", "worse"};

verdict_kind verdict_of(estimate difference, double level) {
    return difference.low > level    ? VERDICT_BETTER
           : difference.high < level ? VERDICT_WORSE
                                     : VERDICT_UNKNOWN;
}

verdict_kind rivalry_verdict(const grouped_mean *difference) {
    return difference->groups < 10 ? VERDICT_UNKNOWN : verdict_of(grouped_estimate(difference), 0);
}

static double two_figures(double number) {
    double unit = pow(10, fmax(0, floor(log10(number)) - 1));
    return ceil(number / unit) * unit;
}

static double more_games(const tally *sums, const elo_summary *strength) {
    if (strength->samples == 0)
        return NAN;
    double edge = fmax(fabs(strength->score.value - 0.5), score_from_elo(SMALLEST_EDGE_ELO) - 0.5);
    double variance = strength->samples >= 30 && strength->variance > 0 ? strength->variance : 0.25;
    double samples = samples_to_resolve(edge, variance) - (double)strength->samples;
    return two_figures(fmax(10, samples * (sums->plan->paired ? 2 : 1)));
}

static void add_strength(buffer *text, const elo_summary *strength, int64_t games) {
    estimate elo = strength->elo;
    buffer_format(text, "it scores %.1f%% in %" PRId64 " game%s", 100 * strength->score.value,
                  games, plural(games));
    if (isfinite(elo.low) && isfinite(elo.high))
        buffer_format(text, ", %+.0f Elo (95%%: %+.0f to %+.0f)", round(elo.value) + 0.0, elo.low,
                      elo.high);
    else if (isfinite(elo.low))
        buffer_format(text, ", at least %+.0f Elo (95%%)", elo.low);
    else
        buffer_format(text, ", at most %+.0f Elo (95%%)", elo.high);
}

static verdict_kind tested_kind(const tally *sums, verdict_kind by_interval) {
    const sprt_test *test = &sums->plan->sprt;
    sprt_decision decision = tally_decision(sums);
    if (decision == SPRT_ACCEPTS_H1 && test->h0 >= 0)
        return VERDICT_BETTER;
    return decision == SPRT_ACCEPTS_H0 && test->h1 <= 0 ? VERDICT_WORSE : by_interval;
}

static void add_opening(buffer *text, const tally *sums, verdict_kind kind,
                        verdict_kind on_margin) {
    const plan *run = sums->plan;
    const char *first = run->setup.field.at[0].name, *second = run->setup.field.at[1].name;
    const char *unit = run->sprt.kind == SPRT_ELO ? "Elo" : "points";
    sprt_decision decision = tally_decision(sums);
    if (kind != VERDICT_UNKNOWN)
        buffer_format(text, "%s is %s than %s%s: ", first, verdict_kind_names[kind], second,
                      run->sprt.kind == SPRT_MARGIN ? " on margin" : "");
    else if (decision == SPRT_ACCEPTS_H0)
        buffer_format(text, "%s is not %+g %s better than %s: ", first, run->sprt.h1, unit, second);
    else if (decision == SPRT_ACCEPTS_H1)
        buffer_format(text, "%s is not %g %s worse than %s: ", first, -run->sprt.h0, unit, second);
    else if (on_margin != VERDICT_UNKNOWN)
        buffer_format(text,
                      "%s is %s than %s on margin, though on wins it is not yet known: ", first,
                      verdict_kind_names[on_margin], second);
    else
        buffer_format(text, "Whether %s is better than %s is not yet known: ", first, second);
}

static void add_margins(buffer *text, const standings *ranking) {
    const bot_tally *first = &ranking->tally->bots[0];
    int64_t unit = ranking->tally->plan->setup.rules->score_unit;
    if (first->mean[MEASURE_MARGIN].count > 0)
        buffer_format(
            text, ", with a margin of %s",
            format_estimate(grouped_estimate(&first->mean[MEASURE_MARGIN]), unit, true).text);
    if (ranking->shows_luck && first->mean[MEASURE_ADJUSTED].count > 0)
        buffer_format(
            text, ", luck-adjusted %s",
            format_estimate(grouped_estimate(&first->mean[MEASURE_ADJUSTED]), unit, true).text);
}

static void add_forfeits(buffer *text, const tally *sums) {
    if (sums->forfeits == 0) {
        buffer_add_text(text, " and no forfeits.");
        return;
    }
    const entrant *bots = sums->plan->setup.field.at;
    buffer_format(text, "; forfeits: %" PRId64 " by %s and %" PRId64 " by %s.",
                  tally_fault_count(&sums->bots[0]), bots[0].name,
                  tally_fault_count(&sums->bots[1]), bots[1].name);
}

static void add_outlook(buffer *text, const standings *ranking, const duel_verdict *result) {
    if (fabs(result->strength.elo.value) < SMALLEST_EDGE_ELO)
        buffer_format(text, " It would take about %.0f more games to see an edge of %g Elo",
                      result->more_games, SMALLEST_EDGE_ELO);
    else
        buffer_format(text, " If this edge holds, about %.0f more games would show it",
                      result->more_games);
    bool luck_helps =
        !ranking->shows_luck && descriptor_of(ranking->tally->plan->setup.rules)->analysis;
    buffer_add_text(text, luck_helps ? "; between strong bots, --luck needs far fewer." : ".");
}

duel_verdict duel_judge(const standings *ranking) {
    const tally *sums = ranking->tally;
    duel_verdict result = {.strength = elo_summarise(&sums->duel),
                           .more_games = NAN,
                           .sentence =
                               "Which bot is better is not yet known: there are not enough games."};
    if (result.strength.samples == 0)
        return result;
    const grouped_mean *adjusted = &sums->bots[0].mean[MEASURE_ADJUSTED];
    // A few points may be the ranking's rounding, and a few games may agree by chance.
    estimate margin = grouped_estimate(adjusted);
    verdict_kind on_margin =
        ranking->shows_luck && adjusted->groups >= 10 && fabs(margin.value) > 25
            ? verdict_of(margin, 0)
            : VERDICT_UNKNOWN;
    bool by_margin = sums->plan->sprt.kind == SPRT_MARGIN;
    result.kind = tested_kind(sums, by_margin ? on_margin : verdict_of(result.strength.score, 0.5));

    buffer text = {0};
    add_opening(&text, sums, result.kind, on_margin);
    add_strength(&text, &result.strength, sums->games);
    add_margins(&text, ranking);
    add_forfeits(&text, sums);
    if (result.kind == VERDICT_UNKNOWN && tally_decision(sums) == SPRT_UNDECIDED) {
        result.more_games = more_games(sums, &result.strength);
        add_outlook(&text, ranking, &result);
    }
    format_into(result.sentence, sizeof result.sentence, "%s",
                text.failed ? "(out of memory)" : buffer_text(&text));
    buffer_destroy(&text);
    return result;
}
