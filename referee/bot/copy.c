#include "referee/bot/copy.h"

#include "referee/bot/command.h"
#include "referee/bot/version.h"
#include "support/files/path.h"
#include "support/system/shell.h"

#include <stdlib.h>
#include <string.h>

#define FILES_FOLDER "files"
#define LIST_FILE "bot.txt"

enum { LIST_SIZE_MAX = 16 * MIB };

// Each line of the list is a key, a space and a value. It is not JSON, since the names of files
// need not be UTF-8.
typedef enum {
    KEY_VERSION,    // the digest of the copy itself
    KEY_STANDS_FOR, // the content of the command that it was made of, if it was
    KEY_FOLDER,     // the path from files/ to the bot's own folder
    KEY_MAIN,
    KEY_COMPILED,
    KEY_FILE,
    KEY_VARIABLE,
    KEY_DEFINE,
    KEY_ARGUMENT,
    KEY_BUILD,
    KEY_RUN,
    KEY_COUNT
} key;

static const char *const keys[KEY_COUNT] = {"version",  "stands-for", "folder",   "main",
                                            "unit",     "file",       "variable", "define",
                                            "argument", "build",      "run"};

static void add_line(string_list *lines, key kind, const char *value) {
    string_list_take(lines, xsprintf("%s %s", keys[kind], value));
}

static void add_lines(string_list *lines, key kind, const string_list *values) {
    for (int i = 0; i < values->count; i++)
        add_line(lines, kind, values->at[i]);
}

static key key_of_file(const file_set *files, int index) {
    if (index == 0 && files->language)
        return KEY_MAIN;
    return files->at[index].role == FILE_COMPILED ? KEY_COMPILED : KEY_FILE;
}

static string_list list_parts(const bot_entry *bot, digest_text own) {
    string_list lines = {0};
    add_line(&lines, KEY_VERSION, own.text);
    if (!version_equals(own, bot->content))
        add_line(&lines, KEY_STANDS_FOR, bot->content.text);
    add_line(&lines, KEY_FOLDER, file_set_depth(&bot->files));
    for (int i = 0; i < bot->files.count; i++)
        add_line(&lines, key_of_file(&bot->files, i), bot->files.at[i].name);
    add_lines(&lines, KEY_VARIABLE, &bot->variables);
    add_lines(&lines, KEY_DEFINE, &bot->build.defines);
    add_lines(&lines, KEY_ARGUMENT, &bot->arguments);
    if (bot->build.command)
        add_line(&lines, KEY_BUILD, bot->build.command);
    if (!bot->files.language)
        add_line(&lines, KEY_RUN, bot->command);
    return lines;
}

static bool write_list(const bot_entry *bot, const char *folder, failure *why) {
    digest_text own;
    if (!version_of_content(bot, &own, why))
        return false;
    string_list lines = list_parts(bot, own);
    buffer text = {0};
    bool ok = true;
    for (int i = 0; ok && i < lines.count; i++) {
        buffer_format(&text, "%s\n", lines.at[i]);
        if (strchr(lines.at[i], '\n'))
            ok = fail(why, "cannot copy the bot, as there is a line break in '%s'", lines.at[i]);
    }
    ok = ok && file_write_in(folder, LIST_FILE, &text, why);
    buffer_destroy(&text);
    string_list_destroy(&lines);
    return ok;
}

bool copy_keep(const bot_entry *bot, const char *folder, failure *why) {
    char *root = path_join(folder, FILES_FOLDER);
    // The list comes last, so that a copy which has one is whole.
    bool ok = file_set_copy(&bot->files, root, COPY_DURABLE, why) && write_list(bot, folder, why);
    free(root);
    return ok;
}

// The files of a command keep their places as seen from its working folder, which becomes the
// folder of the copy.
static bool lay_out_files(const bot_entry *bot, file_set *laid_out, failure *why) {
    if (!file_set_open(laid_out, bot->launch.folder ? bot->launch.folder : ".", why))
        return false;
    bool ok = true;
    for (int i = 0; ok && i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        // A module from PYTHONPATH is named as if it lay beside the script, and is put there.
        char *place = file->role == FILE_GIVEN ? xstrdup(file->path)
                                               : path_join(bot->files.folder, file->name);
        char *name = file_set_name_for(laid_out, place);
        ok = file_set_add(laid_out, name, file->path, FILE_GIVEN, why);
        free(name);
        free(place);
    }
    return ok;
}

