#include "referee/run/league_folder.h"

#include "replays/replay.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/system/clock.h"
#include "support/system/memory.h"
#include "support/system/rng.h"
#include "support/text/text_map.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LOCK_RETRY_MS = 20 };

bool league_is_at(const char *folder) {
    return path_holds(folder, LEAGUE_FILE);
}

void league_destroy(league *self) {
    for (int i = 0; self->members && i < self->setup.field.count; i++) {
        free(self->members[i].note);
        free(self->members[i].added);
    }
    for (int i = 0; i < self->run_count; i++) {
        free(self->runs[i].folder);
        free(self->runs[i].members);
    }
    free(self->members);
    free(self->runs);
    free(self->folder);
    play_setup_destroy(&self->setup);
    *self = (league){0};
}

int league_find(const league *self, const char *name) {
    for (int i = 0; i < self->setup.field.count; i++)
        if (strcmp(self->setup.field.at[i].name, name) == 0)
            return i;
    return -1;
}

int league_find_owner(const league *self, const char *name) {
    for (int i = 0; i < self->setup.field.count; i++)
        if (history_knows_as(&self->setup.field.at[i], name))
            return i;
    return -1;
}

bool league_can_play(const league *self, int member) {
    const bot_entry *bot = &self->setup.field.at[member];
    return bot->copy || catalogue_find(words_of(bot->command).at[0], &(bundled_bot){0});
}

char *league_run_path(const league *self, int run) {
    return xsprintf("%s/" LEAGUE_RUNS_FOLDER "/%s", self->folder, self->runs[run].folder);
}

uint64_t league_first_seed(uint64_t seed) {
    return rng_derive(seed, UINT64_MAX); // a stream that no run deals from
}

static void read_members(league *self, json_in *in) {
    const cJSON *bots = json_get(in, in->root, "bots");
    const cJSON *node = json_first(in, bots);
    if (!node)
        json_reject(in, bots, "a league needs at least one bot");
    self->members = xcalloc(ROSTER_MAX, sizeof *self->members);
    text_map names = {0};
    text_map versions = {0};
    for (int i = 0; node && !in->failed; i++, node = node->next) {
        league_member *member = &self->members[i];
        member->note = json_string_copy(in, json_find(in, node, "note"));
        member->added = json_string_copy(in, json_find(in, node, "added"));
        member->is_retired = json_bool(in, json_find(in, node, "retired"));
        member->is_removed = json_bool(in, json_find(in, node, "removed"));
        member->number = i + 1;
        const cJSON *parent = json_find(in, node, "edited_from");
        member->edited_from = parent ? (int)json_int(in, parent, 1, i) : 0;
        const bot_entry *bot = &self->setup.field.at[i];
        if (text_map_add(&names, bot->name, i) != i ||
            text_map_add(&versions, bot->version.text, i) != i)
            json_reject(in, node, "an earlier bot has the same name or the same version");
    }
    text_map_destroy(&names);
    text_map_destroy(&versions);
}

static void read_run(league *self, json_in *in, const cJSON *node) {
    const cJSON *folder = json_get(in, node, "folder");
    const cJSON *bots = json_get(in, node, "bots");
    self->runs = array_extend(self->runs, self->run_count, sizeof *self->runs);
    league_run *run = &self->runs[self->run_count++];
    run->folder = json_string_copy(in, folder);
    if (run->folder && (strchr("./", run->folder[0]) || path_has_folder(run->folder)))
        json_reject(in, folder, "expected the name of a folder in " LEAGUE_RUNS_FOLDER);
    run->members = xcalloc((size_t)cJSON_GetArraySize(bots) + 1, sizeof *run->members);
    for (const cJSON *name = json_first(in, bots); name && !in->failed; name = name->next) {
        int member = league_find_owner(self, json_string(in, name));
        if (member < 0)
            json_reject(in, name, "the league has no bot of this name");
        run->members[run->count++] = member;
    }
}

static bool parse(void *target, json_source source, failure *why) {
    league *self = target;
    json_in in;
    if (json_in_open(&in, source, why)) {
        json_version(&in, LEAGUE_VERSION);
        play_setup_read_any(&self->setup, &in);
        read_members(self, &in);
        for (const cJSON *node = json_first(&in, json_get(&in, in.root, "runs"));
             node && !in.failed; node = node->next)
            read_run(self, &in, node);
    }
    return json_in_close(&in);
}

