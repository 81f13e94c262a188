#include "referee/bot/resolve.h"

#include "referee/bot/command.h"
#include "referee/bot/copy.h"
#include "referee/bot/gather.h"
#include "support/files/path.h"
#include "support/system/shell.h"
#include "support/system/system.h"

#include <stdlib.h>
#include <string.h>

// The contest's judge gives every bot this as its last argument.
#define JUDGE_ARGUMENT "NYPC"

bool resolve_check_command(const char *command, failure *why) {
    if (words_of(command).count == 0)
        return fail(why, "the command is empty");
    if (strlen(command) > COMMAND_SIZE_MAX)
        return fail(why, "the command is longer than the limit of %d bytes", COMMAND_SIZE_MAX);
    return true;
}

static bool check_folder(const char *folder, failure *why) {
    if (!folder || path_is_folder(folder))
        return true;
    return fail(why, "cannot run in the folder %s: %s", folder,
                path_exists(folder) ? "it is not a folder" : "No such file or directory");
}

// Sorts the words that follow a source file into macros and arguments.
static bool split_variant(const language *own, const char *rest, string_list *defines,
                          string_list *arguments, failure *why) {
    if (!shell_words_are_plain(rest)) {
        failure_set(why, "a source file takes plain arguments, and no shell syntax");
        return fail_hint(why, "quote the characters, or build the bot and name its executable");
    }
    string_list texts = {0};
    shell_words_split(rest, &texts);
    for (int i = 0; i < texts.count; i++) {
        const char *text = texts.at[i];
        bool is_macro = own->syntax == SYNTAX_C && strncmp(text, "-D", 2) == 0;
        if (is_macro && text[2])
            string_list_add(defines, text);
        else if (is_macro && i + 1 < texts.count)
            string_list_take(defines, xsprintf("-D%s", texts.at[++i]));
        else
            string_list_add(arguments, text);
    }
    string_list_destroy(&texts);
    return true;
}

static bool open_source(bot_entry *bot, const command_head *head, const char *path, failure *why) {
    bot->plays_from_copy = true;
    string_list_add_all(&bot->variables, &head->variables, 0);
    return split_variant(language_of(path), head->rest, &bot->build.defines, &bot->arguments,
                         why) &&
           file_set_open_source(&bot->files, path, why);
}

// With a folder of its own, the bot is all of that. In the roster's folder, which is everybody's,
// it is only what its build names.
static bool open_own_build(bot_entry *bot, failure *why) {
    bot->plays_from_copy = true;
    if (!bot->folder)
        return file_set_open(&bot->files, bot->base ? bot->base : ".", why);
    replace_string(&bot->base, bot->folder);
    bot->folder = NULL;
    return file_set_open(&bot->files, bot->base, why) &&
           walk_add_tree(&bot->files, ".", bot->files.folder, FILE_GIVEN, why);
}

// An executable works in its own folder if a data.bin lies there, and else in the current one.
static void choose_folder(bot_entry *bot, const command_head *head, const char *path) {
    if (bot->folder)
        return;
    char *own = path_folder(path);
    bool is_by_path = path_has_folder(head->first) || !head->rest[0];
    bool is_plain = !head->rest[0] || !shell_words_need_shell(head->line);
    if (is_by_path && is_plain && path_is_file(path) && !command_is_in_venv(path) &&
        path_holds(own, DATA_FILE) && strcmp(own, ".") != 0) {
        bot->folder = xstrdup(own);
        // Its path is given from there, where it cannot be taken for another.
        char *name = xsprintf("./%s", path_base(path));
        replace_string(&bot->command, command_replace_first(bot->command, head, name));
        free(name);
    } else {
        bot->folder = xstrdup_or_null(bot->base);
    }
    free(own);
}

static bool open_command(bot_entry *bot, failure *why) {
    if (!command_launch(bot->command, bot->folder, &bot->launch, &bot->bundled, why))
        return false;
    string_list_add_all(&bot->variables, &bot->launch.variables, 0);
    bot->launch.starts_no_program = bot->bundled.name[0] && !bot->launch.uses_shell;
    return true;
}

static bool open_typed(bot_entry *bot, failure *why) {
    const char *folder = bot->folder ? bot->folder : bot->base;
    command_head head = command_head_of(bot->command, folder);
    const checkout *past = &bot->checkout;
    char *path =
        past->root ? path_join(past->root, past->place.path) : command_locate(folder, head.first);
    bool ok;
    if (language_of(path) && path_is_file(path)) {
        ok = open_source(bot, &head, path, why);
        // Whoever reads the games later does not know of the roster, nor of its folder.
        if (!bot->folder && !past->root && !path_is_same_file(head.first, path))
            replace_string(&bot->command, command_replace_first(bot->command, &head, path));
    } else if (past->root) {
        ok = fail(why, "in that commit, %s is not a file, or is a broken link", past->place.path);
    } else {
        choose_folder(bot, &head, path);
        ok = open_command(bot, why);
    }
    free(path);
    command_head_destroy(&head);
    return ok;
}

