#include "referee/entrant/command.h"

#include "referee/entrant/named_files.h"
#include "referee/entrant/shell_words.h"
#include "referee/process/diagnosis.h"
#include "support/escape.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static bool is_executable(const char *path) {
    return path_is_file(path) && access(path, X_OK) == 0;
}

char *launch_search_path(const char *name) {
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
        int length = (int)strcspn(at, ":");
        char path[PATH_MAX];
        format_into(path, sizeof path, "%.*s/%s", length ? length : 1, length ? at : ".", name);
        if (is_executable(path))
            return path[0] == '/' ? strdup(path) : realpath(path, NULL);
        at += length;
        if (*at == '\0')
            return NULL;
    }
}

char *launch_find_own_file(const char *built, const char *installed, const char *name) {
    char self[PATH_MAX], path[2 * PATH_MAX];
    size_t size = sizeof self;
    if (uv_exepath(self, &size) != 0)
        return NULL;
    const char *places[] = {installed, built};
    for (int i = 0; i < COUNT_OF(places); i++) {
        format_into(path, sizeof path, "%.*s%s/%s", (int)(path_base(self) - self), self, places[i],
                    name);
        if (path_is_file(path))
            return realpath(path, NULL);
    }
    return NULL;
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

// Looks in the bot's folder and then in ref's own. Returns an owned path, there or not, that holds
// from both; NULL when out of memory.
static char *locate(const entrant *self, const char *path) {
    if (!self->launch.folder || path[0] == '/')
        return path_join(strchr(path, '/') ? NULL : ".", path);
    char *inside = path_join(self->launch.folder, path);
    if (path_is_file(inside) || !path_is_file(path))
        return inside;
    free(inside);
    return realpath(path, NULL);
}

static bool names_file(const entrant *self, const char *path, bool (*test)(const char *path)) {
    char *located = locate(self, path);
    bool passes = test(located);
    free(located);
    return passes;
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
    self->launch.program = searched ? launch_search_path(name) : locate(self, name);
    if (!is_executable(self->launch.program)) {
        char *nearby = locate(self, name);
        diagnose_unstartable(name, nearby ? nearby : name, searched, why);
        free(nearby);
        return false;
    }
    recognise_bundled(self);
    return path_list_add(&self->launch.files, self->launch.program, why);
}

bool command_resolve(entrant *self, failure *why) {
    const char *command = self->command, *folder = self->folder;
    self->launch = (launch){0};
    if (words_of(command).count == 0)
        return fail(why, "the command is empty");
    if (strlen(command) > COMMAND_SIZE_MAX)
        return fail(why, "the command is longer than the limit of %d bytes", COMMAND_SIZE_MAX);
    if (folder && !(self->launch.folder = realpath(folder, NULL)))
        return fail_errno(why, "cannot work in %s", folder);
    if (folder && !path_is_folder(folder))
        return fail(why, "cannot work in %s: it is not a folder", folder);

    if (find_bundled(self, command))
        return resolve_bundled(self, command, why);
    self->is_one_path =
        names_file(self, command, strchr(command, '/') ? path_is_file : is_executable);
    if (self->is_one_path)
        return use_words(self, command, why) && resolve_program(self, why);
    if (shell_words_need_shell(command))
        return use_shell(self, command, why) && named_files_note(&self->launch, command, why);
    return use_words(self, command, why) && resolve_program(self, why) &&
           named_files_note(&self->launch, command, why);
}
