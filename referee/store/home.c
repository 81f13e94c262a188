#include "referee/store/home.h"

#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/system.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

// These decide which interpreter and which libraries a command finds.
static const char *const variables[] = {"PATH",      "VIRTUAL_ENV", "CONDA_PREFIX",   "PYTHONPATH",
                                        "NODE_PATH", "CLASSPATH",   "LD_LIBRARY_PATH"};

bool home_note(play_setup *setup, const char *folder, failure *why) {
    setup->made_in = path_real(folder);
    if (!setup->made_in)
        return fail_errno(why, "cannot find %s", folder);
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *value = system_variable(variables[i], NULL);
        if (value) {
            string_list_add(&setup->environment, variables[i]);
            string_list_add(&setup->environment, value);
        }
    }
    return true;
}

// Whether the folder is named at this place in a command or a list of paths: a word starts here,
// and the folder is followed by a slash or by that word's end. The top folder, "/", is never
// replaced.
static bool is_folder_at(const char *text, const char *at, const char *folder) {
    size_t length = strlen(folder);
    if (length <= 1 || !path_starts_alike(at, folder, length))
        return false;
    bool starts = at == text || strchr(" '\"=:<>", at[-1]) || at[-1] == *host.list_separator;
    bool ends = at[length] == '\0' || strchr(" '\":", at[length]) ||
                strchr(host.separators, at[length]) || at[length] == *host.list_separator;
    return starts && ends;
}

// Replaces the folder `from` wherever a path in the text starts with it. The text may be NULL.
static void move_paths(char **text, const char *from, const char *to) {
    if (!*text)
        return;
    buffer result = {0};
    for (const char *at = *text; *at;) {
        if (is_folder_at(*text, at, from)) {
            buffer_add_text(&result, to);
            at += strlen(from);
        } else {
            buffer_add_char(&result, *at++);
        }
    }
    replace_string(text, buffer_release(&result));
}

static bool is_one_plain_word(const char *text) {
    buffer quoted = {0};
    escape_shell(&quoted, text);
    bool is_plain = strcmp(buffer_text(&quoted), text) == 0;
    buffer_destroy(&quoted);
    return is_plain;
}

static void move_home(play_setup *setup, const char *to) {
    const char *from = setup->home;
    // A folder that would need quotes cannot simply be put into a command.
    bool fits_in_command = is_one_plain_word(to);
    if (fits_in_command)
        move_paths(&setup->judge.command, from, to);
    for (int i = 0; i < setup->field.count; i++) {
        bot_entry *bot = &setup->field.at[i];
        move_paths(&bot->folder, from, to);
        if (fits_in_command)
            move_paths(&bot->command, from, to);
        for (int k = 0; k < bot->stored.watched.count; k++)
            move_paths(&bot->stored.watched.at[k].path, from, to);
        for (int k = 0; k < bot->stored.interpreters.count; k++)
            move_paths(&bot->stored.interpreters.at[k], from, to);
    }
    for (int i = 1; i < setup->environment.count; i += 2)
        move_paths(&setup->environment.at[i], from, to);
}

typedef enum { FILES_DIFFER, FILES_SAY_NOTHING, FILES_MATCH } evidence;

// What one file that lay below the old home says of a folder as the new one.
static evidence examine_file(const watched_file *file, const char *home, const char *folder) {
    bool is_absolute = path_is_absolute(file->path) || path_is_foreign(file->path);
    if (file->is_absent || (is_absolute && !path_is_within(home, file->path)))
        return FILES_SAY_NOTHING;
    char *path = xsprintf("%s/%s", folder, file->path + (is_absolute ? strlen(home) : 0));
    bool fits = watched_file_fits(file, path);
    free(path);
    return fits ? FILES_MATCH : FILES_DIFFER;
}

