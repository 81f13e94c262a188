#include "referee/view/rerun_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/track_view.h"
#include "support/terminal/grid.h"

#include <inttypes.h>

enum { GAMES_SHOWN = 20 };

static const char *const try_keys[TRIES] = {"before", "after"};

static void print_answer(const terminal *out, const rerun_summary *self) {
    const rerun_changes *sums = self->sums;
    const track_record *before = &sums->records[BEFORE];
    const track_record *after = &sums->records[AFTER];
    if (sums->unchanged == sums->count)
        term_line(out, BOLD, "%s played as recorded in %d game%s: no move differs.",
                  self->names[AFTER], sums->count, plural(sums->count));
    else if (before->forfeits || after->forfeits)
        term_line(out, after->forfeits ? BAD : GOOD,
                  "%s forfeits %" PRId64 " of %d game%s and wins %" PRId64
                  "; before, %s forfeited %" PRId64 " and won %" PRId64 ".",
                  self->names[AFTER], after->forfeits, sums->count, plural(sums->count),
                  after->wins, self->names[BEFORE], before->forfeits, before->wins);
    else
        term_line(out, BOLD, "%s wins %" PRId64 " of %d game%s; before, %s won %" PRId64 ".",
                  self->names[AFTER], after->wins, sums->count, plural(sums->count),
                  self->names[BEFORE], before->wins);
    if (sums->taken_over)
        term_line(out, WARY,
                  "In %d of them a bundled bot (the stand-in) took over, so they are not against "
                  "the real opponent.",
                  sums->taken_over);
}

static void print_sums(const terminal *out, const rerun_summary *self) {
    const rerun_changes *sums = self->sums;
    int64_t unit = self->rules->score_unit;
    grid rows = {.alignment = "llrrr"};
    grid_add_headings(&rows, "|bot|W-D-L|forfeits|margin");
    for (int i = 0; i < TRIES; i++) {
        grid_add(&rows, DIM, "%s", i == BEFORE ? "before" : "now");
        grid_add(&rows, PLAIN, "%s", self->names[i]);
        grid_add(&rows, PLAIN, "%s", format_track_record(&sums->records[i]).text);
        grid_add(&rows, PLAIN, "%" PRId64, sums->records[i].forfeits);
        grid_add(&rows, PLAIN, "%s",
                 format_margin(grouped_estimate(&sums->margins[i]).value, unit).text);
    }
    term_newline(out);
    grid_print(&rows, out);
    term_line(out, PLAIN, "Results: %d better, %d worse. Games in which no move differs: %d.",
              sums->better, sums->worse, sums->unchanged);
    if (sums->gain.count)
        term_line(out, PLAIN,
                  "The margin changes by %s, in the games that finished both times (%" PRId64 ").",
                  format_estimate(grouped_estimate(&sums->gain), unit, true).text,
                  sums->gain.count);
}

static void add_round(grid *rows, int round) {
    if (round < 0)
        grid_add(rows, DIM, "-");
    else
        grid_add(rows, PLAIN, "round %d", round);
}

static void print_games(const terminal *out, const rerun_summary *self) {
    const rerun_changes *sums = self->sums;
    grid rows = {.alignment = "lrlrlll"};
    grid_add_headings(&rows, "before||now||differs|stand-in|new replay");
    for (int i = 0; i < sums->count && i < GAMES_SHOWN; i++) {
        const rerun_game *each = &sums->games[i];
        for (int k = 0; k < TRIES; k++)
            grid_add_result(&rows, &each->outcomes[k], each->seat, self->rules);
        add_round(&rows, each->differs_in);
        add_round(&rows, each->taken_over_in);
        grid_add(&rows, DIM, "%s", path_base(each->replay));
    }
    term_newline(out);
    grid_print(&rows, out);
    if (sums->count > GAMES_SHOWN)
        term_line(out, DIM, "and %d more, which --json lists", sums->count - GAMES_SHOWN);
}

void view_reruns(const terminal *out, const rerun_summary *self) {
    print_answer(out, self);
    print_sums(out, self);
    print_games(out, self);
    term_newline(out);
    term_line(out, PLAIN, "The new replays are in %s", self->folder);
}

static void write_round(json_node node, const char *key, int round) {
    if (round < 0)
        json_add_null(node, key);
    else
        json_add_int(node, key, round);
}

void reruns_write(const rerun_summary *self, json_node root) {
    const rerun_changes *sums = self->sums;
    int decimals = margin_decimals(self->rules->score_unit);
    json_add_int(root, "games", sums->count);
    for (int i = 0; i < TRIES; i++) {
        json_node node = json_add_object(root, try_keys[i]);
        json_add_string(node, "bot", self->names[i]);
        track_record_write(&sums->records[i], node);
        json_add_rounded(node, "margin", grouped_estimate(&sums->margins[i]).value, decimals);
    }
    estimate_write(root, "margin_change", "margin_change_interval", grouped_estimate(&sums->gain),
                   decimals);
    json_add_int(root, "better", sums->better);
    json_add_int(root, "worse", sums->worse);
    json_add_int(root, "unchanged", sums->unchanged);
    json_add_int(root, "taken_over", sums->taken_over);
    json_add_string(root, "out", self->folder);
    json_node list = json_add_array(root, "reruns");
    for (const rerun_game *each = sums->games; each < sums->games + sums->count; each++) {
        json_node node = json_add_object(list, NULL);
        origin_write(each->origin, node);
        json_add_string(node, "replay", each->replay);
        json_add_string(node, "seat", seat_names[each->seat]);
        for (int i = 0; i < TRIES; i++)
            result_write(&each->outcomes[i], each->seat, self->rules,
                         json_add_object(node, try_keys[i]));
        write_round(node, "differs_in", each->differs_in);
        write_round(node, "taken_over_in", each->taken_over_in);
    }
}
