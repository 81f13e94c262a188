#include "referee/view/overview_view.h"

#include "referee/view/breakdown_view.h"
#include "referee/view/estimate_view.h"
#include "referee/view/periods_view.h"
#include "referee/view/track_view.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BOTS_SHOWN = 5, BOTS_SHOWN_BRIEFLY = 2 };

static void print_answer(const terminal *out, const overview *self) {
    const char *name = self->side.name;
    if (self->side.bot < 0) {
        term_line(out, BOLD, "%s played only parts of games, so it has moves but no results.",
                  name);
        return;
    }
    const ledger *all = &self->bots[self->side.bot].of[BOTH_SEATS];
    int leak = overview_leak(self, self->side.bot);
    phrase advice[ADVICE_MAX];
    term_print(out, BOLD, "%s won %" PRId64 " of %" PRId64 " game%s", name, all->record.wins,
               all->record.games, plural(all->record.games));
    if (all->record.forfeits)
        term_print(out, BAD, ", forfeited %" PRId64, all->record.forfeits);
    if (leak >= 0)
        term_line(out, BOLD, ", and loses most on %s: %.0f points a game.",
                  self->study->part->parts[leak].heading,
                  round(-grouped_estimate(&all->parts[leak]).value));
    else if (all->parts[0].count < ADVICE_GAMES_MIN)
        term_line(out, BOLD, "; ref needs %d finished games to say where it loses.",
                  ADVICE_GAMES_MIN);
    else if (self->study->part->advise(self->study->state, name, advice) > 0)
        term_line(out, BOLD, ".");
    else
        term_line(out, BOLD, ", and ref finds no part of its play that clearly loses points.");
}

static void print_advice(const terminal *out, const overview *self, const char *name,
                         bool is_opponent) {
    phrase advice[ADVICE_MAX];
    int count = self->study->part->advise(self->study->state, name, advice);
    if (is_opponent && count > 0)
        term_line(out, PLAIN, "Its opponent, %s:", name);
    for (int i = 0; i < count; i++)
        term_line(out, WARY, "  ! %s", advice[i].text);
}

// The margin goes before its parts.
static int part_in_column(int column) {
    return column == 0 ? MARGIN_ITSELF : column - 1;
}

// Whether the table cannot show the bot's margin with its interval.
static bool has_margin_apart(const overview *self) {
    return self->margins_differ || estimate_leans(self->bots[self->side.bot].margin);
}

static void print_margin(const terminal *out, const overview *self) {
    const bot_ledgers *bot = &self->bots[self->side.bot];
    if (!has_margin_apart(self) || isnan(bot->margin.value))
        return;
    term_line(out, PLAIN, "The margin of %s is %s%s.", self->side.name,
              format_estimate(bot->margin, 1, true).text,
              self->counts_forfeits ? ", counting a forfeit as a big loss" : "");
}

static void add_ledger(grid *rows, const overview *self, text_style style, const char *heading,
                       const ledger *sums) {
    grid_add(rows, style, "%s", heading);
    grid_add(rows, style, "%" PRId64, sums->record.games);
    grid_add(rows, style, "%s", format_track_record(&sums->record).text);
    if (self->margins_differ)
        grid_add(rows, style, "%" PRId64, sums->parts[0].count);
    for (int column = 0; column <= MARGIN_PARTS; column++) {
        double mean = grouped_estimate(&sums->parts[part_in_column(column)]).value;
        grid_add(rows, style, "%s", format_points(round(mean), 1, true).text);
    }
}

static void add_error(grid *rows, estimate mean) {
    grid_add(rows, DIM, "%s", format_points(round((mean.high - mean.low) / 2), 1, false).text);
}

