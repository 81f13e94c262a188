#include "referee/entrant/command.h"

#include "referee/entrant/named_files.h"
#include "referee/entrant/shell_words.h"
#include "referee/process/diagnosis.h"
#include "support/escape.h"
#include "support/path.h"
#include "support/system.h"

#include <stdlib.h>
#include <string.h>

char *launch_find_own_file(const char *built, const char *installed, const char *name) {
    char *own = system_own_folder(), *found = NULL;
    const char *places[] = {installed, built};
    for (int i = 0; own && !found && i < COUNT_OF(places); i++) {
        char *path = path_format("%s/%s/%s", own, places[i], name);
        found = path_is_file(path) ? path_real(path) : NULL;
        free(path);
    }
    free(own);
    return found;
}

static bool use_shell(entrant *self, const char *line, failure *why) {
    path_list argv = {0};
    bool ok = path_list_add(&argv, "sh", why) && path_list_add(&argv, "-c", why) &&
              path_list_add(&argv, line, why);
    self->launch.uses_shell = true;
    free(self->launch.program);
    self->launch.program = strdup("/bin/sh");
    return launch_set_argv(&self->launch, argv, why) && ok &&
           (self->launch.program || fail_memory(why));
}

static bool use_words(entrant *self, const char *command, failure *why) {
    path_list argv = {0};
    bool ok = self->is_one_path ? path_list_add(&argv, command, why)
                                : shell_words_split(command, &argv, why);
    return launch_set_argv(&self->launch, argv, why) && ok;
}

bool command_is_in_venv(const char *program) {
    char *marker = path_format("%.*s../pyvenv.cfg", (int)(path_base(program) - program), program);
    bool found = path_is_file(marker);
    free(marker);
    return found;
}

bool command_is_taken(const char *name) {
    char *found = strchr(name, '/') ? NULL : system_find_program(name);
    bool is_taken = found || catalogue_find(words_of(name).at[0], &(bundled_bot){0});
    free(found);
    return is_taken;
}

// Looks in the bot's folder and then in ref's own. Returns an owned path, there or not, that holds
// from both; NULL when out of memory.
static char *locate(const entrant *self, const char *path) {
    if (!self->launch.folder || path[0] == '/')
        return path_join(strchr(path, '/') ? NULL : ".", path);
    char *inside = path_join(self->launch.folder, path);
    if (path_is_file(inside) || !path_is_file(path))
        return inside;
    free(inside);
    return command_is_in_venv(path) ? path_absolute(path) : path_real(path);
}

static bool names_file(const entrant *self, const char *path, bool (*test)(const char *path)) {
    char *located = locate(self, path);
    bool passes = test(located);
    free(located);
    return passes;
}

static bool is_users_own(const entrant *self, const char *name) {
    char *located = locate(self, name), *own = launch_find_own_file(".", REF_BOTS_FROM_BIN, name);
    bool is_other = path_is_executable(located) && !path_is_same_file(located, own);
    free(located);
    free(own);
    return is_other;
}

static bool find_bundled(entrant *self, const char *command) {
    word first = words_of(command).at[0];
    char path[sizeof self->bundled.name + 2];
    format_into(path, sizeof path, "%.*s", first.length, first.text);
    if (strncmp(path, "./", 2) == 0 && !names_file(self, path, path_is_file) &&
        !names_file(self, command, path_is_file)) {
        first = (word){first.text + 2, first.length - 2};
        self->replaces_missing_path = catalogue_find(first, &self->bundled);
    }
    self->is_bundled = catalogue_find(first, &self->bundled);
    if (!self->is_bundled)
        self->bundled = (bundled_bot){0};
    self->passes_over_file =
        self->is_bundled && !self->replaces_missing_path && is_users_own(self, path);
    self->launch.is_human = self->bundled.is_human;
    return self->is_bundled;
}

