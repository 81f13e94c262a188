#include "referee/view/verdict_text.h"

#include "referee/view/estimate_view.h"
#include "replays/descriptor.h"
#include "support/terminal/terminal.h"

#include <inttypes.h>
#include <math.h>

void verdict_write(const bot_verdict *self, json_node node) {
    json_add_string(node, "verdict", verdict_kind_names[self->kind]);
    json_add_string(node, "on", self->rests_on_margin ? "margin" : "score");
    json_add_string(node, "margin_verdict", verdict_kind_names[self->on_margin]);
    json_add_string(node, "reason", self->reason ? verdict_reason_names[self->reason] : NULL);
}

const char *verdict_brief(const bot_verdict *self) {
    if (self->kind == VERDICT_EQUAL || self->kind == VERDICT_IDENTICAL)
        return verdict_kind_names[self->kind];
    if (self->kind && !self->rests_on_margin)
        return self->kind == VERDICT_BETTER ? "better on wins" : "worse on wins";
    if (self->on_margin)
        return self->on_margin == VERDICT_BETTER ? "better on margin" : "worse on margin";
    return self->reason == REASON_BOTH_FORFEIT ? "both forfeit every game" : "not yet known";
}

static void add_test_result(buffer *text, sprt_state test, const char *first, const char *second) {
    const char *unit = test.plan.kind == SPRT_ELO ? "Elo" : "points";
    if (test.decision == SPRT_ACCEPTS_H0)
        buffer_format(text, "%s is not %+g %s better than %s", first, test.plan.h1, unit, second);
    else
        buffer_format(text, "%s is not %g %s worse than %s", first, -test.plan.h0, unit, second);
}

static void add_equality(buffer *text, const bot_verdict *result, const char *first,
                         const char *second) {
    buffer_format(text, "%s is equal to %s within ", first, second);
    if (result->rests_on_margin)
        buffer_format(text, "%g in margin", result->tolerance);
    else
        buffer_format(text, "%g%% in win rate", 100 * result->tolerance);
}

static void add_bare_claim(buffer *text, const char *first, const char *second,
                           const bot_verdict *result) {
    if (result->kind == VERDICT_IDENTICAL)
        buffer_format(text, "%s plays identically to %s", first, second);
    else if (result->kind == VERDICT_EQUAL)
        add_equality(text, result, first, second);
    else if (result->kind)
        buffer_format(text, "%s is %s than %s%s", first, verdict_kind_names[result->kind], second,
                      result->rests_on_margin ? " on margin" : "");
    else if (result->reason == REASON_TEST_ENDED)
        add_test_result(text, result->test, first, second);
    else if (result->on_margin)
        buffer_format(text, "%s is %s than %s on margin, though on wins it is not yet known", first,
                      verdict_kind_names[result->on_margin], second);
    else if (result->reason == REASON_TOO_CLOSE)
        buffer_format(text, "%s and %s are about equal", first, second);
    else if (result->reason == REASON_BOTH_FORFEIT)
        buffer_add_text(text, "Cannot tell which bot is better, as both forfeit every game");
    else if (result->reason == REASON_FORFEITS_CANCEL)
        buffer_add_text(
            text,
            "Cannot tell which bot is better, as there are only forfeits, and they cancel out");
    else if (result->reason == REASON_VOID_GAMES)
        buffer_add_text(text, "Cannot tell which bot is better, as the judge failed too often");
    else if (result->reason == REASON_ONE_SEAT)
        buffer_add_text(text,
                        "Cannot tell which bot is better, as the games are from only one seat");
    else if (result->reason == REASON_TEST_GIVEN_UP)
        buffer_add_text(text, "Cannot tell which bot is better, as most games are forfeits");
    else
        buffer_format(text, "It is not yet known if %s is better than %s", first, second);
}

static void add_void_games(buffer *text, int64_t count) {
    if (count)
        buffer_format(text, " (%" PRId64 " game%s with no result)", count, plural(count));
}

void verdict_add_claim(buffer *text, const char *first, const char *second,
                       const bot_verdict *result) {
    add_bare_claim(text, first, second, result);
    // A name may be followed by a few words between commas, and the sentence may end on those.
    if (text_ends_with(buffer_text(text), ","))
        buffer_resize(text, text->length - 1);
    add_void_games(text, result->void_games);
}

// On the first two bots of the roster.
static void add_claim(buffer *text, const standings *ranking, const bot_verdict *result) {
    verdict_add_claim(text, standings_row(ranking, 0)->name, standings_row(ranking, 1)->name,
                      result);
}