bool league_load(league *self, const char *folder, failure *why) {
    char *games = path_join(folder, JOURNAL_GAMES);
    *self = (league){.folder = xstrdup(folder), .games_size = path_size(games)};
    free(games);
    if (!league_is_at(folder)) {
        failure_set(why, "there is no league in %s", folder);
        return fail_hint(why, "start one with ref league add BOT, or name one with --league DIR");
    }
    return plan_load_as(parse, self, &self->setup, folder, LEAGUE_FILE, why);
}

const league_run *league_load_around(league *self, const char *run) {
    char *real = path_real(run);
    if (!real)
        return NULL;
    char *runs = path_folder(real);
    char *folder = path_folder(runs);
    bool is_loaded = strcmp(path_base(runs), LEAGUE_RUNS_FOLDER) == 0 &&
                     league_load(self, folder, &(failure){0});
    const league_run *found = NULL;
    for (int i = 0; is_loaded && i < self->run_count; i++)
        if (strcmp(self->runs[i].folder, path_base(real)) == 0)
            found = &self->runs[i];
    free(folder);
    free(runs);
    free(real);
    return found;
}

// Only a league, or a first `add` that was killed, has left the lock's file.
static bool check_free(const char *folder, failure *why) {
    string_list entries;
    bool ok = folder_list(folder, &entries, why);
    if (ok && entries.count && !league_is_at(folder) && !path_holds(folder, LEAGUE_LOCK_FILE)) {
        failure_set(why, "%s holds something that is not a league", folder);
        ok = fail_hint(why, "choose another folder with --league DIR");
    }
    string_list_destroy(&entries);
    return ok;
}

int league_lock(const char *folder, failure *why) {
    if (!folder_make(folder, why) || !check_free(folder, why))
        return DISK_CLOSED;
    int file = disk_open_in(folder, LEAGUE_LOCK_FILE, DISK_UPDATE);
    while (file != DISK_CLOSED) {
        if (disk_lock(file, LOCK_OWN))
            return file;
        if (!disk_was_taken())
            break;
        clock_pause_ms(LOCK_RETRY_MS);
    }
    failure_set_errno(why, "cannot lock %s", folder);
    disk_close(file);
    return DISK_CLOSED;
}

static void write_members(const league *self, json_node root) {
    const cJSON *bots = cJSON_GetObjectItemCaseSensitive(root.node, "bots");
    json_node node = {bots ? bots->child : NULL};
    for (int i = 0; node.node; i++, node.node = node.node->next) {
        const league_member *member = &self->members[i];
        json_add_if_any(node, "added", member->added);
        json_add_if_any(node, "note", member->note);
        if (member->edited_from)
            json_add_int(node, "edited_from", member->edited_from);
        if (member->is_retired)
            json_add_bool(node, "retired", true);
        if (member->is_removed)
            json_add_bool(node, "removed", true);
    }
}

bool league_save(const league *self, failure *why) {
    json_out document;
    json_node root = json_out_open(&document);
    json_add_int(root, "version", LEAGUE_VERSION);
    play_setup_write(&self->setup, root);
    write_members(self, root);
    json_node runs = json_add_array(root, "runs");
    for (const league_run *run = self->runs; run && run < self->runs + self->run_count; run++) {
        json_node node = json_add_object(runs, NULL);
        json_add_string(node, "folder", run->folder);
        json_node names = json_add_array(node, "bots");
        for (int i = 0; i < run->count; i++)
            json_add_string(names, NULL, self->setup.field.at[run->members[i]].name);
    }
    buffer text = {0};
    json_out_close(&document, JSON_READABLE, &text);
    return file_write_in(self->folder, LEAGUE_FILE, &text, why) &&
           (disk_sync_folder(self->folder) || fail_errno(why, "cannot write in %s", self->folder));
}

typedef struct {
    const char *name;
    int member;
} name_entry;

typedef struct {
    const league *stored;
    name_entry names[ROSTER_MAX]; // in order of name
    verified_lines *known;
    char *limits;           // owned; the league's own, as they stand in a line
    schedule_cursor cursor; // without a plan, and only for history_pass
} reader;

