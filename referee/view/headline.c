#include "referee/view/headline.h"

#include "referee/view/comparison_view.h"
#include "referee/view/standings_view.h"
#include "referee/view/track_view.h"
#include "referee/view/verdict_text.h"
#include "replays/viewer/page.h"
#include "support/system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void headline_add_answer(buffer *text, const standings *ranking) {
    standings_add_answer(text, ranking);
    if (text->length == 0 && ranking->tally->games == 0)
        buffer_add_text(text, "There are no results to count.");
    else if (text->length == 0)
        buffer_format(text, "%s is first of %d bots.", ranking->rows[0].name, ranking->count);
}

static void write_figure(json_node list, const char *label, const char *text) {
    json_node node = json_add_object(list, NULL);
    page_add_text(node, "label", label, PAGE_LINE_SIZE);
    json_add_string(node, "text", text);
}

static void write_count(json_node list, const char *label, int64_t count) {
    phrase text;
    phrase_set(&text, "%" PRId64, count);
    write_figure(list, label, text.text);
}

static void write_margin(json_node list, const standings *ranking, const char *label,
                         estimate margin) {
    if (!isnan(margin.value))
        write_figure(list, label, standings_format(ranking, margin, MEASURE_MARGIN).text);
}

static void write_win_rate(json_node list, const standings *ranking, const bot_verdict *verdict) {
    if (isnan(verdict->score.value))
        return;
    const plan *run = ranking->tally->plan;
    if (!verdict->is_indirect)
        write_figure(list, "Win rate", format_win_rate(verdict->score).text);
    else if (tally_is_comparison(ranking->tally))
        write_figure(list, "Gain in win rate", comparison_format(run, verdict, false).text);
    else
        write_figure(list, "Gain in win rate, in %", format_share_gap(verdict->score).text);
}

static void write_verdicts_margin(json_node list, const standings *ranking,
                                  const bot_verdict *verdict) {
    if (isnan(verdict->margin.value))
        return;
    const char *label = verdict->is_adjusted ? "Luck-adjusted margin" : "Margin";
    if (verdict->is_indirect)
        label = verdict->is_adjusted ? "Gain in luck-adjusted margin" : "Gain in margin";
    if (tally_is_comparison(ranking->tally))
        write_figure(list, label, comparison_format(ranking->tally->plan, verdict, true).text);
    else
        write_margin(list, ranking, label, verdict->margin);
}

static void write_forfeits(json_node list, const standing *row) {
    if (tally_fault_count(row->tally) == 0)
        return;
    char *label = xsprintf("Forfeits by %s", row->name);
    write_count(list, label, tally_fault_count(row->tally));
    free(label);
}

// The measure that the verdict rests on comes first.
static void write_pairs_figures(json_node list, const standings *ranking, const challenge *asked) {
    const bot_verdict *verdict = &asked->verdict;
    if (verdict->rests_on_margin)
        write_verdicts_margin(list, ranking, verdict);
    write_win_rate(list, ranking, verdict);
    if (!verdict->rests_on_margin)
        write_verdicts_margin(list, ranking, verdict);
    if (ranking->is_league) {
        write_count(list, "Games between the two",
                    tally_games_between(ranking->tally, asked->bot, asked->rival));
        return;
    }
    write_forfeits(list, standings_row(ranking, asked->bot));
    write_forfeits(list, standings_row(ranking, asked->rival));
}

static void write_bots_figures(json_node list, const standings *ranking, const standing *row) {
    const bot_tally *bot = row->tally;
    if (tally_game_count(bot) == 0)
        return;
    track_record track = {.wins = bot->wins, .draws = bot->draws, .losses = bot->losses};
    write_figure(list, "W–D–L", format_track_record(&track).text);
    write_figure(list, "Win rate", format_win_rate(row->mean[MEASURE_SHARE]).text);
    write_margin(list, ranking, "Margin", row->mean[MEASURE_MARGIN]);
    write_forfeits(list, row);
}

static void write_name(json_node list, const standing *row) {
    page_add_text(list, NULL, row->name, PAGE_NAME_SIZE);
}

static void write_on_pair(const standings *ranking, const challenge *asked, json_node node) {
    verdict_write(&asked->verdict, node);
    json_node names = json_add_array(node, "names");
    write_name(names, standings_row(ranking, asked->bot));
    write_name(names, standings_row(ranking, asked->rival));
    write_pairs_figures(json_add_array(node, "figures"), ranking, asked);
    if (ranking->count != 2 || ranking->is_league)
        return;
    buffer remarks = {0};
    verdict_add_remarks(&remarks, ranking);
    page_add_text(node, "remarks", buffer_text(&remarks), PAGE_ANY_SIZE);
    buffer_destroy(&remarks);
}

// `row` is NULL if the answer names no bot.
static void write_on_bot(const standings *ranking, const standing *row, json_node node) {
    json_node names = json_add_array(node, "names");
    json_node figures = json_add_array(node, "figures");
    if (!row)
        return;
    write_name(names, row);
    write_bots_figures(figures, ranking, row);
}

// The best candidate is better than each of the others, on wins or else on margin.
static void write_on_candidates(const standings *ranking, json_node node) {
    bool needs_margin;
    int best = standings_best_candidate(ranking, &needs_margin);
    bot_verdict verdict = {0};
    if (best >= 0 && needs_margin)
        verdict.on_margin = VERDICT_BETTER;
    else if (best >= 0)
        verdict.kind = VERDICT_BETTER;
    verdict_write(&verdict, node);
    write_on_bot(ranking, best >= 0 ? standings_row(ranking, best) : NULL, node);
}

void headline_write(const standings *ranking, const char *answer, json_node node) {
    page_add_text(node, "answer", answer, PAGE_ANY_SIZE);
    challenge asked = standings_question(ranking);
    const standing *protagonist = standings_protagonist(ranking);
    if (asked.rival >= 0)
        write_on_pair(ranking, &asked, node);
    else if (ranking->tally->rivalries)
        write_on_candidates(ranking, node);
    else if (ranking->is_league)
        write_on_bot(ranking, NULL, node);
    else
        write_on_bot(ranking, protagonist ? protagonist : ranking->rows, node);
}
