// `ref check BOT`: tests a bot before it is submitted.
#include "referee/cli/setup.h"

#include "referee/check/check.h"
#include "referee/cli/outputs.h"
#include "referee/store/draft.h"
#include "referee/store/output_guard.h"
#include "referee/view/checkup_view.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/terminal/progress.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// By default a check ends at whichever of these comes first.
enum { DEFAULT_GAMES = 1000, DEFAULT_DURATION_MS = 60 * 1000 };

typedef struct {
    invocation *call;
    play_setup setup;
    play_setup sanitized_setup;
    checkup_report report;
    char *folder; // for the examples
} check_command;

static void show_progress(void *context, const checkup *result) {
    check_command *self = context;
    phrase text;
    phrase_set(&text, "%" PRId64 " game%s%s  %" PRId64 " forfeited", result->games,
               plural(result->games), result->follows ? " under the sanitizers" : "",
               result->forfeited);
    double seconds = checkup_seconds_left(result);
    if (seconds >= 0 && !result->follows)
        seconds += (double)self->report.sanitized.result.budget.duration_ms / 1000;
    if (seconds >= 0)
        phrase_add(&text, "  %s left", format_duration(seconds).text);
    progress_show(self->call->line, "%s", text.text);
}

static void add_option(buffer *line, option_id id, const char *value) {
    buffer_format(line, " %s", options[id].name);
    if (options[id].arity != TAKES_NOTHING) {
        buffer_add_char(line, ' ');
        escape_shell(line, value);
    }
}

// Writes the command that plays an example again.
static void write_command(const invocation *call, const char *bot, const record *example,
                          saved_example *saved) {
    buffer *line = &saved->command;
    const char *const *value = call->given.value;
    buffer_add_text(line, "ref");
    for (int seat = 0; seat < SEATS; seat++) {
        add_option(line, (option_id)(OPT_BOT_A + seat), example->bots[seat].command);
        if (value[OPT_DIR_A] && strcmp(example->bots[seat].command, bot) == 0)
            add_option(line, (option_id)(OPT_DIR_A + seat), value[OPT_DIR_A]);
    }
    for (int i = 0; i < call->given.values[OPT_INCLUDE].count; i++)
        add_option(line, OPT_INCLUDE, call->given.values[OPT_INCLUDE].at[i]);
    if (example->has_seed)
        buffer_format(line, " --seed %" PRIu64, example->seed);
    else
        add_option(line, OPT_INPUT, buffer_text(&saved->deal));
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (options_include(OPTIONS(OPTIONS_OF_LIMITS, OPT_RULES), id) && value[id])
            add_option(line, id, value[id]);
}

static bool prepare_bots(check_command *self, play_setup *setup, build_flavour flavour,
                         failure *why) {
    return check_add_bots(&self->report, setup, flavour, why) &&
           setup_bots(self->call, setup, false, false, why) &&
           check_fit_launch(&self->report, setup, why);
}

static bool play_stage(check_command *self, checkup_stage *stage, play_setup *setup, failure *why) {
    checkup *result = &stage->result;
    result->context = self;
    result->show_progress = show_progress;
    if (!setup_jobs(self->call, &result->workers.jobs, why))
        return false;
    if (!setup_confinement(setup, self->folder, why))
        return false;
    bool ok = check_play(&self->report, stage, setup, self->folder, why);
    progress_clear(self->call->line);
    // The command plays the user's own copy, so it is of no use if that does not fail.
    for (int i = 0; ok && !result->only_original_survived && i < result->faults.count; i++)
        write_command(self->call, setup->field.at[0].command, &result->examples[i],
                      &stage->examples[i]);
    return ok;
}

static bool read_budget(const arguments *given, budget *length, failure *why) {
    if (!given->value[OPT_GAMES] && !given->value[OPT_FOR])
        *length = (budget){.games = DEFAULT_GAMES, .duration_ms = DEFAULT_DURATION_MS};
    return options_exclusive(given, OPTIONS(OPT_GAMES, OPT_FOR), why) &&
           option_int64(given, OPT_GAMES, 1, BUDGET_GAMES_MAX, &length->games, why) &&
           option_duration(given, OPT_FOR, BUDGET_DURATION_MAX_MS, &length->duration_ms, why);
}

static bool open_bot(check_command *self, failure *why) {
    const arguments *given = &self->call->given;
    roster *own = &self->report.own;
    own->sandboxed = self->setup.field.sandboxed;
    string_list_add_all(&own->includes, &given->values[OPT_INCLUDE], 0);
    own->shop = (workshop){.line = self->call->line,
                           .context = self->call->line,
                           .show_output = setup_show_tool_output};
    return roster_add(own, given->operands.at[0], NULL, given->value[OPT_DIR_A], why) &&
           check_open(&self->report, why);
}

