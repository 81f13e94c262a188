#include "referee/view/standings_view.h"

#include "referee/stats/triangle.h"
#include "referee/view/estimate_view.h"
#include "referee/view/judged_view.h"
#include "referee/view/league_view.h"
#include "referee/view/verdict_text.h"
#include "support/escape.h"
#include "support/grid.h"
#include "support/path.h"

#include <inttypes.h>
#include <math.h>

enum { CROSSTABLE_MAX = 16, POOL_ROWS_MAX = 30 };

// Where bots have played as it came, points rank nobody, and only repeat the record.
static bool shows_points(const standings *ranking) {
    return ranking->tally->plan->format != FORMAT_POOL;
}

static void add_bot(grid *rows, const standings *ranking, int rank) {
    const standing *row = &ranking->rows[rank];
    int64_t unit = ranking->tally->plan->setup.rules->score_unit,
            faults = tally_fault_count(row->tally);
    estimate share = row->mean[MEASURE_SHARE];
    grid_add(rows, DIM, "%d", rank + 1);
    grid_add(rows, BOLD, "%s%s", row->label, row->never_started ? " (never started)" : "");
    if (shows_points(ranking))
        grid_add(rows, BOLD, "%.15g", row->points);
    else
        grid_add(rows, PLAIN, "%s", "");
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

// A folder of contest logs is one team's games against hundreds of others, each met once or twice.
static bool is_crowd(const standings *ranking) {
    return ranking->tally->plan->format == FORMAT_POOL && ranking->count > POOL_ROWS_MAX;
}

static bool is_among_busiest(const standings *ranking, int rank) {
    int64_t own = tally_game_count(ranking->rows[rank].tally), ahead = 0;
    for (int i = 0; i < ranking->count; i++)
        ahead += tally_game_count(ranking->rows[i].tally) + (i < rank) > own;
    return ahead < POOL_ROWS_MAX;
}

static void print_ranking(const terminal *out, const standings *ranking) {
    grid rows = {.alignment = "rlrrrrrrrr"};
    grid_add_headings(&rows, shows_points(ranking) ? "#|bot|points" : "#|bot|");
    grid_add_headings(&rows, "W-D-L|faults|score %|mean score|margin");
    grid_add_headings(&rows, ranking->shows_luck ? "luck-adjusted|rating" : "|rating");
    for (int rank = 0; rank < ranking->count; rank++)
        if (!is_crowd(ranking) || is_among_busiest(ranking, rank))
            add_bot(&rows, ranking, rank);
    grid_print(&rows, out);
    if (is_crowd(ranking))
        term_line(out, DIM, "These are the %d of %d bots with most games; --csv has all.",
                  POOL_ROWS_MAX, ranking->count);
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
        grid_add(&cross, PLAIN, "%s", ranking->rows[i].label);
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

static void print_first_fault(const terminal *out, const tally *sums, int bot, const char *folder) {
    buffer place = {0}, locator = {0};
    int64_t id = sums->bots[bot].first_fault_id;
    if (sums->pooled) {
        game_place first = sums->pooled->first_faults[bot];
        const char *path = sums->pooled->parts[first.part].path;
        buffer_add_text(&place, path_guard(path));
        escape_shell(&place, path);
        id = first.id;
    }
    judged_add_locator(&locator, sums->plan, sums->pooled ? buffer_text(&place) : folder, id);
    term_line(out, DIM, "   the first: %s", buffer_text(&locator));
    buffer_destroy(&place);
    buffer_destroy(&locator);
}

static void print_faults(const terminal *out, const standings *ranking, const char *folder) {
    term_newline(out);
    for (int rank = 0; rank < ranking->count; rank++) {
        const bot_tally *bot = ranking->rows[rank].tally;
        if (tally_fault_count(bot) == 0)
            continue;
        term_print(out, BAD, "%s forfeits:", ranking->rows[rank].label);
        for (int kind = FAULT_NONE + 1, listed = 0; kind < FAULT_KINDS; kind++)
            if (bot->faults[kind])
                term_print(out, PLAIN, "%s %" PRId64 " %s", listed++ ? "," : "", bot->faults[kind],
                           fault_kind_names[kind]);
        print_first_fault(out, ranking->tally, ranking->rows[rank].bot, folder);
    }
}

static void add_rivalry(grid *rows, const standings *ranking, int first, int second) {
    const standing *bot = standings_row(ranking, first), *rival = standings_row(ranking, second);
    const grouped_mean *gap = ranking->tally->rivalries[triangle_index(first, second)].difference;
    int64_t unit = ranking->tally->plan->setup.rules->score_unit;
    bot_verdict result = standings_rivalry(ranking, first, second);
    estimate percent = {100 * result.score.value, 100 * result.score.low, 100 * result.score.high};
    grid_add(rows, PLAIN, "%s", bot->label);
    grid_add(rows, PLAIN, "%s", rival->label);
    grid_add(rows, PLAIN, "%s", format_estimate(percent, 1, true).text);
    grid_add(rows, PLAIN, "%s",
             format_estimate(standings_estimate(ranking, gap, MEASURE_MARGIN), unit, true).text);
    grid_add(rows, PLAIN, "%s",
             ranking->shows_luck ? format_estimate(result.margin, unit, true).text : "");
    grid_add(rows, PLAIN, "%" PRId64 ", %" PRId64, tally_fault_count(bot->tally),
             tally_fault_count(rival->tally));
    grid_add(rows, verdict_leaning(&result) ? BOLD : PLAIN, "%s", verdict_brief(&result));
}

static void print_rivalries(const terminal *out, const standings *ranking) {
    grid rows = {.alignment = "llrrrrl"};
    grid_add_headings(&rows, "deal by deal|against|score %|margin");
    grid_add_headings(&rows,
                      ranking->shows_luck ? "luck-adjusted|forfeits|verdict" : "|forfeits|verdict");
    for (int first = 0; first < ranking->tally->plan->candidates; first++)
        for (int second = first + 1; second < ranking->tally->plan->candidates; second++)
            add_rivalry(&rows, ranking, first, second);
    term_newline(out);
    grid_print(&rows, out);
}

static void print_test(const terminal *out, sprt_state test) {
    static const char *const decisions[] = {"undecided", "H0 accepted", "H1 accepted"};
    term_line(out, PLAIN, "SPRT of %g against %g %s: %s, LLR %.2f (bounds %.2f and %.2f)%s",
              test.plan.h0, test.plan.h1, test.plan.kind == SPRT_ELO ? "Elo" : "points",
              decisions[test.decision], test.llr, sprt_lower_bound(&test.plan),
              sprt_upper_bound(&test.plan),
              test.is_given_up ? "; given up, as most games are forfeits" : "");
}

static void print_way_on(const terminal *out, const standings *ranking, const char *folder) {
    bot_verdict duel = standings_duel(ranking);
    int64_t count = standings_count_to_settle(ranking, &duel);
    if (count)
        term_line(out, PLAIN, "For more games: ref resume %s --games %" PRId64, folder, count);
}

// Returns whether there was anything to say.
static bool print_words(const terminal *out, text_style style, const standings *ranking,
                        void (*add_words)(buffer *, const standings *)) {
    buffer text = {0};
    add_words(&text, ranking);
    bool says_something = text.length || text.failed;
    if (says_something)
        term_line(out, style, "%s", text.failed ? "(out of memory)" : buffer_text(&text));
    buffer_destroy(&text);
    return says_something;
}

// In a team's own logs, opponents that won their only game rank above it.
static void add_protagonist(buffer *text, const standings *ranking) {
    const standing *row = standings_protagonist(ranking);
    if (!row)
        return;
    const bot_tally *bot = row->tally;
    estimate share = row->mean[MEASURE_SHARE];
    buffer_format(text,
                  "%s, which is in most games, is %" PRId64 "-%" PRId64 "-%" PRId64
                  " (W-D-L) and scores %.1f%% (%.1f-%.1f).",
                  row->label, bot->wins, bot->draws, bot->losses, 100 * share.value,
                  100 * share.low, 100 * share.high);
}

void standings_add_answer(buffer *text, const standings *ranking) {
    run_format format = ranking->tally->plan->format;
    if (format == FORMAT_LEAGUE)
        league_add_answer(text, ranking);
    else if (format == FORMAT_POOL && ranking->count > 2)
        add_protagonist(text, ranking);
    else
        verdict_add_answer(text, ranking);
}

void standings_add_waiting(buffer *text, const standings *ranking) {
    int count = tally_waiting(ranking->tally);
    if (count)
        buffer_format(text, "%d more game%s will count once the other seats are played.", count,
                      plural(count));
}

static void print_pooled_origin(const terminal *out, const standings *ranking, const char *folder) {
    const results *pooled = ranking->tally->pooled;
    int others = -1;
    for (int i = 0; i < pooled->part_count; i++)
        others += pooled->parts[i].kind != FROM_OF_LEAGUE;
    term_print(out, PLAIN, ", pooled by version from ");
    if (others)
        term_print(out, PLAIN, "%s and %d more", pooled->parts[0].path, others);
    else
        term_print(out, PLAIN, "%s", folder);
    term_line(out, PLAIN, "%s", ranking->complete ? "" : ", not all finished");
}

static void print_origin(const terminal *out, const standings *ranking, const char *folder) {
    const plan *run = ranking->tally->plan;
    if (!ranking->complete && !schedule_is_open_ended(run))
        term_print(out, PLAIN, " of %" PRId64, schedule_length(run));
    term_print(out, PLAIN, ", %s",
               ranking->count == 2 && run->format != FORMAT_SWISS ? "match"
                                                                  : run_format_names[run->format]);
    if (run->shards > 1)
        term_print(out, PLAIN, ", shard %d/%d", run->shard, run->shards);
    term_line(out, PLAIN, "%s%s, seed %" PRIu64 ", in %s", run->paired ? ", paired" : "",
              ranking->complete ? "" : ", unfinished", run->setup.seed, folder);
}

void view_standings(const terminal *out, const standings *ranking, const char *folder) {
    const tally *sums = ranking->tally;
    const plan *run = sums->plan;
    bool has_answer = print_words(out, BOLD, ranking, standings_add_answer);
    term_print(out, has_answer ? PLAIN : BOLD, "%" PRId64 " game%s", sums->games,
               plural(sums->games));
    (sums->pooled ? print_pooled_origin : print_origin)(out, ranking, folder);
    view_judge_failures(out, sums, folder);
    print_words(out, WARY, ranking, standings_add_waiting);
    term_newline(out);
    print_ranking(out, ranking);
    term_line(out, DIM,
              "Intervals are 95%%. Forfeits count in points, and stay out of scores and margins.");
    if (run->is_extended)
        term_line(
            out, DIM,
            "This run was extended, so score %% and margins have wider ones, valid at any length.");
    if (sums->cursor.apart.failures && !sums->pooled && ranking->count > 2)
        term_line(out, DIM, "As some games do not count, the ranks go by rating.");
    if (ranking->approximates)
        term_line(out, DIM, "In a field this large, the ratings' intervals are approximate.");
    if (ranking->shows_luck && sums->without_luck)
        term_line(out, WARY,
                  "The luck-adjusted margin leaves out %" PRId64
                  " games whose replays were not kept.",
                  sums->without_luck);
    if (ranking->count > 2 && !is_crowd(ranking))
        print_crosstable(out, ranking);
    if (sums->rivalries)
        print_rivalries(out, ranking);
    if (sums->forfeits)
        print_faults(out, ranking, folder);
    if (ranking->count == 2) {
        term_newline(out);
        if (run->sprt.kind)
            print_test(out, tally_test(sums));
        print_way_on(out, ranking, folder);
        print_words(out, PLAIN, ranking, verdict_add_sentence);
    }
}
