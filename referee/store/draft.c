#include "referee/store/draft.h"

#include "referee/bot/bot.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/files/tree.h"
#include "support/system/clock.h"

#include <stdlib.h>
#include <string.h>

static const char *const parts[] = {JOURNAL_GAMES, JOURNAL_STEPS,  VERIFIED_FILE,
                                    MOVES_FILE,    SOURCES_FOLDER, LOGS_FOLDER};

bool draft_refuse_taken(const char *folder, failure *why) {
    failure_set(why, "%s is not empty, and ref never overwrites a run", folder);
    return fail_hint(why, "choose another --out, or continue a run with ref resume");
}

static bool is_leftover(const char *path, bool is_marked) {
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(path_base(path), parts[i]) == 0)
            return is_marked || path_size(path) == 0;
    return false;
}

static bool check_free(const char *folder, failure *why) {
    string_list entries;
    bool is_marked = path_holds(folder, DRAFT_FILE);
    bool ok = folder_list(folder, &entries, why);
    for (int i = 0; ok && i < entries.count; i++)
        ok = is_leftover(entries.at[i], is_marked) || draft_refuse_taken(folder, why);
    string_list_destroy(&entries);
    return ok;
}

static void remove_in(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    tree_remove(path);
    free(path);
}

static void remove_parts(const char *folder) {
    for (int i = 0; i < COUNT_OF(parts); i++)
        remove_in(folder, parts[i]);
}

// Returns an owned path such as runs/TITLE and the date, with a number if that is taken; or NULL.
static char *make_fresh_folder(const char *title, failure *why) {
    buffer path = {0};
    buffer_format(&path, RUNS_FOLDER "/%s", title);
    clock_add_date(&path);
    size_t stem = path.length;
    for (int attempt = 2; folder_make(RUNS_FOLDER, why); attempt++) {
        if (disk_make_folder(path.data))
            return buffer_release(&path);
        if (!disk_was_taken()) {
            failure_set_errno(why, "cannot make the folder %s", path.data);
            break;
        }
        buffer_resize(&path, stem);
        buffer_format(&path, "-%d", attempt);
    }
    buffer_destroy(&path);
    return NULL;
}

char *draft_make_folder(const char *wanted, const char *title, failure *why) {
    if (!wanted)
        return make_fresh_folder(title, why);
    if (!folder_make(wanted, why) || !check_free(wanted, why))
        return NULL;
    return xstrdup(wanted);
}

bool draft_open(draft *self, const char *wanted, const char *title, failure *why) {
    *self = (draft){draft_make_folder(wanted, title, why), DISK_CLOSED, false};
    if (!self->folder)
        return false;
    self->mark = disk_open_in(self->folder, DRAFT_FILE, DISK_UPDATE);
    if (self->mark == DISK_CLOSED)
        return fail_errno(why, "cannot write in %s", self->folder);
    if (!disk_lock(self->mark, LOCK_OWN))
        return disk_was_taken() ? fail(why, "another ref is writing to %s", self->folder)
                                : fail_errno(why, "cannot lock %s", self->folder);
    // Another ref may have begun its run since the first look.
    self->is_held = check_free(self->folder, why);
    if (self->is_held)
        remove_parts(self->folder);
    else
        remove_in(self->folder, DRAFT_FILE);
    return self->is_held;
}

static bool overwrite(int file, const buffer *text) {
    if (file == DISK_CLOSED || !disk_truncate(file, 0))
        return false;
    return disk_write(file, text->data, text->length, 0) && disk_sync(file);
}

// The mark itself becomes the plan, so the folder is never both a draft and a run, nor neither.
bool draft_commit(const char *folder, const char *plan_name, buffer *text, failure *why) {
    char *mark_path = path_join(folder, DRAFT_FILE);
    char *plan_path = path_join(folder, plan_name);
    int file = disk_open(mark_path, DISK_UPDATE);
    bool ok = overwrite(file, text) || fail_errno(why, "cannot write %s", plan_path);
    if (ok)
        ok = tree_move(mark_path, plan_path, why);
    if (ok && !disk_sync_folder(folder))
        ok = fail_errno(why, "cannot write %s", plan_path);
    disk_close(file); // no sooner, as it ends the lock
    free(mark_path);
    free(plan_path);
    buffer_destroy(text);
    return ok;
}

void draft_close(draft *self) {
    if (!self->folder)
        return;
    if (self->is_held && path_holds(self->folder, DRAFT_FILE) &&
        check_free(self->folder, &(failure){0})) {
        remove_parts(self->folder);
        remove_in(self->folder, DRAFT_FILE);
    }
    disk_close(self->mark);
    disk_remove_empty_folder(self->folder);
    free(self->folder);
    *self = (draft){0};
}
