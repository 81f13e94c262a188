#include "referee/bot/command.h"

#include "referee/compile/tool_search.h"
#include "referee/process/diagnosis.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/shell.h"
#include "support/system/system.h"
#include "support/text/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char *command_find_own_file(const char *built, const char *installed, const char *name) {
    char *own = system_own_folder();
    if (!own)
        return NULL;
    // What lies beside an installed ref is the user's.
    char *path = xsprintf("%s/%s/%s", own, path_holds(own, installed) ? installed : built, name);
    char *found = path_is_file(path) ? path_real(path) : NULL;
    free(path);
    free(own);
    return found;
}

char *command_find_bundled(const char *name) {
    phrase file;
    phrase_set(&file, "%s%s", name, host.program_ending);
    return command_find_own_file(".", REF_BOTS_FROM_BIN, file.text);
}

bool command_is_in_venv(const char *program) {
    char *marker = xsprintf("%.*s../pyvenv.cfg", (int)(path_base(program) - program), program);
    bool is_found = path_is_file(marker);
    free(marker);
    return is_found;
}

// On Windows "bot" means bot.exe. The result is owned.
static char *join_program(const char *folder, const char *name) {
    bool is_from_here = folder && strcmp(folder, ".") == 0 && path_has_folder(name);
    char *path = path_join(is_from_here ? NULL : folder, name);
    char *program = system_program_at(path);
    if (program)
        replace_string(&path, program);
    return path;
}

char *command_locate(const char *folder, const char *path) {
    char *here = join_program(path_has_folder(path) ? NULL : ".", path);
    if (!folder || path_is_absolute(path))
        return here;
    char *there = join_program(folder, path);
    if (path_exists(there) || !path_exists(here)) {
        free(here);
        return there;
    }
    free(there);
    return here;
}

bool command_is_assignment(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length > 0 && text[length] == '=' && !isdigit((unsigned char)text[0]);
}

// A bare name is a path only if it is that of a program or a source.
static bool is_one_path(const char *line, const char *folder, bool may_be_folder) {
    char *path = command_locate(folder, line);
    bool is_path = (path_is_folder(path) && (may_be_folder || path_has_folder(line))) ||
                   path_is_executable(path) ||
                   (path_is_file(path) && (path_has_folder(line) || language_of(line)));
    free(path);
    return line[0] && is_path;
}

command_head command_head_of(const char *command, const char *folder) {
    command_head self = {.line = command};
    bool is_plain = shell_words_are_plain(command);
    while (!is_one_path(self.line, folder, true)) {
        buffer text = {0};
        self.rest = shell_take_word(self.line + strspn(self.line, SHELL_BLANKS), &text);
        self.first = buffer_release(&text);
        const char *next = self.rest + strspn(self.rest, SHELL_BLANKS);
        // A new PATH chooses the program, so that is left to the shell.
        if (!is_plain || !command_is_assignment(self.first) || !next[0] ||
            strncmp(self.first, "PATH=", 5) == 0)
            return self;
        string_list_take(&self.variables, self.first);
        self.line = next;
    }
    self.first = xstrdup(self.line);
    self.rest = "";
    return self;
}

void command_head_destroy(command_head *self) {
    string_list_destroy(&self->variables);
    free(self->first);
}

char *command_replace_first(const char *command, const command_head *head, const char *first) {
    buffer text = {0};
    buffer_add(&text, command, (size_t)(head->line - command));
    buffer_add_text(&text, path_guard(first));
    if (head->rest[0])
        shell_quote(&text, first);
    else
        buffer_add_text(&text, first);
    buffer_add_text(&text, head->rest);
    return buffer_release(&text);
}

void command_words_destroy(command_words *self) {
    for (int i = 0; i < self->count; i++) {
        free(self->at[i].text);
        free(self->at[i].path);
    }
    free(self->at);
    free(self->folder);
}

typedef struct {
    command_words *result;
    bool runs_script;     // One of the words is a script, a module or a class path.
    bool expects_command; // Only variables have come so far in this simple command.
    char *class_path;     // owned; NULL unless the command is java
    const char *previous; // the word before this one
} word_reader;

static bool is_of_system(const char *path) {
    if (path_is_within("/usr", path))
        return !path_is_within("/usr/local", path);
    return path_is_within("/bin", path) || path_is_within("/sbin", path) ||
           path_is_within(system_variable("SystemRoot", "/sbin"), path);
}

