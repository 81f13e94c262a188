// `ref list [PATH...]`.
//
// A folder of runs is listed run by run, with any lone games after them. Anything else is listed
// game by game, and each game's rules apart, since no one bot plays two.
#include "referee/cli/pooled.h"

#include "referee/view/listing_view.h"
#include "support/files/path.h"
#include "support/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_SHOWN = 40, ROWS_SHOWN_MIN = 5 };
enum { LINES_AROUND_GAMES = 4, LINES_AROUND_RUNS = 2 };

typedef struct {
    invocation *call;
    const game_rules *only; // or NULL
    archive_walk walk;
    text_map seen;
    string_list runs; // and leagues
    string_list files;
    const game_rules **rules; // of the games to list
    int rules_count;

    json_node list; // one of these three takes the rows
    buffer csv;
    grid rows;
    int lists_shown; // each has the runs, or the games of one set of rules
} lister;

static void note_rules(lister *self, const game_rules *rules) {
    if (self->only && rules != self->only)
        return;
    for (int i = 0; i < self->rules_count; i++)
        if (self->rules[i] == rules)
            return;
    self->rules = array_extend(self->rules, self->rules_count, sizeof(game_rules *));
    self->rules[self->rules_count++] = rules;
}

static bool find_file(void *context, const record *source, const game_origin *origin,
                      failure *why) {
    lister *self = context;
    string_list *files = &self->files;
    note_rules(self, source->rules);
    // A file with a game on each line is visited once for each of them.
    bool is_next_line =
        origin->id && files->count && strcmp(files->at[files->count - 1], origin->path) == 0;
    if (!is_next_line)
        string_list_add(files, origin->path);
    return true;
}

static bool find_run(void *context, const char *path, failure *why) {
    lister *self = context;
    string_list_add(&self->runs, path);
    return true;
}

static void add_run(lister *self, const char *path, const results *read) {
    standings ranking;
    standings_init_read(&ranking, read);
    if (self->call->given.value[OPT_JSON])
        run_write(path, &ranking, self->list);
    else if (self->call->given.value[OPT_CSV])
        run_write_csv(path, &ranking, &self->csv);
    else
        run_add_row(&self->rows, path, &ranking);
    standings_destroy(&ranking);
}

static bool read_and_add_run(lister *self, const char *path, results *read, failure *why) {
    if (!results_add(read, path, why))
        return false;
    bool is_of_other_rules = read->part_count == 0;
    if (is_of_other_rules)
        return true;
    if (!results_read(read, NULL, NULL, why))
        return false;
    add_run(self, path, read);
    return true;
}

static bool list_run(lister *self, const char *path, failure *why) {
    results read = {.only = self->only};
    bool ok = read_and_add_run(self, path, &read, why);
    results_destroy(&read);
    return ok;
}

// One damaged run does not hide the others.
static void note_damaged_run(lister *self, const failure *why) {
    term_failure(&self->call->err, why);
    self->call->status = EXIT_TROUBLE;
    self->walk.unreadable++;
}

static void list_runs(lister *self) {
    const terminal *out = &self->call->out;
    bool is_text = !options_first_given(&self->call->given, OPTIONS(OPT_JSON, OPT_CSV));
    self->rows = (grid){.alignment = RUNS_ALIGNMENT};
    if (is_text)
        grid_add_headings(&self->rows, RUNS_HEADINGS);
    for (int i = 0; i < self->runs.count; i++) {
        const char *path = self->runs.at[i];
        failure why = {0};
        if (!list_run(self, path, &why))
            note_damaged_run(self, &why);
    }
    grid_print(&self->rows, out);
    self->lists_shown++;
}

static void remark(const invocation *call, const results *pooled) {
    pooled_note_stand_ins(call, pooled);
    if (pooled->mixes_judges)
        term_note(&call->err,
                  "note: these runs have different judges (the command or its files differ)");
    if (pooled->interrupted)
        term_note(&call->err, "note: left out %d interrupted game%s", pooled->interrupted,
                  plural(pooled->interrupted));
    int64_t voided = pooled->apart.failures + pooled->apart.twins;
    if (voided)
        term_note(&call->err,
                  "note: left out %" PRId64 " game%s that cannot count because the judge failed",
                  voided, plural(voided));
}

