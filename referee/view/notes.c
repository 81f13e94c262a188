#include "referee/view/notes.h"

#include "referee/view/standings_view.h"
#include "replays/viewer/page.h"

#include <inttypes.h>
#include <string.h>

static void add(buffer *notes, const char *format, ...) PRINTF_LIKE(2);
static void add(buffer *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(notes, format, arguments);
    va_end(arguments);
    buffer_add_char(notes, '\0');
}

void notes_print(buffer *notes, const terminal *out, text_style style) {
    for (size_t at = 0; at < notes->length; at += strlen(notes->data + at) + 1)
        term_line(out, style, "%s", notes->data + at);
    buffer_destroy(notes);
}

void notes_write_for_page(buffer *notes, json_node parent, const char *key) {
    json_node list = json_add_array(parent, key);
    for (size_t at = 0; at < notes->length; at += strlen(notes->data + at) + 1)
        page_add_text(list, NULL, notes->data + at, PAGE_LINE_SIZE);
    buffer_destroy(notes);
}

static void add_order(buffer *notes, const standings *ranking) {
    const tally *sums = ranking->tally;
    if (!ranking->is_by_rating)
        add(notes, "Ranked by points, then by %s.",
            tally_has_format(sums, FORMAT_SWISS)
                ? "tie-breaks"
                : "the points of beaten opponents (Sonneborn-Berger)");
    else if (sums->cursor.apart.failures && !sums->pooled)
        add(notes, "Ranked by rating, as some games do not count.");
    else
        add(notes, "Ranked by rating.");
    if (standings_have_byes(ranking))
        add(notes,
            "A bot with no opponent in a round (a bye) gets the points for winning all its games.");
}

static bool have_both_forfeited(const tally *sums) {
    for (int i = 0; i < sums->pair_count; i++)
        if (sums->pairs[i].both_failed)
            return true;
    return false;
}

static bool has_weighted_share(const standings *ranking) {
    for (int rank = 0; rank < ranking->count; rank++) {
        const standing *row = &ranking->rows[rank];
        double points = (double)row->tally->wins + (double)row->tally->draws / 2;
        if (share_is_weighted(row->mean[MEASURE_SHARE], points, tally_game_count(row->tally)))
            return true;
    }
    return false;
}

static const char *why_length_is_open(const standings *ranking) {
    const plan *run = ranking->tally->plan;
    if (!run)
        return "More games can be added to these results";
    if (run->sprt.kind || run->compare.is_wanted)
        return "This run stops when it has an answer";
    return run->budget.is_extended ? "This run was extended" : "This run is not finished";
}

void notes_on_standings(buffer *notes, const standings *ranking) {
    const tally *sums = ranking->tally;
    if (standings_show_ratings(ranking))
        add_order(notes, ranking);
    if (ranking->counts_forfeits)
        add(notes, "Intervals are 95%%. A forfeit counts as a loss in points, and as a big loss in "
                   "margins.");
    else
        add(notes,
            "Intervals are 95%%. Forfeits count in points, but not in mean scores and margins.");
    if (have_both_forfeited(sums))
        add(notes,
            "A game that both forfeit is a loss for both here, but a draw when bots are compared.");
    if (ranking->holds_at_any_length)
        add(notes, "%s, so win rates and margins have wider intervals.",
            why_length_is_open(ranking));
    if (ranking->count == 2 && ranking->holds_at_any_length &&
        ranking->rows[0].mean[MEASURE_SHARE].low == 0 &&
        ranking->rows[0].mean[MEASURE_SHARE].high == 1)
        add(notes, "With so few deals, the true win rate could be anything.");
    if (sums->dealt_apart)
        add(notes,
            "These %" PRId64 " games are on %" PRId64 " deals, and each deal counts equally.",
            sums->games, sums->contrast.deals);
    else if (has_weighted_share(ranking))
        add(notes, NOTE_ON_WEIGHTS);
    if (sums->pooled && results_are_from_one_seat(sums->pooled))
        add(notes, "These games are from only one seat, so all the numbers include any advantage "
                   "of that seat.");
    if (ranking->approximates)
        add(notes, "With so many bots, the intervals of the ratings are approximate.");
    if (sums->without_margin)
        add(notes, "The margin leaves out %" PRId64 " game%s whose length ref 1.0 did not save.",
            sums->without_margin, plural(sums->without_margin));
    if (ranking->shows_luck && sums->without_luck)
        add(notes,
            "The luck-adjusted margin leaves out %" PRId64 " games whose replays were not kept.",
            sums->without_luck);
}