bool command_is_machines_file(const char *path) {
    // A program in one of these may well be a bot, so they make nothing a tool.
    static const char *const folders[] = {"/usr/local", "/opt",  "/lib", "/lib64", "/etc",
                                          "/dev",       "/proc", "/sys", "/System"};
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (path_is_within(folders[i], path))
            return true;
    const char *name = path_base(path);
    return is_of_system(path) || name_is_launcher(path) ||
           catalogue_find((word){name, (int)path_stem_length(name)}, &(bundled_bot){0});
}

// A bot may well be called mono2 or time, so the name alone makes no interpreter.
static bool is_tool(const word_reader *self, const char *path, bool is_from_path) {
    if (name_is_script(path))
        return false;
    if (is_of_system(path) || (is_from_path && self->runs_script))
        return true;
    return name_is_launcher(path) &&
           (is_from_path || self->runs_script || command_is_in_venv(path));
}

static command_word read_command_word(const word_reader *self, const char *text) {
    const command_words *all = self->result;
    // A shell looks in its working folder alone, and ref also in the current one.
    char *path =
        all->uses_shell ? join_program(all->folder, text) : command_locate(all->folder, text);
    bool is_nearby =
        path_has_folder(text) || (host_shell.searches_folder && path_is_executable(path));
    char *found = is_nearby ? NULL : system_find_program(text);
    if (found)
        replace_string(&path, found);

    if (is_nearby ? path_is_file(path) : found != NULL)
        return (command_word){is_tool(self, path, !is_nearby) ? WORD_TOOL : WORD_PROGRAM,
                              .path = path};
    // sh says by its own words that a program is missing, but cmd.exe exits with a plain 1.
    bool is_missing = !all->uses_shell || (!host_shell.complaint && !shell_words_need_shell(text));
    return (command_word){is_missing ? WORD_MISSING : WORD_PLAIN, .path = path};
}

static command_word read_argument(const word_reader *self, const char *text) {
    const command_words *all = self->result;
    if (self->class_path) {
        char *class = xsprintf("%s/%s.class", self->class_path, text);
        if (path_is_file(class))
            return (command_word){WORD_PROGRAM, .path = class};
        free(class);
    }
    char *path = path_join(strcmp(all->folder, ".") == 0 ? NULL : all->folder, text);
    if (!all->uses_shell && !path_is_file(path) && path_is_file(text))
        replace_string(&path, xstrdup(text));

    word_kind kind = WORD_PLAIN;
    if (path_is_file(path) && (name_is_script(path) || diagnosis_is_program(path)))
        kind = is_tool(self, path, false) ? WORD_TOOL : WORD_PROGRAM;
    else if (name_is_script(path) &&
             !strpbrk(text + host_root_length(text), host_shell.expanded_signs))
        kind = WORD_MISSING;
    return (command_word){kind, .path = path};
}

static bool is_class_path_option(const char *text) {
    return strcmp(text, "-cp") == 0 || strcmp(text, "-classpath") == 0;
}

static command_word read_word(word_reader *self, const char *text, bool is_command) {
    command_words *all = self->result;
    if ((is_command && path_equals(text, "cd")) || is_class_path_option(text))
        return (command_word){WORD_PLACE, .path = xstrdup(text)};
    if (is_command) {
        const char *name = path_base(text);
        bool is_java = word_is((word){name, (int)path_stem_length(name)}, "java");
        replace_string(&self->class_path, is_java ? xstrdup(all->folder) : NULL);
        return read_command_word(self, text);
    }
    if (path_equals(self->previous, "cd")) {
        replace_string(&all->folder, path_join(all->folder, text));
        return (command_word){WORD_FOLDER, .path = xstrdup(all->folder)};
    }
    if (is_class_path_option(self->previous)) {
        replace_string(&self->class_path, path_join(all->folder, text));
        if (path_is_folder(self->class_path))
            return (command_word){WORD_PLACE, .path = xstrdup(self->class_path)};
    }
    return read_argument(self, text);
}

static bool add_word(void *context, const char *text, bool starts_command) {
    word_reader *self = context;
    command_words *all = self->result;
    if (path_equals(self->previous, "cd") && host_shell.cd_option &&
        path_equals(text, host_shell.cd_option))
        return true;

    bool is_command = starts_command || self->expects_command;
    self->expects_command = is_command && command_is_assignment(text);
    command_word found = self->expects_command ? (command_word){WORD_PLAIN, .path = xstrdup(text)}
                                               : read_word(self, text, is_command);
    found.text = xstrdup(text);
    self->previous = found.text;
    all->at = array_extend(all->at, all->count, sizeof *all->at);
    all->at[all->count++] = found;
    return true;
}

