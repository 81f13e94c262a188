#include "referee/store/deal_search.h"

#include "referee/store/archive.h"
#include "referee/store/history.h"
#include "replays/deal_file.h"
#include "replays/load.h"
#include "support/rng.h"

#include <string.h>

enum { DEPTH_MAX = 8 };

typedef struct {
    deal_search *search;
    int64_t found;
} finder;

static bool add(finder *self, const char *rows, uint64_t seed, failure *why) {
    play_setup *setup = self->search->setup;
    self->found++;
    return deals_add(&setup->deals, setup->rules, rows, seed, why);
}

static bool check_rules(const finder *self, const game_rules *rules, const char *path,
                        failure *why) {
    const game_rules *wanted = self->search->setup->rules;
    if (rules == wanted)
        return true;
    failure_set(why, "%s has deals of %s, but the game is %s", path, rules->name, wanted->name);
    return fail_hint(why, "choose its game with --rules %s", rules->name);
}

static bool add_recorded(void *context, const record *played, const game_origin *origin,
                         failure *why) {
    finder *self = context;
    if (!check_rules(self, played->rules, origin->path, why))
        return false;
    if (played->has_seed)
        return add(self, NULL, played->seed, why);
    buffer rows = {0};
    buffer_add_text(&rows, buffer_text(&played->deal));
    // Filled from what is known, so that records of one deal stay alike, and no others become so.
    self->search->completed +=
        buffer_check(&rows, why) &&
        game_complete_deal(played->rules, rng_absorb(0, rows.data, rows.length), &rows);
    bool ok = buffer_check(&rows, why) && add(self, rows.data, 0, why);
    buffer_destroy(&rows);
    return ok;
}

static bool add_records(finder *self, const char *path, failure *why) {
    archive_walk walk = {.context = self, .visit = add_recorded};
    bool ok = archive_visit(&walk, path, why);
    self->search->passed_over += walk.short_lines;
    return ok;
}

static bool add_planned(void *context, const history_entry *entry, failure *why) {
    return add(context, entry->fixture.rows, entry->fixture.seed, why);
}

// The plan knows the deals of short lines too.
static bool add_run(finder *self, const char *folder, failure *why) {
    plan run;
    schedule_cursor cursor = {0};
    bool ok =
        plan_load(&run, folder, why) && check_rules(self, run.setup.rules, folder, why) &&
        schedule_cursor_init(&cursor, &run, why) &&
        history_read(&(history){0}, folder, &cursor, &(history_visitor){self, add_planned}, why);
    schedule_cursor_destroy(&cursor);
    play_setup_destroy(&run.setup);
    return ok;
}

static bool is_record(const char *path) {
    text_file text = {0};
    failure unused;
    const char *line = !path_is_standard(path) && path_is_file(path) &&
                               text_read(&text, path, LOG_SIZE_MAX, &unused)
                           ? text_next_entry(&text)
                           : NULL;
    bool is_one = text_ends_with(path, ".jsonl") || (line && (*line == '{' || log_format_of(line)));
    text_destroy(&text);
    return is_one;
}

static bool add_deal_file(finder *self, const char *path, bool may_be_other, failure *why) {
    buffer rows = {0};
    failure unused;
    bool is_deal = deal_read(path, self->search->setup->rules, &rows, may_be_other ? &unused : why);
    bool ok = is_deal ? add(self, buffer_text(&rows), 0, why) : may_be_other;
    self->search->passed_over += !is_deal;
    buffer_destroy(&rows);
    return ok;
}

static bool add_deal_files(finder *self, const char *folder, int depth, failure *why) {
    path_list entries;
    bool ok = folder_list(folder, &entries, why);
    for (int i = 0; ok && i < entries.count; i++) {
        const char *path = entries.paths[i];
        bool is_text = text_ends_with(path, ".txt") || text_ends_with(path, ".csv");
        if (path_is_folder(path))
            ok = depth == DEPTH_MAX || path_holds(path, PLAN_FILE) ||
                 add_deal_files(self, path, depth + 1, why);
        else if (text_ends_with(path, ".deal") || (is_text && !is_record(path)))
            ok = add_deal_file(self, path, is_text, why);
    }
    path_list_destroy(&entries);
    return ok;
}

bool deal_search_add(deal_search *self, const char *path, failure *why) {
    finder each = {.search = self};
    bool ok = path_holds(path, PLAN_FILE) ? add_run(&each, path, why)
              : path_is_folder(path)
                  ? add_deal_files(&each, path, 0, why) && add_records(&each, path, why)
              : is_record(path) ? add_records(&each, path, why)
                                : add_deal_file(&each, path, false, why);
    return ok && (each.found > 0 || fail(why, "%s holds no deal", path));
}