// Whether the path is one of the files, or a folder that holds one.
static bool leads_to_own_file(const file_set *files, const char *path) {
    if (!path_is_folder(path))
        return file_set_find_original(files, path) != NULL;
    char *real = path_real(path);
    bool is_found = false;
    for (int i = 0; real && i < files->count; i++)
        is_found |= path_is_within(real, files->at[i].original);
    free(real);
    return is_found;
}

// Adds a word of the command. A path to one of its files is made to lead into the copy.
static void add_word(const file_set *files, const char *text, buffer *line) {
    const char *value = shell_word_value(text);
    char *rewritten = xstrdup(text);
    char *whole = path_is_absolute(value) ? path_absolute(value) : NULL;
    if (whole && leads_to_own_file(files, whole)) {
        char *name = file_set_name_for(files, whole);
        replace_string(&rewritten, xsprintf("%.*s./%s", (int)(value - text), text, name));
        free(name);
    }
    buffer_add_text(line, line->length ? " " : "");
    shell_quote(line, rewritten);
    free(whole);
    free(rewritten);
}

// An interpreter is the machine's, and stays where it is.
static char *rewrite_words(const launch *how, const file_set *files) {
    buffer line = {0};
    char *program = path_absolute(how->program);
    bool is_from_path =
        !path_has_folder(how->argv.at[0]) && !file_set_find_original(files, program);
    add_word(files, is_from_path ? how->argv.at[0] : program, &line);
    for (int i = 1; i < how->argv.count; i++)
        add_word(files, how->argv.at[i], &line);
    free(program);
    return buffer_release(&line);
}

// A shell's line is not rewritten, so its words have to hold in the copy as they are.
static bool check_shell_line(const bot_entry *bot, const file_set *files, const char *line,
                             failure *why) {
    command_words read = command_words_of(line, bot->launch.folder);
    bool ok = true;
    for (int i = 0; ok && i < read.count; i++) {
        const char *text = shell_word_value(read.at[i].text);
        if (path_is_absolute(text) && leads_to_own_file(files, text)) {
            failure_set(why, "its shell command names %s by an absolute path", text);
            ok = fail_hint(why, "give the path from the current folder");
        } else if (read.at[i].kind == WORD_TOOL && path_has_folder(text) &&
                   !path_is_absolute(text)) {
            failure_set(why, "its shell command names %s, which a copy of the bot cannot find",
                        text);
            ok = fail_hint(why, "give that interpreter's absolute path");
        }
    }
    command_words_destroy(&read);
    return ok;
}

// Makes `frozen` a bot that plays from a copy, as the command does in place.
static bool turn_into_copy(const bot_entry *bot, bot_entry *frozen, failure *why) {
    const launch *how = &bot->launch;
    if (how->missing_script)
        return fail(why, "%s: no such file", how->missing_script);
    if (!lay_out_files(bot, &frozen->files, why))
        return false;
    if (frozen->files.count == 0) {
        failure_set(why, "its command names no executable or script of its own");
        return fail_hint(why, "name the files that it is made of with --include");
    }
    string_list_add_all(&frozen->variables, &how->variables, 0);
    if (!how->uses_shell) {
        frozen->command = rewrite_words(how, &frozen->files);
        return true;
    }
    frozen->command = xstrdup(how->argv.at[how->argv.count - 1]);
    return check_shell_line(bot, &frozen->files, frozen->command, why);
}

static bool freeze_command(const bot_entry *bot, const char *folder, failure *why) {
    bot_entry frozen = {.plays_from_copy = true, .content = bot->content};
    bool ok = turn_into_copy(bot, &frozen, why) && copy_keep(&frozen, folder, why);
    bot_destroy(&frozen);
    if (!ok)
        return false;
    watch_list watched = bot->watched;
    const char *changed = watch_list_find_change(&watched);
    return !changed || fail(why, "%s changed while it was being copied", changed);
}

static bool freeze(const bot_entry *bot, const char *folder, failure *why) {
    if (bot->absolute_file) {
        failure_set(why,
                    "it names %s by an absolute path, which does not work in a copy of the bot",
                    bot->absolute_file);
        return fail_hint(why, "put that file beside the bot, and give the path from there");
    }
    return bot->plays_from_copy ? copy_keep(bot, folder, why) : freeze_command(bot, folder, why);
}

