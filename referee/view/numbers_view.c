#include "referee/view/numbers_view.h"

#include "referee/view/game_view.h"
#include "replays/outcome.h"
#include "support/terminal/grid.h"
#include "support/text/string_list.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FIGURES = 3, FIGURES_MAX = 15 };
enum { COLUMNS = 6, EVENTS_SHOWN = 10, TRAILS_SHOWN = 3 };

static short_text with_figures(double value, int figures) {
    short_text result = {"-"};
    double size = fabs(value);
    if (size >= pow(10, figures - 1) && size < 1e9)
        format_into(result.text, sizeof result.text, "%.0f", value);
    else if (!isnan(value))
        format_into(result.text, sizeof result.text, "%.*g", figures, value + 0.0);
    return result;
}

short_text format_number(double value) {
    return with_figures(value, FIGURES);
}

short_text format_number_beside(double value, double other) {
    int figures = FIGURES;
    while (value != other && figures < FIGURES_MAX &&
           strcmp(with_figures(value, figures).text, with_figures(other, figures).text) == 0)
        figures++;
    return with_figures(value, figures);
}

// One game, as it is asked for.
typedef struct {
    const record *source;
    timeline line;
    int round; // or 0
    bool shows[SEATS];
    int columns[COLUMNS]; // the round of each
    int column_count;
    int most_stats; // that the table has rows for
} shown_timeline;

// The rounds around the one that was asked for, or else rounds from all over the game.
static void choose_columns(shown_timeline *self, int most) {
    int last = view_last_round(self->source);
    int count = last < most ? last + 1 : most;
    int first = self->round - most / 2;
    if (first > last + 1 - count)
        first = last + 1 - count;
    if (first < 0)
        first = 0;
    for (int i = 0; i < count; i++)
        self->columns[i] = self->round || last < most ? first + i : last * (i + 1) / most;
    self->column_count = count;
}

static void shown_timeline_init(shown_timeline *self, const record *source, move_choice shown) {
    *self = (shown_timeline){source, .round = shown.round};
    timeline_init(&self->line, source);
    for (int seat = 0; seat < SEATS; seat++)
        self->shows[seat] = seat_is_chosen(shown, source, seat);
}

static int last_step_of(const record *source, int round) {
    int step = source->step_count;
    while (step > 0 && record_step_round(source, step) > round)
        step--;
    return step;
}

static const timeline_number *find_stat(const timeline *line, int seat, const char *name) {
    for (int i = line->game_count; i < line->counts[seat]; i++)
        if (strcmp(line->numbers[seat][i].name, name) == 0)
            return &line->numbers[seat][i];
    return NULL;
}

// Each cell has the latest value of each seat that is shown. A seat's number may be NULL.
static void add_row(grid *rows, const shown_timeline *self, const char *prefix, const char *name,
                    const timeline_number *of[SEATS]) {
    grid_add(rows, PLAIN, "%s%s", prefix, name);
    for (int column = 0; column < self->column_count; column++) {
        int step = last_step_of(self->source, self->columns[column]);
        phrase cell = {0};
        for (int seat = 0; seat < SEATS; seat++) {
            double value = of[seat] ? timeline_latest(of[seat], step) : NAN;
            if (self->shows[seat])
                phrase_add(&cell, "%s%s", cell.length ? ":" : "", format_number(value).text);
        }
        bool is_asked_for = self->round && self->columns[column] == self->round;
        grid_add(rows, is_asked_for ? BOLD : PLAIN, "%s", cell.text);
    }
}

static void add_game_rows(grid *rows, const shown_timeline *self) {
    int end = self->line.length - 1;
    for (int i = 0; i < self->line.game_count; i++) {
        const timeline_number *of[SEATS] = {&self->line.numbers[0][i], &self->line.numbers[1][i]};
        bool is_known = !isnan(timeline_latest(of[0], end)) || !isnan(timeline_latest(of[1], end));
        if (is_known && of[0]->kind != NUMBER_OF_CHANGE)
            add_row(rows, self, "", of[0]->name, of);
    }
}

