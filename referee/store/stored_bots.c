#include "referee/store/stored_bots.h"

#include "referee/bot/copy.h"
#include "referee/bot/version.h"
#include "referee/store/files.h"
#include "referee/store/old_formats.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

// A command is held to its version. Its first few files are noted only to say which has changed,
// and to find them if they have moved.
enum { NOTED_FILES_MAX = 16 };

char *stored_bots_place(const char *folder, int number, const char *name) {
    buffer path = {0};
    buffer_format(&path, "%s/" SOURCES_FOLDER "/%d-", folder, number);
    escape_file_name(&path, name);
    return buffer_release(&path);
}

static void copy_files(watch_list *to, const watch_list *from, int most) {
    for (int i = 0; i < from->count && i < most; i++) {
        if (from->at[i].is_listing) // What fits it is counted when the bot is resolved again.
            continue;
        watch_list_add(to, from->at[i].path, from->at[i].checksum);
        to->at[to->count - 1].is_absent = from->at[i].is_absent;
    }
}

// The Python of a virtual environment has other packages than the system's. So a run notes where
// its commands found theirs.
static void note_interpreters(bot_entry *bot) {
    for (int i = 0; i < bot->launch.files.count; i++) {
        const char *path = bot->launch.files.at[i];
        if (name_is_launcher(path) && path_is_absolute(path) &&
            !file_set_find_original(&bot->files, path))
            string_list_add(&bot->stored.interpreters, path);
    }
}

bool stored_bots_keep(roster *field, const char *folder, failure *why) {
    for (int i = 0; i < field->count; i++) {
        bot_entry *bot = &field->at[i];
        string_list_add_all(&bot->stored.environment, &bot->environment, 0);
        note_interpreters(bot);
        copy_files(&bot->stored.watched, &bot->watched,
                   bot->plays_from_copy ? bot->watched.count : NOTED_FILES_MAX);
        if (!bot->plays_from_copy)
            continue;
        replace_string(&bot->copy, stored_bots_place(folder, i + 1, bot->name));
        if (!copy_keep(bot, bot->copy, why))
            return false;
    }
    return true;
}

// A copy vouches for its own content, so the plan's version has to be held against that.
static bool check_copy(const bot_entry *bot, failure *why) {
    bot_entry kept = {.copy = xstrdup(bot->copy)};
    bool ok = copy_open(&kept, why);
    if (ok && !version_equals(version_in_environment(kept.content, &bot->stored.environment),
                              bot->version))
        ok = fail(why, "%s is not the version of %s that the run began with", bot->copy, bot->name);
    bot_destroy(&kept);
    return ok;
}

// The stamp of the file in which the run or the tuning stores its results.
static disk_stamp stamp_of_results(const char *folder) {
    char *path =
        path_join(folder, path_holds(folder, JOURNAL_STEPS) ? JOURNAL_STEPS : JOURNAL_GAMES);
    disk_stamp stamp;
    (void)disk_stamp_path(path, &stamp);
    free(path);
    return stamp;
}

bool stored_bots_find_copies(roster *field, const char *folder, failure *why) {
    disk_stamp run;
    (void)disk_stamp_path(folder, &run);
    disk_stamp results = stamp_of_results(folder);
    for (int i = 0; i < field->count; i++) {
        bot_entry *bot = &field->at[i];
        bot->stored.played_from = run.created;
        bot->stored.played_until = results.modified;
        if (!bot->copy)
            continue;
        replace_string(&bot->copy,
                       xsprintf("%s/" SOURCES_FOLDER "/%s", folder, path_base(bot->copy)));
        if (!check_copy(bot, why))
            return false;
    }
    return true;
}

bool stored_bots_carry(const roster *field, const char *folder, failure *why) {
    bool ok = true;
    for (int i = 0; ok && i < field->count; i++) {
        const char *copy = field->at[i].copy;
        if (!copy)
            continue;
        char *path = xsprintf("%s/" SOURCES_FOLDER "/%s", folder, path_base(copy));
        ok = tree_copy(copy, path, COPY_DURABLE, why);
        free(path);
    }
    return ok;
}

// One of the variables that is not in both lists with one digest, or NULL.
static const char *find_changed_variable(const string_list *before, const string_list *now) {
    for (int i = 0; i < before->count; i++)
        if (!string_list_has(now, before->at[i]))
            return before->at[i];
    for (int i = 0; i < now->count; i++)
        if (!string_list_has(before, now->at[i]))
            return now->at[i];
    return NULL;
}

static bool was_noted(const bot_entry *bot, const bot_file *file) {
    for (int i = 0; i < bot->stored.watched.count; i++)
        if (path_is_same_file(bot->stored.watched.at[i].path, file->original))
            return true;
    return false;
}

// A file that came into being while the bot was playing is its own writing, such as a table that it
// keeps. Its games had that file when they were stored, and it is no change of the user's. Files
// are dated coarsely, so one of the same date as the run may be older than it.
static bool is_users_file(const bot_entry *bot, const bot_file *file) {
    double created = file->stamp.created;
    bool came_in_play = created > bot->stored.played_from && created <= bot->stored.played_until;
    return file->role != FILE_MENTIONED || file->is_one_of_many || !came_in_play ||
           was_noted(bot, file);
}

// A file that the user has given the bot since the run began, or NULL if that cannot be told.
static const char *find_new_file(const bot_entry *bot) {
    if (bot->plays_from_copy || bot->stored.watched.count >= NOTED_FILES_MAX)
        return NULL;
    for (int i = 0; i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        if (is_users_file(bot, file) && !was_noted(bot, file))
            return file->original;
    }
    return NULL;
}

