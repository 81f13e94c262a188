// Reads a bot's words and files for the names of more files. Each file that is added is read in its
// turn.
#include "referee/bot/executable.h"
#include "referee/bot/gather.h"
#include "referee/bot/gatherer.h"
#include "referee/bot/variables.h"
#include "referee/compile/sources.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/clock.h"
#include "support/system/shell.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MENTIONING_SIZE_MAX = 64 * MIB, FIRST_SHOW_US = 500000 };

static bool read_text(gatherer *self, text_kind kind, const char *text) {
    variables_take_named(&self->unnamed, kind, text, &self->bot->environment);
    if (self->bot->copy)
        return true;
    return gatherer_take_text(self, kind, text);
}

static bool is_shell_text(const char *path, const char *text) {
    const char *name = path_base(path);
    if (shell_is_script(name) || strcasecmp(name, "Makefile") == 0 ||
        strcmp(name, "CMakeLists.txt") == 0)
        return true;
    const char *shell = strstr(text, "sh");
    return strncmp(text, "#!", 2) == 0 && shell && shell < text + strcspn(text, "\n");
}

// Whether a script climbs to the folder above its own, as in Path(__file__).parent.parent / "data".
static bool climbs_up(const char *text) {
    static const char *const signs[] = {".parent.parent", ".parents[1]", "dirname(os.path.dirname(",
                                        "\"..\"",         "'..'",        "os.pardir"};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strstr(text, signs[i]))
            return true;
    return false;
}

static bool read_content(gatherer *self, const char *path, const buffer *content,
                         bool is_executable) {
    const char *text = buffer_text(content);
    if (!is_executable && climbs_up(text)) {
        char *above = path_folder(self->bot->files.folder);
        gatherer_add_common_place(self, above, false);
        free(above);
    }
    if (!is_executable)
        return read_text(self, is_shell_text(path, text) ? TEXT_SHELL : TEXT_CODE, text);
    executable_add_only_written(path, &self->only_written);
    string_list_add_all(&self->written, &self->only_written, 0);
    buffer strings = {0};
    mentions_extract_strings(text, content->length, &strings);
    bool ok = read_text(self, TEXT_BINARY, strings.data);
    buffer_destroy(&strings);
    return ok;
}

static bool read_file(gatherer *self, int index) {
    const bot_file *file = &self->bot->files.at[index];
    // Data that is not text names nothing. A class file has its strings as an executable does.
    phrase head = file_read_head(file->path);
    bool is_executable = executable_is_at(file->path) || text_ends_with(file->path, ".class");
    if (file->stamp.size > MENTIONING_SIZE_MAX ||
        (!is_executable && strlen(head.text) < head.length))
        return true;

    char *path = xstrdup(file->path); // The list of files moves as it grows.
    char *folder = index == 0 ? sources_script_folder(path) : path_folder(path);
    char *name = path_folder(file->name);
    self->current = gatherer_add_place(self, folder, name, file->is_read_in_place);
    self->reading = path;
    buffer content = {0};
    bool ok = file_read(path, MENTIONING_SIZE_MAX, &content, self->why) &&
              read_content(self, path, &content, is_executable);
    self->reading = NULL;
    buffer_destroy(&content);
    free(name);
    free(folder);
    free(path);
    return ok;
}

static bool is_program(const char *path) {
    return language_of(path) || language_is_header(path) || name_is_script(path) ||
           shell_is_script(path) || executable_is_at(path) ||
           strncmp(file_read_head(path).text, "#!", 2) == 0;
}

// Takes what has the program's stem, as mybot.txt does beside mybot.py.
static bool take_same_stem(gatherer *self, const place *from, const char *program) {
    size_t length = path_length_to_dot(program);
    bool ok = true;
    for (int i = 0; ok && i < from->entries.count; i++) {
        const char *name = from->entries.at[i];
        if (path_length_to_dot(name) != length || strncmp(name, program, length) != 0)
            continue;
        char *path = path_join(from->path, name);
        bool is_data = (path_is_folder(path) || (path_is_file(path) && !is_program(path))) &&
                       !executable_is_by_product(name) && !mentions_is_log_name(name) &&
                       !walk_is_output(path) && !string_list_has(&self->written, name);
        ok = !is_data || gatherer_add(self, from, name, path);
        free(path);
    }
    return ok;
}

// A name that stands in no text, and so is not shown to be written.
static const mention unwritten = {TEXT_CODE, "", .name = {"", 0}, .is_in_prose = true};

// A command's data.bin has been taken with its words.
static bool take_data(gatherer *self) {
    bot_entry *bot = self->bot;
    if (!bot->plays_from_copy)
        return true;
    const place *working = &self->places[0];
    char *path = path_join(working->path, DATA_FILE);
    bool ok = !path_is_file(path) || gatherer_add(self, working, DATA_FILE, path);
    if (working->is_working && !path_is_file(path))
        watch_list_add_absent(&bot->watched, path);
    free(path);
    return ok;
}

