#include "referee/results/archive.h"

#include "referee/run/history.h"
#include "referee/run/league_folder.h"
#include "referee/store/journal.h"
#include "referee/store/line_reader.h"
#include "replays/load.h"
#include "replays/ruling.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_MAX = 8, OTHER_FILE_SIZE_MAX = 4 * MIB };

typedef struct {
    archive_walk *walk;
    const char *path;
    const roster *field; // that names the bots; NULL for a file of lines
} line_walk;

static bool visit_line(void *context, const history_entry *entry, failure *why) {
    line_walk *self = context;
    if (entry->outcome.is_judged)
        return ruling_refuse(self->path, why);
    // A line that has rounds but is not whole is a replay that lost its deal.
    if (!entry->is_whole && !strstr(entry->line.text, "\"rounds\":")) {
        self->walk->short_lines++;
        return true;
    }
    record played;
    const analyst *study = entry->outcome.has_luck ? self->walk->luck_study : NULL;
    bool ok = history_record(entry, study, &played, why);
    if (ok) {
        if (self->field)
            history_name_bots(&played, self->field, entry->fixture.bots);
        else
            sides_name(&played, selection_own_seat(self->walk->selection, self->path));
        game_origin origin = {.path = self->path, .id = entry->outcome.id};
        ok = self->walk->visit(self->walk->context, &played, &origin, why);
    }
    record_destroy(&played);
    return ok;
}

static bool visit_run(archive_walk *self, const char *path, failure *why) {
    plan run;
    history past = {.shown = self->shown};
    line_walk lines = {self, path, &run.setup.field};
    history_visitor visitor = {&lines, .visit = visit_line};
    bool ok = plan_load(&run, path, why) && history_read_run(&past, path, &run, &visitor, why);
    self->runs++;
    self->torn_lines += ok && past.is_torn;
    play_setup_destroy(&run.setup);
    return ok;
}

static bool visit_games_of_league(archive_walk *self, const league *stored, const char *path,
                                  failure *why) {
    line_walk lines = {self, path, &stored->setup.field};
    history past = {.shown = self->shown, .takes_other_limits = true};
    if (!league_read(stored, &past, &(history_visitor){&lines, .visit = visit_line}, why))
        return false;
    for (int i = 0; i < stored->run_count; i++) {
        char *run = league_run_path(stored, i);
        bool ok = visit_run(self, run, why);
        free(run);
        if (!ok)
            return false;
    }
    return true;
}

static bool visit_league(archive_walk *self, const char *path, failure *why) {
    league stored;
    bool ok = league_load(&stored, path, why) && visit_games_of_league(self, &stored, path, why);
    self->runs++;
    league_destroy(&stored);
    return ok;
}

static bool visit_games(archive_walk *self, const char *path, failure *why) {
    self->found++;
    if (self->take_folder)
        return self->take_folder(self->context, path, why);
    return league_is_at(path) ? visit_league(self, path, why) : visit_run(self, path, why);
}

bool archive_holds_games(const char *path) {
    return path_holds(path, PLAN_FILE) || league_is_at(path);
}

bool archive_is_stream(const char *path) {
    return path_is_standard(path) ||
           (path_exists(path) && !path_is_file(path) && !path_is_folder(path));
}

bool archive_refuse_stream(const char *path, failure *why) {
    failure_set(why, "%s can be read only once, and this command needs to read it again",
                path_label(path));
    return fail_hint(why, "save it as a file first");
}

static bool visit_each_line(archive_walk *self, game_lines *lines, const char *path, failure *why) {
    line_walk walk = {.walk = self, .path = path};
    game_line *line;
    while (game_lines_next(lines, &line, why)) {
        if (!line) {
            self->torn_lines += game_lines_end(lines).is_torn;
            return true;
        }
        history_entry entry = history_entry_of(line);
        if (!visit_line(&walk, &entry, why))
            return false;
    }
    return false;
}

static bool visit_lines(archive_walk *self, const char *path, failure *why) {
    self->found++;
    game_lines *lines =
        game_lines_open((game_lines_request){.name = path, .shown = self->shown}, why);
    bool ok = lines && visit_each_line(self, lines, path, why);
    game_lines_close(lines);
    return ok;
}

