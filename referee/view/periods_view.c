#include "referee/view/periods_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/track_view.h"

#include <inttypes.h>
#include <math.h>

enum { PERIODS_SHOWN = 3, DECIMALS = 4 };

static const char *label_of(const periods *self, int index) {
    const game_batch *batch = &self->batches.at[index];
    return batch->is_version ? self->pooled->setup->field.at[batch->bot].name : batch->folder;
}

static phrase label_period(const periods *self, const period *shown) {
    int more = shown->end - shown->first - 1;
    phrase label;
    phrase_set(&label, "%s", label_of(self, shown->first));
    if (more > 0)
        phrase_add(&label, " and %d more", more);
    return label;
}

static const char *batch_word(const periods *self) {
    return self->batches.at[self->batches.count - 1].is_version ? "version" : "folder";
}

static void add_claim(buffer *text, const periods *self) {
    buffer_format(text, "%s %s differently from %s to %s", self->batches.name,
                  self->study->part ? "plays" : "scores", batch_word(self), batch_word(self));
}

static void print_answer(const terminal *out, const periods *self) {
    buffer claim = {0};
    add_claim(&claim, self);
    if (periods_have_newest(self))
        term_line(out, BOLD, "%s, so the advice is on the newest (by %s).", buffer_text(&claim),
                  self->batches.order == ORDER_BY_NAME ? "name" : "file time");
    else
        term_line(out, WARY, "%s. ref cannot tell which is the newest, so all are counted below.",
                  buffer_text(&claim));
    buffer_destroy(&claim);
}

static void add_means(grid *rows, const periods *self, const period *shown, text_style style) {
    double first = grouped_estimate(&shown->means[0]).value;
    double second = grouped_estimate(&shown->means[1]).value;
    if (self->study->part) {
        grid_add(rows, style, "%s", format_points(round(first), 1, false).text);
        grid_add(rows, style, "%s", format_points(round(second), 1, false).text);
        return;
    }
    grid_add(rows, style, "%.1f%%", 100 * first);
    grid_add(
        rows, style, "%s",
        format_estimate((estimate){second, NAN, NAN}, self->pooled->rules->score_unit, true).text);
}

void view_periods(const terminal *out, const periods *self) {
    if (self->count == 0)
        return;
    print_answer(out, self);
    int first = self->count > PERIODS_SHOWN ? self->count - PERIODS_SHOWN : 0;
    grid rows = {.alignment = "lrrrrr"};
    if (first > 0)
        grid_add(&rows, DIM, "  (--json has %d more)", first);
    else
        grid_add(&rows, DIM, "  %s", batch_word(self));
    grid_add_headings(&rows, "games|W-D-L|forfeits");
    for (int kind = 0; self->study->part && kind < MOVE_KINDS; kind++)
        grid_add(&rows, DIM, "%s", self->study->part->move_kinds[kind].loss_heading);
    if (!self->study->part)
        grid_add_headings(&rows, "win rate|margin");
    for (int i = first; i < self->count; i++) {
        const period *shown = &self->at[i];
        text_style style = periods_have_newest(self) && i == self->count - 1 ? BOLD : PLAIN;
        grid_add(&rows, style, "  %s", label_period(self, shown).text);
        grid_add(&rows, style, "%" PRId64, shown->record.games);
        grid_add(&rows, style, "%s", format_track_record(&shown->record).text);
        grid_add(&rows, style, "%" PRId64, shown->record.forfeits);
        add_means(&rows, self, shown, style);
    }
    grid_print(&rows, out);
    term_newline(out);
}

static void write_period(const periods *self, const period *shown, json_node node) {
    json_node folders = json_add_array(node, "folders");
    json_node versions = json_add_array(node, "versions");
    for (int i = shown->first; i < shown->end; i++)
        json_add_string(self->batches.at[i].is_version ? versions : folders, NULL,
                        label_of(self, i));
    track_record_write(&shown->record, node);
    for (int kind = 0; kind < PERIOD_FORFEITS; kind++) {
        double mean = grouped_estimate(&shown->means[kind]).value;
        if (self->study->part)
            json_add_rounded(node, self->study->part->move_kinds[kind].loss_key, round(mean), 0);
        else
            json_add_rounded(node, kind == PERIOD_WIN_RATE ? "score" : "margin", mean, DECIMALS);
    }
}

void periods_write(const periods *self, json_node root) {
    static const char *const orders[BATCH_ORDERS] = {NULL, "name", "time"};
    json_node list = json_add_array(root, "periods");
    for (int i = 0; i < self->count; i++)
        write_period(self, &self->at[i], json_add_object(list, NULL));
    json_add_string(root, "periods_order", self->count ? orders[self->batches.order] : NULL);
    json_add_bool(root, "newest_only", periods_have_newest(self));
}

void periods_add_warning(buffer *notes, const periods *self) {
    // A page keeps versions apart by itself.
    if (self->count == 0 || self->batches.at[self->batches.count - 1].is_version)
        return;
    add_claim(notes, self);
    buffer_add_text(notes, ", and this page mixes them. ref analyze shows them separately.");
    buffer_add_char(notes, '\0');
}
