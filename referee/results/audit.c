#include "referee/results/audit.h"

#include "referee/results/results.h"
#include "replays/descriptor.h"
#include "support/files/path.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool dispute_luck(const record *source, failure *why) {
    why->disagrees = true;
    return fail_prefix(why, "%s: .luck", source->luck_place);
}

static bool check_luck(audit *self, const record *source, failure *why) {
    if (!source->luck_place)
        return true;
    const game_analysis *part = descriptor_of(source->rules)->analysis;
    if (!part || record_status(source) != STATUS_FINISHED) {
        failure_set(why, "only a finished game with an analysis can have this value");
        return dispute_luck(source, why);
    }
    if (!self->study.part && !self->open_analyst(self->context, source->rules, &self->study, why))
        return fail_prefix(why, "%s: cannot check its luck", source->luck_place);
    assert(self->study.part == part); // A second solved game would need an analyst of its own.
    return analyst_check_luck(&self->study, source, source->claimed_luck, why) ||
           dispute_luck(source, why);
}

static void note_rules(audit *self, const game_rules *rules) {
    if (!string_list_has(&self->sound_rules, rules->name))
        string_list_add(&self->sound_rules, rules->name);
}

static void raise_doubts(const audit *self, const record *source, const char *path) {
    const game_log *log = descriptor_of(source->rules)->log;
    if (!log || source->source == SOURCE_REF)
        return;
    for (int seat = 0; seat < SEATS; seat++) {
        const char *reason = source->bots[seat].fault.kind ? log->doubt(source, seat) : NULL;
        if (reason)
            self->doubt(self->context, path, source->bots[seat].name, reason);
    }
}

// Two files can hold the same game only if they have the same moves.
static void note_moves(audit *self, const record *source, const game_origin *origin) {
    if (origin->id || text_ends_like(origin->path, ".jsonl"))
        self->may_have_copies = true;
    if (self->may_have_copies)
        return;
    int next = (int)self->moves_of_files.count;
    number_text moves = format_int((int64_t)outcome_of(source).moves);
    self->may_have_copies = text_map_add(&self->moves_of_files, moves.text, next) != next;
}

// A file of lines comes game by game. Standard input cannot be read again, and a run is noted as
// a whole.
static void note_path(audit *self, const game_origin *origin) {
    const string_list *paths = &self->sound_paths;
    bool is_in_run = !self->walk.take_folder;
    bool is_next_line =
        origin->id && paths->count && !strcmp(paths->at[paths->count - 1], origin->path);
    if (!is_in_run && !is_next_line && path_is_file(origin->path))
        string_list_add(&self->sound_paths, origin->path);
}

static bool count_game(void *context, const record *source, const game_origin *origin,
                       failure *why) {
    audit *self = context;
    if (!check_luck(self, source, why))
        return false;
    const game_rules *wanted = self->selection->rules;
    if (wanted && source->rules != wanted)
        return true;
    // A filter is applied in a second reading.
    if (selection_filters(self->selection) && archive_is_stream(origin->path))
        return archive_refuse_stream(origin->path, why);
    self->sound++;
    note_rules(self, source->rules);
    note_moves(self, source, origin);
    note_path(self, origin);
    if (!selection_filters(self->selection))
        raise_doubts(self, source, origin->path);
    return true;
}

static void count_complaint(void *context, const failure *why) {
    audit *self = context;
    if (why->disagrees)
        self->disagreeing++;
    else
        self->unreadable++;
    self->complain(self->context, why);
}

static bool verify_folder(void *context, const char *path, failure *why) {
    audit *self = context;
    int64_t bad_before = self->disagreeing + self->unreadable;

    // Without `take_folder`, the walk goes through the folder's games.
    text_map *seen = self->walk.seen;
    self->walk.take_folder = NULL;
    self->walk.seen = NULL;
    bool ok = archive_visit(&self->walk, path, why);
    self->walk.take_folder = verify_folder;
    self->walk.seen = seen;
    if (ok && self->disagreeing + self->unreadable == bad_before) {
        string_list_add(&self->sound_paths, path);
        self->may_have_copies = true;
        self->has_league |= league_is_at(path);
    }
    return ok;
}