static void show_games(lister *self, const game_listing *found, int most) {
    const invocation *call = self->call;
    remark(call, &found->pooled);
    for (int i = 0; i < found->count; i++) {
        if (found->games[i].lacks_stats) {
            term_note(&call->err,
                      "note: some stats were left out; to see why, open the game with ref replay");
            break;
        }
    }
    if (call->given.value[OPT_JSON]) {
        games_write(found, self->list);
    } else if (call->given.value[OPT_CSV]) {
        games_write_csv(found, &self->csv);
    } else {
        if (self->lists_shown > 0)
            term_newline(&call->out);
        view_games(&call->out, found, most);
    }
    self->lists_shown++;
}

static bool read_and_show_games(lister *self, game_listing *found, const string_list *paths,
                                int most, failure *why) {
    if (!pooled_add(&found->pooled, paths, false, why))
        return false;
    // These paths were sound when they were found, so one of them has changed since.
    if (found->pooled.walk.unreadable > 0) {
        *why = found->pooled.walk.excuses[0];
        return false;
    }
    // The games that were asked for need not be of these rules. They may be of others.
    if (!pooled_take_side(self->call, &found->pooled, OPT_BOT, &found->side, why))
        return found->pooled.matches_nothing;
    bool shows_all = options_first_given(&self->call->given, OPTIONS(OPT_JSON, OPT_CSV)) != NULL;
    if (!game_listing_take(found, shows_all ? INT32_MAX : most, why))
        return false;
    show_games(self, found, most);
    return true;
}

// `rows` is how much of the screen there is for all the games.
static bool list_games(lister *self, const string_list *paths, int rows, failure *why) {
    int most = self->rules_count > 1 ? rows / self->rules_count - LINES_AROUND_GAMES : rows;
    if (most < ROWS_SHOWN_MIN)
        most = ROWS_SHOWN_MIN;
    for (int i = 0; i < self->rules_count; i++) {
        game_listing found = {.pooled = {&self->call->selection, self->call->line,
                                         .only = self->rules[i], .is_for_list = true}};
        bool ok = read_and_show_games(self, &found, paths, most, why);
        game_listing_destroy(&found);
        if (!ok)
            return false;
    }
    // If there is no list, the named bot was in none, and `why` already says so.
    return self->lists_shown > 0;
}

static bool note_rules_of_run(lister *self, const char *path, failure *why) {
    results alone = {0};
    bool ok = results_add_folder(&alone, path, why);
    if (ok)
        note_rules(self, alone.rules);
    results_destroy(&alone);
    return ok;
}

static void drop_damaged_runs(lister *self) {
    string_list sound = {0};
    progress_span whole = progress_begin(self->call->line, "checking runs");
    for (int i = 0; i < self->runs.count; i++) {
        failure why = {0};
        progress_span shown = progress_part(whole, i, i + 1, self->runs.count);
        if (results_check_folder(self->runs.at[i], self->only, shown, &why))
            string_list_add(&sound, self->runs.at[i]);
        else
            note_damaged_run(self, &why);
    }
    progress_clear(self->call->line);
    string_list_destroy(&self->runs);
    self->runs = sound;
}

static bool list_by_game(lister *self, json_node root, failure *why) {
    if (self->runs.count + self->files.count > 1)
        drop_damaged_runs(self);
    if (self->runs.count + self->files.count == 0)
        return fail(why, "none of these runs can be read");
    buffer_add_text(&self->csv, GAMES_CSV_HEADING);
    self->list = json_add_array(root, "games");
    for (int i = 0; i < self->runs.count; i++)
        if (!note_rules_of_run(self, self->runs.at[i], why))
            return false;
    if (self->rules_count == 0)
        return fail(why, "found no game of %s", self->only->name);
    string_list paths = {0};
    string_list_add_all(&paths, &self->runs, 0);
    string_list_add_all(&paths, &self->files, 0);
    bool ok = list_games(self, &paths, ROWS_SHOWN, why);
    string_list_destroy(&paths);
    return ok;
}

