#include "referee/view/league_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/judged_view.h"
#include "referee/view/verdict_text.h"
#include "support/terminal/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LADDER_ROWS = 15, NOTE_SHOWN_MAX = 40, DATE_LENGTH = sizeof "2025-01-31" - 1 };
enum { CHANGE_ROWS = 16, CHANGE_NOTE_SHOWN_MAX = 30 };

void league_add_answer(buffer *text, const standings *ranking) {
    challenge asked = standings_challenge(ranking);
    if (asked.rival < 0) {
        buffer_add_text(text, "The league needs two versions to compare.");
        return;
    }
    const char *newest = standings_row(ranking, asked.bot)->name;
    phrase champion;
    phrase_set(&champion, "%s, the best older version,", standings_row(ranking, asked.rival)->name);
    verdict_add_claim(text, newest, champion.text, &asked.verdict);
    buffer_add_char(text, '.');
}

void view_challenge(const terminal *out, const standings *ranking) {
    challenge asked = standings_challenge(ranking);
    if (asked.rival < 0)
        return;
    int64_t games = tally_games_between(ranking->tally, asked.bot, asked.rival);
    if (games == 0) {
        term_line(out, PLAIN, "The two have not played each other yet.");
        return;
    }
    const bot_verdict *result = &asked.verdict;
    bool needs_margin = result->rests_on_margin || (!result->kind && result->on_margin);
    int64_t unit = ranking->tally->setup->rules->score_unit;
    if (needs_margin && !isnan(result->margin.value))
        term_line(out, PLAIN, "Its %smargin is %s a game.",
                  result->is_adjusted ? "luck-adjusted " : "",
                  format_estimate(result->margin, unit, true).text);
    term_line(out, PLAIN, "Its win rate is %s in their %" PRId64 " game%s.",
              format_win_rate(result->score).text, games, plural(games));
    pair_tally pair = tally_between(ranking->tally, asked.bot, asked.rival);
    double points = pair.wins + ((double)pair.draws + pair.both_failed) / 2;
    if (share_is_weighted(asked.verdict.score, points, games))
        term_line(out, DIM, NOTE_ON_WEIGHTS);
}

static const char *const change_words[VERDICT_KINDS] = {[VERDICT_UNKNOWN] = "",
                                                        [VERDICT_BETTER] = "helped",
                                                        [VERDICT_WORSE] = "hurt",
                                                        [VERDICT_EQUAL] = "same",
                                                        [VERDICT_IDENTICAL] = "same"};

static estimate_text format_change(const standings *ranking, const version_change *change) {
    estimate difference = change_difference(&change->verdict);
    if (change->deals == 0 || isnan(difference.value))
        return (estimate_text){"-"};
    if (!change->verdict.rests_on_margin)
        return format_share_gap(difference);
    return format_estimate(difference, ranking->tally->setup->rules->score_unit, true);
}

static const char *unit_of_changes(const bot_verdict *verdict) {
    if (!verdict->rests_on_margin)
        return "win rate, in percent";
    return verdict->is_adjusted ? "luck-adjusted points a game" : "points a game";
}

// Names the version that it is held against, unless that is simply the one before it.
static phrase describe_origin(const standings *ranking, int bot) {
    int before = ranking->changes[bot].before;
    phrase text = {0};
    if (before != bot - 1)
        phrase_set(&text, "(against %s) ", standings_row(ranking, before)->name);
    return text;
}

static void add_change(grid *rows, const standings *ranking, int bot) {
    static const text_style styles[VERDICT_KINDS] = {[VERDICT_UNKNOWN] = DIM,
                                                     [VERDICT_BETTER] = GOOD,
                                                     [VERDICT_WORSE] = BAD,
                                                     [VERDICT_EQUAL] = PLAIN,
                                                     [VERDICT_IDENTICAL] = PLAIN};
    version_change change = standings_change(ranking, bot);
    verdict_kind kind = change.verdict.kind;
    const char *note = ranking->tally->pooled->members[bot].note;
    char short_note[CHANGE_NOTE_SHOWN_MAX + 1];
    format_message(short_note, sizeof short_note, "%s", note ? note : "");
    grid_add(rows, styles[kind], "%s", kind ? change_words[kind] : "not known");
    grid_add(rows, kind ? BOLD : DIM, "%s", standings_row(ranking, bot)->name);
    grid_add(rows, styles[kind], "%s", format_change(ranking, &change).text);
    grid_add(rows, PLAIN, "%" PRId64, change.deals);
    grid_add(rows, PLAIN, "%s%s", describe_origin(ranking, bot).text, short_note);
}

// Flags the changes that get a row. If not all fit, those that helped or hurt come first, and then
// the newest. Returns how many there are in all.
static int choose_changes(const standings *ranking, bool is_shown[]) {
    int count = 0;
    int free_rows = CHANGE_ROWS;
    for (int bot = ranking->count - 1; bot >= 0; bot--) {
        version_change change = standings_change(ranking, bot);
        verdict_kind kind = change.verdict.kind;
        count += change.before != NO_VERSION;
        is_shown[bot] = free_rows > 0 && (kind == VERDICT_BETTER || kind == VERDICT_WORSE);
        free_rows -= is_shown[bot];
    }
    for (int bot = ranking->count - 1; bot >= 0 && free_rows > 0; bot--) {
        if (!is_shown[bot] && ranking->changes[bot].before != NO_VERSION) {
            is_shown[bot] = true;
            free_rows--;
        }
    }
    return count;
}