void archive_note_unreadable(archive_walk *self, const failure *why) {
    if (self->unreadable < ARCHIVE_NAMES_SHOWN)
        self->excuses[self->unreadable] = *why;
    self->unreadable++;
}

static void pass_over(archive_walk *self, const char *path) {
    if (self->other_files < ARCHIVE_NAMES_SHOWN)
        phrase_add(&self->other_names, "%s%s", self->other_files ? ", " : "", path);
    else if (self->other_files == ARCHIVE_NAMES_SHOWN)
        phrase_add(&self->other_names, ", ...");
    self->other_files++;
}

// Nearly every such file is a record. So it is read as one, and looked at only if that fails.
static bool is_json_file(const char *path) {
    return text_ends_like(path, ".json") && path_is_file(path);
}

static bool visit_file(archive_walk *self, const char *path, bool is_in_folder, failure *why) {
    const game_rules *likely = self->selection ? self->selection->rules : NULL;
    record played;
    bool ok = record_load(path, likely, &played, why);
    if (ok) {
        self->found++;
        sides_name(&played, selection_own_seat(self->selection, path));
        ok = self->visit(self->context, &played, &(game_origin){.path = path}, why);
    } else if (is_in_folder && is_json_file(path) && record_recognise(path) == HOLDS_OTHER_JSON) {
        pass_over(self, path);
        ok = true;
    } else if (self->forgives && path_exists(path)) {
        archive_note_unreadable(self, why);
        ok = true;
    }
    record_destroy(&played);
    return ok;
}

static bool is_sound_log(const char *path) {
    record played;
    bool is_log = record_load(path, NULL, &played, &(failure){0}) && played.source != SOURCE_REF;
    record_destroy(&played);
    return is_log;
}

// Whatever is named as a record must be one, unless it is sound JSON of another kind, as ref's
// own outputs are. The contest's tool names its log log.txt, so a .txt file that looks like a log
// must be one too. Notes and programs may quote logs, so any other file must be a whole log to
// count.
static bool looks_like_record(const char *path) {
    if (path_exists(path) && !path_is_file(path))
        return false; // reading a pipe might never end
    if (text_ends_like(path, ".json"))
        return record_recognise(path) != HOLDS_OTHER_JSON;
    if (text_ends_like(path, ".log"))
        return true;
    if (!text_ends_like(path, ".txt") && path_size(path) > OTHER_FILE_SIZE_MAX)
        return false;
    if (record_recognise(path) != HOLDS_RECORD)
        return false;
    bool is_plain = text_ends_like(path, ".txt") || !strchr(path_base(path), '.');
    return is_plain || is_sound_log(path);
}

// A link to a folder that the walk reaches anyway would have its games counted twice.
static bool leads_back(const char *root, const char *folder) {
    char *real_root = path_real(root);
    char *real = path_real(folder);
    char *place = path_absolute(folder);
    bool does = real_root && real && place && strcmp(real, place) != 0 &&
                (path_is_within(real_root, real) || path_is_within(real, real_root));
    free(real_root);
    free(real);
    free(place);
    return does;
}

bool archive_is_worth_visiting(const char *root, const char *entry, int depth) {
    if (path_is_folder(entry))
        return depth < DEPTH_MAX && !leads_back(root, entry);
    return looks_like_record(entry);
}

bool archive_is_first_visit(text_map *seen, const char *path) {
    char *real = path_real(path);
    if (!real)
        return true;
    int next = (int)seen->count;
    bool is_first = text_map_add(seen, real, next) == next;
    free(real);
    return is_first;
}

static bool visit_path(archive_walk *self, const char *root, const char *path, int depth,
                       failure *why);

static bool visit_folder(archive_walk *self, const char *root, const char *path, int depth,
                         failure *why) {
    string_list entries;
    bool ok = folder_list(path, &entries, why);
    progress_span whole = self->shown;
    for (int i = 0; ok && i < entries.count; i++) {
        const char *entry = entries.at[i];
        self->shown = progress_part(whole, i, i + 1, entries.count);
        if (is_json_file(entry) || archive_is_worth_visiting(root, entry, depth))
            ok = visit_path(self, root, entry, depth + 1, why);
        else
            pass_over(self, entry);
    }
    self->shown = whole;
    string_list_destroy(&entries);
    return ok;
}