static void add_details(grid *rows, const overview *self) {
    const bot_ledgers *bot = &self->bots[self->side.bot];
    const grouped_mean *parts = bot->of[BOTH_SEATS].parts;
    if (parts[0].groups > 1) {
        grid_add_headings(rows, "  give or take (95%)||");
        if (self->margins_differ)
            grid_add(rows, DIM, "%s", "");
        if (has_margin_apart(self))
            grid_add(rows, DIM, "%s", "");
        else
            add_error(rows, bot->margin);
        for (int part = 0; part < MARGIN_PARTS; part++)
            add_error(rows, grouped_estimate(&parts[part]));
    }
    if (bot->of[0].record.games && bot->of[1].record.games) {
        add_ledger(rows, self, PLAIN, "  in seat a", &bot->of[0]);
        add_ledger(rows, self, PLAIN, "  in seat b", &bot->of[1]);
    }
}

static void print_bots(const terminal *out, const overview *self, int most) {
    const roster *field = &self->pooled->setup->field;
    grid rows = {.alignment = self->margins_differ ? "lrrrrrrrr" : "lrrrrrrr"};
    grid_add_headings(&rows, "bot|games|W-D-L");
    grid_add_headings(&rows, self->margins_differ ? "analysed|mean =" : "margin =");
    for (int part = 0; part < MARGIN_PARTS; part++)
        grid_add(&rows, DIM, "%s%s", part ? "+ " : "", self->study->part->parts[part].heading);
    int listed = 0;
    for (int i = 0; i < field->count; i++) {
        int bot = self->order[i];
        const ledger *all = &self->bots[bot].of[BOTH_SEATS];
        if (all->record.games == 0)
            continue;
        listed++;
        if (listed > most)
            continue;
        add_ledger(&rows, self, bot == self->side.bot ? BOLD : PLAIN, field->at[bot].name, all);
        if (bot == self->side.bot)
            add_details(&rows, self);
    }
    term_newline(out);
    grid_print(&rows, out);
    if (listed > most)
        term_line(out, DIM, "and %d more: --bot NAME shows one bot, and --json shows all",
                  listed - most);
    if (self->margins_differ)
        term_line(out, DIM,
                  "The mean and its parts count only the analysed games: finished games that have "
                  "a replay.");
    if (self->side.bot >= 0)
        print_margin(out, self);
}

// Its name would lead to the games that it played whole, if there are any.
static bool is_only_stand_in(const overview *self, const char *name) {
    viewpoint side;
    return viewpoint_init(&side, self->pooled, name, ONLY_KINDS) && side.bot < 0;
}

static void print_takeovers(const terminal *out, const overview *self) {
    const string_list *stand_ins = &self->pooled->stand_ins;
    term_print(out, PLAIN,
               "A bundled bot took over %" PRId64 " seat%s; these results are counted separately",
               self->taken_over, plural(self->taken_over));
    for (int i = 0; i < stand_ins->count; i++) {
        const char *name = stand_ins->at[i];
        if (strcmp(name, self->side.name) != 0 && is_only_stand_in(self, name)) {
            buffer quoted = {0};
            escape_shell(&quoted, name);
            term_print(out, PLAIN, "; for its moves, add --bot %s", buffer_text(&quoted));
            buffer_destroy(&quoted);
            break;
        }
    }
    term_newline(out);
}

static void print_footer(const terminal *out, const overview *self) {
    if (self->taken_over)
        print_takeovers(out, self);
    term_print(out, PLAIN, "%" PRId64 " game%s analysed", self->analysed, plural(self->analysed));
    if (self->passed_over)
        term_print(out, PLAIN, "; skipped %" PRId64 " %sinterrupted", self->passed_over,
                   self->study->part ? "forfeited or " : "");
    archive_walk walk = self->pooled->walk;
    walk.short_lines = self->short_lines;
    phrase passed_over = archive_passed_over(&walk);
    term_line(out, PLAIN, "%s.", passed_over.text);
}

// How much of the analysis of a solved game is shown.
typedef struct {
    bool is_brief;   // about the other bots
    int focus_lines; // at most, for the analyst's own part
} extent;