static void print_changes(const terminal *out, const standings *ranking, const char *folder) {
    if (ranking->count < 2 || ranking->tally->games == 0)
        return;
    bot_verdict first = standings_change(ranking, 1).verdict;
    term_line(out, BOLD, "Each version against the one before it, in %s:", unit_of_changes(&first));
    bool *is_shown = xcalloc((size_t)ranking->count, sizeof *is_shown);
    int count = choose_changes(ranking, is_shown);
    grid rows = {.alignment = "llrrl"};
    grid_add_headings(&rows, "edit|version|change|deals|note");
    for (int bot = 0; bot < ranking->count; bot++)
        if (is_shown[bot])
            add_change(&rows, ranking, bot);
    grid_print(&rows, out);
    free(is_shown);
    if (count > CHANGE_ROWS)
        term_line(out, DIM, "For all %d changes: ref report %s --html league.html", count, folder);
    term_newline(out);
}

static void add_version(grid *rows, const standings *ranking, int rank, int newest) {
    const standing *row = &ranking->rows[rank];
    const league_member *member = &ranking->tally->pooled->members[row->bot];
    int64_t games = tally_game_count(row->tally), faults = tally_fault_count(row->tally);
    grid_add(rows, DIM, "%d", rank + 1);
    if (member->is_retired)
        grid_add(rows, DIM, "%s (retired)", row->name);
    else
        grid_add(rows, BOLD, "%s%s", row->name, row->bot == newest ? " (newest)" : "");
    if (row->rating.low == row->rating.high)
        grid_add(rows, PLAIN, "%.0f fixed", row->rating.value);
    else if (games == 0)
        grid_add(rows, PLAIN, "-");
    else
        grid_add(rows, PLAIN, "%.0f ± %.0f", row->rating.value,
                 (row->rating.high - row->rating.low) / 2);
    grid_add(rows, PLAIN, "%" PRId64, games);
    grid_add(rows, faults ? BAD : DIM, "%" PRId64, faults);
    grid_add(rows, PLAIN, "%.*s", DATE_LENGTH, member->added ? member->added : "");
    char note[NOTE_SHOWN_MAX + 1];
    format_message(note, sizeof note, "%s", member->note ? member->note : "");
    grid_add(rows, PLAIN, "%s", note);
}

void view_ladder(const terminal *out, const standings *ranking, const char *folder) {
    challenge asked = standings_challenge(ranking);
    int64_t games = ranking->tally->games;
    buffer answer = {0};
    league_add_answer(&answer, ranking);
    term_line(out, BOLD, "%s", buffer_text(&answer));
    buffer_destroy(&answer);
    view_challenge(out, ranking);
    view_judge_failures(out, ranking->tally, NULL);
    term_newline(out);
    grid rows = {.alignment = "rlrrrll"};
    grid_add_headings(&rows, "#|version|rating|games|faults|added|note");
    int shown = 0;
    int free_rows = LADDER_ROWS - 2; // the first version and the newest always have theirs
    for (int rank = 0; rank < ranking->count; rank++) {
        int bot = ranking->rows[rank].bot;
        if (bot != 0 && bot != asked.bot) {
            if (free_rows == 0)
                continue;
            free_rows--;
        }
        add_version(&rows, ranking, rank, asked.bot);
        shown++;
    }
    grid_print(&rows, out);
    term_newline(out);
    print_changes(out, ranking, folder);
    term_line(
        out, DIM,
        "%" PRId64
        " game%s. Intervals are 95%%. A lead of 400 in rating means a win rate of about 73%%.",
        games, plural(games));
    term_line(out, DIM, "The versions' files are in %s/" SOURCES_FOLDER ".", folder);
    if (shown < ranking->count)
        term_line(out, DIM, "For all %d versions: ref standings %s", ranking->count, folder);
}

void league_write_challenge(const standings *ranking, json_node root) {
    challenge asked = standings_challenge(ranking);
    if (asked.rival < 0) {
        json_add_null(root, "newest");
        return;
    }
    json_node node = json_add_object(root, "newest");
    json_add_string(node, "bot", standings_row(ranking, asked.bot)->name);
    json_add_string(node, "rival", standings_row(ranking, asked.rival)->name);
    verdict_write(&asked.verdict, node);
    json_add_int(node, "games", tally_games_between(ranking->tally, asked.bot, asked.rival));
    estimate_write(node, "score", "score_interval", asked.verdict.score, 6);
    estimate_write(node, "margin", "margin_interval", asked.verdict.margin, 4);
    json_add_bool(node, "luck_adjusted", asked.verdict.is_adjusted);
}

void league_write_change(const standings *ranking, int bot, bool is_for_page, json_node parent) {
    version_change change = standings_change(ranking, bot);
    if (change.before == NO_VERSION) {
        json_add_null(parent, "change");
        return;
    }
    const bot_verdict *verdict = &change.verdict;
    json_node node = json_add_object(parent, "change");
    if (is_for_page) {
        json_add_string(node, "text", format_change(ranking, &change).text);
        json_add_rounded(node, "value", change_difference(verdict).value, 6);
        json_add_string(node, "origin", describe_origin(ranking, bot).text);
        json_add_string(node, "word", change_words[verdict->kind]);
        json_add_string(node, "unit", unit_of_changes(verdict));
        return;
    }
    json_add_string(node, "from", standings_row(ranking, change.before)->name);
    verdict_write(verdict, node);
    json_add_bool(node, "luck_adjusted", verdict->is_adjusted);
    json_add_int(node, "deals", change.deals);
    estimate_write(node, "difference", "difference_interval", change_difference(verdict), 6);
    estimate_write(node, "score_difference", "score_difference_interval", verdict->score, 6);
}