// No file is overwritten, but for one that an earlier check has saved and that is not the bot.
static bool guard_saved_file(const check_command *self, const char *path, failure *why) {
    const checkup_report *report = &self->report;
    const file_set *files = &check_bot(report)->files;
    if (!files->language) {
        failure_set(why, "--save needs a source file, but %s is not a source file",
                    check_name(report));
        return fail_hint(why, "name the source, as in: ref check mybot.cpp --save submit.cpp");
    }
    if (path_is_standard(path))
        return fail(why, "--save needs a file, since the report goes to standard output");
    const language *named = language_of(path);
    if ((named && named != files->language) || path_equals(path_base(path), DATA_FILE))
        return fail(why, "%s is the wrong file name for a %s source file", path,
                    files->language->name);
    if (submission_was_saved_as(path, &report->own.shop) && !file_set_find_original(files, path))
        return file_check_writable(path, why);
    output_file saved = {path, options[OPT_SAVE].name, FORM_NONE};
    if (!output_guard_check(&saved, 1, &self->call->given.operands, &report->own, why))
        return false;
    if (path_size(path) <= 0)
        return true;
    failure_set(why, "%s would be overwritten, and it may hold your own work", path);
    return fail_hint(why, "give --save another name, or delete the file first");
}

static bool play_plain(check_command *self, failure *why) {
    const invocation *call = self->call;
    play_setup *setup = &self->setup;
    checkup *result = &self->report.plain.result;
    if (!prepare_bots(self, setup, BUILD_AS_JUDGE, why))
        return check_blames_joining(&self->report, setup);
    if (!outputs_check(call, &self->report.own, why) || !setup_outputs(call, setup, why))
        return false;
    self->folder = draft_make_folder(call->given.value[OPT_OUT], "check", why);
    if (!self->folder)
        return false;
    double started = path_modified(self->folder);
    if (!play_stage(self, &self->report.plain, setup, why))
        return false;
    // The bot plays against itself, so even with one job there are two of it.
    if (result->forfeited)
        note_shared_files(call, &setup->field.at[0], started);
    return true;
}

static bool play_sanitized(check_command *self, failure *why) {
    play_setup *setup = &self->sanitized_setup;
    if (!setup_options(self->call, setup, why))
        return false;
    check_plan_sanitized(&self->report, setup);
    return prepare_bots(self, setup, BUILD_SANITIZED, why) &&
           play_stage(self, &self->report.sanitized, setup, why);
}

static bool show_report(invocation *call, const checkup_report *report, failure *why) {
    check_verdict verdict = check_verdict_of(report);
    if (report->signal)
        call->status = status_after_signal(report->signal);
    else if (verdict == CHECK_FAILED)
        call->status = EXIT_PROBLEM_FOUND;
    else if (verdict == CHECK_UNSURE)
        call->status = EXIT_TROUBLE;
    if (!call->given.value[OPT_JSON]) {
        view_checkup(&call->out, report);
        return true;
    }
    json_out document;
    checkup_write(report, json_out_open(&document));
    return print_json(&document, why);
}

static bool play_stages(check_command *self, failure *why) {
    checkup_report *report = &self->report;
    if (!play_plain(self, why))
        return false;
    if (check_wants_sanitizers(report) && !play_sanitized(self, why)) {
        // If no game was played, the sanitizers do not work here. The report can do without them.
        if (report->sanitized.result.games > 0)
            return false;
        phrase_set(&report->unsanitized, "%s", why->message);
    }
    return true;
}

static bool run_check(check_command *self, failure *why) {
    checkup_report *report = &self->report;
    const char *save = self->call->given.value[OPT_SAVE];
    budget length = {0};
    if (!setup_options(self->call, &self->setup, why) ||
        !read_budget(&self->call->given, &length, why))
        return false;
    report->plain.result.workers.setup = &self->setup;
    if (!open_bot(self, why))
        return false;
    if (save && !guard_saved_file(self, save, why))
        return false;
    check_share_budget(report, length);
    if (check_can_play(report) && !play_stages(self, why))
        return false;
    check_conclude(report);
    if (check_verdict_of(report) == CHECK_PASSED)
        report->saved = save;
    if (report->saved && !submission_save(&report->submitted, save, &report->own.shop, why))
        return false;
    return show_report(self->call, report, why);
}

bool check_main(invocation *call, failure *why) {
    check_command *self = xcalloc(1, sizeof *self);
    self->call = call;
    setup_defaults(&self->setup);
    setup_defaults(&self->sanitized_setup);
    bool ok = run_check(self, why);

    // The folder is empty, and goes, if there was no fault to save.
    if (self->folder)
        disk_remove_empty_folder(self->folder);
    free(self->folder);
    check_destroy(&self->report);
    play_setup_destroy(&self->setup);
    play_setup_destroy(&self->sanitized_setup);
    free(self);
    return ok;
}
