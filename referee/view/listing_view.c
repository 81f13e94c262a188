#include "referee/view/listing_view.h"

#include "referee/view/headline.h"
#include "referee/view/judged_view.h"
#include "referee/view/numbers_view.h"
#include "referee/view/standings_view.h"
#include "referee/view/track_view.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { NUMBER_COLUMNS_MAX = 4 };

static const bot_entry *bot_in(const game_listing *self, const listed_game *each, int seat) {
    return &self->pooled.setup->field.at[each->bots[seat]];
}

// As the game's own record has it; NAN if a judge gave none.
static double score_of(const game_outcome *outcome, int seat) {
    return outcome->is_judged ? outcome_judged_score(outcome, seat) : (double)outcome->scores[seat];
}

static void print_answer(const terminal *out, const game_listing *self) {
    const viewpoint *side = &self->side;
    const game_rules *played = self->pooled.setup->rules;
    const char *rules = played == &judged_rules ? "the judge's game" : played->name;
    int others = self->count - (int)self->record.games;
    if (side->only == ONLY_FORFEITS && !side->is_named)
        term_line(out, BOLD, "Forfeits in %s: %d.", rules, self->count);
    else if (!side->name)
        term_line(out, BOLD, "%d game%s of %s without names, each from the loser's side.",
                  self->count, plural(self->count), rules);
    else if (side->only != ONLY_KINDS)
        term_line(out, BOLD, "%s at %s, %s: %d.", side->name, rules, game_filter_names[side->only],
                  self->count);
    else if (others)
        term_line(out, BOLD, "%s is %s (W-D-L) at %s. Its games come first, and then the other %d.",
                  side->name, format_track_record(&self->record).text, rules, others);
    else
        term_line(out, BOLD, "%s is %s (W-D-L) in %d game%s of %s.", side->name,
                  format_track_record(&self->record).text, self->count, plural(self->count), rules);
}

// A column of last numbers.
typedef struct {
    const char *name;
    bool is_stat;
} number_column;

typedef struct {
    const game_listing *listing;
    int shown; // games
    number_column columns[NUMBER_COLUMNS_MAX];
    int column_count;
} game_table;

static double last_value(const listed_game *each, number_column column) {
    for (int i = 0; i < each->last_count; i++)
        if ((i >= each->game_count) == column.is_stat &&
            strcmp(each->last[i].name, column.name) == 0)
            return each->last[i].value;
    return NAN;
}

static void offer_column(game_table *self, number_column column) {
    for (int i = 0; i < self->column_count; i++)
        if (strcmp(self->columns[i].name, column.name) == 0)
            return;
    if (self->column_count < NUMBER_COLUMNS_MAX)
        self->columns[self->column_count++] = column;
}

// The bots' own numbers come first, and then the game's. Returns how many are the bots'.
static int choose_columns(game_table *self) {
    for (int row = 0; row < self->shown; row++) {
        const listed_game *each = &self->listing->games[row];
        for (int i = each->game_count; i < each->last_count; i++)
            offer_column(self, (number_column){each->last[i].name, true});
    }
    int stats = self->column_count;
    const char *const *names = numbers_for(self->listing->pooled.setup->rules)->names;
    for (int i = 0; names && names[i]; i++)
        offer_column(self, (number_column){names[i], false});
    return stats;
}

static void add_game_row(grid *rows, const game_table *self, const listed_game *each) {
    const game_listing *listing = self->listing;
    const game_rules *rules = listing->pooled.setup->rules;
    const game_outcome *outcome = &each->outcome;
    bool has_others = !listing->games[self->shown - 1].is_own;
    grid_add(rows, PLAIN, "%s", has_others ? bot_in(listing, each, each->seat)->name : "");
    grid_add(rows, PLAIN, "%s", bot_in(listing, each, 1 - each->seat)->name);
    grid_add(rows, PLAIN, "%s", seat_names[each->seat]);
    grid_add(rows, result_style(outcome, each->seat), "%s", result_word(outcome, each->seat));
    grid_add(rows, PLAIN, "%s",
             format_margin(outcome_margin(outcome, each->seat, rules), rules->score_unit).text);
    grid_add(rows, PLAIN, "%s",
             format_number(each->steps == UNMEASURED ? NAN : (double)each->steps).text);
    grid_add(rows, PLAIN, "%s", outcome_ending(outcome, rules));
    for (int i = 0; i < self->column_count; i++)
        grid_add(rows, PLAIN, "%s", format_number(last_value(each, self->columns[i])).text);
    buffer place = {0};
    archive_locate(each->origin, &place);
    grid_add(rows, DIM, "%s", buffer_text(&place));
    buffer_destroy(&place);
}

