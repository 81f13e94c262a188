#include "referee/store/archive.h"

#include "referee/store/history.h"
#include "referee/store/journal.h"
#include "replays/load.h"
#include "replays/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEPTH_MAX = 8 };

typedef struct {
    archive_walk *walk;
    const char *path;
    const plan *run; // NULL for a lone file of lines
} line_walk;

static bool check_players(const plan *run, const history_entry *entry, const record *played,
                          failure *why) {
    for (int seat = 0; run && seat < SEATS; seat++) {
        const char *expected = run->setup.field.at[entry->fixture.bots[seat]].name;
        if (played->rules != run->setup.rules || strcmp(played->bots[seat].name, expected) != 0) {
            failure_set(why, "%s:%" PRId64 ": the plan has %s play %s from seat %s",
                        entry->line.name, entry->line.first_line, expected, run->setup.rules->name,
                        seat_names[seat]);
            why->disagrees = true;
            return false;
        }
    }
    return true;
}

static bool visit_line(void *context, const history_entry *entry, failure *why) {
    line_walk *self = context;
    if (!entry->is_whole) {
        self->walk->short_lines++;
        return true;
    }
    record played;
    game_origin origin = {self->path, entry->outcome.id};
    bool ok = replay_parse(entry->line, &played, why) &&
              check_players(self->run, entry, &played, why) &&
              self->walk->visit(self->walk->context, &played, &origin, why);
    record_destroy(&played);
    return ok;
}

static bool visit_run(archive_walk *self, const char *path, failure *why) {
    plan run;
    schedule_cursor cursor = {0};
    history past = {0};
    history_visitor visitor = {&(line_walk){self, path, &run}, visit_line};
    bool ok = plan_load(&run, path, why) && schedule_cursor_init(&cursor, &run, why) &&
              history_read(&past, path, &cursor, &visitor, why);
    self->runs++;
    self->torn_lines += ok && past.is_torn;
    schedule_cursor_destroy(&cursor);
    play_setup_destroy(&run.setup);
    return ok;
}

static bool visit_lines(archive_walk *self, const char *path, failure *why) {
    line_reader lines;
    history_entry entry = {0};
    bool ok = line_reader_open(&lines, NULL, path, why);
    while (ok && (ok = line_reader_next(&lines, &entry.line, why)) && entry.line.text)
        ok = outcome_parse_line(entry.line, &entry.outcome, &entry.is_whole, why) &&
             visit_line(&(line_walk){self, path, NULL}, &entry, why);
    self->torn_lines += ok && line_reader_is_torn(&lines);
    line_reader_close(&lines);
    return ok;
}

static bool visit_file(archive_walk *self, const char *path, failure *why) {
    record played;
    bool ok = record_load(path, &played, why) &&
              self->visit(self->context, &played, &(game_origin){.path = path}, why);
    record_destroy(&played);
    return ok;
}

// In a folder, other files are passed over. The contest's tool names its log log.txt.
static bool looks_like_record(const char *path) {
    if (text_ends_with(path, ".log") || text_ends_with(path, ".json"))
        return true;
    text_file text = {0};
    failure unused;
    const char *line = text_ends_with(path, ".txt") && text_read(&text, path, 16 * MIB, &unused)
                           ? text_next_entry(&text)
                           : NULL;
    bool is_log = line && log_format_of(line);
    text_destroy(&text);
    return is_log;
}

static bool visit_path(archive_walk *self, const char *path, int depth, failure *why);

static bool visit_folder(archive_walk *self, const char *path, int depth, failure *why) {
    path_list entries;
    bool ok = folder_list(path, &entries, why);
    for (int i = 0; ok && i < entries.count; i++) {
        const char *entry = entries.paths[i];
        if (path_is_folder(entry)
                ? depth < DEPTH_MAX
                : looks_like_record(entry) && !text_ends_with(entry, "/" TUNING_FILE))
            ok = visit_path(self, entry, depth + 1, why);
    }
    path_list_destroy(&entries);
    return ok;
}

static bool visit_path(archive_walk *self, const char *path, int depth, failure *why) {
    bool ok = path_holds(path, PLAN_FILE)      ? visit_run(self, path, why)
              : path_is_folder(path)           ? visit_folder(self, path, depth, why)
              : text_ends_with(path, ".jsonl") ? visit_lines(self, path, why)
                                               : visit_file(self, path, why);
    if (!ok && self->complain)
        self->complain(self->context, why);
    return ok || self->complain;
}

bool archive_visit(archive_walk *self, const char *path, failure *why) {
    return visit_path(self, path, 0, why);
}

static bool load_line(line_reader *lines, int64_t id, record *target, failure *why) {
    char digits[24];
    format_into(digits, sizeof digits, "%" PRId64, id);
    for (json_source line; line_reader_next(lines, &line, why);) {
        if (!line.text)
            return fail(why, "%s has no game %" PRId64, lines->path, id);
        const char *key = strstr(line.text, "\"id\"");
        if (key && strncmp(key + strspn(key, "\"id: "), digits, strlen(digits)) != 0)
            continue; // far quicker than parsing every line
        game_outcome outcome;
        bool is_whole;
        if (!outcome_parse_line(line, &outcome, &is_whole, why))
            return false;
        if (outcome.id != id)
            continue;
        if (is_whole)
            return replay_parse(line, target, why);
        failure_set(why,
                    "%s:%" PRId64 ": only the result of game %" PRId64 " was kept, not its replay",
                    line.name, line.first_line, id);
        return fail_hint(why, "to deal it again, play the same bots with --seed %" PRIu64,
                         outcome.seed);
    }
    return false;
}

bool archive_load(const char *path, int64_t id, record *target, failure *why) {
    record_init(target, NULL);
    bool is_run = path_holds(path, PLAN_FILE);
    if (!is_run && !text_ends_with(path, ".jsonl")) {
        if (path_is_folder(path))
            return fail(why, "%s is a folder, but not a run directory", path);
        return record_load(path, target, why) &&
               (id == 0 || id == target->id || fail(why, "%s has no game %" PRId64, path, id));
    }
    if (id == 0) {
        failure_set(why, "%s holds many games", path);
        return fail_hint(why, "choose one with --id, as in --id 1");
    }
    line_reader lines;
    bool ok = line_reader_open(&lines, is_run ? path : NULL, is_run ? JOURNAL_GAMES : path, why) &&
              load_line(&lines, id, target, why);
    line_reader_close(&lines);
    return ok;
}