typedef struct {
    audit *found;
    const results *pooled;
} recount;

static bool count_chosen(void *context, int part, const history_entry *entry, failure *why) {
    const recount *self = context;
    if (!entry->is_whole) {
        self->found->walk.short_lines++;
        return true;
    }
    self->found->sound++;
    if (entry->outcome.status != STATUS_FORFEIT)
        return true;
    record source;
    bool ok = results_record(self->pooled, entry, NULL, &source, why);
    if (ok)
        raise_doubts(self->found, &source, self->pooled->parts[part].path);
    record_destroy(&source);
    return ok;
}

// Takes the sound games of one set of rules through the reader, so that they count as they do in
// any other command: a copy once, and under a filter only the chosen ones.
static bool count_as_read(audit *self, results *pooled, failure *why) {
    for (int i = 0; i < self->sound_paths.count; i++) {
        const char *path = self->sound_paths.at[i];
        if (!results_skip_damaged_lines(&(archive_walk){0}, path) &&
            !results_add(pooled, path, why))
            return false;
    }
    if (pooled->part_count == 0)
        return true;
    if (!results_read(pooled, &(analyst){0}, NULL, why))
        return pooled->matches_nothing; // The chosen games may be of other rules.
    if (pooled->filter.is_on) {
        self->chosen = results_describe_filter(pooled);
        self->nameless += pooled->nameless;
        return results_visit(pooled, count_chosen, &(recount){self, pooled}, why);
    }
    int copies = pooled->copies + pooled->repeats - pooled->short_repeats;
    self->copies += copies;
    self->sound -= copies;
    self->walk.short_lines -= pooled->short_repeats;
    return true;
}

static bool count_again(audit *self, failure *why) {
    bool filters = selection_filters(self->selection);
    bool has_several = self->sound_paths.count > 1 || self->has_league;
    if (!filters && !(has_several && self->may_have_copies))
        return true;
    if (filters) {
        self->sound = 0;
        self->walk.short_lines = 0;
        failure_set(why, "found no valid game that --opponent or --seat can choose");
    }
    for (int i = 0; i < self->sound_rules.count; i++) {
        results pooled = {self->selection,
                          .line = self->line,
                          .only = rules_named(self->sound_rules.at[i]),
                          .keeps_nameless = !filters,
                          .joins_by_name = filters,
                          .keeps_removed = true,
                          .always_pools = true};
        bool ok = count_as_read(self, &pooled, why);
        results_destroy(&pooled);
        if (!ok)
            return false;
    }
    return !filters || self->chosen.length > 0;
}

bool audit_paths(audit *self, const string_list *paths, failure *why) {
    text_map seen = {0};
    self->walk = (archive_walk){.context = self,
                                .seen = &seen,
                                .selection = self->selection,
                                .visit = count_game,
                                .complain = count_complaint,
                                .luck_study = &self->study,
                                .take_folder = verify_folder};
    bool ok = true;
    progress_span whole = progress_begin(self->line, "verifying games");
    for (int i = 0; ok && i < paths->count; i++) {
        self->walk.shown = progress_part(whole, i, i + 1, paths->count);
        ok = archive_visit(&self->walk, paths->at[i], why);
    }
    progress_clear(self->line);
    if (ok)
        ok = count_again(self, why);
    string_list_destroy(&self->sound_paths);
    string_list_destroy(&self->sound_rules);
    text_map_destroy(&self->moves_of_files);
    self->walk.seen = NULL;
    text_map_destroy(&seen);
    analyst_close(&self->study);
    if (!ok)
        return false;
    int64_t records = self->sound + self->disagreeing + self->unreadable + self->walk.short_lines;
    const game_rules *wanted = self->selection->rules;
    if (records == 0 && (self->walk.runs == 0 || wanted))
        return fail(why, "found no replay, log or run%s%s to verify%s", wanted ? " of " : "",
                    wanted ? wanted->name : "", archive_passed_over(&self->walk).text);
    return true;
}
