// `ref tune BOT`: searches for better values of a bot's parameters.
#include "referee/bot/revision.h"
#include "referee/cli/batch.h"

#include "referee/cli/judge_options.h"
#include "referee/tune/candidates.h"
#include "referee/tune/choice.h"
#include "referee/tune/tuner.h"
#include "referee/view/constants_view.h"
#include "referee/view/tuning_view.h"
#include "support/terminal/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A source that thinks for long would take days over the games, so it has a limit of time too.
enum { DEFAULT_GAMES = 20000, DEFAULT_MINUTES = 20 };
enum { NARROW_RANGE = 100 }; // In a wider one, whole numbers are fine enough.

static bool read_command_parameters(const string_list *texts, tuning *task, failure *why) {
    for (int i = 0; i < texts->count; i++)
        if (choice_is_in_command(task, texts->at[i]) &&
            !choice_add_to_command(task, texts->at[i], why))
            return false;
    return tuning_check(task, why);
}

static bool read_task(const invocation *call, tuning *task, failure *why) {
    const arguments *given = &call->given;
    const string_list *parameters = &given->values[OPT_PARAM];
    format_into(task->pattern, sizeof task->pattern, "%s", given->operands.at[0]);
    task->budget.games = given->value[OPT_FOR] ? 0 : DEFAULT_GAMES;
    if (!setup_options(call, &task->setup, why))
        return false;
    if (!batch_read_length(given, TUNING_GAMES_MIN, &task->budget, why))
        return false;
    if (!read_command_parameters(parameters, task, why))
        return false;
    bool has_constants = task->search.count < parameters->count;
    if (has_constants && !given->value[OPT_GAMES] && !given->value[OPT_FOR])
        task->budget.duration_ms = (int64_t)DEFAULT_MINUTES * 60 * 1000;

    char bot[TUNING_COMMAND_SIZE];
    tuning_start_command(task, bot);
    roster *field = &task->setup.field;
    if (!roster_add(field, bot, NULL, given->value[OPT_DIR_A], why))
        return false;
    if (given->value[OPT_AGAINST] || parameters->count == 0)
        return setup_opponents(call, field, why);
    return roster_add(field, bot, NULL, given->value[OPT_DIR_A], why);
}

static bool hint_at_sources(failure *why) {
    return fail_hint(why, "put {NAME} in the command, or name a source file in C, C++, Python, "
                          "Rust or Java to tune its constants");
}

// The tuned command must still be that bot when HEAD has moved.
static void name_commit(tuning *task) {
    const bot_entry *bot = &task->setup.field.at[0];
    char *pattern = revision_keep(task->pattern, bot->command, bot->folder);
    format_into(task->pattern, sizeof task->pattern, "%s", pattern);
    free(pattern);
}

static bool print_constants(const invocation *call, const bot_source *source, failure *why) {
    if (!call->given.value[OPT_JSON]) {
        char *bot = shell_quoted(call->given.operands.at[0]);
        view_constants(&call->out, source, bot);
        free(bot);
        return true;
    }
    json_out document;
    constants_write(source, json_out_open(&document));
    return print_json(&document, why);
}

static bool list_constants(const invocation *call, roster *field, failure *why) {
    if (!roster_resolve(field, why))
        return false;
    if (!bot_source_can_read(&field->at[0].files)) {
        failure_set(why, "there is nothing to tune: give a --param NAME=START:MIN:MAX");
        return hint_at_sources(why);
    }
    bot_source source;
    bool ok =
        bot_source_read(&source, &field->at[0].files, why) && print_constants(call, &source, why);
    bot_source_destroy(&source);
    return ok;
}

// The user's file is what the result is held against, even where the search starts elsewhere.
static void note_moved_starts(const invocation *call, const tuning *task,
                              const bot_source *source) {
    for (int i = 0; i < task->search.count; i++) {
        const search_parameter *each = &task->search.parameters[i];
        const source_number *number = bot_source_find(source, task->places[i]).number;
        if (number && number->written.value != each->start)
            term_note(&call->err,
                      "note: %s starts at %.15g; the result is compared with your file, where it "
                      "is %.15g",
                      each->name, each->start, number->written.value);
    }
}

