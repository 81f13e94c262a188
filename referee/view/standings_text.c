#include "referee/view/standings_view.h"

#include "referee/view/judged_view.h"
#include "referee/view/league_view.h"
#include "referee/view/notes.h"
#include "referee/view/verdict_text.h"
#include "support/terminal/grid.h"

#include <inttypes.h>
#include <math.h>

enum { CROSSTABLE_MAX = 16, POOL_ROWS_MAX = 30 };

// Where bots have played as it came, points rank nobody, and only repeat the record.
static bool shows_points(const standings *ranking) {
    return !ranking->is_plain_pool;
}

bool standings_show_ratings(const standings *ranking) {
    return ranking->count != 2;
}

estimate_text standings_format(const standings *ranking, estimate value, int kind) {
    int64_t unit = ranking->tally->setup->rules->score_unit;
    return kind == MEASURE_SHARE ? format_share(value)
                                 : format_estimate(value, unit, kind != MEASURE_SCORE);
}

short_text standings_format_pair(pair_tally pair) {
    short_text result = {""};
    double games = (double)pair.wins + pair.draws + pair.losses + pair.both_failed;
    if (games > 0)
        format_into(result.text, sizeof result.text, "%.1f",
                    100 * (pair.wins + pair.draws / 2.0) / games);
    return result;
}

static void add_measure(grid *rows, const standings *ranking, estimate value, int kind) {
    bool is_shown = kind != MEASURE_ADJUSTED || ranking->shows_luck;
    grid_add(rows, PLAIN, "%s", is_shown ? standings_format(ranking, value, kind).text : "");
}

static void add_bot(grid *rows, const standings *ranking, int rank, bool shows_byes) {
    static const int order[] = {MEASURE_SHARE, MEASURE_SCORE, MEASURE_MARGIN, MEASURE_ADJUSTED};
    const standing *row = &ranking->rows[rank];
    int64_t faults = tally_fault_count(row->tally);
    grid_add(rows, DIM, "%d", rank + 1);
    grid_add(rows, BOLD, "%s%s", row->name, row->never_started ? " (never started)" : "");
    if (shows_points(ranking))
        grid_add(rows, BOLD, "%.15g", row->points);
    else
        grid_add(rows, PLAIN, "%s", "");
    if (shows_byes)
        grid_add(rows, row->byes ? PLAIN : DIM, "%d", row->byes);
    grid_add(rows, PLAIN, "%" PRId64 "-%" PRId64 "-%" PRId64, row->tally->wins, row->tally->draws,
             row->tally->losses);
    grid_add(rows, faults ? BAD : DIM, "%" PRId64, faults);
    for (int i = 0; i < COUNT_OF(order); i++)
        add_measure(rows, ranking, row->mean[order[i]], order[i]);
    grid_add(rows, PLAIN, "%s",
             standings_show_ratings(ranking) ? format_rating(row->rating).text : "");
}

// A folder of contest logs is one team's games against hundreds of others, each met once or twice.
static bool is_crowd(const standings *ranking) {
    return ranking->is_plain_pool && ranking->count > POOL_ROWS_MAX;
}

static void print_ranking(const terminal *out, const standings *ranking) {
    bool shows_byes = standings_have_byes(ranking);
    grid rows = {.alignment = shows_byes ? "rlrrrrrrrrr" : "rlrrrrrrrr"};
    grid_add_headings(&rows, shows_points(ranking) ? "#|bot|points" : "#|bot|");
    if (shows_byes)
        grid_add_headings(&rows, "byes");
    grid_add_headings(&rows, "W-D-L|faults|win rate %|mean score|margin");
    grid_add_headings(&rows, ranking->shows_luck ? "luck-adjusted" : "");
    grid_add_headings(&rows, standings_show_ratings(ranking) ? "rating" : "");
    for (int rank = 0; rank < ranking->count; rank++)
        if (!is_crowd(ranking) || standings_is_among_busiest(ranking, rank, POOL_ROWS_MAX))
            add_bot(&rows, ranking, rank, shows_byes);
    grid_print(&rows, out);
    if (is_crowd(ranking))
        term_line(out, DIM, "These are the %d of %d bots with most games; --csv has all.",
                  POOL_ROWS_MAX, ranking->count);
}