static bool visit_path(archive_walk *self, const char *root, const char *path, int depth,
                       failure *why) {
    if (self->seen && !archive_is_first_visit(self->seen, path))
        return true;
    bool ok;
    if (archive_holds_games(path))
        ok = visit_games(self, path, why);
    else if (path_is_folder(path))
        ok = visit_folder(self, root, path, depth, why);
    else if (text_ends_like(path, ".jsonl"))
        ok = visit_lines(self, path, why);
    else
        ok = visit_file(self, path, depth > 0, why);
    if (ok || !self->complain)
        return ok;
    self->complain(self->context, why);
    return true;
}

bool archive_visit(archive_walk *self, const char *path, failure *why) {
    return visit_path(self, path, path, 0, why);
}

bool archive_check_any_read(const archive_walk *self, const char *path, failure *why) {
    if (self->found > 0 || self->unreadable == 0)
        return true;
    *why = self->excuses[0];
    return path_is_folder(path) ? fail_prefix(why, "no game in %s can be read", path) : false;
}

void archive_locate(game_origin origin, buffer *command) {
    buffer_add_text(command, origin.flag ? origin.flag : "");
    buffer_add_text(command, path_guard(origin.path));
    escape_shell(command, origin.path);
    if (origin.id)
        buffer_format(command, " --id %" PRId64, origin.id);
}

phrase archive_passed_over(const archive_walk *self) {
    phrase text = {0};
    if (self->short_lines)
        phrase_add(&text, "; skipped %" PRId64 " game%s with no replay kept", self->short_lines,
                   plural(self->short_lines));
    if (self->torn_lines)
        phrase_add(&text, "; skipped an unfinished last line, which ref resume repairs");
    if (self->other_files)
        phrase_add(&text, "; skipped %" PRId64 " other file%s (%s)", self->other_files,
                   plural(self->other_files), self->other_names.text);
    return text;
}

// Says why a game that was kept as a short line cannot be shown.
static bool refuse_short_line(json_source line, const game_outcome *outcome, failure *why) {
    if (outcome->is_judged) {
        ruling_refuse(line.name, why);
        return fail_hint(why,
                         "the judge's log, if it was kept, is " LOGS_FOLDER "/%" PRId64
                         ".log in that folder",
                         outcome->id);
    }
    failure_set(why, "%s:%" PRId64 ": only the result of game %" PRId64 " was kept, not its replay",
                line.name, line.first_line, outcome->id);
    if (outcome->has_seed)
        failure_hint(why, "to get the same deal again, play the same bots with --seed %" PRIu64,
                     outcome->seed);
    return false;
}

// This look at the text is far quicker than parsing it.
static bool may_have_id(const char *line, const char *digits) {
    const char *key = strstr(line, "\"id\"");
    return !key || strncmp(key + strspn(key, "\"id: "), digits, strlen(digits)) == 0;
}

static bool find_line(line_reader *lines, int64_t id, record *target, failure *why) {
    char digits[24];
    format_into(digits, sizeof digits, "%" PRId64, id);
    json_source line;
    while (line_reader_next(lines, &line, why)) {
        if (!line.text)
            return fail(why, "%s has no game %" PRId64, lines->path, id);
        if (!may_have_id(line.text, digits))
            continue;
        game_outcome outcome;
        bool is_whole;
        if (!outcome_parse_line(line, &outcome, &is_whole, why))
            return false;
        if (outcome.id == id)
            return is_whole ? replay_parse(line, target, why)
                            : refuse_short_line(line, &outcome, why);
    }
    return false;
}

static bool load_line(const char *folder, const char *name, int64_t id, record *target,
                      failure *why) {
    line_reader lines;
    bool ok = line_reader_open(&lines, folder, name, why) && find_line(&lines, id, target, why);
    line_reader_close(&lines);
    return ok;
}

static bool load_file(const char *path, int64_t id, const game_rules *likely, record *target,
                      failure *why) {
    if (path_is_folder(path))
        return fail(why, "%s is a folder, but not a run directory", path);
    if (!record_load(path, likely, target, why))
        return false;
    if (id != 0 && id != target->id)
        return fail(why, "%s has no game %" PRId64, path, id);
    return true;
}

