#include "referee/bot/game_folder.h"

#include "support/files/path.h"
#include "support/files/tree.h"

#include <stdlib.h>
#include <string.h>

// File times move in ticks of some milliseconds, so a write could have the very time of the copy.
// Folders are therefore dated far back. Files keep the times of their originals.
#define LONG_AGO 1e9

static void forget(noted_path *noted, int count) {
    for (int i = 0; i < count; i++)
        free(noted[i].path);
    free(noted);
}

void game_folder_destroy(game_folder *self) {
    free(self->model);
    free(self->root);
    free(self->working);
    forget(self->noted, self->noted_count);
    *self = (game_folder){0};
}

static bool is_as_noted(const noted_path *noted) {
    disk_stamp now;
    return disk_stamp_path(noted->path, &now) && disk_is_unchanged(now, noted->stamp) &&
           now.modified == noted->stamp.modified;
}

typedef struct {
    game_folder *folder;
    const noted_path *before; // what was noted the last time
    int before_count;
    phrase *written;
    failure *why;
} renewal;

static const noted_path *find_before(const renewal *self, const char *path) {
    for (int i = 0; i < self->before_count; i++)
        if (strcmp(self->before[i].path, path) == 0)
            return &self->before[i];
    return NULL;
}

static void note(game_folder *self, const char *path) {
    self->noted = array_extend(self->noted, self->noted_count, sizeof *self->noted);
    noted_path *noted = &self->noted[self->noted_count++];
    noted->path = xstrdup(path);
    (void)disk_stamp_path(path, &noted->stamp);
}

static void note_folder(game_folder *self, const char *path) {
    tree_set_time(path, LONG_AGO);
    note(self, path);
}

// Python compiles the modules that it imports into __pycache__. That changes nothing but the time
// of the start, and is no writing of the bot's, so such files stay when they are new.
static bool is_compiled_module(const char *path) {
    char *folder = path_folder(path);
    bool is_cached = strcmp(path_base(folder), "__pycache__") == 0;
    free(folder);
    return is_cached && text_ends_with(path, ".pyc");
}

// Removes what the bot has written or changed.
static bool drop(renewal *self, const char *path) {
    if (self->written->length == 0 && !is_compiled_module(path))
        phrase_set(self->written, "%s", path_base(path));
    tree_remove(path);
    return !path_exists(path) || fail(self->why, "cannot remove %s, which a bot has written", path);
}

static bool is_own_folder(const char *path) {
    char *real = path_real(path);
    bool is_no_link = real && path_equals(real, path) && path_is_folder(path);
    free(real);
    return is_no_link;
}

static bool keep_compiled_modules(renewal *self, const char *path) {
    string_list entries;
    bool ok = folder_list_all(path, &entries, self->why);
    for (int i = 0; ok && i < entries.count; i++)
        if (!is_compiled_module(entries.at[i]))
            ok = drop(self, entries.at[i]);
    string_list_destroy(&entries);
    note_folder(self->folder, path);
    return ok;
}

static bool drop_new_entries(renewal *self, const char *model, const char *path) {
    string_list entries;
    bool ok = folder_list_all(path, &entries, self->why);
    for (int i = 0; ok && i < entries.count; i++) {
        const char *entry = entries.at[i];
        if (path_holds(model, path_base(entry)) || is_compiled_module(entry))
            continue;
        if (strcmp(path_base(entry), "__pycache__") == 0 && is_own_folder(entry))
            ok = keep_compiled_modules(self, entry);
        else
            ok = drop(self, entry);
    }
    string_list_destroy(&entries);
    return ok;
}

static bool renew_file(renewal *self, const char *model, const char *path) {
    const noted_path *before = find_before(self, path);
    bool is_sound = before && is_as_noted(before);
    if (before && !is_sound && !drop(self, path))
        return false;
    if (!is_sound && !tree_copy(model, path, COPY_QUICK, self->why))
        return false;
    note(self->folder, path);
    return true;
}

static bool renew(renewal *self, const char *model, const char *path) {
    if (!path_is_folder(model))
        return renew_file(self, model, path);
    if (find_before(self, path) && !is_own_folder(path) && !drop(self, path))
        return false;
    if (!folder_make(path, self->why) || !drop_new_entries(self, model, path))
        return false;

    string_list entries;
    bool ok = folder_list_all(model, &entries, self->why);
    for (int i = 0; ok && i < entries.count; i++) {
        char *below = path_join(path, path_base(entries.at[i]));
        ok = renew(self, entries.at[i], below);
        free(below);
    }
    string_list_destroy(&entries);
    note_folder(self->folder, path);
    return ok;
}

static bool is_untouched(const game_folder *self) {
    for (int i = 0; i < self->noted_count; i++)
        if (!is_as_noted(&self->noted[i]))
            return false;
    return self->noted_count > 0;
}

bool game_folder_renew(game_folder *self, phrase *written, failure *why) {
    if (is_untouched(self))
        return true;
    noted_path *before = self->noted;
    int before_count = self->noted_count;
    self->noted = NULL;
    self->noted_count = 0;
    bool ok = renew(&(renewal){self, before, before_count, written, why}, self->model, self->root);
    forget(before, before_count);
    return ok;
}
