#include "referee/view/comparison_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/judged_view.h"
#include "referee/view/verdict_text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SCORE_DECIMALS = 4 };

static const plan *plan_of(const comparison *self) {
    return self->sums->plan;
}

static const bot_entry *bot_of(const comparison *self, int bot) {
    return &plan_of(self)->setup.field.at[bot];
}

static const char *name_of(const comparison *self, int bot) {
    return bot_of(self, bot)->name;
}

static void print_answer(const terminal *out, const comparison *self) {
    static const text_style styles[VERDICT_KINDS] = {
        [VERDICT_UNKNOWN] = BOLD, [VERDICT_BETTER] = GOOD,    [VERDICT_WORSE] = BAD,
        [VERDICT_EQUAL] = BOLD,   [VERDICT_IDENTICAL] = BOLD,
    };
    buffer text = {0};
    verdict_add_claim(&text, name_of(self, NEW), name_of(self, OLD), &self->result);
    term_line(out, styles[self->result.kind], "%s.", buffer_text(&text));
    buffer_destroy(&text);
}

// A few forfeits hardly move the margin, so the verdict may pass over a bug that the edit has
// added.
static void print_new_forfeits(const terminal *out, const comparison *self) {
    int64_t newer = tally_fault_count(&self->sums->bots[NEW]);
    if (newer > 0 && tally_fault_count(&self->sums->bots[OLD]) == 0 &&
        self->result.kind != VERDICT_WORSE)
        term_line(out, BAD,
                  "But it forfeits %" PRId64 " game%s, and the old version forfeits none.", newer,
                  plural(newer));
}

static short_text format_difference(const plan *run, double value, bool on_margin) {
    if (on_margin && fabs(value) >= 10)
        return format_points(round(value), 1, true);
    if (on_margin)
        return format_points(value, run->setup.rules->score_unit, true);
    short_text shown;
    format_into(shown.text, sizeof shown.text, "%+.1f%%", 100 * value);
    return shown;
}

phrase comparison_format(const plan *run, const bot_verdict *result, bool on_margin) {
    estimate value = on_margin ? result->margin : contrast_score_gain(result);
    phrase shown;
    phrase_set(&shown, "%s", format_difference(run, value.value, on_margin).text);
    if (!isnan(value.low))
        phrase_add(&shown, " (%s to %s)", format_difference(run, value.low, on_margin).text,
                   format_difference(run, value.high, on_margin).text);
    return shown;
}

void comparison_add_progress(phrase *text, const tally *sums) {
    bot_verdict now = verdict_on_comparison(sums);
    if (sums->contrast.score.count == 0)
        return;
    if (now.rests_on_margin)
        phrase_add(text, "  margin %s", comparison_format(sums->plan, &now, true).text);
    else if (now.is_indirect)
        phrase_add(text, "  win rate %s", comparison_format(sums->plan, &now, false).text);
    else
        phrase_add(text, "  win rate %s", format_win_rate(now.score).text);
}

static void print_differences(const terminal *out, const comparison *self) {
    const plan *run = plan_of(self);
    if (!isnan(self->result.margin.value) || !run->setup.judge.command)
        term_field(out, "margin", "%s a game%s", comparison_format(run, &self->result, true).text,
                   run->luck ? ", with the luck taken out" : "");
    if (self->result.is_indirect)
        term_field(out, "wins", "win rate %s, compared with the old version's; intervals are 95%%",
                   comparison_format(run, &self->result, false).text);
    else
        term_field(out, "wins", "win rate %s; intervals are 95%%",
                   format_win_rate(self->result.score).text);
}

static void print_games(const terminal *out, const comparison *self) {
    const tally *sums = self->sums;
    int opponents = plan_of(self)->setup.field.count - VERSIONS;
    phrase against;
    if (opponents > 1)
        phrase_set(&against, "against %d opponents", opponents);
    else if (opponents == 1)
        phrase_set(&against, "against %s", name_of(self, VERSIONS));
    else
        phrase_set(&against, "head to head");
    term_field(out, "games", "%" PRId64 " on %" PRId64 " deal%s, %s%s", sums->games,
               sums->contrast.deals, plural(sums->contrast.deals), against.text,
               sums->forfeits || self->result.void_games ? "" : ", with no forfeits");
    for (int bot = 0; bot < VERSIONS + opponents; bot++) {
        int64_t faults = tally_fault_count(&sums->bots[bot]);
        if (!faults)
            continue;
        buffer first = {0};
        judged_add_locator(&first, sums->setup->rules, self->quoted_folder,
                           sums->bots[bot].first_fault_id);
        term_field(out, "faults", "%s forfeits %" PRId64 ": %s", name_of(self, bot), faults,
                   buffer_text(&first));
        buffer_destroy(&first);
    }
    view_judge_failures(out, sums, self->quoted_folder);
}

