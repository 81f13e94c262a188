#include "referee/compile/launcher.h"

#include "support/files/path.h"
#include "support/system/system.h"
#include "support/text/words.h"

#include <stdlib.h>
#include <string.h>

// What an interpreter has said. All zeros is no answer.
typedef struct {
    char *description; // owned
    string_list variables;
} answer;

static void answer_destroy(answer *self) {
    free(self->description);
    string_list_destroy(&self->variables);
}

static answer read_answer(const char *log) {
    answer self = {0};
    buffer text = {0};
    if (file_read(log, MIB, &text, &(failure){0})) {
        self.description = xstrdup(buffer_text(&text));
        for (size_t at = strlen(self.description) + 1; at < text.length;
             at += strlen(text.data + at) + 1)
            string_list_add(&self.variables, text.data + at);
    }
    buffer_destroy(&text);
    return self;
}

// Runs `program` where the bot would run. If it ends with an error, it has given no answer.
static bool ask(const char *program, const language *own, const interpreter_note *note,
                workshop *shop, answer *said, failure *why) {
    toolchain bare = {own, .program = xstrdup(program)};
    char *log = path_join(shop->scratch.path, "interpreter.log");
    tool_run run = toolchain_prepare_run(&bare, own->where, (tool_operands){0}, note->folder, log);
    string_list_add_all(&run.how.variables, &note->given, 0);
    bool has_run = tools_run(&(tool_batch){&run, 1, .work = &shop->scratch}, why);
    *said = has_run && run.status == 0 ? read_answer(log) : (answer){0};
    tool_run_destroy(&run);
    toolchain_destroy(&bare);
    free(log);
    return has_run;
}

// The executable that the answer names. It is owned, or NULL.
static char *find_named_program(const answer *said) {
    const char *label = said->description ? strstr(said->description, PROGRAM_LABEL) : NULL;
    if (!label)
        return NULL;
    const char *path = label + strlen(PROGRAM_LABEL);
    return path_is_absolute(path) ? system_program_at(path) : NULL;
}

static bool has_variable_named_as(const string_list *variables, const char *other) {
    size_t length = strcspn(other, "=") + 1;
    for (int i = 0; i < variables->count; i++)
        if (strncmp(variables->at[i], other, length) == 0)
            return true;
    return false;
}

// A shell sets and removes these for itself.
static bool is_shells_own(const char *variable) {
    static const char *const names[] = {"_", "SHLVL", "PWD", "OLDPWD"};
    return word_find((word){variable, (int)strcspn(variable, "=")}, names, COUNT_OF(names)) >= 0;
}

// Whether all that the launcher does, as far as answers show, is to set variables.
static bool are_alike(const answer *launched, const answer *direct) {
    if (!direct->description || strcmp(launched->description, direct->description) != 0)
        return false;
    for (int i = 0; i < direct->variables.count; i++) {
        const char *variable = direct->variables.at[i];
        if (!is_shells_own(variable) && !has_variable_named_as(&launched->variables, variable))
            return false;
    }
    return true;
}

// pyenv and its kin note the working folder in a variable such as PYENV_DIR, for their own use.
static bool is_launchers_own(const char *variable) {
    phrase name;
    phrase_set(&name, "%.*s", (int)strcspn(variable, "="), variable);
    return text_ends_with(name.text, "ENV_DIR");
}

static string_list list_added_variables(const answer *launched, const answer *direct) {
    string_list added = {0};
    for (int i = 0; i < launched->variables.count; i++) {
        const char *variable = launched->variables.at[i];
        bool is_named = variable[0] != '=' && strchr(variable, '=');
        if (!is_named || is_shells_own(variable) || is_launchers_own(variable))
            continue;
        if (!string_list_has(&direct->variables, variable))
            string_list_add(&added, variable);
    }
    return added;
}

static bool any_mentions(const string_list *variables, const char *folder) {
    for (int i = 0; i < variables->count; i++)
        if (strstr(variables->at[i], folder))
            return true;
    return false;
}

static void note_if_alike(interpreter_note *note, const char *real, const answer *launched,
                          const answer *direct) {
    if (!are_alike(launched, direct))
        return;
    note->added = list_added_variables(launched, direct);
    // Each game has another folder, so only the launcher can set a variable that leads there.
    if (!any_mentions(&note->added, note->folder))
        note->real = xstrdup(real);
}

static bool find_out(interpreter_note *note, const language *own, workshop *shop, failure *why) {
    answer launched;
    bool ok = ask(note->program, own, note, shop, &launched, why);
    char *real = find_named_program(&launched);
    note->is_no_launcher = path_is_same_file(real, note->program);
    if (real && !note->is_no_launcher) {
        answer direct;
        ok = ask(real, own, note, shop, &direct, why);
        note_if_alike(note, real, &launched, &direct);
        answer_destroy(&direct);
    }
    free(real);
    answer_destroy(&launched);
    return ok;
}

// A field may have thousands of bots, and most of them ask the same. Returns NULL on failure.
static const interpreter_note *provide_note(const toolchain *tools, const char *folder,
                                            const string_list *variables, workshop *shop,
                                            failure *why) {
    const char *program = tools->runner.at[0];
    for (int i = 0; i < shop->interpreter_count; i++) {
        const interpreter_note *note = &shop->interpreters[i];
        bool is_same_setting =
            strcmp(note->folder, folder) == 0 && string_list_equals(&note->given, variables);
        if (strcmp(note->program, program) == 0 && (note->is_no_launcher || is_same_setting))
            return note;
    }
    shop->interpreters =
        array_extend(shop->interpreters, shop->interpreter_count, sizeof *shop->interpreters);
    interpreter_note *note = &shop->interpreters[shop->interpreter_count++];
    *note = (interpreter_note){.program = xstrdup(program), .folder = xstrdup(folder)};
    string_list_add_all(&note->given, variables, 0);
    return find_out(note, tools->language, shop, why) ? note : NULL;
}

bool launcher_bypass(toolchain *tools, const char *folder, const string_list *variables,
                     workshop *shop, failure *why) {
    if (!tools->language->where || shop->keeps_launchers)
        return true;
    if (!scratch_open(&shop->scratch, why))
        return false;
    char *real_folder = path_real(folder ? folder : shop->scratch.path);
    if (!real_folder)
        return fail_errno(why, "cannot work in %s", folder ? folder : shop->scratch.path);
    const interpreter_note *note = provide_note(tools, real_folder, variables, shop, why);
    free(real_folder);
    if (!note)
        return false;
    if (!note->real)
        return true;

    replace_string(&tools->runner.at[0], xstrdup(note->real));
    string_list_add_all(&tools->variables, &note->added, 0);
    replace_string(&tools->program, xstrdup(note->real)); // It is the tool that builds, too.
    return true;
}