static bool resolve_bundled(entrant *self, const char *command, failure *why) {
    self->launch.program = launch_find_own_file(".", REF_BOTS_FROM_BIN, self->bundled.name);
    if (!self->launch.program) {
        failure_set(why, "the bundled bot %s is missing from this installation",
                    self->bundled.name);
        return fail_hint(why, "build or install ref again");
    }
    if (!path_list_add(&self->launch.files, self->launch.program, why))
        return false;
    if (!shell_words_need_shell(command))
        return use_words(self, command, why);

    word first = words_of(command).at[0];
    buffer line = {0};
    escape_shell(&line, self->launch.program);
    buffer_add_text(&line, first.text + first.length);
    bool ok = buffer_check(&line, why) && use_shell(self, line.data, why);
    buffer_destroy(&line);
    return ok;
}

// A bundled bot that is named by its path still needs what it needs.
static void recognise_bundled(entrant *self) {
    bundled_bot known;
    if (!catalogue_find(words_of(path_base(self->launch.program)).at[0], &known))
        return;
    char *own = launch_find_own_file(".", REF_BOTS_FROM_BIN, known.name);
    self->is_bundled = path_is_same_file(own, self->launch.program);
    if (self->is_bundled)
        self->bundled = known;
    self->launch.is_human = self->bundled.is_human;
    free(own);
}

static bool resolve_program(entrant *self, failure *why) {
    const char *name = self->launch.argv.paths[0];
    bool searched = !self->is_one_path && !strchr(name, '/');
    self->launch.program = searched ? system_find_program(name) : locate(self, name);
    if (!path_is_executable(self->launch.program)) {
        char *nearby = locate(self, name);
        diagnose_unstartable(name, nearby ? nearby : name,
                             searched && (!language_of(name) || path_is_file(nearby)), why);
        free(nearby);
        return false;
    }
    recognise_bundled(self);
    // Python finds its environment from the path that it was called by.
    if (!searched && self->launch.folder && command_is_in_venv(self->launch.program)) {
        free(self->launch.argv.paths[0]);
        if (!(self->launch.argv.paths[0] = strdup(self->launch.program)))
            return fail_memory(why);
    }
    return path_list_add(&self->launch.files, self->launch.program, why);
}

// The shell drops the backslashes of a Windows path, and would then miss a file that nobody named.
static bool check_backslashes(const entrant *self, failure *why) {
    words parts = words_of(self->command);
    for (int i = 0; i < WORDS_MAX && i < parts.count; i++) {
        phrase meant = {0}, seen = {0};
        for (int k = 0; k < parts.at[i].length; k++) {
            char c = parts.at[i].text[k];
            phrase_add(&meant, "%c", c == '\\' ? '/' : c);
            phrase_add(&seen, "%.*s", c != '\\', &c);
        }
        bool is_lost = i == 0 ? !command_is_taken(seen.text) : self->launch.missing_script != NULL;
        if (seen.length < meant.length && is_lost && !names_file(self, seen.text, path_is_file) &&
            (names_file(self, meant.text, path_is_file) ||
             strncmp(parts.at[i].text, ".\\", 2) == 0)) {
            failure_set(why, "%s: not found, as a backslash is an escape here", seen.text);
            return fail_hint(why, "write %s, with forward slashes", meant.text);
        }
    }
    return true;
}

bool command_check(const entrant *self, failure *why) {
    if (words_of(self->command).count == 0)
        return fail(why, "the command is empty");
    if (strlen(self->command) > COMMAND_SIZE_MAX)
        return fail(why, "the command is longer than the limit of %d bytes", COMMAND_SIZE_MAX);
    if (self->folder && !path_is_folder(self->folder))
        return fail(why, "cannot work in %s: %s", self->folder,
                    path_exists(self->folder) ? "it is not a folder" : "No such file or directory");
    return true;
}

bool command_resolve(entrant *self, failure *why) {
    const char *command = self->command, *folder = self->folder;
    self->launch = (launch){0};
    if (folder && !(self->launch.folder = path_real(folder)))
        return fail_errno(why, "cannot work in %s", folder);

    if (find_bundled(self, command))
        return resolve_bundled(self, command, why);
    self->is_one_path =
        names_file(self, command, strchr(command, '/') ? path_is_file : path_is_executable);
    if (self->is_one_path)
        return use_words(self, command, why) && resolve_program(self, why);
    if (shell_words_need_shell(command))
        return use_shell(self, command, why) && named_files_note(&self->launch, command, why) &&
               check_backslashes(self, why);
    return use_words(self, command, why) && resolve_program(self, why) &&
           named_files_note(&self->launch, command, why);
}
