#include "referee/view/standings_view.h"

#include "referee/stats/triangle.h"
#include "referee/view/verdict.h"
#include "support/grid.h"

#include <inttypes.h>
#include <math.h>

enum { CROSSTABLE_MAX = 16 };

estimate_text format_estimate(estimate value, int64_t score_unit, bool with_sign) {
    estimate_text result;
    double error = (value.high - value.low) / 2;
    bool coarse = score_unit == 1 && fmax(fabs(value.value), error) >= 100;
    short_text middle =
        format_points(coarse ? round(value.value) : value.value, score_unit, with_sign);
    if (isfinite(error))
        format_into(result.text, sizeof result.text, "%s ± %s", middle.text,
                    format_points(coarse ? round(error) : error, score_unit, false).text);
    else
        format_into(result.text, sizeof result.text, "%s", middle.text);
    return result;
}

static void add_bot(grid *rows, const standings *ranking, int rank) {
    const standing *row = &ranking->rows[rank];
    int64_t unit = ranking->tally->plan->setup.rules->score_unit,
            faults = tally_fault_count(row->tally);
    estimate share = row->mean[MEASURE_SHARE];
    grid_add(rows, DIM, "%d", rank + 1);
    grid_add(rows, BOLD, "%s", row->name);
    grid_add(rows, BOLD, "%.15g", row->points);
    grid_add(rows, PLAIN, "%" PRId64 "-%" PRId64 "-%" PRId64, row->tally->wins, row->tally->draws,
             row->tally->losses);
    grid_add(rows, faults ? BAD : DIM, "%" PRId64, faults);
    if (isnan(share.value))
        grid_add(rows, PLAIN, "-");
    else
        grid_add(rows, PLAIN, "%.1f (%.1f-%.1f)", 100 * share.value, 100 * share.low,
                 100 * share.high);
    grid_add(rows, PLAIN, "%s", format_estimate(row->mean[MEASURE_SCORE], unit, false).text);
    grid_add(rows, PLAIN, "%s", format_estimate(row->mean[MEASURE_MARGIN], unit, true).text);
    grid_add(rows, PLAIN, "%s",
             ranking->shows_luck ? format_estimate(row->mean[MEASURE_ADJUSTED], unit, true).text
                                 : "");
    if (row->rating.low == row->rating.high)
        grid_add(rows, PLAIN, "%.0f fixed", row->rating.value);
    else
        grid_add(rows, PLAIN, "%.0f ± %.0f", row->rating.value,
                 (row->rating.high - row->rating.low) / 2);
}

static void print_ranking(const terminal *out, const standings *ranking) {
    grid rows = {.alignment = "rlrrrrrrrr"};
    grid_add_headings(&rows, "#|bot|points|W-D-L|faults|score %|mean score|margin");
    grid_add_headings(&rows, ranking->shows_luck ? "luck-adjusted|rating" : "|rating");
    for (int rank = 0; rank < ranking->count; rank++)
        add_bot(&rows, ranking, rank);
    grid_print(&rows, out);
}

static void print_crosstable(const terminal *out, const standings *ranking) {
    int shown = ranking->count < CROSSTABLE_MAX ? ranking->count : CROSSTABLE_MAX;
    char alignment[CROSSTABLE_MAX + 3] = "rl";
    for (int i = 0; i < shown; i++)
        alignment[2 + i] = 'r';
    grid cross = {.alignment = alignment};
    grid_add_headings(&cross,
                      shown < ranking->count ? "|score % among the leaders" : "|score % against");
    for (int i = 0; i < shown; i++)
        grid_add(&cross, DIM, "%d", i + 1);
    for (int i = 0; i < shown; i++) {
        grid_add(&cross, DIM, "%d", i + 1);
        grid_add(&cross, PLAIN, "%s", ranking->rows[i].name);
        for (int j = 0; j < shown; j++) {
            pair_tally pair =
                tally_between(ranking->tally, ranking->rows[i].bot, ranking->rows[j].bot);
            double games = (double)pair.wins + pair.draws + pair.losses + pair.both_failed;
            if (games > 0)
                grid_add(&cross, PLAIN, "%.1f", 100 * (pair.wins + pair.draws / 2.0) / games);
            else
                grid_add(&cross, DIM, "-");
        }
    }
    term_newline(out);
    grid_print(&cross, out);
}

static void print_faults(const terminal *out, const standings *ranking, const char *folder) {
    term_newline(out);
    for (int rank = 0; rank < ranking->count; rank++) {
        const bot_tally *bot = ranking->rows[rank].tally;
        if (tally_fault_count(bot) == 0)
            continue;
        term_print(out, BAD, "%s forfeits:", ranking->rows[rank].name);
        for (int kind = FAULT_NONE + 1, listed = 0; kind < FAULT_KINDS; kind++)
            if (bot->faults[kind])
                term_print(out, PLAIN, "%s %" PRId64 " %s", listed++ ? "," : "", bot->faults[kind],
                           fault_kind_names[kind]);
        term_line(out, DIM, "   the first: ref replay %s --id %" PRId64, folder,
                  bot->first_fault_id);
    }
}

