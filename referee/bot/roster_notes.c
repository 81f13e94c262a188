#include "referee/bot/roster_notes.h"

#include "referee/bot/revision.h"
#include "referee/bot/search.h"
#include "referee/bot/version.h"
#include "support/files/path.h"

#include <stdlib.h>
#include <string.h>

enum { NOTED_BOTS_MAX = 5, NOTED_REPEATS_MAX = 12 };

void roster_note_repeats(const bot_entry bots[], const string_list repeats[], int count,
                         const workshop *shop) {
    buffer text = {0};
    int repeated = 0;
    for (int i = 0; i < count; i++) {
        if (repeats[i].count == 0 || ++repeated > NOTED_REPEATS_MAX)
            continue;
        char *list = search_list(&repeats[i]);
        buffer_format(&text, "%s%s is the same as %s", text.length ? "; " : "", bots[i].name, list);
        free(list);
    }
    if (repeated > NOTED_REPEATS_MAX)
        buffer_format(&text, "; and %d more like this", repeated - NOTED_REPEATS_MAX);
    if (repeated > 0)
        workshop_note(shop, "copies of the same version play as one bot: %s", text.data);
    buffer_destroy(&text);
}

// The files beyond its program and data.bin. A folder is listed as one.
static string_list list_other_files(const bot_entry *bot) {
    string_list names = {0};
    for (int i = 0; i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        bool is_program = i == 0 && file->role != FILE_MENTIONED && file->role != FILE_GIVEN;
        if (is_program || strcmp(path_base(file->name), DATA_FILE) == 0)
            continue;
        // A file outside the bot's folder is shown where it lies.
        bool is_outside = strncmp(file->name, "../", 3) == 0;
        const char *place = bot->checkout.root ? file->name : file->original;
        char *name =
            is_outside ? xstrdup(place) : xstrndup(file->name, strcspn(file->name, "/") + 1);
        if (!string_list_has(&names, name))
            string_list_add(&names, name);
        free(name);
    }
    return names;
}

// Returns whether there was anything to say.
static bool note_files(const bot_entry *bot, bool is_shown, const workshop *shop) {
    string_list names = list_other_files(bot);
    for (int i = 0; i < bot->environment.count; i++) {
        const char *variable = bot->environment.at[i];
        string_list_take(&names, xsprintf("$%.*s", (int)strcspn(variable, "="), variable));
    }
    buffer list = {0};
    for (int i = 0; i < names.count && i < NOTED_REPEATS_MAX; i++)
        buffer_format(&list, "%s%s", i ? ", " : "", names.at[i]);
    if (names.count > NOTED_REPEATS_MAX)
        buffer_format(&list, " and %d more", names.count - NOTED_REPEATS_MAX);
    bool has_more = names.count > 0;
    if (has_more && is_shown)
        workshop_note(shop, "%s also uses %s", bot->name, list.data);
    buffer_destroy(&list);
    string_list_destroy(&names);
    return has_more;
}

// An edit that was never compiled is an easy mistake to make.
static void note_old_executable(const bot_entry *bot, const workshop *shop) {
    static const char *const endings[] = {".c", ".cpp", ".cc", ".rs", ".go"};
    if (bot->plays_from_copy || bot->files.count == 0 || bot->launch.uses_shell)
        return;
    const char *program = bot->files.at[0].path;
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char *source = xsprintf("%.*s%s", (int)path_stem_length(program), program, endings[i]);
        if (path_modified(source) > path_modified(program))
            workshop_note(
                shop, "%s runs the program %s, which is older than %s; did you forget to compile?",
                bot->name, path_base(program), path_base(source));
        free(source);
    }
}

static void note_bundled(const bot_entry *bot, const workshop *shop) {
    const char *name = bot->bundled.name;
    bool was_typed_as_path = path_starts_alike(bot->command, "./", 2) &&
                             strncmp(bot->command + 2, name, strlen(name)) == 0;
    char *path = path_join(bot->folder, name);
    if (name[0] && was_typed_as_path && !path_is_file(path))
        workshop_note(shop, "there is no ./%s here, so the bundled %s plays", name, name);
    free(path);
}

static void note_untracked(const bot_entry *bot, const workshop *shop) {
    string_list files = {0};
    revision_add_untracked(bot, &files);
    char *list = search_list(&files);
    if (files.count > 0)
        workshop_note(shop, "%s uses %s from your folder as it is now, and not from git", bot->name,
                      list);
    free(list);
    string_list_destroy(&files);
}

static bool is_part_of_any(const bot_entry bots[], int count, const char *path) {
    for (int i = 0; i < count; i++)
        if (file_set_find_original(&bots[i].files, path))
            return true;
    return false;
}

// The parts of a bot are listed with that bot.
static void note_passed_over(const bot_entry bots[], int count, const string_list *passed_over,
                             const workshop *shop) {
    string_list paths = {0};
    for (int i = 0; i < passed_over->count; i++)
        if (!is_part_of_any(bots, count, passed_over->at[i]))
            string_list_add(&paths, passed_over->at[i]);
    char *list = search_list(&paths);
    if (paths.count > 0)
        workshop_note(shop, "skipped %s; if one of these is a bot, name it in the command", list);
    free(list);
    string_list_destroy(&paths);
}

static bool is_named_earlier(const bot_entry bots[], int index) {
    for (int i = 0; i < index; i++)
        if (strcmp(bots[i].command, bots[index].command) == 0 &&
            version_equals(bots[i].version, bots[index].version))
            return true;
    return false;
}

void roster_note_bots(const bot_entry bots[], int count, const string_list *passed_over,
                      const workshop *shop) {
    note_passed_over(bots, count, passed_over, shop);
    int noted = 0;
    for (int i = 0; i < count; i++) {
        const bot_entry *bot = &bots[i];
        // A run or a league has said all this when it was given the bot.
        if (bot->copy || bot->stored.version.text[0])
            continue;
        if (is_named_earlier(bots, i))
            continue;
        note_bundled(bot, shop);
        note_untracked(bot, shop);
        if (i < NOTED_BOTS_MAX)
            note_old_executable(bot, shop);
        if (!bot->build.command)
            noted += note_files(bot, noted < NOTED_BOTS_MAX, shop);
    }
    if (noted > NOTED_BOTS_MAX)
        workshop_note(shop, "%d more bots also use other files", noted - NOTED_BOTS_MAX);
}