static bool add_constant(const char *text, tuning *task, bot_source *source, failure *why) {
    const file_set *files = &task->setup.field.at[0].files;
    if (!bot_source_can_read(files)) {
        failure_set(why, "the command has no {%.*s} for that parameter's value",
                    (int)strcspn(text, "="), text);
        return hint_at_sources(why);
    }
    if (!source->files && !bot_source_read(source, files, why))
        return false;
    return choice_add_constant(task, source, text, why);
}

// These are read from the copy that plays, so the bots must be resolved.
static bool read_constants(const invocation *call, tuning *task, failure *why) {
    const string_list *texts = &call->given.values[OPT_PARAM];
    bot_source source = {0};
    bool ok = true;
    for (int i = 0; ok && i < texts->count; i++)
        if (!choice_is_in_command(task, texts->at[i]))
            ok = add_constant(texts->at[i], task, &source, why);
    if (ok)
        note_moved_starts(call, task, &source);
    bot_source_destroy(&source);
    return ok;
}

// Whoever wrote 1:0:2 may well have meant fractions, and should not find out hours later.
static void note_whole_numbers(const invocation *call, const value_search *search) {
    phrase names = {0};
    for (int i = 0; i < search->count; i++) {
        const search_parameter *each = &search->parameters[i];
        double range = each->max - each->min;
        if (each->is_integer && range > 0 && range <= NARROW_RANGE)
            phrase_add(&names, "%s%s", names.length ? ", " : "", each->name);
    }
    if (names.length)
        term_note(&call->err,
                  "note: only whole numbers are tried for %s; for fractions, write a decimal "
                  "point, as in 2.0",
                  names.text);
}

static void note_defaults(const invocation *call, const tuning *task) {
    const char *const *given = call->given.value;
    if (!given[OPT_AGAINST])
        term_note(
            &call->err,
            "note: the opponent is your bot as it is now; choose other opponents with --against");
    if (task->budget.duration_ms && !given[OPT_FOR])
        term_note(&call->err,
                  "note: this takes about %d games, or %d minutes if that is less; change it with "
                  "--games or --for",
                  DEFAULT_GAMES, DEFAULT_MINUTES);
}

static void show_progress(void *line, const tuner *self) {
    const value_search *search = &self->task->search;
    if (self->confirmation_games) {
        int64_t games = 2 * self->confirmation_games;
        progress_step(line, self->taken, games, "confirming  %" PRId64 "/%" PRId64 " games",
                      self->taken, games);
        return;
    }
    double values[SEARCH_PARAMETERS_MAX];
    phrase text;
    phrase_set(&text, "%" PRId64 " games ", tuning_search_games(self->task) + self->taken);
    double seconds = tuner_seconds_left(self);
    if (seconds >= 0)
        phrase_add(&text, " %s left ", format_duration(seconds).text);
    search_best(search, values);
    for (int i = 0; i < search->count; i++)
        phrase_add(&text, " %s=%g", search->parameters[i].name, values[i]);
    progress_show(line, "%s", text.text);
}

static bool report(const invocation *call, const tuner *self, failure *why) {
    if (!call->given.value[OPT_JSON]) {
        view_tuning(&call->out, self);
        if (self->has_result)
            view_tuned_source(&call->out, self->task, self->folder);
        return true;
    }
    json_out document;
    json_node root = json_out_open(&document);
    tuning_write(self, root);
    if (self->has_result)
        tuned_source_write(self->task, self->folder, root);
    return print_json(&document, why);
}

static bool test_builds(const invocation *call, tuner *self, failure *why) {
    worker_group workers = {.setup = &self->task->setup,
                            .jobs = self->workers.jobs,
                            .is_cold = true,
                            .line = call->line};
    likeness answer;
    bool ok = candidates_test(self->task, &workers, &answer, why);
    self->workers.signal = workers.signal;
    progress_clear(call->line);
    if (!ok || workers.signal)
        return ok;
    if (answer == LIKENESS_UNKNOWN)
        term_note(&call->err, "note: the bot uses random numbers or the clock, so ref cannot see "
                              "which constants change no move; with a fixed random seed in the "
                              "bot, ref can see that and needs fewer games");
    note_whole_numbers(call, &self->task->search);
    note_defaults(call, self->task);
    return true;
}