// Returns how many rows there would be if all were shown.
static int add_stat_rows(grid *rows, const shown_timeline *self) {
    const timeline *line = &self->line;
    int count = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        for (int i = line->game_count; self->shows[seat] && i < line->counts[seat]; i++) {
            const char *name = line->numbers[seat][i].name;
            const timeline_number *of[SEATS] = {find_stat(line, 0, name), find_stat(line, 1, name)};
            bool has_row_already = seat == 1 && self->shows[0] && of[0];
            if (has_row_already)
                continue;
            count++;
            if (count <= self->most_stats)
                add_row(rows, self, "stat ", name, of);
        }
    }
    return count;
}

// Returns how many stats there are, whether or not they are all shown.
static int fill_grid(grid *rows, phrase *alignment, const shown_timeline *self,
                     bool with_game_rows) {
    phrase_set(alignment, "l%.*s", self->column_count, "rrrrrr");
    *rows = (grid){.alignment = alignment->text};
    grid_add(rows, DIM, "after round");
    for (int column = 0; column < self->column_count; column++)
        grid_add(rows, DIM, "%d", self->columns[column]);
    if (with_game_rows)
        add_game_rows(rows, self);
    return add_stat_rows(rows, self);
}

// It has as many rounds as fit the screen.
static void print_table(const terminal *out, shown_timeline *self, bool with_game_rows) {
    grid rows;
    phrase alignment;
    choose_columns(self, COLUMNS);
    int stats = fill_grid(&rows, &alignment, self, with_game_rows);
    while (self->column_count > 1 && grid_width(&rows) > SCREEN_WIDTH) {
        grid_destroy(&rows);
        choose_columns(self, self->column_count - 1);
        fill_grid(&rows, &alignment, self, with_game_rows);
    }
    term_newline(out);
    if (self->shows[0] && self->shows[1])
        term_line(out, DIM, "Each pair of numbers is %s : %s.", self->source->bots[0].name,
                  self->source->bots[1].name);
    grid_print(&rows, out);
    int left_out = stats - self->most_stats;
    if (left_out > 0)
        term_line(out, DIM, "and %d more stat%s: --json and --csv have them all", left_out,
                  plural(left_out));
    view_warnings(out, self->source);
}

// The round from which the seat's number stays below the other's to the end, or -1.
static int trails_from(const shown_timeline *self, int seat, int number) {
    const double *own = self->line.numbers[seat][number].at;
    const double *other = self->line.numbers[1 - seat][number].at;
    int step = self->line.length;
    while (step > 0 && own[step - 1] < other[step - 1])
        step--;
    return step < self->line.length ? record_step_round(self->source, step) : -1;
}

static void print_trails(const terminal *out, const shown_timeline *self, int loser) {
    int rounds[GAME_NUMBERS_MAX];
    for (int i = 0; i < self->line.game_count; i++) {
        bool is_of_position = self->line.numbers[loser][i].kind == NUMBER_OF_POSITION;
        rounds[i] = is_of_position ? trails_from(self, loser, i) : -1;
    }
    phrase text = {0};
    int shown = 0;
    for (int round = 0; round <= view_last_round(self->source); round++) {
        for (int i = 0; i < self->line.game_count && shown < TRAILS_SHOWN; i++) {
            if (rounds[i] != round)
                continue;
            phrase_add(&text, "%s%s from %s%d", shown ? ", " : "",
                       self->line.numbers[loser][i].name, shown ? "" : "round ", round);
            shown++;
        }
    }
    if (shown > 0)
        term_line(out, PLAIN, "%s stays below the winner in %s.", self->source->bots[loser].name,
                  text.text);
}

static bool is_chosen(const shown_timeline *self, const game_event *event) {
    if (event->seat != NO_SEAT && !self->shows[event->seat])
        return false;
    return !self->round || record_step_round(self->source, event->step) == self->round;
}

// Whether the step before had the same event, as in a battle that goes on.
static bool is_repeat(const timeline *line, int index) {
    const game_event *event = &line->events[index];
    for (int i = index - 1; i >= 0 && line->events[i].step >= event->step - 1; i--) {
        const game_event *earlier = &line->events[i];
        if (earlier->seat == event->seat && earlier->kind == event->kind &&
            earlier->place == event->place)
            return true;
    }
    return false;
}

