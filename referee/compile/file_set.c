#include "referee/compile/file_set.h"

#include "support/files/path.h"
#include "support/system/host.h"

#include <stdlib.h>
#include <string.h>

void file_set_destroy(file_set *self) {
    for (int i = 0; i < self->count; i++) {
        free(self->at[i].name);
        free(self->at[i].path);
        free(self->at[i].original);
    }
    free(self->at);
    free(self->folder);
    *self = (file_set){0};
}

bool file_set_open(file_set *self, const char *folder, failure *why) {
    *self = (file_set){.folder = path_real(folder)};
    return self->folder || fail_errno(why, "cannot read %s", folder);
}

bool file_set_open_source(file_set *self, const char *path, failure *why) {
    char *folder = path_folder(path);
    bool is_open = file_set_open(self, folder, why);
    free(folder);
    self->language = language_of(path);
    return is_open && file_set_add(self, path_base(path), NULL, FILE_COMPILED, why);
}

bot_file *file_set_find(const file_set *self, const char *name) {
    for (int i = 0; i < self->count; i++)
        if (path_equals(self->at[i].name, name))
            return &self->at[i];
    return NULL;
}

bot_file *file_set_find_original(const file_set *self, const char *path) {
    disk_stamp wanted;
    if (!disk_stamp_path(path, &wanted))
        return NULL;
    for (int i = 0; i < self->count; i++)
        if (disk_is_same_file(self->at[i].stamp, wanted))
            return &self->at[i];
    return NULL;
}

// The end of the folder's path that the name climbs out of, or NULL if it climbs past the top.
static const char *climbed_part(const char *folder, const char *name) {
    const char *top = folder + host_root_length(folder);
    const char *part = folder + strlen(folder);
    for (; strncmp(name, "../", 3) == 0; name += 3) {
        if (part <= top)
            return NULL;
        do
            part--;
        while (*part != '/');
    }
    return *part == '/' ? part + 1 : part;
}

static bool add_new(file_set *self, const char *name, const char *path, file_role role,
                    failure *why) {
    if (path_is_absolute(name) || !climbed_part(self->folder, name) || strchr(name, '\n'))
        return fail(why, "a copy of the bot cannot hold %s", name);
    disk_stamp stamp;
    if (!disk_stamp_path(path, &stamp))
        return fail(why, "%s is missing", path);
    if (stamp.kind != DISK_FILE)
        return fail(why, "%s is not an ordinary file", path);
    self->size += stamp.size;
    if (self->count == FILE_SET_COUNT_MAX || self->size > FILE_SET_SIZE_MAX)
        return fail(why, "with %s the bot is over the limit of %d files or %d MB", path,
                    FILE_SET_COUNT_MAX, FILE_SET_SIZE_MAX / MIB);

    self->at = array_extend(self->at, self->count, sizeof *self->at);
    self->at[self->count++] = (bot_file){.name = xstrdup(name),
                                         .path = xstrdup(path),
                                         .original = xstrdup(path),
                                         .role = role,
                                         .stamp = stamp};
    return true;
}

bool file_set_add(file_set *self, const char *name, const char *path, file_role role,
                  failure *why) {
    char *tidy = path_tidy(name);
    char *place = path ? xstrdup(path) : path_join(self->folder, tidy);
    bool ok = file_set_find(self, tidy) || add_new(self, tidy, place, role, why);
    free(tidy);
    free(place);
    return ok;
}

char *file_set_name_for(const file_set *self, const char *path) {
    char *whole = path_join(self->folder, path);
    replace_string(&whole, path_tidy(whole));

    // Climb from the set's folder until the path lies below.
    buffer name = {0};
    char *above = xstrdup(self->folder);
    while (strlen(above) > host_root_length(above) && !path_is_within(above, whole)) {
        replace_string(&above, path_folder(above));
        buffer_add_text(&name, "../");
    }
    // What lies on another drive is named as if it lay on this one.
    const char *rest =
        whole + (path_is_within(above, whole) ? strlen(above) : host_root_length(whole));
    buffer_add_text(&name, *rest == '/' ? rest + 1 : rest);
    if (name.length == 0)
        buffer_add_char(&name, '.');
    free(above);
    free(whole);
    return buffer_release(&name);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const bot_file *)a)->name, ((const bot_file *)b)->name);
}

// Stored runs and leagues know their bots by this digest, so it must never change.
bool file_set_digest(const file_set *self, digest *sum, failure *why) {
    if (self->count == 0)
        return true;
    size_t count = (size_t)self->count;
    size_t mains = self->language ? 1 : 0;
    bot_file *sorted = memcpy(xcalloc(count, sizeof *sorted), self->at, count * sizeof *sorted);
    qsort(sorted + mains, count - mains, sizeof *sorted, compare_names);

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (sorted[i].role == FILE_IN_COMMAND)
            continue;
        digest_add(sum, i < mains ? self->language->name : sorted[i].name);
        digest_add(sum, sorted[i].role == FILE_COMPILED ? "unit" : "");
        ok = digest_add_file(sum, sorted[i].path, why);
    }
    free(sorted);
    return ok;
}

const char *file_set_depth(const file_set *self) {
    const char *deepest = self->folder + strlen(self->folder);
    for (int i = 0; i < self->count; i++) {
        const char *needed = climbed_part(self->folder, self->at[i].name);
        if (needed < deepest)
            deepest = needed;
    }
    return deepest;
}

// Where the bot's folder is in a copy. The result is owned.
static char *folder_in_copy(const file_set *self, const char *root) {
    const char *depth = file_set_depth(self);
    return depth[0] ? path_join(root, depth) : xstrdup(root);
}

bool file_set_copy(const file_set *self, const char *root, copy_kind kind, failure *why) {
    char *folder = folder_in_copy(self, root);
    bool ok = folder_make(folder, why);
    for (int i = 0; ok && i < self->count; i++) {
        char *path = path_join(folder, self->at[i].name);
        ok = tree_copy(self->at[i].path, path, kind, why);
        free(path);
    }
    free(folder);
    return ok;
}

bool file_set_move_to_copy(file_set *self, const char *root, failure *why) {
    if (!file_set_copy(self, root, COPY_QUICK, why))
        return false;
    replace_string(&self->folder, folder_in_copy(self, root));
    for (int i = 0; i < self->count; i++)
        replace_string(&self->at[i].path, path_join(self->folder, self->at[i].name));
    return true;
}