static void print_rivalries(const terminal *out, const standings *ranking) {
    const tally *sums = ranking->tally;
    const entrant *bots = sums->plan->setup.field.at;
    int64_t unit = sums->plan->setup.rules->score_unit;
    grid rows = {.alignment = "llrrrrl"};
    grid_add_headings(&rows, "deal by deal|against|score %|margin");
    grid_add_headings(&rows,
                      ranking->shows_luck ? "luck-adjusted|forfeits|verdict" : "|forfeits|verdict");
    for (int first = 0; first < sums->plan->candidates; first++) {
        for (int second = first + 1; second < sums->plan->candidates; second++) {
            const grouped_mean *gap = sums->rivalries[triangle_index(first, second)].difference;
            estimate share = grouped_estimate(&gap[MEASURE_SHARE]);
            verdict_kind kind = rivalry_verdict(&gap[MEASURE_SHARE]);
            grid_add(&rows, PLAIN, "%s", bots[first].name);
            grid_add(&rows, PLAIN, "%s", bots[second].name);
            grid_add(&rows, PLAIN, "%s",
                     format_estimate(
                         (estimate){100 * share.value, 100 * share.low, 100 * share.high}, 1, true)
                         .text);
            grid_add(&rows, PLAIN, "%s",
                     format_estimate(grouped_estimate(&gap[MEASURE_MARGIN]), unit, true).text);
            grid_add(
                &rows, PLAIN, "%s",
                ranking->shows_luck
                    ? format_estimate(grouped_estimate(&gap[MEASURE_ADJUSTED]), unit, true).text
                    : "");
            grid_add(&rows, PLAIN, "%" PRId64 ", %" PRId64, tally_fault_count(&sums->bots[first]),
                     tally_fault_count(&sums->bots[second]));
            verdict_kind on_margin =
                rivalry_verdict(&gap[ranking->shows_luck ? MEASURE_ADJUSTED : MEASURE_MARGIN]);
            if (kind || on_margin)
                grid_add(&rows, BOLD, "%s on %s", verdict_kind_names[kind ? kind : on_margin],
                         kind ? "wins" : "margin");
            else
                grid_add(&rows, PLAIN, "not yet known");
        }
    }
    term_newline(out);
    grid_print(&rows, out);
}

static void print_test(const terminal *out, const tally *sums) {
    static const char *const decisions[] = {"undecided", "H0 accepted", "H1 accepted"};
    const sprt_test *test = &sums->plan->sprt;
    sprt_decision decision = tally_decision(sums);
    term_line(out, PLAIN, "SPRT of %g against %g %s: %s, LLR %.2f (bounds %.2f and %.2f)%s",
              test->h0, test->h1, test->kind == SPRT_ELO ? "Elo" : "points", decisions[decision],
              tally_llr(sums), sprt_lower_bound(test), sprt_upper_bound(test),
              !decision && tally_test_is_over(sums) ? "; given up, as most games are forfeits"
                                                    : "");
}

void view_standings(const terminal *out, const standings *ranking, const char *folder) {
    const tally *sums = ranking->tally;
    const plan *run = sums->plan;
    term_print(out, BOLD, "%" PRId64 " game%s", sums->games, plural(sums->games));
    if (!ranking->complete && !schedule_is_open_ended(run))
        term_print(out, PLAIN, " of %" PRId64, schedule_length(run));
    term_print(out, PLAIN, ", %s",
               ranking->count == 2 && run->format != FORMAT_SWISS ? "match"
                                                                  : run_format_names[run->format]);
    if (run->shards > 1)
        term_print(out, PLAIN, ", shard %d/%d", run->shard, run->shards);
    term_line(out, PLAIN, "%s%s, seed %" PRIu64 ", in %s", run->paired ? ", paired" : "",
              ranking->complete ? "" : ", unfinished", run->setup.seed, folder);
    term_newline(out);
    print_ranking(out, ranking);
    term_line(out, DIM,
              "Intervals are 95%%. Forfeits count in points, and stay out of scores and margins.");
    if (ranking->shows_luck && sums->without_luck)
        term_line(out, WARY,
                  "The luck-adjusted margin leaves out %" PRId64
                  " games whose replays were not kept.",
                  sums->without_luck);
    if (ranking->count > 2)
        print_crosstable(out, ranking);
    if (sums->rivalries)
        print_rivalries(out, ranking);
    if (sums->forfeits)
        print_faults(out, ranking, folder);
    if (ranking->count == 2) {
        term_newline(out);
        if (run->sprt.kind)
            print_test(out, sums);
        duel_verdict result = duel_judge(ranking);
        term_line(out, BOLD, "%s", result.sentence);
    }
}