static bool is_listed(const shown_timeline *self, int index) {
    return is_chosen(self, &self->line.events[index]) &&
           (self->round || !is_repeat(&self->line, index));
}

static void print_event(const terminal *out, const record *source, const game_event *event) {
    term_print(out, DIM, "round %3d  ", record_step_round(source, event->step));
    if (event->seat != NO_SEAT)
        term_print(out, PLAIN, "%s ", record_mover(source, event->step, event->seat));
    term_line(out, PLAIN, "%s", event_text(event).text);
}

// Of many events, it shows the first and the last.
static void print_events(const terminal *out, const shown_timeline *self) {
    int total = 0;
    for (int i = 0; i < self->line.event_count; i++)
        total += is_listed(self, i);
    if (total > 0)
        term_newline(out);
    int place = 0;
    for (int i = 0; i < self->line.event_count; i++) {
        if (!is_listed(self, i))
            continue;
        if (place < EVENTS_SHOWN / 2 || place >= total - EVENTS_SHOWN / 2)
            print_event(out, self->source, &self->line.events[i]);
        else if (place == EVENTS_SHOWN / 2)
            term_line(out, DIM,
                      "and %d more: --round R shows the events of one round, and --json shows all",
                      total - EVENTS_SHOWN);
        place++;
    }
}

void view_timeline(const terminal *out, const record *source, move_choice shown, int most_stats) {
    shown_timeline self;
    shown_timeline_init(&self, source, shown);
    self.most_stats = most_stats;
    game_outcome outcome = outcome_of(source);
    view_result(out, source, NULL);
    const char *ending = outcome_ending(&outcome, source->rules);
    if (outcome.status == STATUS_FINISHED && numbers_for(source->rules)->ending)
        term_line(out, PLAIN, "It ended in round %d: %s.", view_last_round(source), ending);
    if (outcome.status == STATUS_FINISHED && outcome.winner != NO_SEAT)
        print_trails(out, &self, 1 - outcome.winner);
    print_table(out, &self, true);
    print_events(out, &self);
    timeline_destroy(&self.line);
}

void view_timeline_stats(const terminal *out, const record *source, move_choice shown,
                         int most_stats) {
    shown_timeline self;
    shown_timeline_init(&self, source, shown);
    self.most_stats = most_stats;
    if ((self.shows[0] && source->bots[0].stats.count) ||
        (self.shows[1] && source->bots[1].stats.count))
        print_table(out, &self, false);
    timeline_destroy(&self.line);
}

// The names are the record's, which outlives the document.
static void write_seat(const shown_timeline *self, int seat, json_node node) {
    const timeline *line = &self->line;
    json_add_string(node, "seat", seat_names[seat]);
    json_add_string(node, "bot", self->source->bots[seat].name);
    json_node numbers = json_add_object(node, "numbers");
    json_node stats = json_add_object(node, "stats");
    for (int i = 0; i < line->counts[seat]; i++) {
        const timeline_number *number = &line->numbers[seat][i];
        json_add_numbers(i < line->game_count ? numbers : stats, number->name, number->at,
                         line->length);
    }
    json_add_if_any(node, "stats_warning", self->source->bots[seat].warnings[WARNING_STAT]);
}

static void write_event(const record *source, const game_event *event, json_node node) {
    json_add_int(node, "step", event->step);
    json_add_int(node, "round", record_step_round(source, event->step));
    json_add_string(node, "seat", event->seat == NO_SEAT ? NULL : seat_names[event->seat]);
    json_add_string(node, "kind", event->kind->name);
    json_add_exact(node, "place", event->place == NO_PLACE ? NAN : (double)event->place);
    json_add_string(node, "text", event_text(event).text);
}

void timeline_write(const record *source, move_choice shown, json_node root) {
    shown_timeline self;
    shown_timeline_init(&self, source, shown);
    game_outcome outcome = outcome_of(source);
    json_add_int(root, "steps", record_length(source));
    json_add_string(root, "ending", outcome_ending(&outcome, source->rules));
    json_node rounds = json_add_array(root, "rounds");
    for (int step = 0; step < self.line.length; step++)
        json_add_int(rounds, NULL, record_step_round(source, step));
    json_node seats = json_add_array(root, "seats");
    for (int seat = 0; seat < SEATS; seat++)
        if (self.shows[seat])
            write_seat(&self, seat, json_add_object(seats, NULL));
    json_node events = json_add_array(root, "events");
    for (int i = 0; i < self.line.event_count; i++)
        if (is_chosen(&self, &self.line.events[i]))
            write_event(source, &self.line.events[i], json_add_object(events, NULL));
    timeline_destroy(&self.line);
}