static void print_solved(const terminal *out, const overview *self, extent shown) {
    const roster *field = &self->pooled->setup->field;
    print_answer(out, self);
    print_advice(out, self, self->side.name, false);
    if (field->count == 2 && self->side.bot >= 0 && !shown.is_brief)
        print_advice(out, self, field->at[1 - self->side.bot].name, true);
    print_bots(out, self, shown.is_brief ? BOTS_SHOWN_BRIEFLY : BOTS_SHOWN);
    if (shown.focus_lines > 0)
        self->study->part->print_focus(self->study->state, out, shown.focus_lines);
    term_newline(out);
    view_breakdown_briefly(out, &self->own, self->side.name);
}

static void print_all(const terminal *out, const overview *self, const periods *changes,
                      extent shown) {
    view_periods(out, changes);
    if (self->study->part)
        print_solved(out, self, shown);
    else if (self->side.bot < 0)
        print_answer(out, self);
    else
        view_breakdown(out, &self->own, self->side.name);
    print_footer(out, self);
}

static int count_lines(const overview *self, const periods *changes, extent shown) {
    int lines = 0;
    print_all(&(terminal){.counted_lines = &lines}, self, changes, shown);
    return lines;
}

void view_overview(const terminal *out, const overview *self, const periods *changes) {
    extent shown = {.focus_lines = SCREEN_LINES};
    if (count_lines(self, changes, shown) > SCREEN_LINES) {
        shown.is_brief = true;
        shown.focus_lines -= count_lines(self, changes, (extent){.is_brief = true});
    }
    print_all(out, self, changes, shown);
}

static void write_ledger(const overview *self, int bot, int seat, json_node node) {
    const ledger *sums = &self->bots[bot].of[seat];
    track_record_write(&sums->record, node);
    json_add_int(node, "analysed", sums->parts[0].count);
    json_add_rounded(node, "analysed_mean", grouped_estimate(&sums->parts[MARGIN_ITSELF]).value, 0);
    json_node means = json_add_object(node, "means");
    json_node intervals = json_add_object(node, "intervals");
    for (int column = 0; column <= MARGIN_PARTS; column++) {
        int part = part_in_column(column);
        const char *key = part == MARGIN_ITSELF ? "margin" : self->study->part->parts[part].key;
        estimate mean = overview_mean(self, bot, seat, part);
        json_add_rounded(means, key, mean.value, 0);
        json_node ends = json_add_array(intervals, key);
        json_add_rounded(ends, NULL, mean.low, 0);
        json_add_rounded(ends, NULL, mean.high, 0);
    }
}

void overview_write(const overview *self, json_node root) {
    const roster *field = &self->pooled->setup->field;
    json_add_int(root, "games", self->analysed);
    json_add_int(root, "unfinished", self->passed_over);
    json_add_int(root, "short_lines", self->short_lines);
    json_add_int(root, "other_files", self->pooled->walk.other_files);
    json_add_int(root, "unreadable", self->pooled->walk.unreadable);
    json_add_int(root, "copies", self->pooled->copies + self->pooled->repeats);
    json_add_int(root, "taken_over", self->taken_over);
    json_add_string(root, "bot", self->side.name);
    breakdown_write(&self->own, root);
    if (!self->study->part)
        return;
    json_node list = json_add_array(root, "records");
    for (int i = 0; i < field->count; i++) {
        int bot = self->order[i], leak = overview_leak(self, bot);
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "name", field->at[bot].name);
        json_add_string(node, "loses_most_on",
                        leak < 0 ? NULL : self->study->part->parts[leak].key);
        write_ledger(self, bot, BOTH_SEATS, node);
        json_node seats = json_add_array(node, "seats");
        for (int seat = 0; seat < SEATS; seat++)
            write_ledger(self, bot, seat, json_add_object(seats, NULL));
    }
    self->study->part->write_profiles(self->study->state, root);
}
