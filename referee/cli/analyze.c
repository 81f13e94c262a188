// `ref analyze PATH...`: says where one game, or many, were won and lost.
#include "referee/cli/pooled.h"

#include "referee/view/game_view.h"
#include "referee/view/numbers_view.h"
#include "referee/view/overview_view.h"
#include "referee/view/periods_view.h"
#include "referee/view/steps_csv.h"

typedef struct {
    invocation *call;
    analyst study;
    move_choice shown;
    results pooled;
    stat_means stats; // for the columns of `csv`
    steps_csv csv;
} analyze_command;

// Only a solved game has an analyst.
static bool open_analyst(analyze_command *self, const game_rules *rules, failure *why) {
    if (!descriptor_of(rules)->analysis)
        return true;
    return setup_analyst(self->call, rules, "analysis", &self->study, why);
}

// Gives the CSV a column for each stat of the chosen bots.
static void add_csv_columns(analyze_command *self, const record *source) {
    for (int seat = 0; seat < SEATS; seat++)
        if (seat_is_chosen(self->shown, source, seat))
            stat_means_add(&self->stats, &source->bots[seat]);
}

static bool print_csv_heading(analyze_command *self, const game_rules *rules, failure *why) {
    self->csv = (steps_csv){rules, &self->study, self->shown, &self->stats};
    view_stat_limits(&self->call->err, &self->stats, self->shown.name ? self->shown.name : "A bot");
    buffer text = {0};
    steps_csv_add_heading(&self->csv, &text);
    return file_write_in(NULL, "-", &text, why);
}

static bool print_csv_rows(const analyze_command *self, const record *source, game_origin origin,
                           failure *why) {
    buffer text = {0};
    steps_csv_add_game(&self->csv, source, origin, &text);
    return file_write_in(NULL, "-", &text, why);
}

static bool print_game_json(const analyze_command *self, const record *source, failure *why) {
    json_out document;
    json_node root = json_out_open(&document);
    json_node names = json_add_array(root, "bots");
    for (int seat = 0; seat < SEATS; seat++)
        json_add_string(names, NULL, source->bots[seat].name);
    json_add_string(root, "status", game_status_names[record_status(source)]);
    if (self->study.part)
        self->study.part->write_game(self->study.state, source, self->shown, root);
    timeline_write(source, self->shown, root);
    return print_json(&document, why);
}

// Shows the rounds from `first` to `last`, and the position after them.
static void print_setting(const terminal *out, const record *source, int first, int last,
                          bool has_scorecard) {
    game position;
    record_rewind(source, &position);
    for (int round = first; round <= last; round++) {
        term_newline(out);
        view_round(out, source, round, &position);
    }
    term_newline(out);
    if (has_scorecard)
        view_scorecard(out, source, &position, false);
    else
        term_line(out, DIM, "For the scorecard, give the same game and --round to ref replay.");
    game_destroy(&position);
}

static bool choose_moves(analyze_command *self, const record *source, failure *why) {
    const arguments *given = &self->call->given;
    if (!option_int(given, OPT_ROUND, 1, view_last_round(source), &self->shown.round, why))
        return false;
    const char *name = given->value[OPT_BOT];
    self->shown.name = name;
    if (!seat_is_chosen(self->shown, source, 0) && !seat_is_chosen(self->shown, source, 1))
        return fail(why, "no bot in this game is called '%s': it is %s against %s", name,
                    source->bots[0].name, source->bots[1].name);
    return true;
}

static void print_solved_game(const analyze_command *self, const record *source, int most_stats,
                              const terminal *out) {
    // The prices do not say why a game was forfeited.
    if (record_status(source) == STATUS_FORFEIT && !self->shown.round) {
        view_result(out, source, NULL);
        term_newline(out);
    }
    self->study.part->print_game(self->study.state, source, self->shown, out);
    view_timeline_stats(out, source, self->shown, most_stats);
}

// How much of one game is shown.
typedef struct {
    int most_stats;
    bool has_scorecard; // after the round, if one is asked for
} extent;

static void print_game(const analyze_command *self, const record *source, extent shown,
                       const terminal *out) {
    if (self->study.part)
        print_solved_game(self, source, shown.most_stats, out);
    else
        view_timeline(out, source, self->shown, shown.most_stats);
    // The round before shows what led to this one, unless an analyst has said that already.
    int round = self->shown.round;
    if (round)
        print_setting(out, source, round == 1 || self->study.part ? round : round - 1, round,
                      shown.has_scorecard);
}

static bool fits_screen(const analyze_command *self, const record *source, extent shown) {
    int lines = 0;
    print_game(self, source, shown, &(terminal){.counted_lines = &lines});
    return lines <= SCREEN_LINES;
}

// Beside an analyst's prices, the scorecard is the first to go. Then stats do.
static extent choose_extent(const analyze_command *self, const record *source) {
    extent shown = {STATS_SHOWN, .has_scorecard = true};
    if (self->study.part && !fits_screen(self, source, shown))
        shown.has_scorecard = false;
    while (self->shown.round && shown.most_stats > 1 && !fits_screen(self, source, shown))
        shown.most_stats--;
    return shown;
}

