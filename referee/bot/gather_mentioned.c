// Follows the names that mentions.c finds in a bot's words and files, to the files on disk. Each
// file that is added is read in its turn.
#include "referee/bot/command.h"
#include "referee/bot/executable.h"
#include "referee/bot/gather.h"
#include "referee/bot/mentions.h"
#include "referee/bot/variables.h"
#include "referee/compile/sources.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/shell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// These start a part of a name that is filled in later, as in "w%d.bin", f"{here}/w" or "$DIR/bot".
#define BLANK_SIGNS "*{%$"

enum { MENTIONING_SIZE_MAX = 64 * MIB };

// A folder from which a name may start.
typedef struct {
    char *path;          // owned, as are the next two; absolute
    char *name;          // what the folder is called in a copy of the bot
    string_list entries; // their bare names, in order, regardless of case
    bool is_working;     // The bot works there, and so reads the originals.
} place;

typedef struct {
    bot_entry *bot;
    place *places; // Those that every file's names may start from come first.
    int place_count;
    int common_count;
    int current;              // the place of the file that is being read, or -1
    string_list written;      // the names of files that some text shows to be written
    string_list unnamed;      // the variables that are set, and that nothing has named so far
    int read_count;           // of the files, which are read in order
    int followed_count;       // of those whose imports have been found
    string_list only_written; // what the source of an executable writes, and never reads
    bool is_confined;
    bool is_command_line; // What is being read is the bot's own words.
    failure *why;
} gatherer;

