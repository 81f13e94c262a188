#include "referee/bot/gather.h"

#include "referee/bot/command.h"
#include "referee/compile/source_text.h"
#include "referee/compile/sources.h"
#include "support/files/path.h"
#include "support/system/shell.h"

#include <stdlib.h>
#include <string.h>

// The variables of a command that the shell runs are among its words.
static string_list list_variables(const bot_entry *bot) {
    string_list variables = {0};
    string_list_add_all(&variables, &bot->variables, 0);
    if (bot->launch.uses_shell)
        shell_words_split(bot->command, &variables);
    return variables;
}

static bool follow_imports(const bot_entry *bot, file_set *files, int first, file_role role,
                           failure *why) {
    string_list variables = list_variables(bot);
    bool ok = sources_follow_imports(files, first, &variables, role, why);
    string_list_destroy(&variables);
    return ok;
}

// Adds a file that counts in the version as part of a command's words.
static bool add_to_command(bot_entry *bot, const char *name, const char *path, failure *why) {
    return file_set_find_original(&bot->files, path) ||
           file_set_add(&bot->files, name, path, FILE_IN_COMMAND, why);
}

// A script stands for itself and its imports, just as it does when it is named as a source file.
static bool add_script(bot_entry *bot, const char *path, failure *why) {
    file_set script;
    bool ok = file_set_open_source(&script, path, why) &&
              (!language_runs_source(script.language) || source_text_check(&script, why)) &&
              follow_imports(bot, &script, 0, FILE_IMPORTED, why) &&
              file_set_digest(&script, &bot->command_digest, why);
    for (int i = 0; ok && i < script.count; i++) {
        char *place = path_join(script.folder, script.at[i].name);
        char *name = file_set_name_for(&bot->files, place);
        ok = add_to_command(bot, name, script.at[i].path, why);
        free(name);
        free(place);
    }
    file_set_destroy(&script);
    return ok;
}

static bool add_program(bot_entry *bot, const char *path, failure *why) {
    if (language_of(path))
        return add_script(bot, path, why);
    char *whole = path_absolute(path);
    if (!whole)
        return fail_errno(why, "cannot read %s", path);
    char *name = file_set_name_for(&bot->files, whole);
    bool ok =
        add_to_command(bot, name, whole, why) && digest_add_file(&bot->command_digest, path, why);
    free(name);
    free(whole);
    return ok;
}

// Where the files lie is no part of the version, and an interpreter is the machine's.
static bool add_command_word(bot_entry *bot, const command_word *each, failure *why) {
    if (each->kind == WORD_PROGRAM)
        return add_program(bot, each->path, why);
    if (each->kind == WORD_TOOL)
        digest_add(&bot->command_digest, path_base(each->text));
    else if (each->kind != WORD_PLACE && each->kind != WORD_FOLDER)
        digest_add(&bot->command_digest, each->text);
    return true;
}

// A command's own folder is that of its first program, or else the one in which it works.
static bool open_command_folder(bot_entry *bot, const command_words *read, failure *why) {
    for (int i = 0; i < read->count; i++) {
        if (read->at[i].kind != WORD_PROGRAM)
            continue;
        char *folder = path_folder(read->at[i].path);
        bool ok = file_set_open(&bot->files, folder, why);
        free(folder);
        return ok;
    }
    return file_set_open(&bot->files, path_is_folder(read->folder) ? read->folder : ".", why);
}

// A command's data.bin counts as its last word. If there is none, none may come during a run.
static bool add_command_data(bot_entry *bot, const char *folder, failure *why) {
    char *path = path_join(folder, DATA_FILE);
    bool ok = true;
    if (path_is_file(path))
        ok = add_program(bot, path, why);
    else
        watch_list_add_absent(&bot->watched, path);
    free(path);
    return ok;
}

static bool add_command(bot_entry *bot, const char *line, failure *why) {
    command_words read = command_words_of(line, bot->launch.folder);
    bool ok = open_command_folder(bot, &read, why);
    for (int i = 0; ok && i < read.count; i++)
        ok = add_command_word(bot, &read.at[i], why);
    ok = ok && add_command_data(bot, read.folder, why);
    command_words_destroy(&read);
    return ok;
}

// A bundled bot plays the same in every release and on every machine, so its name stands for it.
static void add_bundled(bot_entry *bot, const char *arguments) {
    string_list texts = {0};
    string_list_add(&texts, bot->bundled.name);
    shell_words_split(arguments, &texts);
    for (int i = 0; i < texts.count; i++)
        digest_add(&bot->command_digest, texts.at[i]);
    string_list_destroy(&texts);
}

static bool gather_command(bot_entry *bot, failure *why) {
    command_head head = command_head_of(bot->command, bot->launch.folder);
    for (int i = 0; i < head.variables.count; i++)
        digest_add(&bot->command_digest, head.variables.at[i]);
    bool ok = true;
    if (bot->bundled.name[0])
        add_bundled(bot, head.rest);
    else
        ok = add_command(bot, head.line, why);
    command_head_destroy(&head);
    return ok;
}

