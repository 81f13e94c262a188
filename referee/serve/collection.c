#include "referee/serve/collection.h"

#include "referee/store/journal.h"
#include "replays/load.h"
#include "support/files/disk.h"
#include "support/system/rng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

collection collection_copy(const collection *self) {
    collection copy = {self->kind, .rules = self->rules};
    string_list_add_all(&copy.places, &self->places, 0);
    return copy;
}

void collection_destroy(collection *self) {
    string_list_destroy(&self->places);
}

bool collection_equals(const collection *a, const collection *b) {
    return a->kind == b->kind && a->rules == b->rules && string_list_equals(&a->places, &b->places);
}

phrase collection_title(const collection *self) {
    phrase title;
    phrase_set(&title, "%s", self->places.at[0]);
    if (self->places.count > 1)
        phrase_add(&title, " and %d more", self->places.count - 1);
    return title;
}

void collections_destroy(collection_list *self) {
    for (int i = 0; i < self->count; i++)
        collection_destroy(&self->at[i]);
    free(self->at);
    *self = (collection_list){0};
}

// The list takes the collection over.
static void add_collection(collection_list *self, collection found) {
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    self->at[self->count++] = found;
}

typedef struct {
    const game_selection *selection;
    const char *root; // the path that is being searched
    text_map seen;
    int looked_at;
    collection named; // the files that were named or claimed
    collection_list found;
} finder;

static void add_place(finder *self, collection_kind kind, const char *path) {
    collection found = {.kind = kind};
    string_list_take(&found.places, path_tidy(path));
    add_collection(&self->found, found);
}

static void search(finder *self, const char *path, int depth);

static void search_folder(finder *self, const char *folder, int depth) {
    string_list entries;
    (void)folder_list(folder, &entries, &(failure){0}); // One that cannot be read has no games.
    bool has_games = false;
    for (int i = 0; i < entries.count; i++) {
        const char *entry = entries.at[i];
        if (++self->looked_at > COLLECTION_SEARCH_MAX) {
            self->found.is_cut = true;
            break;
        }
        if (path_is_folder(entry)) {
            if (archive_is_worth_visiting(self->root, entry, depth))
                search(self, entry, depth + 1);
        } else if (!has_games && archive_is_worth_visiting(self->root, entry, depth)) {
            has_games = record_recognise(entry) == HOLDS_RECORD;
        }
    }
    string_list_destroy(&entries);
    if (has_games && selection_own_seat(self->selection, folder) != NO_SEAT)
        string_list_take(&self->named.places, path_tidy(folder));
    else if (has_games)
        add_place(self, COLLECTION_FILES, folder);
}

static void search(finder *self, const char *path, int depth) {
    if (!archive_is_first_visit(&self->seen, path))
        return;
    if (league_is_at(path))
        add_place(self, COLLECTION_LEAGUE, path);
    else if (path_holds(path, TUNING_FILE))
        add_place(self, COLLECTION_TUNING, path);
    else if (path_holds(path, PLAN_FILE))
        add_place(self, COLLECTION_RUN, path);
    else if (path_is_folder(path))
        search_folder(self, path, depth);
    else if (path_is_file(path))
        string_list_take(&self->named.places, path_tidy(path));
}

collection_list collections_find(const string_list *paths, const game_selection *selection) {
    finder self = {selection, .named.kind = COLLECTION_FILES};
    for (int i = 0; i < paths->count; i++) {
        self.root = paths->at[i];
        search(&self, self.root, 0);
    }
    if (self.named.places.count > 0)
        add_collection(&self.found, self.named);
    text_map_destroy(&self.seen);
    return self.found;
}

// The files right in its folders, or with `only_games` those of them that a reader would try.
static string_list files_of(const collection *self, bool only_games) {
    string_list files = {0};
    for (int i = 0; i < self->places.count; i++) {
        const char *place = self->places.at[i];
        if (!path_is_folder(place)) {
            string_list_add(&files, place);
            continue;
        }
        string_list entries;
        (void)folder_list(place, &entries, &(failure){0}); // It may just have been removed.
        for (int j = 0; j < entries.count; j++) {
            const char *entry = entries.at[j];
            if (path_is_file(entry) && (!only_games || archive_is_worth_visiting(place, entry, 0)))
                string_list_take(&files, path_tidy(entry));
        }
        string_list_destroy(&entries);
    }
    return files;
}

