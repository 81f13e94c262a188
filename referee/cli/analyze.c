#include "referee/cli/setup.h"

#include "referee/store/archive.h"
#include "replays/games/yacht/analysis_text.h"

#include <inttypes.h>

typedef struct {
    const invocation *call;
    solver_table table; // opened at the first game of Yacht Auction
    profiles bots;
    int64_t unfinished;
} study;

static bool analyse_game(study *self, const record *source, analysis *result, failure *why) {
    return yacht_only(source->rules, "analysis", why) &&
           (self->table.mapping || setup_open_table(self->call, &self->table, why)) &&
           analyse(&self->table, source, result, why);
}

static bool analyse_one(study *self, const char *path, int64_t id, failure *why) {
    record source;
    analysis result;
    bool ok = archive_load(path, id, &source, why) && analyse_game(self, &source, &result, why);
    if (ok && self->call->given.value[OPT_JSON]) {
        json_out document;
        json_node root = json_out_open(&document), names = json_add_array(root, "bots");
        for (int seat = 0; seat < SEATS; seat++)
            json_add_string(names, NULL, source.bots[seat].name);
        json_add_string(root, "status", game_status_names[record_status(&source)]);
        analysis_write(&result, root);
        ok = print_json(&document, why);
    } else if (ok) {
        view_analysis(&self->call->out, &source, &result);
    }
    record_destroy(&source);
    return ok;
}

static bool add_game(void *context, const record *source, const game_origin *origin, failure *why) {
    study *self = context;
    analysis result;
    if (!analyse_game(self, source, &result, why))
        return fail_prefix(why, "%s", origin->path);
    bool finished = record_status(source) == STATUS_FINISHED;
    self->unfinished += !finished;
    return !finished || profiles_add(&self->bots, source, &result, origin->path, origin->id, why);
}

static bool print_profiles(const study *self, int64_t short_lines, failure *why) {
    const profiles *bots = &self->bots;
    if (self->call->given.value[OPT_JSON]) {
        json_out document;
        json_node root = json_out_open(&document);
        json_add_int(root, "games", bots->games);
        json_add_int(root, "unfinished", self->unfinished);
        json_add_int(root, "short_lines", short_lines);
        json_node list = json_add_array(root, "bots");
        for (int i = 0; i < bots->count; i++)
            profile_write(&bots->at[i], json_add_object(list, NULL));
        return print_json(&document, why);
    }
    const terminal *out = &self->call->out;
    for (int i = 0; i < bots->count; i++) {
        view_profile(out, &bots->at[i]);
        term_newline(out);
    }
    term_print(out, PLAIN, "%" PRId64 " game%s analysed", bots->games, plural(bots->games));
    if (self->unfinished)
        term_print(out, PLAIN, "; passed over %" PRId64 " forfeited or interrupted",
                   self->unfinished);
    if (short_lines)
        term_print(out, PLAIN,
                   "; passed over %" PRId64 " short line%s, whose replays were not kept",
                   short_lines, plural(short_lines));
    term_line(out, PLAIN, ".");
    return true;
}

static bool analyse_many(study *self, const path_list *paths, failure *why) {
    archive_walk walk = {.context = self, .visit = add_game};
    for (int i = 0; i < paths->count; i++)
        if (!archive_visit(&walk, paths->paths[i], why))
            return false;
    if (self->bots.games + self->unfinished + walk.short_lines + walk.runs == 0)
        return fail(why, "found no replay, log or run to analyse");
    return print_profiles(self, walk.short_lines, why);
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
        id || (paths->count == 1 && !path_is_folder(first) && !text_ends_with(first, ".jsonl"));
    study self = {.call = call};
    bool ok = is_one ? analyse_one(&self, first, id, why) : analyse_many(&self, paths, why);
    profiles_destroy(&self.bots);
    solver_table_close(&self.table);
    return ok;
}