static bool show_game(analyze_command *self, const record *source, game_origin origin,
                      failure *why) {
    const invocation *call = self->call;
    if (!choose_moves(self, source, why))
        return false;
    if (!open_analyst(self, source->rules, why))
        return false;
    if (call->given.value[OPT_CSV]) {
        add_csv_columns(self, source);
        return print_csv_heading(self, source->rules, why) &&
               print_csv_rows(self, source, origin, why);
    }
    if (self->study.part)
        self->study.part->assess(self->study.state, source);
    if (call->given.value[OPT_JSON])
        return print_game_json(self, source, why);
    print_game(self, source, choose_extent(self, source), &call->out);
    return true;
}

static bool analyse_one(analyze_command *self, game_origin origin, failure *why) {
    record source;
    bool ok =
        pooled_load(self->call, origin, &source, why) && show_game(self, &source, origin, why);
    record_destroy(&source);
    return ok;
}

static bool find_csv_columns(void *context, int part, const history_entry *entry, failure *why) {
    analyze_command *self = context;
    if (!history_may_have_stats(entry))
        return true;
    record source;
    bool ok = results_record(&self->pooled, entry, NULL, &source, why);
    if (ok)
        add_csv_columns(self, &source);
    record_destroy(&source);
    return ok;
}

static bool print_csv_game(void *context, int part, const history_entry *entry, failure *why) {
    analyze_command *self = context;
    if (!entry->is_whole) {
        self->pooled.walk.short_lines++;
        return true;
    }
    record source;
    bool ok = results_record(&self->pooled, entry, &self->study, &source, why) &&
              print_csv_rows(self, &source, results_origin(&self->pooled, part, entry), why);
    record_destroy(&source);
    return ok;
}

static bool print_overview(const invocation *call, const periods *changes, const overview *found,
                           failure *why) {
    if (!call->given.value[OPT_JSON]) {
        view_overview(&call->out, found, changes);
        return true;
    }
    json_out document;
    json_node root = json_out_open(&document);
    overview_write(found, root);
    periods_write(changes, root);
    return print_json(&document, why);
}

// If the bot has changed along the way, the overview is of its newest games.
static bool take_overview(periods *changes, overview *found, int round, failure *why) {
    if (!periods_find(changes, &found->side, why))
        return false;
    if (!periods_take_newest(changes, &found->pooled, &found->side, why))
        return false;
    return overview_take(found, round, why);
}

static bool show_overview(analyze_command *self, viewpoint side, failure *why) {
    periods changes = {&self->pooled, .study = &self->study};
    overview found = {&self->pooled, &self->study, .side = side};
    bool ok = take_overview(&changes, &found, self->shown.round, why) &&
              print_overview(self->call, &changes, &found, why);
    overview_destroy(&found);
    periods_destroy(&changes);
    return ok;
}

static bool choose_round_of_many(analyze_command *self, failure *why) {
    const arguments *given = &self->call->given;
    const game_analysis *solved = self->study.part;
    if (given->value[OPT_ROUND] && !solved && !given->value[OPT_CSV]) {
        failure_set(why, "--round needs one game of %s, or --csv", self->pooled.rules->name);
        return fail_hint(why, "name one file, or choose a run's game with --id");
    }
    return option_int(given, OPT_ROUND, 1, solved ? solved->rounds : INT32_MAX, &self->shown.round,
                      why);
}

static bool analyse_many(analyze_command *self, failure *why) {
    invocation *call = self->call;
    results *pooled = &self->pooled;
    viewpoint side;
    if (!pooled_gather_any(call, pooled, &call->given.operands, "analyse", why))
        return false;
    if (!open_analyst(self, pooled->rules, why) || !choose_round_of_many(self, why))
        return false;
    if (!pooled_take_side(call, pooled, OPT_BOT, &side, why))
        return false;
    if (!call->given.value[OPT_CSV])
        return show_overview(self, side, why);
    self->shown.name = side.is_named ? side.name : NULL;
    if (!results_visit(pooled, find_csv_columns, self, why))
        return false;
    if (!print_csv_heading(self, pooled->rules, why))
        return false;
    if (call->out.is_interactive) // The rows themselves show how far it has come.
        pooled->line = NULL;
    if (!results_visit(pooled, print_csv_game, self, why))
        return false;
    pooled_note_passed_over(call, &pooled->walk);
    return true;
}

bool analyze_main(invocation *call, failure *why) {
    const string_list *paths = &call->given.operands;
    game_origin first = {.path = paths->at[0]};
    if (!options_exclusive(&call->given, OPTIONS(OPT_JSON, OPT_CSV), why) ||
        !option_int64(&call->given, OPT_ID, 1, JSON_INT_MAX, &first.id, why))
        return false;
    if (first.id && paths->count > 1)
        return fail(why, "with --id, name only one run");
    bool filters = selection_filters(&call->selection);
    if (first.id && filters)
        return fail(why,
                    "--opponent and --seat cannot go with --id, which already chooses one game");
    bool names_one_file = !filters && paths->count == 1 && !path_is_folder(first.path) &&
                          !text_ends_like(first.path, ".jsonl");
    analyze_command self = {.call = call};
    bool ok;
    if (first.id || names_one_file)
        ok = analyse_one(&self, first, why);
    else
        ok = analyse_many(&self, why);
    analyst_close(&self.study);
    stat_means_destroy(&self.stats);
    results_destroy(&self.pooled);
    return ok;
}