typedef struct {
    const collection *files;
    collection_list parts;
} sorter;

static bool note_rules(void *context, const record *source, const game_origin *origin,
                       failure *why) {
    sorter *self = context;
    for (int i = 0; i < self->parts.count; i++)
        if (self->parts.at[i].rules == source->rules)
            return true;
    collection part = collection_copy(self->files);
    part.rules = source->rules;
    add_collection(&self->parts, part);
    return true;
}

collection_list collections_by_rules(const collection *files) {
    sorter self = {.files = files};
    string_list paths = files_of(files, true);
    archive_walk walk = {&self, .visit = note_rules};
    for (int i = 0; i < paths.count; i++)
        (void)archive_visit(&walk, paths.at[i],
                            &(failure){0}); // The reader will say what is wrong.
    string_list_destroy(&paths);
    if (self.parts.count == 0)
        add_collection(&self.parts, collection_copy(files));
    return self.parts;
}

static uint64_t absorb_file(uint64_t checksum, disk_stamp file) {
    const int64_t marks[] = {(int64_t)file.inode, file.size, file.changed_ns};
    return rng_absorb(checksum, marks, sizeof marks);
}

collection_stamp collection_look(const collection *self) {
    collection_stamp stamp = {0};
    string_list files = files_of(self, false);
    for (int i = 0; i < files.count; i++) {
        const char *name = path_base(files.at[i]);
        disk_stamp file;
        (void)disk_stamp_path(files.at[i], &file); // A file that has just gone gives zeros.
        stamp.modified = fmax(stamp.modified, file.modified);
        stamp.contents = absorb_file(rng_absorb(stamp.contents, name, strlen(name)), file);
        if (self->kind != COLLECTION_RUN)
            continue;
        if (strcmp(name, PLAN_FILE) == 0)
            stamp.identity = absorb_file(stamp.identity, file);
        if (strcmp(name, JOURNAL_GAMES) == 0) {
            stamp.identity = rng_derive(stamp.identity, file.inode);
            stamp.games_size = file.size;
            stamp.games_changed_ns = file.changed_ns;
        }
    }
    string_list_destroy(&files);
    return stamp;
}

collection_change collection_compare(collection_stamp before, collection_stamp now) {
    if (now.contents == before.contents)
        return COLLECTION_SAME;
    if (now.identity == 0 || now.identity != before.identity)
        return COLLECTION_CHANGED;
    // A run that is set a time may end with no new game.
    bool has_same_games = now.games_changed_ns == before.games_changed_ns;
    return has_same_games || now.games_size > before.games_size ? COLLECTION_GROWN
                                                                : COLLECTION_CHANGED;
}

uint64_t collection_mark_part(const results_part *part) {
    const char *name = part->kind == FROM_LEAGUE ? LEAGUE_FILE : PLAN_FILE;
    char *path = part->kind == FROM_FILE ? xstrdup(part->path) : path_join(part->path, name);
    disk_stamp file;
    (void)disk_stamp_path(path, &file); // A file that has gone gives zeros.
    free(path);
    bool may_grow = part->kind == FROM_FILE && !part->lone.deal;
    return may_grow ? file.inode : absorb_file(0, file);
}

static bool add_files(const collection *self, results *games, failure *why) {
    string_list files = files_of(self, true);
    games->only = self->rules;
    games->skips_damaged = true;
    bool ok = true;
    for (int i = 0; ok && i < files.count; i++)
        ok = results_add(games, files.at[i], why);
    string_list_destroy(&files);
    return ok && archive_check_any_read(&games->walk, self->places.at[0], why);
}

bool collection_prepare(const collection *self, const game_selection *selection, results *games,
                        failure *why) {
    games->selection = selection;
    bool ok = self->kind == COLLECTION_FILES ? add_files(self, games, why)
                                             : results_add(games, self->places.at[0], why);
    if (!ok)
        return false;
    if (games->part_count == 0)
        return fail(why, "there is no game in %s", collection_title(self).text);
    return results_prepare(games, why);
}
