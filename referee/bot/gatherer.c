#include "referee/bot/gatherer.h"

#include "referee/bot/command.h"
#include "referee/bot/executable.h"
#include "referee/bot/walk.h"
#include "referee/compile/sources.h"
#include "support/files/path.h"
#include "support/system/clock.h"
#include "support/system/shell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// These start a part of a name that is filled in later, as in "w%d.bin", f"{here}/w" or "$DIR/bot".
#define BLANK_SIGNS "*{%$"

enum { SHOW_STEP_US = 100000 };

void gatherer_destroy(gatherer *self) {
    for (int i = 0; i < self->place_count; i++) {
        free(self->places[i].path);
        free(self->places[i].name);
        string_list_destroy(&self->places[i].entries);
    }
    free(self->places);
    string_list_destroy(&self->written);
    string_list_destroy(&self->only_written);
    string_list_destroy(&self->unnamed);
    listings_destroy(&self->listed);
    text_map_destroy(&self->kinds);
    text_map_destroy(&self->added);
}

static int compare_in_any_case(const void *a, const void *b) {
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

int gatherer_add_place(gatherer *self, const char *path, const char *name, bool is_working) {
    for (int i = 0; i < self->place_count; i++)
        if (strcmp(self->places[i].path, path) == 0)
            return i;
    place added = {xstrdup(path), xstrdup(name), .is_working = is_working};
    string_list_add_all(&added.entries, listings_names(&self->listed, path), 0);
    if (added.entries.count > 1)
        qsort(added.entries.at, (size_t)added.entries.count, sizeof(char *), compare_in_any_case);
    self->places = array_extend(self->places, self->place_count, sizeof *self->places);
    self->places[self->place_count] = added;
    return self->place_count++;
}

// For a command, which is never copied under these names, each file is named by where it lies.
void gatherer_add_common_place(gatherer *self, const char *folder, bool is_working) {
    char *real = path_real(folder);
    if (real) {
        bool is_as_beside = self->bot->plays_from_copy && is_working;
        char *name = is_as_beside ? xstrdup(".") : file_set_name_for(&self->bot->files, real);
        gatherer_add_place(self, real, name, is_working);
        free(name);
    }
    self->common_count = self->place_count;
    free(real);
}

static int compare_word_in_any_case(const void *key, const void *entry) {
    const word *wanted = key;
    const char *name = *(char *const *)entry;
    int order = strncasecmp(wanted->text, name, (size_t)wanted->length);
    if (order != 0)
        return order;
    return name[wanted->length] == '\0' ? 0 : -1;
}

// This spares a call to the system for each of the thousands of strings that name no file.
static bool may_lead_somewhere(const place *from, const char *name) {
    word first = {name, (int)strcspn(name, "/")};
    if (word_is(first, ".."))
        return true;
    return from->entries.count > 0 && bsearch(&first, from->entries.at, (size_t)from->entries.count,
                                              sizeof(char *), compare_word_in_any_case);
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
static bool may_be_read(gatherer *self, const mention *found, const char *path, bool is_folder) {
    const char *base = path_base(path);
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

// Says why ref wanted a file that it could not add.
static bool fail_to_add(const gatherer *self, const char *name) {
    if (self->reading)
        failure_prefix(self->why,
                       "the bot's file %s names %s, so ref counts that as part of the bot",
                       path_base(self->reading), name);
    else
        failure_prefix(self->why, "the bot names %s, so ref counts that as part of the bot", name);
    return fail_hint(self->why,
                     "if the bot does not need that file or folder, rename it or move it away");
}

// Whether this is the first time that the path is added under this name. The originals are watched
// only if the bot works there, so that makes a difference too.
static bool note_added(gatherer *self, const place *from, const char *name, const char *path) {
    char *tidy = path_tidy(name);
    char *key = xsprintf("%d %s\n%s", from->is_working, tidy, path);
    int next = (int)self->added.count;
    bool is_new = text_map_add(&self->added, key, next) == next;
    free(key);
    free(tidy);
    return is_new;
}

bool gatherer_add(gatherer *self, const place *from, const char *name, const char *path) {
    file_set *files = &self->bot->files;
    char *whole_name = path_join(from->name, name);
    bool is_new = note_added(self, from, whole_name, path) &&
                  (self->bot->plays_from_copy || !file_set_find_original(files, path));
    int first = files->count;
    bool ok = !is_new || walk_add_tree(files, whole_name, path, FILE_MENTIONED, self->why);
    free(whole_name);
    if (!ok)
        return fail_to_add(self, name);
    if (!is_new)
        return true;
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

typedef enum { FOUND_NOTHING, FOUND_FILE, FOUND_FOLDER } found_kind;

// What is hidden, or is ref's own output, counts as nothing.
static found_kind look_on_disk(const place *from, const char *name, const char *path) {
    bool is_file = path_is_file(path);
    if (!is_file && !path_is_folder(path))
        return FOUND_NOTHING;
    if (is_hidden(name) || walk_is_output(path) || leads_into_output(from, name))
        return FOUND_NOTHING;
    return is_file ? FOUND_FILE : FOUND_FOLDER;
}

static found_kind look_once(gatherer *self, const place *from, const char *name, const char *path) {
    char *key = xsprintf("%d %s", (int)(from - self->places), name);
    int kind = text_map_find(&self->kinds, key);
    if (kind == TEXT_MAP_NONE)
        kind = text_map_add(&self->kinds, key, (int)look_on_disk(from, name, path));
    free(key);
    return (found_kind)kind;
}

static bool is_part(gatherer *self, found_kind kind, const char *path, const mention *found) {
    if (kind == FOUND_NOTHING || (kind == FOUND_FOLDER && holds_bot(self, path)))
        return false;
    return !leads_out(self, path) && may_be_read(self, found, path, kind == FOUND_FOLDER);
}

static bool take_name(gatherer *self, const place *from, const char *name, const mention *found) {
    char *path = path_join(from->path, name);
    replace_string(&path, path_tidy(path));
    found_kind kind = look_once(self, from, name, path);
    bool ok = !is_part(self, kind, path, found) || gatherer_add(self, from, name, path);
    free(path);
    return ok;
}

bool gatherer_take_pattern(gatherer *self, const place *from, const char *name,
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
    string_list paths = listings_match(&self->listed, pattern);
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
    if (name[0] != '.' || !isalpha((unsigned char)name[1]) || strpbrk(name + 1, "./ "))
        return false;
    phrase file;
    phrase_set(&file, "name%s", name);
    return !language_of(file.text) && !mentions_is_log_name(file.text);
}

static bool take_from_place(gatherer *self, int index, const char *name, const mention *found) {
    const place *from = &self->places[index];
    if (may_lead_somewhere(from, name) && !take_name(self, from, name, found))
        return false;
    // An ending by itself is put together with a name, as in "w" + str(n) + ".txt".
    if (found->kind == TEXT_CODE && !found->is_in_prose && is_ending_of_data(name)) {
        phrase pattern;
        phrase_set(&pattern, "{}%s", name);
        return gatherer_take_pattern(self, from, pattern.text, found);
    }
    bool has_blank = strpbrk(name, BLANK_SIGNS) && !strchr(name, ' ');
    if (!has_blank || (strchr(name, '/') && !may_lead_somewhere(from, name)))
        return true;
    return gatherer_take_pattern(self, from, name, found);
}

// No copy can stand for a file that is read by its absolute path, so it is watched in place.
static bool take_absolute(gatherer *self, const char *path, const mention *found) {
    bot_entry *bot = self->bot;
    bool is_beside = path_is_within(bot->files.folder, path);
    if (self->is_confined ||
        (!self->is_command_line && !is_beside && command_is_machines_file(path)))
        return true;
    if (!path_is_file(path) || is_hidden(path_base(path)) || walk_is_output(path) ||
        string_list_has(&bot->launch.files, path) || !may_be_read(self, found, path, false))
        return true;
    char *name = file_set_name_for(&bot->files, path);
    bool ok = file_set_find_original(&bot->files, path) ||
              file_set_add(&bot->files, name, path, FILE_MENTIONED, self->why);
    free(name);
    if (!ok)
        return fail_to_add(self, path);
    bot_file *file = file_set_find_original(&bot->files, path);
    if (file)
        file->is_read_in_place = true;
    // A copy can have its command's words rewritten, but not a source's arguments or its text.
    if (bot->plays_from_copy || !self->is_command_line)
        replace_string(&bot->absolute_file, xstrdup(path));
    return true;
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
        gatherer_add_common_place(self, path, !bot->plays_from_copy);
    free(path);
    return true;
}

// The time left is not known, since each file may lead to more.
static void show_progress(gatherer *self) {
    if (!self->line || clock_now_us() < self->next_show_us)
        return;
    self->next_show_us = clock_now_us() + SHOW_STEP_US;
    int count = self->bot->files.count;
    progress_show(self->line, "reading the %d files that a bot names so far  %d%%", count,
                  count > 0 ? 100 * self->read_count / count : 0);
}

static bool take_mention(void *context, const mention *found) {
    gatherer *self = context;
    show_progress(self);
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
static bool take_run_together(gatherer *self, const executable_strings *strings) {
    for (int i = 0; i < self->common_count; i++) {
        const place *from = &self->places[i];
        for (int k = 0; k < from->entries.count; k++) {
            const char *name = from->entries.at[k];
            mention found = {TEXT_BINARY, name, .name = {name, (int)strlen(name)}};
            show_progress(self);
            if (executable_has_name(strings, name) && !take_name(self, from, name, &found))
                return false;
        }
    }
    return true;
}

bool gatherer_take_text(gatherer *self, text_kind kind, const char *text) {
    if (!mentions_visit(kind, text, take_mention, self))
        return false;
    if (kind != TEXT_BINARY)
        return true;
    executable_strings strings = executable_strings_of(text);
    bool ok = take_run_together(self, &strings);
    free(strings.has_piece);
    return ok;
}