phrase format_stat_mean(const stat_mean *self) {
    phrase text;
    phrase_set(&text, "%s", format_number(self->sum / (double)self->count).text);
    if (self->least < self->most)
        phrase_add(&text, " (%s to %s)", format_number_beside(self->least, self->most).text,
                   format_number_beside(self->most, self->least).text);
    return text;
}

void view_stat_limits(const terminal *out, const stat_means *self, const char *bot) {
    if (self->warned_games)
        term_line(out, WARY, "%s had stats left out in %" PRId64 " game%s; ref replay says why.",
                  bot, self->warned_games, plural(self->warned_games));
    if (self->has_more)
        term_line(out, WARY,
                  "%s has more than %d different stats, and the later ones are left out.", bot,
                  STAT_MEANS_MAX);
}

static void add_mean(grid *rows, const stat_means *means, const char *name, bool with_range) {
    int place = stat_means_find(means, name);
    if (place < 0) {
        grid_add(rows, PLAIN, "-");
        return;
    }
    const stat_mean *mean = &means->at[place];
    if (with_range)
        grid_add(rows, PLAIN, "%s", format_stat_mean(mean).text);
    else
        grid_add(rows, PLAIN, "%s", format_number(mean->sum / (double)mean->count).text);
}

static grid grid_of_means(const stat_means both[2], const char *const names[2],
                          const string_list *stats, bool with_ranges) {
    grid rows = {.alignment = "lll"};
    grid_add(&rows, DIM, "stat, on average");
    for (int bot = 0; bot < 2; bot++)
        grid_add(&rows, DIM, "%s", names[bot]);
    for (int i = 0; i < stats->count && i < STATS_SHOWN; i++) {
        grid_add(&rows, PLAIN, "%s", stats->at[i]);
        for (int bot = 0; bot < 2; bot++)
            add_mean(&rows, &both[bot], stats->at[i], with_ranges);
    }
    return rows;
}

// To fit the screen, it leaves out the ranges, and then the bots' names.
static void print_means(const terminal *out, const stat_means both[2], const char *const names[2],
                        const string_list *stats) {
    grid rows = grid_of_means(both, names, stats, true);
    if (grid_width(&rows) > SCREEN_WIDTH) {
        grid_destroy(&rows);
        rows = grid_of_means(both, names, stats, false);
    }
    if (grid_width(&rows) > SCREEN_WIDTH) {
        grid_destroy(&rows);
        rows = grid_of_means(both, (const char *[]){"new", "old"}, stats, false);
    }
    term_newline(out);
    grid_print(&rows, out);
}

void view_stats_of_two(const terminal *out, const stat_means both[2], const char *const names[2]) {
    string_list all = {0};
    for (int i = 0; i < 2; i++)
        for (int place = 0; place < both[i].count; place++)
            if (!string_list_has(&all, both[i].at[place].name))
                string_list_add(&all, both[i].at[place].name);
    if (all.count > 0)
        print_means(out, both, names, &all);
    if (all.count > STATS_SHOWN)
        term_line(out, DIM, "and %d more, in --json", all.count - STATS_SHOWN);
    for (int i = 0; i < 2; i++)
        view_stat_limits(out, &both[i], names[i]);
    string_list_destroy(&all);
}

void stat_means_write(const stat_means *self, json_node parent, const char *key) {
    json_node all = json_add_object(parent, key);
    for (int i = 0; i < self->count; i++) {
        const stat_mean *mean = &self->at[i];
        json_node node = json_add_object(all, mean->name);
        json_add_exact(node, "mean", mean->sum / (double)mean->count);
        json_add_exact(node, "min", mean->least);
        json_add_exact(node, "max", mean->most);
        json_add_int(node, "count", mean->count);
    }
}