static bool runs_script(const char *line) {
    string_list texts = {0};
    shell_words_split(line, &texts);
    bool is_found = false;
    for (int i = 1; i < texts.count; i++)
        is_found |= name_is_script(texts.at[i]) || strcmp(texts.at[i], "-m") == 0 ||
                    is_class_path_option(texts.at[i]);
    string_list_destroy(&texts);
    return is_found;
}

command_words command_words_of(const char *line, const char *folder) {
    command_words result = {.folder = xstrdup(folder ? folder : ".")};
    word_reader reader = {&result, .previous = ""};
    if (is_one_path(line, folder, false)) {
        char *path = xsprintf("%s%s", path_has_folder(line) ? "" : "./", line);
        add_word(&reader, path, true);
        free(path);
    } else {
        result.uses_shell = shell_words_need_shell(line);
        reader.runs_script = runs_script(line);
        shell_words_visit(line, add_word, &reader);
    }
    free(reader.class_path);
    return result;
}

void command_use_shell(launch *how, const char *line) {
    how->uses_shell = true;
    shell_words_for_line(line, &how->argv);
    how->program = how->argv.at[0];
    how->argv.at[0] = xstrdup(path_base(how->program));
}

// It is named as "sample", as "./sample" where there is no such file, or by the path of its file.
static bool find_bundled_bot(const command_head *head, const char *folder, bundled_bot *found) {
    const char *name = path_base(head->first);
    if (!catalogue_find((word){name, (int)path_stem_length(name)}, found))
        return false;
    if (strcmp(head->first, found->name) == 0)
        return true;
    char *path = command_locate(folder, head->first);
    char *own = command_find_bundled(found->name);
    bool is_missing_here = !path_exists(path) && path_starts_alike(head->first, "./", 2) &&
                           strcmp(head->first + 2, found->name) == 0;
    bool is_bundled = is_missing_here || path_is_same_file(path, own);
    free(own);
    free(path);
    return is_bundled;
}

static bool launch_bundled(const command_head *head, const bundled_bot *bundled, launch *how,
                           failure *why) {
    char *program = command_find_bundled(bundled->name);
    if (!program) {
        failure_set(why, "the bundled bot %s is missing from this installation", bundled->name);
        return fail_hint(why, "build or install ref again");
    }
    how->is_human = bundled->is_human;
    string_list_take(&how->files, program);
    if (head->rest[0] && shell_words_need_shell(head->line)) {
        char *line = command_replace_first(head->line, head, program);
        command_use_shell(how, line);
        free(line);
        return true;
    }
    how->program = xstrdup(program);
    string_list_add(&how->argv, head->first);
    shell_words_split(head->rest, &how->argv);
    return true;
}

// The path as it holds from the bot's working folder too. The result is owned.
static char *path_from_anywhere(const launch *how, const char *path) {
    if (!how->folder || path_is_absolute(path))
        return xstrdup(path);
    char *whole = path_absolute(path);
    return whole ? whole : xstrdup(path);
}

// A shell script or a jar is started by its interpreter, so that its run bit does not matter.
static string_list find_interpreter(const char *path) {
    string_list interpreter = {0};
    if (!path_is_file(path) || path_is_executable(path))
        return interpreter;
    if (text_ends_with(path, ".jar"))
        shell_words_split("java -jar", &interpreter);
    if (text_ends_with(path, ".sh"))
        interpreter = toolchain_read_shebang(path);
    if (text_ends_with(path, ".sh") && interpreter.count == 0)
        string_list_add(&interpreter, "sh");
    return interpreter;
}

// The user may have forgotten to compile, or have typed the ending of another language.
static void suggest_source(const command_word *missing, failure *why) {
    static const char *const endings[] = {".cpp", ".c", ".py", ".rs", ".java", ".go"};
    const char *name = path_base(missing->text);
    int ending_length = (int)(strlen(name) - path_length_to_dot(name));
    int path_stem = (int)strlen(missing->path) - ending_length;
    int typed_stem = (int)strlen(missing->text) - ending_length;
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char *source = xsprintf("%.*s%s", path_stem, missing->path, endings[i]);
        bool is_there = path_is_file(source);
        free(source);
        if (is_there) {
            failure_hint(why, "did you mean %.*s%s? ref compiles and runs a source file for you",
                         typed_stem, missing->text, endings[i]);
            return;
        }
    }
}