// Returns a bot that has forfeited every one of its games, or NO_BOT.
static int find_hopeless_bot(const comparison *self) {
    for (int bot = 0; bot < plan_of(self)->setup.field.count; bot++) {
        const bot_tally *sums = &self->sums->bots[bot];
        // One opponent of several leaves the others to tell the versions apart.
        bool is_needed = bot < VERSIONS || plan_of(self)->setup.field.count == VERSIONS + 1;
        if (is_needed && tally_game_count(sums) > 0 &&
            tally_fault_count(sums) == tally_game_count(sums))
            return bot;
    }
    return NO_BOT;
}

static void print_caveats(const terminal *out, const comparison *self) {
    const bot_verdict *result = &self->result;
    int64_t cycle = schedule_cycle(plan_of(self)), played = self->sums->cursor.games;
    if (contrast_measures_disagree(result))
        term_line(out, WARY, "The margin and the win rate disagree; the answer goes by the %s.",
                  result->rests_on_margin ? "margin" : "win rate");
    if (result->kind == VERDICT_IDENTICAL && played > 0)
        term_line(out, PLAIN, "A difference in fewer than 1 deal in %.0f could have been missed.",
                  floor(1 / contrast_missable_share(&self->sums->contrast)));
    const char *version = bot_shown_version(bot_of(self, NEW));
    int hopeless = find_hopeless_bot(self);
    if (hopeless != NO_BOT)
        term_line(out, WARY, "%s forfeits every game. Fix that first: more games will not help.",
                  name_of(self, hopeless));
    else if (version && strcmp(version, bot_of(self, OLD)->version.text) == 0)
        term_line(out, WARY, "The two versions have exactly the same files and arguments.");
    else if (result->reason == REASON_TOO_FEW_GAMES && self->is_complete)
        term_line(out, PLAIN,
                  "More games are needed. To double the games: ref resume %s --games %" PRId64,
                  self->quoted_folder, 2 * (played > cycle ? played : cycle));
    if ((result->kind == VERDICT_BETTER || result->kind == VERDICT_WORSE) &&
        contrast_is_head_to_head(plan_of(self)) && hopeless == NO_BOT)
        term_line(out, DIM,
                  "This result may hold only between these two. Try other opponents with --against "
                  "BOT...");
}

void view_comparison(const terminal *out, const comparison *self) {
    print_answer(out, self);
    print_new_forfeits(out, self);
    if (self->sums->contrast.score.count > 0)
        print_differences(out, self);
    print_games(out, self);
    print_caveats(out, self);
    why_text why;
    why_text_init(&why, self->sums, self->split, self->partings);
    view_why(out, &why, self->quoted_folder);
    if (plan_of(self)->setup.judge.command)
        term_line(out, DIM,
                  "With --judge, ref sees no moves, so it cannot say where the two versions play "
                  "differently.");
}

static void write_bot(const comparison *self, int index, json_node node) {
    const bot_entry *bot = bot_of(self, index);
    json_add_string(node, "name", bot->name);
    json_add_string(node, "version", bot_shown_version(bot));
    json_add_int(node, "forfeits", tally_fault_count(&self->sums->bots[index]));
}

static void write_verdict(const comparison *self, json_node root) {
    const plan *run = plan_of(self);
    const bot_verdict *result = &self->result;
    int decimals = run->setup.rules->score_unit > 1 ? SCORE_DECIMALS : 2;
    verdict_write(result, root);
    estimate_write(root, "difference", "difference_interval",
                   result->rests_on_margin ? result->margin : contrast_score_gain(result),
                   result->rests_on_margin ? decimals : SCORE_DECIMALS);
    json_add_exact(root, "tolerance", run->compare.tolerance);
    estimate_write(root, "margin_difference", "margin_difference_interval", result->margin,
                   decimals);
    estimate_write(root, "score_difference", "score_difference_interval",
                   contrast_score_gain(result), SCORE_DECIMALS);
    json_add_bool(root, "luck_adjusted", run->luck);
    json_add_bool(root, "measures_disagree", contrast_measures_disagree(result));
}

void comparison_write(const comparison *self, json_node root) {
    const contrast *sums = &self->sums->contrast;
    write_verdict(self, root);
    json_add_string(root, "path", self->folder);
    json_add_bool(root, "complete", self->is_complete);
    for (int version = 0; version < VERSIONS; version++)
        write_bot(self, version, json_add_object(root, version_keys[version]));
    json_node opponents = json_add_array(root, "against");
    for (int bot = VERSIONS; bot < plan_of(self)->setup.field.count; bot++)
        write_bot(self, bot, json_add_object(opponents, NULL));

    json_add_int(root, "games", self->sums->games);
    judged_write(self->sums, root);
    json_add_int(root, "deals", sums->deals);
    json_add_int(root, "twinned_deals", sums->twinned_deals);
    json_add_int(root, "identical_deals", sums->identical_deals);
    json_add_rounded(root, "missable_share",
                     self->result.kind == VERDICT_IDENTICAL ? contrast_missable_share(sums) : NAN,
                     SCORE_DECIMALS);
    reasons_write(self->split, self->quoted_folder, root);
    divergences_write(self->partings, self->quoted_folder, root);
}
