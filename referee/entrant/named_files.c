#include "referee/entrant/named_files.h"

#include "referee/entrant/shell_words.h"
#include "referee/process/diagnosis.h"
#include "replays/names.h"

#include <limits.h>
#include <string.h>

typedef enum { NEXT_IS_ANYTHING, NEXT_IS_FOLDER, NEXT_IS_CLASS_PATH } expectation;

typedef struct {
    launch *launch;
    char folder[PATH_MAX];     // follows any "cd"; empty for ref's own
    char class_path[PATH_MAX]; // empty unless the command is java
    expectation next;
    failure *why;
} file_search;

static void resolve(const char *folder, const char *name, const char *ending, char path[PATH_MAX]) {
    bool is_relative = folder[0] && name[0] != '/';
    format_into(path, PATH_MAX, "%s%s%s%s", is_relative ? folder : "", is_relative ? "/" : "", name,
                ending);
}

static bool note_file(file_search *search, const char *text, const char *path) {
    launch *self = search->launch;
    char class_file[PATH_MAX];
    resolve(search->class_path, text, ".class", class_file);
    if (search->class_path[0] && path_is_file(class_file))
        return path_list_add(&self->files, class_file, search->why);
    if (path_is_file(path))
        return !(name_is_script(path) || diagnosis_is_program(path)) ||
               path_list_add(&self->files, path, search->why);
    if (!name_is_script(path) || strpbrk(text, "$=*~:") || self->missing_script)
        return true;
    return (self->missing_script = strdup(path)) || fail_memory(search->why);
}

static bool note_word(void *context, const char *text, bool is_command) {
    file_search *search = context;
    char path[PATH_MAX];
    resolve(search->folder, text, "", path);
    expectation expected = search->next;
    search->next = is_command && strcmp(text, "cd") == 0 ? NEXT_IS_FOLDER
                   : strcmp(text, "-cp") == 0 || strcmp(text, "-classpath") == 0
                       ? NEXT_IS_CLASS_PATH
                       : NEXT_IS_ANYTHING;
    if (expected != NEXT_IS_ANYTHING)
        format_into(expected == NEXT_IS_FOLDER ? search->folder : search->class_path, PATH_MAX,
                    "%s", path);
    if (is_command && strcmp(path_base(text), "java") == 0)
        resolve(search->folder, ".", "", search->class_path);

    // A plain command's program is known already, and the shell finds a bare name on PATH.
    bool is_elsewhere = is_command && (!search->launch->uses_shell || !strchr(text, '/'));
    return is_elsewhere || note_file(search, text, path);
}

bool named_files_note(launch *self, const char *command, failure *why) {
    file_search search = {.launch = self, .why = why};
    format_into(search.folder, sizeof search.folder, "%s", self->folder ? self->folder : "");
    return shell_words_visit(command, note_word, &search, why);
}
