#include "referee/cli/pooled.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const invocation *call;
    const game_rules *rules; // of the first game
    analyst study;
    int64_t finished;
    int64_t unfinished;
    archive_walk walk;
    path_list names; // of the bots in lone replays and logs, and the command with which each was
                     // first met
    path_list commands;
    bool has_warned;
    results pooled; // the runs and leagues that the walk has met
} analyze_command;

static bool assess(analyze_command *self, const record *source, failure *why) {
    if (!self->rules && !setup_analyst(self->call, source->rules, "analysis", &self->study, why))
        return false;
    if (self->rules && self->rules != source->rules)
        return descriptor_require(source->rules, PART_ANALYSIS, "analysis", why) &&
               fail(why, "games of %s and of %s cannot be analysed together", self->rules->name,
                    source->rules->name);
    self->rules = source->rules;
    self->study.part->assess(self->study.state, source);
    return true;
}

static bool analyse_one(analyze_command *self, const char *path, int64_t id, failure *why) {
    record source;
    bool ok = archive_load(path, id, &source, why) && assess(self, &source, why);
    if (ok && self->call->given.value[OPT_JSON]) {
        json_out document;
        json_node root = json_out_open(&document), names = json_add_array(root, "bots");
        for (int seat = 0; seat < SEATS; seat++)
            json_add_string(names, NULL, source.bots[seat].name);
        json_node labels = json_add_array(root, "labels");
        for (int seat = 0; seat < SEATS; seat++)
            json_add_string(labels, NULL, record_label(&source, seat));
        json_add_string(root, "status", game_status_names[record_status(&source)]);
        self->study.part->write_game(self->study.state, root);
        ok = print_json(&document, why);
    } else if (ok) {
        self->study.part->print_game(self->study.state, &source, &self->call->out);
    }
    record_destroy(&source);
    return ok;
}

// A lone replay has no version, so only its command can show that a name stands for two bots.
static bool check_name(analyze_command *self, const record_bot *bot, failure *why) {
    for (int i = 0; bot->command && i < self->names.count; i++) {
        if (strcmp(self->names.paths[i], bot->name) != 0)
            continue;
        if (!self->has_warned && strcmp(self->commands.paths[i], bot->command) != 0) {
            term_note(&self->call->err,
                      "warning: replays and logs are pooled by name, and %s is both %s and %s",
                      bot->name, self->commands.paths[i], bot->command);
            self->has_warned = true;
        }
        return true;
    }
    return !bot->command || (path_list_add(&self->names, bot->name, why) &&
                             path_list_add(&self->commands, bot->command, why));
}

static bool add_game(void *context, const record *source, const game_origin *origin, failure *why) {
    analyze_command *self = context;
    if (!assess(self, source, why))
        return fail_prefix(why, "%s", origin->path);
    if (origin->id == 0 &&
        !(check_name(self, &source->bots[0], why) && check_name(self, &source->bots[1], why)))
        return false;
    bool finished = record_status(source) == STATUS_FINISHED;
    ++*(finished ? &self->finished : &self->unfinished);
    return !finished || self->study.part->add_to_profiles(self->study.state, source, origin->path,
                                                          origin->id, why);
}

static bool print_profiles(const analyze_command *self, const archive_walk *walk, failure *why) {
    const analyst *study = &self->study;
    if (self->call->given.value[OPT_JSON]) {
        json_out document;
        json_node root = json_out_open(&document);
        json_add_int(root, "games", self->finished);
        json_add_int(root, "unfinished", self->unfinished);
        json_add_int(root, "short_lines", walk->short_lines);
        json_add_int(root, "other_files", walk->other_files);
        json_node list = json_add_array(root, "bots");
        if (study->part)
            study->part->write_profiles(study->state, list);
        return print_json(&document, why);
    }
    const terminal *out = &self->call->out;
    if (study->part)
        study->part->print_profiles(study->state, out);
    term_print(out, PLAIN, "%" PRId64 " game%s analysed", self->finished, plural(self->finished));
    if (self->unfinished)
        term_print(out, PLAIN, "; passed over %" PRId64 " forfeited or interrupted",
                   self->unfinished);
    phrase passed_over = archive_passed_over(walk);
    term_line(out, PLAIN, "%s.", passed_over.text);
    return true;
}

static bool take_folder(void *context, const char *path, failure *why) {
    analyze_command *self = context;
    return results_add_folder(&self->pooled, path, why);
}

static bool add_pooled_game(void *context, int part, const history_entry *entry, failure *why) {
    analyze_command *self = context;
    self->walk.short_lines += !entry->is_whole;
    if (!entry->is_whole)
        return true;
    record source;
    game_origin origin = {self->pooled.parts[part].path, entry->outcome.id};
    bool ok = replay_parse(entry->line, &source, why) &&
              results_rename(&self->pooled, &entry->fixture, &source, why) &&
              add_game(self, &source, &origin, why);
    record_destroy(&source);
    return ok;
}

// Within one run a name is one bot. Across runs, only a version is.
static bool add_runs(analyze_command *self, failure *why) {
    results *pooled = &self->pooled;
    self->walk.take_folder = NULL;
    if (pooled->part_count <= 1)
        return pooled->part_count == 0 || archive_visit(&self->walk, pooled->parts[0].path, why);
    if (!results_read(pooled, &(analyst){0}, NULL, why))
        return false;
    pooled_remark(self->call, pooled);
    self->walk.torn_lines += pooled->walk.torn_lines;
    return results_visit(pooled, add_pooled_game, self, why);
}

static bool analyse_many(analyze_command *self, const path_list *paths, failure *why) {
    archive_walk *walk = &self->walk;
    *walk = (archive_walk){.context = self, .visit = add_game, .take_folder = take_folder};
    for (int i = 0; i < paths->count; i++)
        if (!archive_visit(walk, paths->paths[i], why))
            return false;
    if (!add_runs(self, why))
        return false;
    phrase passed_over = archive_passed_over(walk);
    if (self->finished + self->unfinished + walk->short_lines + self->pooled.part_count == 0)
        return fail(why, "found no replay, log or run to analyse%s", passed_over.text);
    return print_profiles(self, walk, why);
}

bool analyze_main(invocation *call, failure *why) {
    const path_list *paths = &call->given.operands;
    int64_t id = 0;
    if (!option_int64(&call->given, OPT_ID, 1, JSON_INT_MAX, &id, why))
        return false;
    if (id && paths->count > 1)
        return fail(why, "--id goes with one run");
    const char *first = paths->paths[0];
    bool is_one =
        id || (paths->count == 1 && !path_is_folder(first) && !text_ends_like(first, ".jsonl"));
    analyze_command self = {.call = call};
    bool ok = is_one ? analyse_one(&self, first, id, why) : analyse_many(&self, paths, why);
    analyst_close(&self.study);
    results_destroy(&self.pooled);
    path_list_destroy(&self.names);
    path_list_destroy(&self.commands);
    return ok;
}
