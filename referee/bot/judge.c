#include "referee/bot/judge.h"

#include "referee/bot/command.h"
#include "referee/bot/resolve.h"
#include "referee/bot/version.h"
#include "referee/compile/sources.h"
#include "replays/names.h"
#include "support/files/path.h"

#include <stdlib.h>

void judge_destroy(outside_judge *self) {
    free(self->command);
    free(self->folder);
    watch_list_destroy(&self->watched);
    *self = (outside_judge){0};
}

void judge_copy(outside_judge *self, const outside_judge *other) {
    judge_destroy(self);
    self->command = xstrdup_or_null(other->command);
    self->limit_ms = other->limit_ms;
    self->version = other->version;
    self->has_short_seeds = other->has_short_seeds;
}

bool judge_is_same(const outside_judge *a, const outside_judge *b) {
    return version_equals(a->version, b->version);
}

// Only a judge's code counts, since the other files that it names are its logs and its settings.
static bool add_code(outside_judge *self, const char *path, digest *sum, failure *why) {
    file_set code;
    bool ok = file_set_open_source(&code, path, why) &&
              sources_follow_imports(&code, 0, &(string_list){0}, FILE_IMPORTED, why);
    for (int i = 0; ok && i < code.count; i++)
        ok = digest_add_file(sum, code.at[i].path, why) &&
             watch_list_take(&self->watched, code.at[i].path, code.at[i].stamp, why);
    file_set_destroy(&code);
    return ok;
}

// Stored runs know their judge by this digest, so it must never change.
static bool add_word(outside_judge *self, const command_word *each, digest *sum, failure *why) {
    bool is_file = each->kind == WORD_TOOL || each->kind == WORD_PROGRAM;
    // An interpreter is the machine's, and not the judge's.
    if (is_file && name_is_launcher(each->path))
        digest_add(sum, path_base(each->path));
    else if (is_file)
        return add_code(self, each->path, sum, why);
    else if (each->kind != WORD_FOLDER)
        digest_add(sum, each->text);
    return true;
}

static bool take_version(outside_judge *self, digest_text *version, failure *why) {
    if (!resolve_check_command(self->command, why))
        return false;
    command_words read = command_words_of(self->command, self->folder);
    digest sum = {0};
    bool ok = true;
    for (int i = 0; ok && i < read.count; i++)
        ok = add_word(self, &read.at[i], &sum, why);
    command_words_destroy(&read);
    *version = digest_finish(sum);
    return ok;
}

bool judge_resolve(outside_judge *self, const char *folder, failure *why) {
    self->folder = path_real(folder);
    if (!self->folder)
        return fail_errno(why, "the judge cannot run in the folder %s", folder);
    digest_text version;
    if (!take_version(self, &version, why))
        return fail_prefix(why, "cannot start the judge");
    if (self->version.text[0] && !version_equals(self->version, version)) {
        failure_set(why, "the judge has changed since these games began (it runs in %s): %s",
                    self->folder, self->command);
        return fail_hint(
            why,
            "put the old judge back, or start again: ref does not mix the results of two judges");
    }
    self->version = version;
    return true;
}

bool judge_check(outside_judge *self, failure *why) {
    const char *changed = watch_list_find_change(&self->watched);
    if (!changed)
        return true;
    failure_set(why, "%s has changed since the run began, and is part of the judge", changed);
    return fail_hint(why, "put the old version back to resume, or start a new run");
}

uint64_t judge_fit_seed(const outside_judge *self, uint64_t seed) {
    return self->has_short_seeds ? seed % JUDGE_SEEDS_HALF : seed;
}