static int compare_in_any_case(const void *a, const void *b) {
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

static int add_place(gatherer *self, const char *path, const char *name, bool is_working) {
    for (int i = 0; i < self->place_count; i++)
        if (strcmp(self->places[i].path, path) == 0)
            return i;
    place added = {xstrdup(path), xstrdup(name), .is_working = is_working};
    (void)folder_list(path, &added.entries, &(failure){0}); // What ref cannot list, it cannot find.
    for (int i = 0; i < added.entries.count; i++)
        replace_string(&added.entries.at[i], xstrdup(path_base(added.entries.at[i])));
    if (added.entries.count > 1)
        qsort(added.entries.at, (size_t)added.entries.count, sizeof(char *), compare_in_any_case);
    self->places = array_extend(self->places, self->place_count, sizeof *self->places);
    self->places[self->place_count] = added;
    return self->place_count++;
}

// For a command, which is never copied under these names, each file is named by where it lies.
static void add_common_place(gatherer *self, const char *folder, bool is_working) {
    char *real = path_real(folder);
    if (real) {
        bool is_as_beside = self->bot->plays_from_copy && is_working;
        char *name = is_as_beside ? xstrdup(".") : file_set_name_for(&self->bot->files, real);
        add_place(self, real, name, is_working);
        free(name);
    }
    self->common_count = self->place_count;
    free(real);
}

// This spares a call to the system for each of the thousands of strings that name no file.
static bool may_lead_somewhere(const place *from, const char *name) {
    size_t length = strcspn(name, "/");
    if (length == 2 && name[0] == '.' && name[1] == '.')
        return true;
    phrase first;
    phrase_set(&first, "%.*s", (int)length, name);
    const char *key = first.text;
    return from->entries.count > 0 && bsearch(&key, from->entries.at, (size_t)from->entries.count,
                                              sizeof(char *), compare_in_any_case);
}

static bool is_hidden(const char *name) {
    for (const char *at = name; at; at = strchr(at + 1, '/')) {
        const char *part = *at == '/' ? at + 1 : at;
        if (part[0] == '.' && part[strspn(part, ".")] != '/' && part[strspn(part, ".")] != '\0')
            return true;
    }
    return false;
}

// Whether the bot may read what the name leads to, as far as the text around the name shows.
static bool may_be_read(gatherer *self, const mention *found, const char *path) {
    const char *base = path_base(path);
    bool is_folder = path_is_folder(path);
    if (found->kind == TEXT_BINARY &&
        (executable_is_source(base) || string_list_has(&self->only_written, base)))
        return false;
    // In an executable or a sentence, a plain word is seldom the name of a file.
    bool looks_like_path = memchr(found->name.text, '/', (size_t)found->name.length) ||
                           (!is_folder && strchr(base, '.'));
    if ((found->kind == TEXT_BINARY || found->is_in_prose) && !looks_like_path)
        return false;
    if (is_folder && mention_is_key(found))
        return false;
    if (found->kind != TEXT_CODE && mentions_is_log_name(base))
        return false;
    if (!mention_only_writes(found))
        return true;
    string_list_add(&self->written, base);
    return false;
}

// Where the bot reads whatever fits a pattern, a new file that fits is a change too.
static void watch_listing(gatherer *self, const place *from, const char *pattern) {
    if (from->is_working || !self->bot->plays_from_copy)
        watch_list_add_listing(&self->bot->watched, pattern);
}

static bool add_file_or_folder(gatherer *self, const place *from, const char *name,
                               const char *path) {
    file_set *files = &self->bot->files;
    if (!self->bot->plays_from_copy && file_set_find_original(files, path))
        return true;
    int first = files->count;
    char *whole_name = path_join(from->name, name);
    bool ok = walk_add_tree(files, whole_name, path, FILE_MENTIONED, self->why);
    free(whole_name);
    if (!ok) {
        failure_prefix(self->why, "the bot names %s, so ref counts that as part of the bot", name);
        return fail_hint(self->why,
                         "if the bot does not need that file or folder, rename it or move it away");
    }
    for (int i = first; i < files->count; i++) {
        files->at[i].is_read_in_place = from->is_working;
        files->at[i].is_one_of_many = path_is_folder(path);
    }
    if (path_is_folder(path)) {
        char *pattern = path_join(path, "*");
        watch_listing(self, from, pattern);
        free(pattern);
    }
    return true;
}

// A folder that holds the bot, such as "..", is no part of it.
static bool holds_bot(const gatherer *self, const char *path) {
    char *real = path_real(path);
    bool is_found = false;
    for (int i = 0; real && i < self->place_count; i++)
        is_found |= i < self->common_count && path_is_within(real, self->places[i].path);
    free(real);
    return is_found;
}

// A run holds its seed, so nothing in one is given to a bot.
static bool leads_into_output(const place *from, const char *name) {
    bool is_found = false;
    for (const char *slash = strchr(name, '/'); slash && !is_found;
         slash = strchr(slash + 1, '/')) {
        char *folder = xsprintf("%s/%.*s", from->path, (int)(slash - name), name);
        is_found = !text_ends_with(folder, "..") && walk_is_output(folder);
        free(folder);
    }
    return is_found;
}

static bool leads_out(const gatherer *self, const char *path) {
    if (!self->is_confined || self->is_command_line)
        return false;
    char *real = path_real(path);
    bool is_within = real && path_is_within(self->bot->files.folder, real);
    free(real);
    return !is_within;
}

static bool take_name(gatherer *self, const place *from, const char *name, const mention *found) {
    char *path = path_join(from->path, name);
    replace_string(&path, path_tidy(path));
    bool is_there = path_is_file(path) || (path_is_folder(path) && !holds_bot(self, path));
    bool is_part = is_there && !is_hidden(name) && !walk_is_output(path) &&
                   !leads_into_output(from, name) && !leads_out(self, path) &&
                   may_be_read(self, found, path);
    bool ok = !is_part || add_file_or_folder(self, from, name, path);
    free(path);
    return ok;
}

// For "w%d.bin" or "model/{n}.txt", takes every file that the blank could stand for.
static bool take_pattern(gatherer *self, const place *from, const char *name,
                         const mention *found) {
    int start = (int)strcspn(name, BLANK_SIGNS);
    const char *ending = strrchr(name + start, '.');
    bool has_more_folders = strchr(name + start, '/') != NULL;
    if (!ending || has_more_folders || strpbrk(ending, BLANK_SIGNS "}"))
        ending = "";
    // Without a folder or an ending, the pattern would fit everything.
    if (!ending[0] && !memchr(name, '/', (size_t)start))
        return true;
    // An executable has its libraries' formats too, and does not show which of them it writes.
    if (start == 0 && found->kind == TEXT_BINARY)
        return true;

    char *wanted = xsprintf("%.*s*%s", start, name, ending);
    char *folder = path_folder(wanted);
    char *pattern = path_join(from->path, wanted);
    string_list paths = sources_match(pattern);
    int first = self->bot->files.count;
    bool ok = true;
    for (int i = 0; ok && i < paths.count; i++) {
        char *each = path_join(folder, path_base(paths.at[i]));
        ok = take_name(self, from, each, found);
        free(each);
    }
    // A star reads all that fits, where another blank stands for one name.
    file_set *files = &self->bot->files;
    for (int i = first; strchr(name, '*') && i < files->count; i++)
        files->at[i].is_one_of_many = true;
    if (strchr(name, '*') && files->count > first)
        watch_listing(self, from, pattern);
    string_list_destroy(&paths);
    free(pattern);
    free(folder);
    free(wanted);
    return ok;
}

static bool is_ending_of_data(const char *name) {
    phrase file;
    phrase_set(&file, "name%s", name);
    return name[0] == '.' && isalpha((unsigned char)name[1]) && !strpbrk(name + 1, "./ ") &&
           !language_of(file.text) && !mentions_is_log_name(file.text);
}

static bool take_from_place(gatherer *self, int index, const char *name, const mention *found) {
    const place *from = &self->places[index];
    if (may_lead_somewhere(from, name) && !take_name(self, from, name, found))
        return false;
    // An ending by itself is put together with a name, as in "w" + str(n) + ".txt".
    if (found->kind == TEXT_CODE && !found->is_in_prose && is_ending_of_data(name)) {
        phrase pattern;
        phrase_set(&pattern, "{}%s", name);
        return take_pattern(self, from, pattern.text, found);
    }
    bool has_blank = strpbrk(name, BLANK_SIGNS) && !strchr(name, ' ');
    if (!has_blank || (strchr(name, '/') && !may_lead_somewhere(from, name)))
        return true;
    return take_pattern(self, from, name, found);
}

// No copy can stand for a file that is read by its absolute path, so it is watched in place.
static bool take_absolute(gatherer *self, const char *path, const mention *found) {
    bot_entry *bot = self->bot;
    bool is_beside = path_is_within(bot->files.folder, path);
    if (self->is_confined ||
        (!self->is_command_line && !is_beside && command_is_machines_file(path)))
        return true;
    if (!path_is_file(path) || is_hidden(path_base(path)) || walk_is_output(path) ||
        string_list_has(&bot->launch.files, path) || !may_be_read(self, found, path))
        return true;
    char *name = file_set_name_for(&bot->files, path);
    bool ok = file_set_find_original(&bot->files, path) ||
              file_set_add(&bot->files, name, path, FILE_MENTIONED, self->why);
    free(name);
    bot_file *file = file_set_find_original(&bot->files, path);
    if (file)
        file->is_read_in_place = true;
    // A copy can have its command's words rewritten, but not a source's arguments or its text.
    if (bot->plays_from_copy || !self->is_command_line)
        replace_string(&bot->absolute_file, xstrdup(path));
    return ok;
}

// In a shell's text, some words say where or how the next is to be found.
static bool take_shell_word(gatherer *self, const char *name, const mention *found) {
    bot_entry *bot = self->bot;
    const char *working = self->places[0].path;
    if (word_is(found->previous, "-m")) {
        string_list texts = {0};
        shell_words_split(bot->command, &texts);
        bool ok = true;
        for (int i = 0; ok && i < self->common_count; i++)
            ok = sources_add_python_module(&bot->files, self->places[i].path, self->places[i].name,
                                           name, &texts, self->why);
        string_list_destroy(&texts);
        return ok;
    }
    char *path = path_join(working, name);
    if (word_is(found->previous, "cd") && path_is_folder(path))
        add_common_place(self, path, !bot->plays_from_copy);
    free(path);
    return true;
}

static bool take_mention(void *context, const mention *found) {
    gatherer *self = context;
    char *typed = xstrndup(found->name.text, (size_t)found->name.length);
    char *name = mention_path(found);
    bool ok = !path_is_absolute(typed) || take_absolute(self, typed, found);
    if (ok && found->kind == TEXT_SHELL)
        ok = take_shell_word(self, name, found);

    bool is_entered = found->kind == TEXT_SHELL && word_is(found->previous, "cd");
    bool is_name = name[0] && !is_entered && !path_is_absolute(name);
    for (int i = 0; ok && is_name && i < self->place_count; i++)
        if (i < self->common_count || i == self->current)
            ok = take_from_place(self, i, name, found);
    free(name);
    free(typed);
    return ok;
}

// Rust and Go run their strings together, so the name of each file is looked for among those.
static bool take_run_together(gatherer *self, const char *text) {
    for (int i = 0; i < self->common_count; i++) {
        const place *from = &self->places[i];
        for (int k = 0; k < from->entries.count; k++) {
            const char *name = from->entries.at[k];
            mention found = {TEXT_BINARY, name, .name = {name, (int)strlen(name)}};
            if (executable_has_name(text, name) && !take_name(self, from, name, &found))
                return false;
        }
    }
    return true;
}

static bool read_text(gatherer *self, text_kind kind, const char *text) {
    variables_take_named(&self->unnamed, kind, text, &self->bot->environment);
    if (self->bot->copy)
        return true;
    return mentions_visit(kind, text, take_mention, self) &&
           (kind != TEXT_BINARY || take_run_together(self, text));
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
        add_common_place(self, above, false);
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
    self->current = add_place(self, folder, name, file->is_read_in_place);
    buffer content = {0};
    bool ok = file_read(path, MENTIONING_SIZE_MAX, &content, self->why) &&
              read_content(self, path, &content, is_executable);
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
        ok = !is_data || add_file_or_folder(self, from, name, path);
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
    bool ok = !path_is_file(path) || add_file_or_folder(self, working, DATA_FILE, path);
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
    int own = add_place(self, files->folder, ".", false);
    char *program = xstrdup(path_base(files->at[0].name));
    bool ok = take_same_stem(self, &self->places[own], program);
    // The classes beside the one that is started are its parts.
    if (ok && text_ends_with(program, ".class"))
        ok = take_pattern(self, &self->places[own], "*.class", &unwritten);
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

bool gather_mentioned(bot_entry *bot, bool is_confined, failure *why) {
    if (!bot->files.folder) // A bundled bot has no files.
        return true;
    gatherer self = {bot, .current = -1, .unnamed = variables_list_candidates(&bot->variables),
                     .is_confined = is_confined, .why = why};
    // The first place is the one in which the bot works.
    if (!bot_has_game_folders(bot))
        add_common_place(&self, bot->folder ? bot->folder : ".", true);
    add_common_place(&self, bot->files.folder, false);
    if (!bot->plays_from_copy && bot->folder)
        add_common_place(&self, ".", false);

    bool ok = read_all(&self);
    string_list_sort(&bot->environment);
    for (int i = 0; i < self.place_count; i++) {
        free(self.places[i].path);
        free(self.places[i].name);
        string_list_destroy(&self.places[i].entries);
    }
    free(self.places);
    string_list_destroy(&self.written);
    string_list_destroy(&self.only_written);
    string_list_destroy(&self.unnamed);
    return ok;
}