bool resolve_open(bot_entry *bot, failure *why) {
    if (bot->copy)
        return copy_open(bot, why) && check_folder(bot->folder, why);
    if (!resolve_check_command(bot->command, why) || !check_folder(bot->folder, why))
        return false;
    if (bot->build.command)
        return open_own_build(bot, why);
    return bot->is_exact ? open_command(bot, why) : open_typed(bot, why);
}

// The program is named from the working folder, so that it is the game's own copy that runs.
static bool launch_own_command(const bot_entry *bot, launch *how, failure *why) {
    if (shell_words_need_shell(bot->command)) {
        command_use_shell(how, bot->command);
        return true;
    }
    if (!bot->build.command && bot->files.count > 0) // A frozen command lists its program first.
        how->source = xstrdup(bot->files.at[0].path);
    shell_words_split(bot->command, &how->argv);
    const char *name = how->argv.at[0];
    char *root = bot_copy_root(bot);
    char *path = path_is_absolute(name)
                     ? xstrdup(name)
                     : xsprintf("%s/%s/%s", root, file_set_depth(&bot->files), name);
    char *program = system_program_at(path); // On Windows it may have gained an ending.
    if (program)
        how->program =
            xsprintf("%s%s%s", path_has_folder(name) ? "" : "./", name, program + strlen(path));
    else if (!path_has_folder(name))
        how->program = system_find_program(name);
    free(program);
    free(path);
    free(root);
    return how->program || fail(why, "after the build there is no program %s", name);
}

static bool launch_source(const bot_entry *bot, const string_list *arguments, launch *how,
                          failure *why) {
    // The script is that of the working folder, so that the files beside it are the game's own too.
    const bot_file *main = &bot->files.at[0];
    char *script =
        bot->folder ? xstrdup(main->path) : xsprintf("%s%s", path_guard(main->name), main->name);
    bool ok = build_add_start(&bot->build, script, how, why);
    free(script);
    if (!ok)
        return false;
    how->program = xstrdup(how->argv.at[0]);
    how->source = xstrdup(main->path);
    how->starts_no_program = bot->build.starts_no_program;
    string_list_add_all(&how->argv, arguments, 0);
    string_list_add(&how->argv, JUDGE_ARGUMENT);

    if (bot->build.flavour == BUILD_SANITIZED) // The judge does not mind a leak.
        shell_words_split("ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1",
                          &how->variables);
    if (!bot->folder)
        return true;
    how->folder = path_real(bot->folder);
    return how->folder || fail_errno(why, "cannot run in the folder %s", bot->folder);
}

bool resolve_launch(bot_entry *bot, failure *why) {
    if (!bot->plays_from_copy)
        return true;
    string_list_add_all(&bot->launch.variables, &bot->variables, 0);
    if (!bot->files.language)
        return launch_own_command(bot, &bot->launch, why);
    return launch_source(bot, &bot->arguments, &bot->launch, why);
}

// Whether the word is the bot's own first one, or the folder in which that was found.
static bool leads_to_first(const char *typed, const char *first) {
    char *folder = path_tidy(typed);
    char *path = path_tidy(first);
    bool leads_there = strcmp(folder, ".") == 0 || path_is_within(folder, path);
    free(path);
    free(folder);
    return leads_there;
}

static bool vary_source(const bot_entry *bot, const command_head *head, launch *how, failure *why) {
    if (!bot->files.language)
        return fail(why, "ref cannot tune the command of a bot that has its own build command");
    string_list defines = {0}; // The build has these already.
    string_list arguments = {0};
    string_list_add_all(&how->variables, &head->variables, 0);
    bool ok = split_variant(bot->files.language, head->rest, &defines, &arguments, why);
    ok = ok && launch_source(bot, &arguments, how, why);
    string_list_destroy(&arguments);
    string_list_destroy(&defines);
    return ok;
}

// The bot's first word may have been rewritten, to lead into a folder or to hold from its own.
static bool vary_command(const bot_entry *bot, const char *command, const command_head *head,
                         const char *own_first, launch *how, failure *why) {
    char *typed = command_locate(NULL, head->first);
    char *own = command_locate(bot->folder, own_first);
    bool is_rewritten = strcmp(head->first, own_first) != 0 &&
                        (leads_to_first(head->first, own_first) || path_is_same_file(typed, own));
    char *line = is_rewritten ? command_replace_first(command, head, own_first) : xstrdup(command);
    bool ok = command_launch(line, bot->folder, how, &(bundled_bot){0}, why);
    free(line);
    free(own);
    free(typed);
    return ok;
}

bool resolve_variant(const bot_entry *bot, const char *command, launch *how, failure *why) {
    *how = (launch){0};
    if (!resolve_check_command(command, why))
        return false;
    command_head head = command_head_of(command, bot->folder);
    command_head own = command_head_of(bot->command, bot->folder);
    bool ok;
    if (!bot->plays_from_copy)
        ok = vary_command(bot, command, &head, own.first, how, why);
    else if (leads_to_first(head.first, own.first))
        ok = vary_source(bot, &head, how, why);
    else
        ok = fail(why, "ref can tune the arguments of a source file, but not its path");
    command_head_destroy(&own);
    command_head_destroy(&head);
    return ok;
}