static void add_crossed_row(grid *cross, const standings *ranking, const standing *row,
                            const selection *columns) {
    grid_add(cross, DIM, "%d", (int)(row - ranking->rows) + 1);
    grid_add(cross, PLAIN, "%s", row->name);
    for (int i = 0; i < columns->count; i++) {
        short_text cell =
            standings_format_pair(tally_between(ranking->tally, row->bot, columns->at[i]->bot));
        grid_add(cross, cell.text[0] ? PLAIN : DIM, "%s", cell.text[0] ? cell.text : "-");
    }
}

static void print_crosstable(const terminal *out, const standings *ranking) {
    crossing sides = standings_cross(ranking, CROSSTABLE_MAX);
    if (sides.columns.count < 2 || sides.rows.count == 0) // One column would repeat the win rates.
        return;
    char alignment[CROSSTABLE_MAX + 3] = "rl";
    for (int i = 0; i < sides.columns.count; i++)
        alignment[2 + i] = 'r';
    grid cross = {.alignment = alignment};
    bool is_of_leaders = ranking->count > CROSSTABLE_MAX && !standings_protagonist(ranking);
    grid_add_headings(&cross,
                      is_of_leaders ? "|win rate % among the leaders" : "|win rate % against");
    for (int i = 0; i < sides.columns.count; i++)
        grid_add(&cross, DIM, "%d", (int)(sides.columns.at[i] - ranking->rows) + 1);
    for (int i = 0; i < sides.rows.count; i++)
        add_crossed_row(&cross, ranking, sides.rows.at[i], &sides.columns);
    term_newline(out);
    grid_print(&cross, out);
}

static void print_first_fault(const terminal *out, const tally *sums, int bot, const char *folder) {
    buffer place = {0}, locator = {0};
    int64_t id = sums->bots[bot].first_fault_id;
    if (sums->pooled) {
        game_place first = sums->pooled->first_faults[bot];
        const results_part *part = &sums->pooled->parts[first.part];
        archive_locate((game_origin){.path = part->path, .flag = part->lone.flag}, &place);
        id = first.id;
    }
    judged_add_locator(&locator, sums->setup->rules, sums->pooled ? buffer_text(&place) : folder,
                       id);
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
        term_print(out, BAD, "%s forfeits:", ranking->rows[rank].name);
        const char *separator = "";
        for (int kind = FAULT_NONE + 1; kind < FAULT_KINDS; kind++) {
            if (!bot->faults[kind])
                continue;
            term_print(out, PLAIN, "%s %" PRId64 " %s", separator, bot->faults[kind],
                       fault_kind_names[kind]);
            separator = ",";
        }
        print_first_fault(out, ranking->tally, ranking->rows[rank].bot, folder);
    }
}

static void add_rivalry(grid *rows, const standings *ranking, int first, int second) {
    const standing *bot = standings_row(ranking, first);
    const standing *rival = standings_row(ranking, second);
    bot_verdict result = standings_rivalry(ranking, first, second);
    grid_add(rows, PLAIN, "%s", bot->name);
    grid_add(rows, PLAIN, "%s", rival->name);
    grid_add(rows, PLAIN, "%s", format_share_gap(result.score).text);
    for (int kind = MEASURE_MARGIN; kind <= MEASURE_ADJUSTED; kind++)
        add_measure(rows, ranking, standings_rivalry_gap(ranking, first, second, (measure)kind),
                    kind);
    grid_add(rows, PLAIN, "%" PRId64 ", %" PRId64, tally_fault_count(bot->tally),
             tally_fault_count(rival->tally));
    grid_add(rows, verdict_leaning(&result) ? BOLD : PLAIN, "%s", verdict_brief(&result));
}

static void print_rivalries(const terminal *out, const standings *ranking) {
    grid rows = {.alignment = "llrrrrl"};
    grid_add_headings(&rows, "deal by deal|against|win rate %|margin");
    grid_add_headings(&rows,
                      ranking->shows_luck ? "luck-adjusted|forfeits|verdict" : "|forfeits|verdict");
    for (int first = 0; first < ranking->candidates; first++)
        for (int second = first + 1; second < ranking->candidates; second++)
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
              test.is_given_up ? "; stopped, as most games are forfeits" : "");
}