bool gather_code(bot_entry *bot, workshop *shop, failure *why) {
    if (bot->copy)
        return true;
    if (!bot->plays_from_copy)
        return gather_command(bot, why);
    return sources_ask_compiler(&bot->files, &bot->build.defines, shop, why) &&
           follow_imports(bot, &bot->files, 0, FILE_IMPORTED, why);
}

// Rust finds its own modules. In the other compiled languages, an included source is linked in.
static bool is_linked_with(const file_set *files, const char *name) {
    const language *own = files->language;
    return own && language_of(name) == own && !language_runs_source(own) &&
           own->syntax != SYNTAX_RUST;
}

static bool add_include(bot_entry *bot, const char *name, const char *path, workshop *shop,
                        failure *why) {
    file_set *files = &bot->files;
    int first = files->count;
    bool is_linked = is_linked_with(files, name) && path_is_file(path);
    if (!walk_add_tree(files, name, path, is_linked ? FILE_COMPILED : FILE_GIVEN, why))
        return false;
    if (is_linked && !sources_ask_compiler(files, &bot->build.defines, shop, why))
        return false;
    return follow_imports(bot, files, first, FILE_IMPORTED, why);
}

static bool takes_includes(const bot_entry *bot) {
    return bot->files.folder && !bot->copy;
}

// The bots of a field, for a path that is meant for all of them.
typedef struct {
    const bot_entry *at;
    int count;
} bot_group;

// Whether the path lies in the folder of some bot. The current folder is everybody's.
static bool is_some_bots(bot_group field, const char *path) {
    char *here = path_real(".");
    bool is_found = false;
    for (int i = 0; here && !is_found && i < field.count; i++) {
        const char *folder = field.at[i].files.folder;
        is_found = takes_includes(&field.at[i]) && path_is_within(folder, path) &&
                   !path_is_within(folder, here);
    }
    free(here);
    return is_found;
}

static void note_included(bot_entry *bot, const char *path) {
    if (!string_list_has(&bot->included, path))
        string_list_add(&bot->included, path);
}

// `typed` is the path from the current folder, and `located` is where that leads for this bot.
static bool include_typed(bot_group field, bot_entry *bot, const char *typed, const char *located,
                          workshop *shop, failure *why) {
    char *path = path_is_folder(located) ? path_real(located) : path_absolute(located);
    if (!path)
        return fail_errno(why, "cannot include %s", located);
    char *name = NULL;
    if (path_is_within(bot->files.folder, path))
        name = file_set_name_for(&bot->files, path);
    else if (!is_some_bots(field, path))
        name = xstrdup(path_base(path));
    if (name)
        note_included(bot, typed);
    bool ok = !name || add_include(bot, name, path, shop, why);
    free(name);
    free(path);
    return ok;
}

static bool include(bot_group field, bot_entry *bot, const char *base, const char *name,
                    workshop *shop, bool *is_found, failure *why) {
    char *beside = path_join(bot->files.folder, name);
    char *typed = path_join(base, name);
    char *located = checkout_locate(&bot->checkout, typed);
    bool is_beside = !path_is_absolute(name) && path_exists(beside);
    *is_found |= is_beside || path_exists(located);
    bool ok = true;
    if (is_beside) {
        note_included(bot, name);
        ok = add_include(bot, name, beside, shop, why);
    } else if (path_exists(located)) {
        ok = include_typed(field, bot, typed, located, shop, why);
    }
    free(located);
    free(typed);
    free(beside);
    return ok || bot_fail(bot, why);
}

static bool fail_missing(const char *name, failure *why) {
    return fail(why, "cannot include %s: no such file or folder", name);
}

static bool include_own(bot_entry *bot, workshop *shop, failure *why) {
    const char *base = bot->folder ? bot->folder : bot->base;
    for (int i = 0; i < bot->includes.count; i++) {
        bool is_found = false;
        if (!include((bot_group){0}, bot, base, bot->includes.at[i], shop, &is_found, why))
            return false;
        if (!is_found)
            return fail_missing(bot->includes.at[i], why) || bot_fail(bot, why);
    }
    return true;
}

bool gather_includes(bot_entry bots[], int count, const string_list *includes, workshop *shop,
                     failure *why) {
    for (int i = 0; i < count; i++)
        if (takes_includes(&bots[i]) && !include_own(&bots[i], shop, why))
            return false;
    for (int k = 0; k < includes->count; k++) {
        const char *name = includes->at[k];
        bool is_found = path_exists(name);
        for (int i = 0; i < count; i++)
            if (takes_includes(&bots[i]) &&
                !include((bot_group){bots, count}, &bots[i], NULL, name, shop, &is_found, why))
                return false;
        if (!is_found)
            return fail_missing(name, why);
    }
    return true;
}
