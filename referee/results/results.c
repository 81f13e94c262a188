#include "referee/results/results.h"

#include "referee/store/files.h"
#include "support/files/path.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

void results_destroy(results *self) {
    for (int i = 0; i < self->part_count; i++)
        results_part_destroy(&self->parts[i]);
    string_list_destroy(&self->stand_ins);
    string_list_destroy(&self->relieved);
    free(self->parts);
    free(self->members);
    free(self->first_faults);
    free(self->games);
    free(self->is_repeat);
    tally_destroy(&self->pooled_sums);
    play_setup_destroy(&self->joined);
    *self = (results){0};
}

static int64_t size_of_games(const results_part *part) {
    char *file =
        part->kind == FROM_FILE ? xstrdup(part->path) : path_join(part->path, JOURNAL_GAMES);
    int64_t size = path_size(file);
    free(file);
    return size > 0 ? size : 0;
}

progress_span results_part_span(const results *self, const results_part *part,
                                progress_span whole) {
    return progress_part(whole, part->start, part->end, self->parts[self->part_count - 1].end);
}

// The result is valid until the next part is added.
static results_part *add_part(results *self, results_part part) {
    self->parts = array_extend(self->parts, self->part_count, sizeof *self->parts);
    part.selection = self->selection;
    part.start = self->part_count > 0 ? self->parts[self->part_count - 1].end : 0;
    part.end = part.start + size_of_games(&part);
    self->parts[self->part_count] = part;
    return &self->parts[self->part_count++];
}

// The first part decides which game the pool is of.
static bool check_rules(results *self, const game_rules *rules, const char *path, failure *why) {
    const game_rules *first = self->parts[0].setup->rules;
    self->rules = first;
    if (rules == first)
        return true;
    failure_set(why, "%s holds games of %s, but %s holds games of %s; they cannot be combined",
                self->parts[0].path, first->name, path, rules->name);
    if (self->walk.visit) // a league that takes in a run has no such choice
        failure_hint(why, "choose one game with --rules %s or --rules %s", first->name,
                     rules->name);
    return false;
}

static bool is_wanted(const results *self, const game_rules *rules) {
    return !self->only || rules == self->only;
}

static void drop_newest_part(results *self) {
    self->part_count--;
    results_part_destroy(&self->parts[self->part_count]);
}

// Whether an earlier path has led to the run that is the newest part.
static bool has_run_already(const results *self) {
    const results_part *newest = &self->parts[self->part_count - 1];
    for (const results_part *part = self->parts; part < newest; part++)
        if (part->kind == FROM_RUN && strcmp(part->setup->found_in, newest->setup->found_in) == 0)
            return true;
    return false;
}

static bool add_run(results *self, results_part_kind kind, const char *path, failure *why) {
    results_part *part = add_part(self, (results_part){kind, .path = xstrdup(path)});
    plan *run = xcalloc(1, sizeof *run);
    part->run = run;
    part->setup = &run->setup;
    if (!plan_load(run, path, why))
        return false;
    if (!is_wanted(self, run->setup.rules))
        self->other_rules++;
    else if (kind == FROM_RUN && has_run_already(self))
        self->runs_twice++;
    else
        return check_rules(self, run->setup.rules, path, why);
    drop_newest_part(self);
    return true;
}

static bool add_runs_of_league(results *self, int league_part, failure *why) {
    for (int i = 0; i < self->parts[league_part].stored->run_count; i++) {
        char *run = league_run_path(self->parts[league_part].stored, i);
        bool ok = add_run(self, FROM_OF_LEAGUE, run, why);
        free(run);
        if (!ok)
            return false;
    }
    return true;
}

static bool add_league(results *self, const char *path, failure *why) {
    results_part *part = add_part(self, (results_part){FROM_LEAGUE, .path = xstrdup(path)});
    league *stored = xcalloc(1, sizeof *stored);
    part->stored = stored;
    part->setup = &stored->setup;
    if (!league_load(stored, path, why))
        return false;
    if (!is_wanted(self, stored->setup.rules)) {
        drop_newest_part(self);
        self->other_rules++;
        return true;
    }
    return check_rules(self, stored->setup.rules, path, why) &&
           add_runs_of_league(self, self->part_count - 1, why);
}

static bool take_folder(void *self, const char *path, failure *why) {
    return league_is_at(path) ? add_league(self, path, why) : add_run(self, FROM_RUN, path, why);
}

bool results_add_folder(results *self, const char *path, failure *why) {
    self->always_pools = true;
    return take_folder(self, path, why);
}

static void note_once(string_list *names, const char *name) {
    if (!string_list_has(names, name))
        string_list_add(names, name);
}

static void note_stand_ins(results *self, const record *source) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (!record_is_shared(source, seat))
            continue;
        note_once(&self->stand_ins, source->bots[seat].takeover.by);
        note_once(&self->relieved, source->bots[seat].name);
    }
}