static int by_name(const void *left, const void *right) {
    return strcmp(((const name_entry *)left)->name, ((const name_entry *)right)->name);
}

static int find_player(void *context, const char *name) {
    const reader *self = context;
    const name_entry *found =
        bsearch(&(name_entry){.name = name}, self->names, (size_t)self->stored->setup.field.count,
                sizeof *found, by_name);
    return found ? found->member : league_find_owner(self->stored, name);
}

// Ids need only rise, so that a damaged line can simply be taken out.
static bool check_line(reader *self, history *past, history_entry *entry, failure *why) {
    const int *bots = entry->read->bots;
    const game_outcome *outcome = &entry->outcome;
    if (outcome->id <= past->last_id || !outcome->has_seed || bots[0] == bots[1]) {
        failure_set(why,
                    "%s:%" PRId64 ": expected a game with a seed, two different bots and an id "
                    "above %" PRId64,
                    entry->line.name, entry->line.first_line, past->last_id);
        why->disagrees = true;
        return false;
    }
    past->last_id = outcome->id;
    entry->fixture = (fixture){outcome->id, {bots[0], bots[1]}, .seed = outcome->seed};
    return history_verify(entry, &self->stored->setup, outcome->id - 1, self->known, why);
}

// The result is owned. It has the next key too, so that a bot's own limits do not match it.
static char *spell_limits(const game_limits *limits) {
    json_out document;
    limits_write(json_out_open(&document), limits);
    buffer object = {0};
    json_out_close(&document, JSON_ONE_LINE, &object);
    const char *inside = buffer_text(&object) + 1;
    char *text = xsprintf("%.*s,\"stderr\":", (int)(strrchr(inside, '}') - inside), inside);
    buffer_destroy(&object);
    return text;
}

// Release 1 let a league play under other limits than its own. A short line does not say. Parsing
// is slow, so it is kept for the lines that do not have the league's limits in ref's own spelling.
static bool compare_limits(const reader *self, const history_entry *entry, bool *differ,
                           failure *why) {
    *differ = false;
    if (!entry->is_whole || strstr(entry->line.text, self->limits))
        return true;
    record played;
    bool ok = history_record(entry, NULL, &played, why);
    if (ok) {
        *differ = !limits_are_same(&played.limits, &self->stored->setup.limits);
        history_give_back(entry, &played);
    }
    record_destroy(&played);
    return ok;
}

static bool read_lines(reader *self, game_lines *lines, history *past,
                       const history_visitor *visitor, failure *why) {
    game_line *line;
    while (game_lines_next(lines, &line, why)) {
        if (!line)
            return true;
        history_entry entry = history_entry_of(line);
        if (!check_line(self, past, &entry, why)) {
            past->is_damaged = true;
            return false;
        }
        past->whole_size = line->end;
        bool has_other_limits;
        if (!compare_limits(self, &entry, &has_other_limits, why))
            return false;
        past->other_limits += has_other_limits;
        if (has_other_limits && !past->takes_other_limits)
            continue;
        if (!history_pass(&self->cursor, &entry, visitor, why))
            return false;
    }
    past->is_damaged = game_lines_end(lines).is_damaged;
    return false;
}

bool league_read(const league *self, history *past, const history_visitor *visitor, failure *why) {
    const roster *field = &self->setup.field;
    verified_lines own = {0};
    reader each = {self, .known = past->known ? past->known : &own};
    each.limits = spell_limits(&self->setup.limits);
    for (int i = 0; i < field->count; i++)
        each.names[i] = (name_entry){field->at[i].name, i};
    qsort(each.names, (size_t)field->count, sizeof *each.names, by_name);
    if (!past->known)
        verified_open(&own, self->folder, false);
    game_lines_request request = {self->folder, JOURNAL_GAMES, .end = &self->games_size,
                                  .players = {find_player, .context = &each}, .shown = past->shown};
    game_lines *lines = game_lines_open(request, why);
    bool ok = lines && read_lines(&each, lines, past, visitor, why);
    game_lines_close(lines);
    verified_close(&own);
    free(each.limits);
    past->apart = each.cursor.apart;
    schedule_cursor_destroy(&each.cursor);
    if (past->is_damaged)
        failure_hint(why, "take that line out of the file; the league needs no other repair");
    return ok;
}