static evidence examine(const play_setup *setup, const char *folder) {
    if (!path_is_folder(folder))
        return FILES_DIFFER;
    evidence found = FILES_SAY_NOTHING;
    for (int i = 0; i < setup->field.count; i++) {
        const watch_list *files = &setup->field.at[i].stored.watched;
        for (int k = 0; k < files->count; k++) {
            evidence said = examine_file(&files->at[k], setup->home, folder);
            if (said == FILES_DIFFER)
                return FILES_DIFFER;
            if (said == FILES_MATCH)
                found = FILES_MATCH;
        }
    }
    return found;
}

// Where home is if it has moved along with the run directory, or else where it was. The result is
// owned.
static char *follow_run(const play_setup *setup) {
    char *from = xstrdup(setup->made_in ? setup->made_in : setup->found_in);
    char *to = xstrdup(setup->found_in);
    while (!path_is_within(from, setup->home) && strchr(from + 1, '/') && strchr(to + 1, '/')) {
        *strrchr(from, '/') = '\0';
        *strrchr(to, '/') = '\0';
    }
    char *found = xstrdup(setup->home);
    move_paths(&found, from, to);
    free(from);
    free(to);
    return found;
}

// The first two places are likely. The rest are guesses, which the bots' files have to bear out.
enum { LIKELY_PLACES = 2 };

static string_list list_places(const play_setup *setup) {
    string_list places = {0};
    string_list_add(&places, setup->home);
    string_list_take(&places, follow_run(setup));
    const char *below = setup->found_in;
    while (strlen(below) > host_root_length(below)) {
        string_list_take(&places, path_folder(below));
        below = places.at[places.count - 1];
    }
    char *here = path_real(".");
    if (here)
        string_list_take(&places, here);
    return places;
}

// Failing a match, a likely place that is there at all lets the error name the file that changed.
static const char *choose_place(const play_setup *setup, const string_list *places) {
    for (int i = 0; i < places->count; i++) {
        evidence needed = i < LIKELY_PLACES ? FILES_SAY_NOTHING : FILES_MATCH;
        if (examine(setup, places->at[i]) >= needed)
            return places->at[i];
    }
    for (int i = 0; i < LIKELY_PLACES; i++)
        if (path_is_folder(places->at[i]))
            return places->at[i];
    return NULL;
}

static bool needs_home(const bot_entry *bot) {
    if (bot->copy)
        return bot->stored.watched.count > 0 && bot->folder && !path_is_absolute(bot->folder);
    return !catalogue_find(words_of(bot->command).at[0], &(bundled_bot){0});
}

static bool do_without_home(const play_setup *setup, failure *why) {
    for (int i = 0; i < setup->field.count; i++) {
        if (needs_home(&setup->field.at[i])) {
            failure_set(
                why, "the run was started in %s, which no longer exists, and %s needs that folder",
                setup->home, setup->field.at[i].name);
            return fail_hint(why, "resume from the folder that now holds the bots");
        }
    }
    return true;
}

static bool go_home(play_setup *setup, failure *why) {
    string_list places = list_places(setup);
    const char *place = choose_place(setup, &places);
    bool ok;
    if (place) {
        move_home(setup, place);
        ok = system_enter_folder(place) || fail_errno(why, "cannot go to %s", place);
    } else {
        ok = do_without_home(setup, why);
    }
    string_list_destroy(&places);
    return ok;
}

static bool restore_variable(const char *name, const char *value, failure *why) {
    // Another machine may keep its programs elsewhere, so its own PATH follows the run's.
    const char *own = system_variable(name, value);
    bool adds_own = strcmp(name, "PATH") == 0 && strcmp(own, value) != 0;
    char *whole = adds_own ? xsprintf("%s%s%s", value, host.list_separator, own) : xstrdup(value);
    bool ok = system_set_variable(name, whole) || fail_errno(why, "cannot set %s", name);
    free(whole);
    return ok;
}

bool home_return(play_setup *setup, failure *why) {
    if (!go_home(setup, why))
        return false;
    if (path_is_foreign(setup->home)) // Windows's PATH means nothing to Linux.
        return true;
    const string_list *noted = &setup->environment;
    for (int i = 0; i < noted->count; i += 2)
        if (!restore_variable(noted->at[i], noted->at[i + 1], why))
            return false;
    return true;
}