// What belongs to a program although nothing names it.
static bool take_companions(gatherer *self) {
    const file_set *files = &self->bot->files;
    bool has_program =
        files->count > 0 && (files->language || files->at[0].role == FILE_IN_COMMAND);
    if (!has_program || strcmp(path_base(files->at[0].name), DATA_FILE) == 0)
        return true;
    int own = gatherer_add_place(self, files->folder, ".", false);
    char *program = xstrdup(path_base(files->at[0].name));
    bool ok = take_same_stem(self, &self->places[own], program);
    // The classes beside the one that is started are its parts.
    if (ok && text_ends_with(program, ".class"))
        ok = gatherer_take_pattern(self, &self->places[own], "*.class", &unwritten);
    free(program);
    return ok;
}

// A source's arguments were typed in the current folder, and its copy has them under those names.
static bool take_argument(gatherer *self, const char *argument) {
    bot_entry *bot = self->bot;
    const char *name = shell_word_value(argument);
    char *typed = path_join(bot->base, name);
    replace_string(&typed, checkout_locate(&bot->checkout, typed));
    char *path = path_absolute(typed);
    bool is_typed_file = !bot->folder && !path_is_absolute(name) && path && path_is_file(path) &&
                         !text_ends_with(name, ".log");
    bool ok = !is_typed_file || file_set_add(&bot->files, name, path, FILE_GIVEN, self->why);
    free(path);
    free(typed);
    return ok;
}

// `make` reads a file that no word names.
static bool read_build_command(gatherer *self, const char *command) {
    string_list texts = {0};
    shell_words_split(command, &texts);
    bool ok = read_text(self, TEXT_SHELL, command);
    if (ok && string_list_has(&texts, "make"))
        ok = read_text(self, TEXT_SHELL, "Makefile makefile");
    if (ok && string_list_has(&texts, "cmake"))
        ok = read_text(self, TEXT_SHELL, "CMakeLists.txt");
    string_list_destroy(&texts);
    return ok;
}

static bool read_words(gatherer *self) {
    bot_entry *bot = self->bot;
    if (bot->build.command)
        return read_build_command(self, bot->build.command);
    if (!bot->files.language)
        return read_text(self, TEXT_SHELL, bot->command);

    buffer line = {0};
    bool ok = true;
    for (int i = 0; ok && !bot->copy && i < bot->arguments.count; i++) {
        ok = take_argument(self, bot->arguments.at[i]);
        buffer_format(&line, " '%s'", bot->arguments.at[i]);
    }
    for (int i = 0; i < bot->variables.count; i++)
        buffer_format(&line, " '%s'", bot->variables.at[i]);
    ok = ok && read_text(self, TEXT_SHELL, buffer_text(&line));
    buffer_destroy(&line);
    return ok;
}

// Reads each file that has not been read yet, and so those that it leads to.
static bool read_new_files(gatherer *self) {
    bot_entry *bot = self->bot;
    file_set *files = &bot->files;
    for (; self->read_count < files->count; self->read_count++) {
        if (!bot->copy && !sources_follow_imports(files, self->followed_count, &bot->variables,
                                                  FILE_MENTIONED, self->why))
            return false;
        self->followed_count = files->count;
        if (!read_file(self, self->read_count))
            return false;
    }
    return true;
}

static bool read_all(gatherer *self) {
    self->followed_count = self->bot->files.count;
    self->is_command_line = true;
    if (!read_words(self))
        return false;
    self->is_command_line = false;
    if (self->bot->copy)
        return read_new_files(self);
    // Companions come last, when it is known which files the bot writes.
    return take_data(self) && read_new_files(self) && take_companions(self) && read_new_files(self);
}

bool gather_mentioned(bot_entry *bot, bool is_confined, progress *line, failure *why) {
    if (!bot->files.folder) // A bundled bot has no files.
        return true;
    gatherer self = {bot,
                     .current = -1,
                     .unnamed = variables_list_candidates(&bot->variables),
                     .line = line,
                     .next_show_us = clock_now_us() + FIRST_SHOW_US,
                     .is_confined = is_confined,
                     .why = why};
    // The first place is the one in which the bot works.
    if (!bot_has_game_folders(bot))
        gatherer_add_common_place(&self, bot->folder ? bot->folder : ".", true);
    gatherer_add_common_place(&self, bot->files.folder, false);
    if (!bot->plays_from_copy && bot->folder)
        gatherer_add_common_place(&self, ".", false);

    bool ok = read_all(&self);
    string_list_sort(&bot->environment);
    gatherer_destroy(&self);
    return ok;
}