bool copy_freeze(const bot_entry *bot, const char *folder, failure *why) {
    return freeze(bot, folder, why) || fail_prefix(why, "cannot keep a copy of %.200s", bot->name);
}

static bool take_folder(bot_entry *bot, const char *depth, failure *why) {
    char *folder = xsprintf("%s/" FILES_FOLDER "/%s", bot->copy, depth);
    bool ok = file_set_open(&bot->files, folder, why);
    free(folder);
    return ok;
}

// `own` is given the digest that the list claims for the copy.
static bool take_line(bot_entry *bot, int kind, const char *value, digest_text *own, failure *why) {
    file_set *files = &bot->files;
    bool is_blank = words_of(value).count == 0;
    if (kind == KEY_VERSION)
        format_into(own->text, sizeof own->text, "%s", value);
    else if (kind == KEY_STANDS_FOR)
        format_into(bot->content.text, sizeof bot->content.text, "%s", value);
    else if (kind == KEY_FOLDER && !files->folder)
        return take_folder(bot, value, why);
    else if (kind == KEY_MAIN && files->folder && files->count == 0 && language_of(value))
        files->language = language_of(value);
    else if (kind == KEY_VARIABLE && strchr(value, '='))
        string_list_add(&bot->variables, value);
    else if (kind == KEY_DEFINE)
        string_list_add(&bot->build.defines, value);
    else if (kind == KEY_ARGUMENT)
        string_list_add(&bot->arguments, value);
    else if (kind == KEY_BUILD && !is_blank)
        replace_string(&bot->build.command, xstrdup(value));
    else if (kind == KEY_RUN && !is_blank)
        replace_string(&bot->command, xstrdup(value));
    else if ((kind != KEY_COMPILED && kind != KEY_FILE) || !files->folder)
        return fail(why, "this line is damaged");

    if (kind != KEY_MAIN && kind != KEY_COMPILED && kind != KEY_FILE)
        return true;
    return file_set_add(files, value, NULL, kind == KEY_FILE ? FILE_GIVEN : FILE_COMPILED, why);
}

static bool parse_list(bot_entry *bot, char *text, const char *path, digest_text *own,
                       failure *why) {
    bool has_start = false;
    int number = 1;
    for (char *end = strchr(text, '\n'); end; end = strchr(text, '\n')) {
        *end = '\0';
        char *space = strchr(text, ' ');
        int kind = space ? word_find((word){text, (int)(space - text)}, keys, KEY_COUNT) : -1;
        if (!take_line(bot, kind, space ? space + 1 : "", own, why))
            return fail_prefix(why, "%s:%d", path, number);
        has_start |= kind == KEY_MAIN || kind == KEY_RUN;
        text = end + 1;
        number++;
    }
    return (has_start && bot->files.folder) || fail(why, "%s is cut short", path);
}

static bool read_list(bot_entry *bot, digest_text *own, failure *why) {
    char *path = path_join(bot->copy, LIST_FILE);
    buffer text = {0};
    bool ok = file_read(path, LIST_SIZE_MAX, &text, why) &&
              parse_list(bot, buffer_reserve(&text, 0) - text.length, path, own, why);
    buffer_destroy(&text);
    free(path);
    return ok;
}

bool copy_open(bot_entry *bot, failure *why) {
    bot->plays_from_copy = true;
    bot->content = (digest_text){0};
    digest_text claimed = {0};
    digest_text found;
    if (!read_list(bot, &claimed, why) || !version_of_content(bot, &found, why))
        return false;
    if (!version_equals(claimed, found)) {
        failure_set(why, "the copy in %s has changed since it was made", bot->copy);
        return fail_hint(why, "undo the change, or play the new version in a new run");
    }
    if (!bot->content.text[0])
        bot->content = found;
    // A bot with a command of its own is run in the copy, and nowhere else.
    if (!bot->files.language)
        replace_string(&bot->folder, NULL);
    return true;
}

char *copy_find(const char *path) {
    char *folder = path_tidy(path);
    if (strcmp(path_base(folder), FILES_FOLDER) == 0)
        replace_string(&folder, path_folder(folder));
    if (path_holds(folder, LIST_FILE) && path_holds(folder, FILES_FOLDER))
        return folder;
    free(folder);
    return NULL;
}