static const char *name_unreadable(const archive_walk *walk) {
    if (walk->unreadable_runs == 0)
        return "file";
    return walk->unreadable_runs == walk->unreadable ? "run" : "runs and file";
}

void notes_on_unreadable(buffer *notes, const archive_walk *walk) {
    if (!walk->unreadable)
        return;
    add(notes, "warning: left out %" PRId64 " %s%s that cannot be read:", walk->unreadable,
        name_unreadable(walk), plural(walk->unreadable));
    for (int i = 0; i < walk->unreadable && i < ARCHIVE_NAMES_SHOWN; i++)
        add(notes, "  %s", walk->excuses[i].message);
    if (walk->unreadable > ARCHIVE_NAMES_SHOWN)
        add(notes, "  and %" PRId64 " more, which ref verify lists",
            walk->unreadable - ARCHIVE_NAMES_SHOWN);
}

static void add_selection(buffer *notes, const results *pooled) {
    if (pooled->filter.is_on)
        add(notes, "note: only the games%s count; that leaves out %d",
            results_describe_filter(pooled).text, pooled->filtered_out);
    if (pooled->nameless)
        add(notes, "%s %d log%s; say which seat was yours with --as-first PATH or --as-second PATH",
            pooled->keeps_nameless ? "note: no bots are named in"
                                   : "warning: left out the games without names, in",
            pooled->nameless, plural(pooled->nameless));
    if (pooled->misclaimed)
        add(notes,
            "note: --as-first and --as-second do nothing to the %d file%s or run%s with names",
            pooled->misclaimed, plural(pooled->misclaimed), plural(pooled->misclaimed));
}

void notes_on_pool(buffer *notes, const results *pooled) {
    if (pooled->odd_part)
        add(notes, "warning: the limits in %s differ from those in %s, and may change results",
            pooled->odd_part->path,
            pooled->odd_part == pooled->usual_part ? "its other games" : pooled->usual_part->path);
    if (pooled->other_limits)
        add(notes, "note: left out %" PRId64 " game%s whose limits differ from the league's",
            pooled->other_limits, plural(pooled->other_limits));
    if (pooled->rests_on_checksums)
        add(notes, "note: a run from an older ref has no versions, so its bots were matched by "
                   "command and program; changes to imports or data.bin are not seen");
    if (pooled->namesake)
        add(notes,
            "warning: replays and logs are combined by bot name, but the name %s is used for both "
            "%s and %s",
            pooled->namesake->name, pooled->other_command, pooled->namesake->command);
    if (pooled->copies)
        add(notes, "note: %d game%s given twice, with the same deal and moves, and counted once",
            pooled->copies, pooled->copies == 1 ? " was" : "s were");
    if (pooled->runs_twice)
        add(notes, "note: %d run%s given twice, and counted once", pooled->runs_twice,
            pooled->runs_twice == 1 ? " was" : "s were");
    add_selection(notes, pooled);
    // A league may well hold a run and a longer copy of it.
    const results_part *first = pooled->parts;
    if (pooled->repeats &&
        (first->kind != FROM_LEAGUE || pooled->part_count > 1 + first->stored->run_count))
        add(notes,
            "note: %d game%s given twice, with the same versions, deal and moves, and "
            "counted once",
            pooled->repeats, pooled->repeats == 1 ? " was" : "s were");
}

void notes_on_stand_ins(buffer *notes, const results *pooled) {
    if (pooled->takeovers)
        add(notes,
            "note: a bundled bot took over in %d of the %d games; these results are counted "
            "separately, under \"NAME then %s\"",
            pooled->takeovers, pooled->game_count,
            pooled->stand_ins.count == 1 ? pooled->stand_ins.at[0] : "BOT");
}

void notes_on_passed_over(buffer *notes, const archive_walk *walk) {
    phrase passed_over = archive_passed_over(walk);
    if (passed_over.length)
        add(notes, "note:%s", passed_over.text + 1);
}

void notes_on_ranked_pool(buffer *notes, const results *pooled) {
    notes_on_pool(notes, pooled);
    if (pooled->own_games)
        add(notes, "note: left out %d game%s of a version against itself", pooled->own_games,
            plural(pooled->own_games));
    notes_on_stand_ins(notes, pooled);
    notes_on_passed_over(notes, &pooled->walk);
}