static void add_best_candidate(buffer *text, const standings *ranking) {
    bool rests_on_margin;
    int best = standings_best_candidate(ranking, &rests_on_margin);
    if (best < 0)
        buffer_add_text(text, "It is not yet known which candidate is best");
    else
        buffer_format(text, "%s is the best candidate%s", standings_row(ranking, best)->name,
                      rests_on_margin ? " on margin, though on wins it is not yet known" : "");
    add_void_games(text, ranking->tally->cursor.apart.failures);
}

void verdict_add_answer(buffer *text, const standings *ranking) {
    challenge asked = standings_question(ranking);
    if (asked.rival < 0 && !ranking->tally->rivalries)
        return;
    if (asked.rival >= 0)
        add_claim(text, ranking, &asked.verdict);
    else
        add_best_candidate(text, ranking);
    buffer_add_char(text, '.');
}

static void add_strength(buffer *text, const standings *ranking, const bot_verdict *result) {
    int64_t games = ranking->tally->games;
    uint32_t both_failed = tally_between(ranking->tally, 0, 1).both_failed;
    const standing *first = standings_row(ranking, 0);
    buffer_format(text, "%s has a win rate of %s in %" PRId64 " game%s", first->name,
                  format_win_rate(result->score).text, games, plural(games));
    if (both_failed)
        buffer_format(text, " (both forfeit in %" PRIu32 ", counted as half a win)", both_failed);
}

static void add_margins(buffer *text, const standings *ranking) {
    const estimate *mean = standings_row(ranking, 0)->mean;
    int64_t unit = ranking->tally->setup->rules->score_unit;
    if (!isnan(mean[MEASURE_MARGIN].value))
        buffer_format(text, ", with a margin of %s",
                      format_estimate(mean[MEASURE_MARGIN], unit, true).text);
    if ((ranking->shows_luck || ranking->duel.is_adjusted) && !isnan(mean[MEASURE_ADJUSTED].value))
        buffer_format(text, ", luck-adjusted %s",
                      format_estimate(mean[MEASURE_ADJUSTED], unit, true).text);
}

static void add_forfeits(buffer *text, const standings *ranking) {
    const standing *first = standings_row(ranking, 0);
    const standing *second = standings_row(ranking, 1);
    buffer_format(text, "; forfeits: %" PRId64 " by %s and %" PRId64 " by %s.",
                  tally_fault_count(first->tally), first->name, tally_fault_count(second->tally),
                  second->name);
}

static void add_outlook(buffer *text, const standings *ranking, const bot_verdict *result) {
    if (result->reason == REASON_TEST_UNDECIDED)
        buffer_format(text, " At this rate, the test needs about %.0f more games",
                      result->more_games);
    else if (fabs(result->strength.elo.value) < SMALLEST_EDGE_ELO)
        buffer_format(text, " It would take about %.0f more games to show such a small difference",
                      result->more_games);
    else
        buffer_format(text, " If this difference is real, about %.0f more games would show it",
                      result->more_games);
    if (ranking->tally->setup->deals.count)
        buffer_add_text(text, ", on other deals");
    bool luck_helps = !ranking->shows_luck && descriptor_of(ranking->tally->setup->rules)->analysis;
    buffer_add_text(text, luck_helps ? "; for strong bots, --luck needs far fewer games." : ".");
}

void verdict_add_remarks(buffer *text, const standings *ranking) {
    const bot_verdict *result = &ranking->duel;
    bool claims_otherwise = result->kind || result->reason == REASON_TEST_ENDED;
    if (claims_otherwise && result->on_margin && result->on_margin != result->kind)
        buffer_format(text, " On margin it is %s.", verdict_kind_names[result->on_margin]);
    if (!isnan(result->more_games))
        add_outlook(text, ranking, result);
}

void verdict_add_sentence(buffer *text, const standings *ranking) {
    bot_verdict result = ranking->duel;
    add_claim(text, ranking, &result);
    if (result.reason == REASON_NO_GAMES) {
        buffer_add_text(text, ": there are not enough games.");
        return;
    }
    if (result.kind == VERDICT_IDENTICAL && ranking->tally->games == 0) {
        buffer_add_text(text, ": they are the same version.");
        return;
    }
    if (!isnan(result.score.value)) {
        buffer_add_text(text, ": ");
        add_strength(text, ranking, &result);
        add_margins(text, ranking);
    }
    if (ranking->tally->forfeits)
        add_forfeits(text, ranking);
    else
        buffer_add_text(text, result.void_games ? "." : " and no forfeits.");
    verdict_add_remarks(text, ranking);
}