static void fill_grid(grid *rows, phrase *alignment, const game_table *self) {
    phrase_set(alignment, "llllrrl%.*sl", self->column_count, "rrrr");
    *rows = (grid){.alignment = alignment->text};
    grid_add_headings(rows, self->listing->games[self->shown - 1].is_own ? "" : "bot");
    grid_add_headings(rows, "opponent|seat|result|margin|steps|ending");
    for (int i = 0; i < self->column_count; i++)
        grid_add(rows, DIM, "%s", self->columns[i].name);
    grid_add_headings(rows, "game");
    for (int i = 0; i < self->shown; i++)
        add_game_row(rows, self, &self->listing->games[i]);
}

// It has as many columns of numbers as fit the screen, but a bot's first stat is always there.
static void print_table(const terminal *out, game_table *self) {
    int least = choose_columns(self) > 0 ? 1 : 0;
    grid rows;
    phrase alignment;
    fill_grid(&rows, &alignment, self);
    while (self->column_count > least && grid_width(&rows) > SCREEN_WIDTH) {
        grid_destroy(&rows);
        self->column_count--;
        fill_grid(&rows, &alignment, self);
    }
    grid_print(&rows, out);
}

void view_games(const terminal *out, const game_listing *self, int most) {
    print_answer(out, self);
    int shown = self->count < most ? self->count : most;
    if (shown == 0)
        return;
    print_table(out, &(game_table){self, .shown = shown});
    if (shown < self->count)
        term_line(out, DIM,
                  "and %d more: choose games with --only and --bot, or see all with --csv",
                  self->count - shown);
}

static void write_last_numbers(const listed_game *each, json_node node) {
    if (each->steps == UNMEASURED) {
        json_add_null(node, "steps");
        json_add_null(node, "numbers");
        json_add_null(node, "stats");
        return;
    }
    json_add_int(node, "steps", each->steps);
    json_node numbers = json_add_object(node, "numbers");
    json_node stats = json_add_object(node, "stats");
    for (int i = 0; i < each->last_count; i++)
        json_add_named(i < each->game_count ? numbers : stats, each->last[i].name,
                       each->last[i].value);
}

static void write_game(const game_listing *self, const listed_game *each, json_node node) {
    const game_rules *rules = self->pooled.setup->rules;
    const game_outcome *outcome = &each->outcome;
    origin_write(each->origin, node);
    json_add_string(node, "rules", rules->name);
    json_node bots = json_add_array(node, "bots");
    json_add_string(node, "status", game_status_names[outcome->status]);
    json_add_string(node, "winner",
                    outcome->winner == NO_SEAT ? NULL : seat_names[outcome->winner]);
    json_add_string(node, "winner_name",
                    outcome->winner == NO_SEAT ? NULL : bot_in(self, each, outcome->winner)->name);
    json_node scores = json_add_array(node, "scores");
    json_node faults = json_add_array(node, "faults");
    for (int seat = 0; seat < SEATS; seat++) {
        json_add_string(bots, NULL, bot_in(self, each, seat)->name);
        if (outcome->lacks_scores)
            json_add_null(scores, NULL);
        else
            json_add_exact(scores, NULL, score_of(outcome, seat));
        json_add_string(faults, NULL,
                        outcome->faults[seat] ? fault_kind_names[outcome->faults[seat]] : NULL);
    }
    json_add_string(node, "bot", bot_in(self, each, each->seat)->name);
    json_add_string(node, "opponent", bot_in(self, each, 1 - each->seat)->name);
    json_add_string(node, "seat", seat_names[each->seat]);
    result_write(outcome, each->seat, rules, node);
    json_add_string(node, "ending", outcome_ending(outcome, rules));
    write_last_numbers(each, node);
}

void games_write(const game_listing *self, json_node list) {
    for (int i = 0; i < self->count; i++)
        write_game(self, &self->games[i], json_add_object(list, NULL));
}

// One heading serves for games of all rules and all bots, so the stats share a column.
static void add_csv_ending(const listed_game *each, const game_rules *rules, buffer *out) {
    if (each->steps != UNMEASURED)
        buffer_format(out, "%d", each->steps);
    buffer_format(out, ",%s,", outcome_ending(&each->outcome, rules));
    buffer stats = {0};
    for (int i = each->game_count; i < each->last_count; i++)
        buffer_format(&stats, "%s%s=%.15g", stats.length ? " " : "", each->last[i].name,
                      each->last[i].value);
    escape_csv(out, buffer_text(&stats));
    buffer_destroy(&stats);
    buffer_add_char(out, '\n');
}