static bool launch_program(const command_word *first, launch *how, failure *why) {
    how->argv = find_interpreter(first->path);
    if (how->argv.count > 0) {
        const char *name = how->argv.at[0];
        how->program = path_has_folder(name) ? system_program_at(name) : system_find_program(name);
        string_list_take(&how->argv, path_from_anywhere(how, first->path));
        return how->program || fail(why, "%s needs %s, which is not installed", first->text, name);
    }
    if (first->kind == WORD_MISSING || !path_is_executable(first->path)) {
        bool was_searched = !path_has_folder(first->text) &&
                            (!language_of(first->text) || path_is_file(first->path));
        diagnose_unstartable(first->text, first->path, was_searched, why);
        if (!path_exists(first->path))
            suggest_source(first, why);
        return false;
    }
    how->program = path_from_anywhere(how, first->path);
    // Python finds its environment by the path that it was called by, so that path has to hold.
    bool needs_path = path_has_folder(first->text) ? command_is_in_venv(first->path)
                                                   : !path_is_absolute(first->path);
    string_list_add(&how->argv, needs_path ? how->program : first->text);
    return true;
}

// An argument that names a file in the current folder still finds it if the bot works elsewhere.
static char *argument_from_working_folder(const launch *how, const char *text) {
    const char *value = shell_word_value(text);
    char *there = path_join(how->folder, value);
    bool is_left_behind = !path_exists(there) && path_is_file(value);
    free(there);
    if (!is_left_behind)
        return xstrdup(text);
    char *path = path_from_anywhere(how, value);
    char *argument = xsprintf("%.*s%s", (int)(value - text), text, path);
    free(path);
    return argument;
}

// The shell drops the backslashes of a Windows path, and would then miss a file that nobody named.
static bool check_backslashes(const char *line, const command_words *read, failure *why) {
    words typed = words_of(line);
    for (int i = 0; i < typed.count && i < WORDS_MAX && i < read->count; i++) {
        const command_word *seen = &read->at[i];
        bool is_lost = seen->kind == WORD_MISSING || (i == 0 && seen->kind == WORD_PLAIN);
        if (!is_lost || !memchr(typed.at[i].text, '\\', (size_t)typed.at[i].length))
            continue;
        phrase meant = {0};
        for (int k = 0; k < typed.at[i].length; k++)
            phrase_add(&meant, "%c", typed.at[i].text[k] == '\\' ? '/' : typed.at[i].text[k]);
        char *path = path_join(read->folder, meant.text);
        bool is_mistake = path_is_file(path) || strncmp(meant.text, "./", 2) == 0;
        free(path);
        if (is_mistake) {
            failure_set(why, "%s: not found, because a backslash does not separate folders here",
                        seen->text);
            return fail_hint(why, "write %s, with forward slashes", meant.text);
        }
    }
    return true;
}

static bool launch_words(const char *line, const command_words *read, launch *how, failure *why) {
    for (int i = 0; i < read->count; i++) {
        const command_word *each = &read->at[i];
        if (each->kind == WORD_PROGRAM || each->kind == WORD_TOOL)
            string_list_add(&how->files, each->path);
        if (each->kind == WORD_MISSING && !how->missing_script)
            how->missing_script = path_tidy(each->path);
    }
    if (read->uses_shell) {
        command_use_shell(how, line);
        return !host_shell.backslash_escapes || check_backslashes(line, read, why);
    }
    if (read->count == 0)
        return fail(why, "the command is empty");
    if (!launch_program(&read->at[0], how, why))
        return false;
    for (int i = 1; i < read->count; i++)
        string_list_take(&how->argv, argument_from_working_folder(how, read->at[i].text));
    return true;
}

bool command_launch(const char *command, const char *folder, launch *how, bundled_bot *bundled,
                    failure *why) {
    *how = (launch){.folder = folder ? path_real(folder) : NULL};
    if (folder && !how->folder)
        return fail_errno(why, "cannot run in the folder %s", folder);
    command_head head = command_head_of(command, how->folder);
    string_list_add_all(&how->variables, &head.variables, 0);

    bool ok;
    if (find_bundled_bot(&head, how->folder, bundled)) {
        ok = launch_bundled(&head, bundled, how, why);
    } else {
        *bundled = (bundled_bot){0};
        command_words read = command_words_of(head.line, how->folder);
        ok = launch_words(head.line, &read, how, why);
        command_words_destroy(&read);
    }
    command_head_destroy(&head);
    return ok;
}
