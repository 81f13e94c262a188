#include "referee/store/output_guard.h"

#include "referee/process/diagnosis.h"
#include "referee/store/files.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/system/shell.h"

#include <stdlib.h>
#include <string.h>

// What a run, a tuning or a league keeps in its folder.
static const char *const run_files[] = {
    PLAN_FILE,     JOURNAL_GAMES, ELAPSED_FILE,    SOURCES_FOLDER, LOGS_FOLDER,
    VERIFIED_FILE, MOVES_FILE,    REPAIR_FILE,     DRAFT_FILE,     TUNING_FILE,
    JOURNAL_STEPS, LEAGUE_FILE,   LEAGUE_LOCK_FILE};

// In this file, `place` is where an output's path leads once links are followed. Files are compared
// by identity, so that hard links count too. `folder` may be NULL.
static bool is_at(const char *place, const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool is_same = path_is_same_file(path, place);
    free(path);
    return is_same;
}

static bool is_run_folder(const char *folder) {
    return path_holds(folder, PLAN_FILE) || path_holds(folder, TUNING_FILE) ||
           path_holds(folder, LEAGUE_FILE);
}

static bool is_run_file_name(const char *name, size_t length) {
    for (int i = 0; i < COUNT_OF(run_files); i++)
        if (strlen(run_files[i]) == length && path_starts_alike(name, run_files[i], length))
            return true;
    return false;
}

// Looks at every folder on the way to the place, so it finds runs that the command does not name.
static bool is_in_any_run(const char *place) {
    for (const char *slash = strchr(place, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *name = slash + 1;
        if (!is_run_file_name(name, strcspn(name, "/")))
            continue;
        char *folder = xstrndup(place, (size_t)(slash - place));
        bool is_run = is_run_folder(folder);
        free(folder);
        if (is_run)
            return true;
    }
    return false;
}

// Each use_ function says what the file at the place is used for, or gives NULL if it knows of no
// use.
static const char *use_as_input(const char *place, const char *input) {
    if (is_at(place, NULL, path_is_standard(input) ? "/dev/stdin" : input))
        return "an input of this command";
    if (!is_run_folder(input))
        return NULL;
    for (int i = 0; i < COUNT_OF(run_files); i++)
        if (is_at(place, input, run_files[i]))
            return "a run's own file";
    return NULL;
}

static bool is_named_in(const char *place, const char *command, const char *folder) {
    string_list named = {0};
    shell_words_split(command, &named);
    bool is_named = false;
    for (int i = 0; i < named.count; i++)
        is_named |= is_at(place, folder, named.at[i]);
    string_list_destroy(&named);
    return is_named;
}

static const char *use_by_bot(const char *place, const bot_entry *bot) {
    const launch *start = &bot->launch;
    for (int i = 0; i < start->files.count; i++)
        if (is_at(place, NULL, start->files.at[i]))
            return "part of a bot";
    if (file_set_find_original(&bot->files, place) || is_at(place, start->folder, DATA_FILE))
        return "part of a bot";
    if (is_named_in(place, bot->command, start->folder))
        return "named in a bot's command";
    return NULL;
}

static const char *use_by_command(const char *place, const string_list *inputs,
                                  const roster *field) {
    int bots = field && path_is_file(place) ? field->count : 0;
    for (int i = 0; i < bots; i++) {
        const char *use = use_by_bot(place, &field->at[i]);
        if (use)
            return use;
    }
    for (int i = 0; i < inputs->count; i++) {
        const char *use = use_as_input(place, inputs->at[i]);
        if (use)
            return use;
    }
    return NULL;
}

static bool is_named_like_code(const char *path) {
    static const char *const endings[] = {".h", ".hpp", ".cs", ".kt", ".swift", ".class"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_like(path, endings[i]))
            return true;
    return language_of(path) || name_is_script(path) || path_equals(path_base(path), DATA_FILE);
}

static const char *const record_uses[] = {
    [FORM_REPLAY] = "a recorded game, as a JSON replay",
    [FORM_LOG] = "a recorded game, as a contest log",
    [FORM_SERVER_LOG] = "a recorded game from the contest's server",
    [FORM_MANY_GAMES] = "a file of recorded games",
};

// No command names all that its bot imports or is built from, so a file is judged by itself too.
static const char *use_by_content(const char *place, const output_file *output) {
    if (path_size(place) <= 0)
        return NULL;
    record_form held = record_form_of(place);
    if (held != FORM_NONE)
        return held == output->form ? NULL : record_uses[held];
    if (is_named_like_code(output->path) || is_named_like_code(place) ||
        diagnosis_is_program(place))
        return "a program, or part of one";
    return NULL;
}

static bool leads_to(const char *path, const char *place) {
    if (path_is_standard(path))
        return false;
    char *destination = path_destination(path);
    bool is_same = path_is_same_file(destination, place);
    free(destination);
    return is_same;
}

static bool refuse(const output_file *output, const char *use, failure *why) {
    failure_set(why, "%s would be overwritten, and it is %s", output->path, use);
    return fail_hint(why, "name another file to write");
}

static bool check_place(const char *place, const output_file outputs[], int index,
                        const string_list *inputs, const roster *field, failure *why) {
    const output_file *output = &outputs[index];
    if (is_in_any_run(place))
        return refuse(output, "a run's own file", why);
    const char *use = use_by_command(place, inputs, field);
    if (use)
        return refuse(output, use, why);
    for (int earlier = 0; earlier < index; earlier++)
        if (leads_to(outputs[earlier].path, place))
            return fail(why, "%s and %s each need a file of their own", outputs[earlier].option,
                        output->option);
    use = use_by_content(place, output);
    if (use)
        return refuse(output, use, why);
    return true;
}

static bool is_stream_or_device(const char *path) {
    return path_is_standard(path) || (path_exists(path) && !path_is_file(path));
}

bool output_guard_check(const output_file outputs[], int count, const string_list *inputs,
                        const roster *field, failure *why) {
    for (int i = 0; i < count; i++) {
        const char *path = outputs[i].path;
        if (!file_check_writable(path, why))
            return false;
        if (is_stream_or_device(path))
            continue;
        char *place = path_destination(path);
        if (!place)
            return fail_errno(why, "cannot write %s", path);
        bool ok = check_place(place, outputs, i, inputs, field, why);
        free(place);
        if (!ok)
            return false;
    }
    return true;
}