// Says what differs, as exactly as the stored bot allows. Returns false.
static bool fail_changed(bot_entry *bot, failure *why) {
    const char *file = watch_list_find_change(&bot->stored.watched);
    if (file) {
        failure_set(why, "%s has changed since the run began, and is part of %s", file, bot->name);
        return fail_hint(why, "put the old version back to resume, or start a new run");
    }
    bool knows_more = !bot->stored.is_from_release_1;
    const char *variable = find_changed_variable(&bot->stored.environment, &bot->environment);
    if (knows_more && variable) {
        int length = (int)strcspn(variable, "=");
        failure_set(why,
                    "%s uses the environment variable %.*s, which has changed since that version "
                    "was stored",
                    bot->name, length, variable);
        return fail_hint(
            why,
            "set the old value again; if you name a bot as \"%.*s=VALUE BOT\", ref keeps the value",
            length, variable);
    }
    file = knows_more ? find_new_file(bot) : NULL;
    if (file) {
        failure_set(why, "%s is now part of %s, and was not when the run began", file, bot->name);
        return fail_hint(why, "move it away to resume, or start a new run");
    }
    failure_set(why,
                "%s is no longer the version that began this run: a file that it imports or reads "
                "has changed",
                bot->name);
    return fail_hint(why, "put the old version back to resume, or start a new run");
}

static bool is_same_but_for_own_writing(bot_entry *bot) {
    digest_text content = version_of_some_content(bot, is_users_file);
    if (!version_equals(version_in_environment(content, &bot->environment), bot->stored.version))
        return false;
    for (int i = 0; i < bot->files.count; i++)
        if (!is_users_file(bot, &bot->files.at[i]))
            watch_list_remove(&bot->watched, bot->files.at[i].original);
    return true;
}

static bool is_same_bot(bot_entry *bot) {
    if (bot->stored.is_from_release_1)
        return old_formats_is_same_bot(bot);
    return version_equals(bot->version, bot->stored.version) ||
           (!bot->plays_from_copy && is_same_but_for_own_writing(bot));
}

// A link is not followed here, since a virtual environment's Python is a link to the system's.
static bool leads_to_interpreter(const bot_entry *bot, const char *interpreter) {
    char *wanted = path_absolute(interpreter);
    bool is_found = false;
    for (int i = 0; wanted && !is_found && i < bot->launch.files.count; i++) {
        char *path = path_absolute(bot->launch.files.at[i]);
        is_found = path && path_equals(path, wanted);
        free(path);
    }
    free(wanted);
    return is_found;
}

static bool check_bot(bot_entry *bot, failure *why) {
    for (int i = 0; i < bot->stored.interpreters.count; i++) {
        const char *interpreter = bot->stored.interpreters.at[i];
        if (!leads_to_interpreter(bot, interpreter)) {
            failure_set(why, "the command of %s no longer runs %s", bot->name, interpreter);
            return fail_hint(
                why, "resume in the environment in which the run began, or start a new run");
        }
    }
    // A copy does not show which files its bot reads in place, and the plan does.
    if (bot->plays_from_copy) {
        copy_files(&bot->watched, &bot->stored.watched, bot->stored.watched.count);
        if (watch_list_find_change(&bot->watched))
            return fail_changed(bot, why);
    }
    if (!is_same_bot(bot))
        return fail_changed(bot, why);
    bot->version = bot->stored.version;
    return true;
}

bool stored_bots_check(roster *field, failure *why) {
    for (int i = 0; i < field->count; i++)
        if (field->at[i].stored.version.text[0] && !check_bot(&field->at[i], why))
            return false;
    return true;
}

void stored_bot_copy_identity(bot_entry *bot, const bot_entry *other) {
    bot->version = other->version;
    bot->lacks_version = other->lacks_version;
    bot->ready_ms = other->ready_ms;
    bot->move_ms = other->move_ms;
    string_list_add_all(&bot->included, &other->included, 0);
    bot->stored.version = other->version;
    bot->stored.has_own_build = bot_has_own_build(other);
    bot->stored.is_from_release_1 = other->stored.is_from_release_1;
    bot->stored.noted_at = other->stored.noted_at;
    bot->stored.played_from = other->stored.played_from;
    bot->stored.played_until = other->stored.played_until;
    // A bot that has just been resolved has nothing stored yet.
    const string_list *environment =
        other->stored.version.text[0] ? &other->stored.environment : &other->environment;
    string_list_add_all(&bot->stored.environment, environment, 0);
}

static bool is_watched(const bot_entry *bot, const bot_file *file) {
    for (int i = 0; i < bot->watched.count; i++)
        if (strcmp(bot->watched.at[i].path, file->original) == 0)
            return true;
    return false;
}

bool stored_bot_find_again(const bot_entry *bot, const char *home, roster *found) {
    *found = (roster){0};
    char *folder = path_join(home, bot->folder ? bot->folder : ".");
    failure unused;
    bool is_added =
        roster_add(found, bot->command, NULL, path_is_folder(folder) ? folder : NULL, &unused);
    free(folder);
    if (!is_added)
        return false;

    bot_entry *again = &found->at[0];
    again->name = xstrdup(bot->name);
    again->is_exact = true;
    stored_bot_copy_identity(again, bot);
    copy_files(&again->stored.watched, &bot->stored.watched, bot->stored.watched.count);
    for (int i = 0; i < again->stored.watched.count; i++) {
        char **path = &again->stored.watched.at[i].path;
        replace_string(path, path_join(home, *path));
    }
    if (!roster_resolve(found, &unused) || !stored_bots_check(found, &unused))
        return false;
    // A copy of it stands for the version as it was stored.
    if (again->stored.is_from_release_1)
        again->content = again->version;
    else
        again->content = version_of_some_content(again, is_watched);
    return true;
}