// Finds the bot that a stored line means. Release 1 may have shown one bot by the name that it
// stored for another, and then only their commands tell the two apart.
static int find_bot(const roster *field, const record *played, int seat) {
    const char *command = played->bots[seat].command;
    int found = -1;
    for (int i = 0; i < field->count; i++) {
        if (!history_knows_as(&field->at[i], record_stored_name(played, seat)))
            continue;
        if (found < 0 || (command && strcmp(command, field->at[i].command) == 0))
            found = i;
    }
    return found;
}

// If the run is one that a league has taken in, its bots have the names that the league gives them.
static void name_as_members(const char *run, const int bots[SEATS], record *played) {
    league owner = {0};
    const league_run *taken = league_load_around(&owner, run);
    if (taken && bots[0] < taken->count && bots[1] < taken->count) {
        int members[SEATS] = {taken->members[bots[0]], taken->members[bots[1]]};
        history_name_bots(played, &owner.setup.field, members);
    }
    league_destroy(&owner);
}

static void name_from(const roster *field, const char *folder, record *played) {
    int bots[SEATS] = {find_bot(field, played, 0), find_bot(field, played, 1)};
    if (bots[0] < 0 || bots[1] < 0)
        return;
    history_name_bots(played, field, bots);
    name_as_members(folder, bots, played);
}

// Of a run, only the set-up is filled in. Either way, follow with league_destroy.
static bool load_bots(const char *folder, league *stored, failure *why) {
    return league_is_at(folder) ? league_load(stored, folder, why)
                                : plan_load_setup(&stored->setup, folder, why);
}

// Pooling may have given the bot another name, and then its command has to tell. Returns NULL if
// neither does.
static const bot_entry *find_renamed_bot(const roster *field, const record *played, int seat) {
    int named = find_bot(field, played, seat);
    if (named >= 0)
        return &field->at[named];
    const char *command = played->bots[seat].command;
    const bot_entry *found = NULL;
    for (int i = 0; command && i < field->count; i++) {
        if (strcmp(command, field->at[i].command) != 0)
            continue;
        if (found)
            return NULL;
        found = &field->at[i];
    }
    return found;
}

archived_bot archive_find_bot(const char *path, const record *played, int seat) {
    const record_bot *recorded = &played->bots[seat];
    archived_bot found = {.command = xstrdup_or_null(recorded->command),
                          .folder = xstrdup_or_null(recorded->folder)};
    league stored = {0};
    const bot_entry *bot = NULL;
    if (archive_holds_games(path) && load_bots(path, &stored, &(failure){0}))
        bot = find_renamed_bot(&stored.setup.field, played, seat);
    if (bot) {
        replace_string(&found.command, bot_has_own_build(bot) ? NULL : xstrdup(bot->command));
        replace_string(&found.folder, xstrdup_or_null(bot->folder));
    }
    string_list_add_all(&found.includes, bot ? &bot->included : &played->includes, 0);
    if (bot && bot->copy) {
        char *copy = xsprintf("%s/" SOURCES_FOLDER "/%s", path, path_base(bot->copy));
        replace_string(&copy, path_tidy(copy));
        if (path_is_folder(copy))
            found.copy = xsprintf("%s%s", path_guard(copy), copy);
        free(copy);
    }
    league_destroy(&stored);
    return found;
}

void archived_bot_destroy(archived_bot *self) {
    free(self->command);
    free(self->folder);
    free(self->copy);
    string_list_destroy(&self->includes);
}

static bool name_bots(const char *folder, record *played, failure *why) {
    league stored = {0};
    bool ok = load_bots(folder, &stored, why);
    if (ok)
        name_from(&stored.setup.field, folder, played);
    league_destroy(&stored);
    return ok;
}

bool archive_load(const char *path, int64_t id, const game_rules *likely, record *target,
                  failure *why) {
    record_init(target, NULL);
    bool is_run = archive_holds_games(path);
    if (!is_run && !text_ends_like(path, ".jsonl"))
        return load_file(path, id, likely, target, why);
    if (id == 0) {
        failure_set(why, "%s holds many games", path);
        return fail_hint(why, "choose one with --id, as in --id 1");
    }
    if (!is_run)
        return load_line(NULL, path, id, target, why);
    return load_line(path, JOURNAL_GAMES, id, target, why) && name_bots(path, target, why);
}