static bool take_record(void *context, const record *source, const game_origin *origin,
                        failure *why) {
    results *self = context;
    if (!is_wanted(self, source->rules)) {
        self->other_rules++;
        return true;
    }
    // A file of lines comes game by game, and is one part.
    bool has_lines = text_ends_like(origin->path, ".jsonl");
    results_part *part = self->part_count ? &self->parts[self->part_count - 1] : NULL;
    if (!has_lines || !part || strcmp(part->path, origin->path) != 0)
        part = add_part(self, results_part_of_file(origin->path, source));
    self->interrupted += record_status(source) == STATUS_INTERRUPTED;
    note_stand_ins(self, source);
    if (!results_part_add_bots(part, source, why))
        return false;
    if (!has_lines)
        results_part_note_lone_game(part, source);
    return check_rules(self, source->rules, origin->path, why);
}

static bool ignore_entry(void *context, const history_entry *entry, failure *why) {
    return true;
}

static bool read_alone(results *alone, const char *path, failure *why) {
    if (!take_folder(alone, path, why))
        return false;
    for (int i = 0; i < alone->part_count; i++) {
        history past = {.shown = results_part_span(alone, &alone->parts[i], alone->walk.shown)};
        part_reading reading = {{.visit = ignore_entry}, .past = &past};
        if (!results_part_read(&alone->parts[i], &reading, why))
            return false;
    }
    return true;
}

bool results_check_folder(const char *path, const game_rules *only, progress_span shown,
                          failure *why) {
    results alone = {.only = only, .walk.shown = shown};
    bool ok = read_alone(&alone, path, why);
    results_destroy(&alone);
    return ok;
}

static bool take_sound_folder(void *context, const char *path, failure *why) {
    results *self = context;
    failure damage = {0};
    if (results_check_folder(path, self->only, self->walk.shown, &damage))
        return take_folder(self, path, why);
    archive_note_unreadable(&self->walk, &damage);
    self->walk.unreadable_runs++;
    self->walk.found--; // The walk had counted it as read.
    return true;
}

static bool ignore_record(void *context, const record *source, const game_origin *origin,
                          failure *why) {
    return true;
}

bool results_skip_damaged_lines(archive_walk *walk, const char *path) {
    if (!text_ends_like(path, ".jsonl") || !path_is_file(path))
        return false;
    failure damage = {0};
    if (archive_visit(&(archive_walk){.visit = ignore_record}, path, &damage))
        return false;
    archive_note_unreadable(walk, &damage);
    return true;
}

bool results_add(results *self, const char *path, failure *why) {
    // The one game of any other stream is kept in memory.
    if (text_ends_like(path, ".jsonl") && archive_is_stream(path))
        return archive_refuse_stream(path, why);
    if (self->skips_damaged && results_skip_damaged_lines(&self->walk, path))
        return true;
    self->walk.context = self;
    self->walk.visit = take_record;
    self->walk.take_folder = self->skips_damaged ? take_sound_folder : take_folder;
    self->walk.forgives = true;
    self->walk.selection = self->selection;
    return archive_visit(&self->walk, path, why);
}

typedef struct {
    const results *pooled;
    results_visitor *visit;
    void *context;
    int part;
    int seen; // games of this part
} revisit;

static bool visit_if_counted(void *context, const history_entry *entry, failure *why) {
    revisit *self = context;
    const results_part *part = &self->pooled->parts[self->part];
    if (self->seen == part->count) // a run that is being played has grown since
        return true;
    int number = part->first + self->seen++;
    if (self->pooled->is_repeat && self->pooled->is_repeat[number])
        return true;
    return self->visit(self->context, self->part, entry, why);
}

bool results_visit(const results *self, results_visitor *visit, void *context, failure *why) {
    progress_span whole = progress_begin(self->line, "reading games");
    bool ok = true;
    for (int i = 0; ok && i < self->part_count; i++) {
        revisit again = {self, visit, context, .part = i};
        history past = {.shown = results_part_span(self, &self->parts[i], whole)};
        part_reading reading = {
            {&again, .visit = visit_if_counted}, self->only, self->is_for_list, .past = &past};
        ok = results_part_read(&self->parts[i], &reading, why);
    }
    progress_clear(self->line);
    return ok;
}

game_origin results_origin(const results *self, int part, const history_entry *entry) {
    const results_part *own = &self->parts[part];
    return (game_origin){own->path, own->lone.deal ? 0 : entry->outcome.id, own->lone.flag};
}

bool results_record(const results *self, const history_entry *entry, const analyst *study,
                    record *target, failure *why) {
    if (!history_record(entry, study, target, why))
        return false;
    history_name_bots(target, &self->setup->field, entry->fixture.bots);
    return true;
}