static void print_way_on(const terminal *out, const standings *ranking, const char *folder) {
    int64_t count = standings_count_to_settle(ranking);
    if (count)
        term_line(out, PLAIN, "For more games: ref resume %s --games %" PRId64, folder, count);
}

// Returns whether there was anything to say.
static bool print_words(const terminal *out, text_style style, const standings *ranking,
                        void (*add_words)(buffer *, const standings *)) {
    buffer text = {0};
    add_words(&text, ranking);
    bool says_something = text.length > 0;
    if (says_something)
        term_line(out, style, "%s", buffer_text(&text));
    buffer_destroy(&text);
    return says_something;
}

// In a team's own logs, opponents that won their only game rank above it.
static void add_protagonist(buffer *text, const standings *ranking) {
    const standing *row = standings_protagonist(ranking);
    if (!row)
        return;
    const bot_tally *bot = row->tally;
    buffer_format(text,
                  "%s played the most games, and is %" PRId64 "-%" PRId64 "-%" PRId64
                  " (W-D-L), a win rate of %s.",
                  row->name, bot->wins, bot->draws, bot->losses,
                  format_win_rate(row->mean[MEASURE_SHARE]).text);
}

void standings_add_answer(buffer *text, const standings *ranking) {
    if (ranking->is_league)
        league_add_answer(text, ranking);
    else if (ranking->is_plain_pool && ranking->count > 2)
        add_protagonist(text, ranking);
    else
        verdict_add_answer(text, ranking);
}

void standings_add_waiting(buffer *text, const standings *ranking) {
    int count = tally_waiting(ranking->tally);
    if (count)
        buffer_format(
            text,
            "%d more game%s will count after the same deals are played with the seats swapped.",
            count, plural(count));
}

static void print_pooled_origin(const terminal *out, const standings *ranking, const char *folder) {
    const results *pooled = ranking->tally->pooled;
    const char *first = NULL;
    int others = -1;
    for (int i = 0; i < pooled->part_count; i++) {
        const results_part *part = &pooled->parts[i];
        bool is_filtered_out = part->kind != FROM_LEAGUE && part->is_cut && part->count == 0;
        if (part->kind == FROM_OF_LEAGUE || is_filtered_out)
            continue;
        first = first ? first : part->path;
        others++;
    }
    term_print(out, PLAIN, ", combined by version from ");
    if (others)
        term_print(out, PLAIN, "%s and %d more", first, others);
    else
        term_print(out, PLAIN, "%s", pooled->filter.is_on ? first : folder);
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
    term_line(out, PLAIN, "%s%s, seed %" PRIu64 ", in %s", ranking->is_paired ? ", paired" : "",
              ranking->complete ? "" : ", unfinished", run->setup.seed, folder);
}

void view_standings(const terminal *out, const standings *ranking, const char *folder) {
    const tally *sums = ranking->tally;
    bool has_answer = print_words(out, BOLD, ranking, standings_add_answer);
    if (ranking->is_league && ranking->count > 2) // Two versions get a whole sentence below.
        view_challenge(out, ranking);
    term_print(out, has_answer ? PLAIN : BOLD, "%" PRId64 " game%s", sums->games,
               plural(sums->games));
    if (sums->pooled)
        print_pooled_origin(out, ranking, folder);
    else
        print_origin(out, ranking, folder);
    view_judge_failures(out, sums, folder);
    print_words(out, WARY, ranking, standings_add_waiting);
    term_newline(out);
    print_ranking(out, ranking);
    buffer notes = {0};
    notes_on_standings(&notes, ranking);
    notes_print(&notes, out, DIM);
    if (ranking->count > 2 && !is_crowd(ranking))
        print_crosstable(out, ranking);
    if (sums->rivalries)
        print_rivalries(out, ranking);
    if (sums->forfeits)
        print_faults(out, ranking, folder);
    if (ranking->count == 2) {
        term_newline(out);
        if (ranking->duel.test.plan.kind)
            print_test(out, ranking->duel.test);
        print_way_on(out, ranking, folder);
        print_words(out, PLAIN, ranking, verdict_add_sentence);
    }
}