static bool prepare_and_play(const invocation *call, tuner *self, failure *why) {
    play_setup *setup = &self->task->setup;
    bool needs_table = descriptor_of(setup->rules)->analysis != NULL;
    if (!self->is_new && !batch_read_extension(&call->given, &self->more, why))
        return false;
    if (!setup_jobs(call, &self->workers.jobs, why))
        return false;
    if (!setup_bots(call, setup, needs_table, false, why))
        return false;
    if (self->is_new)
        name_commit(self->task);
    if (self->is_new && !read_constants(call, self->task, why))
        return false;
    if (!batch_settle(call, setup, self->folder, self->is_new, why))
        return false;
    if (!candidates_open(self->task, why))
        return false;
    if (self->is_new && !test_builds(call, self, why))
        return false;
    return self->workers.signal || tuner_play(self, why);
}

static bool play(invocation *call, tuning *task, const char *folder, const char *shown_folder,
                 bool is_new, failure *why) {
    tuner self = {.task = task,
                  .folder = folder,
                  .is_new = is_new,
                  .workers = {.records = folder,
                              .warn = batch_warn,
                              .context = call->line,
                              .line = call->line},
                  .context = call->line,
                  .show_progress = show_progress};
    bool ok = prepare_and_play(call, &self, why);
    candidates_close(task);
    progress_clear(call->line);
    if (ok && !self.workers.signal)
        return report(call, &self, why);
    if (ok && self.has_begun)
        ok = report(call, &self, why);
    if (self.has_begun && path_holds(folder, TUNING_FILE))
        batch_say_stopped(call, shown_folder);
    call->status = status_after_signal(self.workers.signal);
    return ok;
}

static bool start(invocation *call, tuning *task, failure *why) {
    draft made;
    bool ok = draft_open(&made, call->given.value[OPT_OUT], "tune", why);
    if (ok)
        ok = play(call, task, made.folder, made.folder, true, why);
    draft_close(&made);
    return ok;
}

bool tune_main(invocation *call, failure *why) {
    tuning task = {0};
    setup_defaults(&task.setup);
    bool ok = read_task(call, &task, why);
    if (ok && call->given.value[OPT_PARAM])
        ok = start(call, &task, why);
    else if (ok)
        ok = list_constants(call, &task.setup.field, why);
    play_setup_destroy(&task.setup);
    return ok;
}

// A result without its source is found again, by the games after the search.
static bool lacks_source(const tuning *task, const char *folder) {
    char *source = tuning_source_path(task, folder);
    bool lacks = source && !(path_is_file(source) && path_holds(folder, TUNED_DIFF_FILE));
    free(source);
    return lacks;
}

// If it cannot be read, the attempt to play on says why.
static bool has_ended(tuner *stored) {
    return tuner_read(stored, NULL, &(failure){0}) && stored->has_result;
}

static bool resume(invocation *call, tuning *task, const char *folder, const char *shown_folder,
                   failure *why) {
    if (!judge_read_options(call, &task->setup, why))
        return false;
    bool extends = options_first_given(&call->given, OPTIONS(OPT_GAMES, OPT_FOR)) != NULL;
    tuner stored = {.task = task, .folder = folder};
    if (!extends && !lacks_source(task, folder) && has_ended(&stored))
        return report(call, &stored, why);
    return batch_go_home(&task->setup, why) && play(call, task, folder, shown_folder, false, why);
}

bool tune_resume(invocation *call, const char *folder, const char *shown_folder, failure *why) {
    tuning task;
    bool ok =
        tuning_load(&task, shown_folder, why) && resume(call, &task, folder, shown_folder, why);
    play_setup_destroy(&task.setup);
    return ok;
}