void games_write_csv(const game_listing *self, buffer *out) {
    const game_rules *rules = self->pooled.setup->rules;
    for (const listed_game *each = self->games; each < self->games + self->count; each++) {
        const game_outcome *outcome = &each->outcome;
        int seat = each->seat;
        escape_csv(out, each->origin.path);
        buffer_add_char(out, ',');
        if (each->origin.id)
            buffer_format(out, "%" PRId64, each->origin.id);
        buffer_format(out, ",%s,", rules->name);
        escape_csv(out, bot_in(self, each, seat)->name);
        buffer_add_char(out, ',');
        escape_csv(out, bot_in(self, each, 1 - seat)->name);
        buffer_format(out, ",%s,%s,", seat_names[seat], result_word(outcome, seat));
        double margin = outcome_margin(outcome, seat, rules);
        if (!isnan(margin))
            buffer_add_text(out, format_points(margin, rules->score_unit, false).text);
        fault_kind fault = result_fault(outcome, seat);
        for (int i = 0; i < SEATS; i++) {
            buffer_add_char(out, ',');
            if (!outcome->lacks_scores)
                buffer_format(out, "%.15g", score_of(outcome, i ? 1 - seat : seat));
        }
        buffer_format(out, ",%s,", fault ? fault_kind_names[fault] : "");
        add_csv_ending(each, rules, out);
    }
}

// The number of void games that the answer gives.
static int64_t voids_in_answer(const standings *ranking) {
    challenge asked = standings_question(ranking);
    if (asked.rival >= 0)
        return asked.verdict.void_games;
    return ranking->tally->rivalries ? ranking->tally->cursor.apart.failures : 0;
}

void run_add_answer(buffer *text, const standings *ranking) {
    int64_t forfeits = ranking->tally->forfeits, failures = ranking->tally->cursor.apart.failures;
    headline_add_answer(text, ranking);
    if (forfeits)
        buffer_format(text, " %" PRId64 " forfeit%s.", forfeits, plural(forfeits));
    if (failures > voids_in_answer(ranking))
        buffer_format(text, " The judge failed in %" PRId64 " game%s.", failures, plural(failures));
    if (tally_waiting(ranking->tally)) {
        buffer_add_char(text, ' ');
        standings_add_waiting(text, ranking);
    }
}

void run_add_row(grid *rows, const char *path, const standings *ranking) {
    buffer text = {0};
    run_add_answer(&text, ranking);
    grid_add(rows, PLAIN, "%s", path);
    grid_add(rows, PLAIN, "%" PRId64, ranking->tally->games);
    grid_add(rows, ranking->complete ? PLAIN : WARY, "%s%s",
             ranking->complete ? "" : "Unfinished. ", buffer_text(&text));
    buffer_destroy(&text);
}

void run_write(const char *path, const standings *ranking, json_node list) {
    const tally *sums = ranking->tally;
    json_node node = json_add_object(list, NULL);
    json_add_string(node, "path", path);
    json_add_string(node, "rules", sums->setup->rules->name);
    json_add_string(node, "format", standings_format_name(ranking));
    json_node bots = json_add_array(node, "bots");
    for (int bot = 0; bot < ranking->count; bot++)
        json_add_string(bots, NULL, standings_row(ranking, bot)->name);
    json_add_int(node, "games", sums->games);
    json_add_int(node, "forfeits", sums->forfeits);
    judged_write(sums, node);
    json_add_bool(node, "complete", ranking->complete);
    buffer text = {0};
    headline_add_answer(&text, ranking);
    json_add_string(node, "answer", buffer_text(&text));
    buffer_destroy(&text);
}

void run_write_csv(const char *path, const standings *ranking, buffer *out) {
    const tally *sums = ranking->tally;
    buffer text = {0};
    headline_add_answer(&text, ranking);
    escape_csv(out, path);
    buffer_format(out, ",%s,%d,%" PRId64 ",%" PRId64 ",%s,", sums->setup->rules->name,
                  ranking->count, sums->games, sums->forfeits,
                  ranking->complete ? "true" : "false");
    escape_csv(out, buffer_text(&text));
    buffer_format(out, ",%" PRId64 "\n", sums->cursor.apart.failures);
    buffer_destroy(&text);
}
