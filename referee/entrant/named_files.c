#include "referee/entrant/named_files.h"

#include "referee/entrant/shell_words.h"
#include "referee/process/diagnosis.h"
#include "replays/names.h"

#include <limits.h>
#include <string.h>

typedef enum { NEXT_IS_ANYTHING, NEXT_IS_FOLDER, NEXT_IS_CLASS_PATH } expectation;

typedef struct {
    const launch *launch;
    char folder[PATH_MAX];     // follows any "cd"; empty for ref's own
    char class_path[PATH_MAX]; // empty unless the command is java
    expectation next;
    command_word_visitor *visit;
    void *context;
} file_search;

static void resolve(const char *folder, const char *name, const char *ending, char path[PATH_MAX]) {
    bool is_relative = folder[0] && name[0] != '/';
    format_into(path, PATH_MAX, "%s%s%s%s", is_relative ? folder : "", is_relative ? "/" : "", name,
                ending);
}

// For a Java class, the path becomes that of its file.
static word_kind classify(const file_search *search, const char *text, char path[PATH_MAX]) {
    char class_file[PATH_MAX];
    resolve(search->class_path, text, ".class", class_file);
    if (search->class_path[0] && path_is_file(class_file)) {
        memcpy(path, class_file, PATH_MAX);
        return WORD_FILE;
    }
    if (path_is_file(path))
        return name_is_script(path) || diagnosis_is_program(path) ? WORD_FILE : WORD_PLAIN;
    return name_is_script(path) && !strpbrk(text, "$=*~:") ? WORD_MISSING : WORD_PLAIN;
}

static bool visit_word(void *context, const char *text, bool is_command) {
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

    word_kind kind =
        search->next != NEXT_IS_ANYTHING                                    ? WORD_PLACE
        : is_command && (!search->launch->uses_shell || !strchr(text, '/')) ? WORD_PROGRAM
        : expected == NEXT_IS_FOLDER                                        ? WORD_NEW_FOLDER
        : expected == NEXT_IS_CLASS_PATH && path_is_folder(path)            ? WORD_PLACE
                                                                 : classify(search, text, path);
    return search->visit(search->context, &(command_word){kind, text, path});
}

bool named_files_visit(const launch *how, const char *command, command_word_visitor *visit,
                       void *context, failure *why) {
    file_search search = {.launch = how, .visit = visit, .context = context};
    format_into(search.folder, sizeof search.folder, "%s", how->folder ? how->folder : "");
    return shell_words_visit(command, visit_word, &search, why);
}

typedef struct {
    launch *launch;
    failure *why;
} notes;

static bool note(void *context, const command_word *each) {
    notes *self = context;
    if (each->kind == WORD_MISSING && !self->launch->missing_script)
        return (self->launch->missing_script = strdup(each->path)) || fail_memory(self->why);
    return each->kind != WORD_FILE || path_list_add(&self->launch->files, each->path, self->why);
}

bool named_files_note(launch *self, const char *command, failure *why) {
    return named_files_visit(self, command, note, &(notes){self, why}, why);
}