static bool list_by_run(lister *self, json_node root, failure *why) {
    buffer_add_text(&self->csv, RUNS_CSV_HEADING);
    self->list = json_add_array(root, "runs");
    list_runs(self);
    if (self->rules_count == 0)
        return true;
    if (self->call->given.value[OPT_CSV]) {
        term_note(&self->call->err,
                  "note: the CSV lists only runs, so it leaves out %d other file%s",
                  self->files.count, plural(self->files.count));
        return true;
    }
    self->list = json_add_array(root, "games");
    return list_games(self, &self->files, ROWS_SHOWN - LINES_AROUND_RUNS - self->runs.count, why);
}

// Finds the runs and the files under the paths.
static bool find(lister *self, const string_list *paths, bool *has_folder_of_runs, failure *why) {
    self->walk = (archive_walk){self,
                                .visit = find_file,
                                .take_folder = find_run,
                                .selection = &self->call->selection,
                                .seen = &self->seen,
                                .forgives = true};
    *has_folder_of_runs = false;
    progress_span whole = progress_begin(self->call->line, "finding games");
    for (int i = 0; i < paths->count; i++) {
        self->walk.shown = progress_part(whole, i, i + 1, paths->count);
        const char *path = paths->at[i];
        int runs_before = self->runs.count;
        if (archive_is_stream(path))
            return archive_refuse_stream(path, why);
        if (paths->count > 1 && results_skip_damaged_lines(&self->walk, path))
            continue;
        if (!archive_visit(&self->walk, path, why))
            return false;
        if (self->runs.count > runs_before && !archive_holds_games(path))
            *has_folder_of_runs = true;
    }
    progress_clear(self->call->line);
    if (!pooled_check_unreadable(self->call, &self->walk, paths, why))
        return false;
    if (self->runs.count + self->files.count == 0)
        return fail(why, "found no replay, log or run in %s%s", paths->at[0],
                    paths->count > 1 ? " or the other paths" : "");
    pooled_note_passed_over(self->call, &self->walk);
    return true;
}

static bool list_all(lister *self, json_node root, failure *why) {
    const arguments *given = &self->call->given;
    bool has_folder_of_runs;
    if (!find(self, &given->operands, &has_folder_of_runs, why))
        return false;
    bool asks_for_games =
        options_first_given(given, OPTIONS(OPT_BOT, OPT_ONLY, OPT_OPPONENT, OPT_SEAT)) != NULL;
    if (has_folder_of_runs && !asks_for_games)
        return list_by_run(self, root, why);
    return list_by_game(self, root, why);
}

bool list_main(invocation *call, failure *why) {
    arguments *given = &call->given;
    lister self = {.call = call, .only = call->selection.rules};
    if (!options_exclusive(given, OPTIONS(OPT_JSON, OPT_CSV), why))
        return false;
    if (given->operands.count == 0)
        string_list_add(&given->operands, path_is_folder(RUNS_FOLDER) ? RUNS_FOLDER : ".");

    json_out document;
    json_node root = json_out_open(&document);
    bool ok = list_all(&self, root, why);
    json_add_int(root, "unreadable", self.walk.unreadable);
    buffer json = {0};
    json_out_close(&document, JSON_READABLE, &json);
    if (ok && given->value[OPT_JSON])
        ok = file_write("-", &json, why);
    else if (ok && given->value[OPT_CSV])
        ok = file_write("-", &self.csv, why);
    buffer_destroy(&json);
    buffer_destroy(&self.csv);
    free(self.rules);
    text_map_destroy(&self.seen);
    string_list_destroy(&self.runs);
    string_list_destroy(&self.files);
    return ok;
}
