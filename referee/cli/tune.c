#include "referee/cli/batch.h"

#include "referee/study/tuner.h"
#include "referee/view/standings_view.h"
#include "referee/view/verdict.h"
#include "support/grid.h"
#include "support/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_GAMES = 20000 };

static bool read_parameter(tuning *task, const char *text, failure *why) {
    spsa_parameter parameter;
    const char *equals = strchr(text, '='), *first = strchr(text, ':'),
               *second = first ? strchr(first + 1, ':') : NULL;
    if (!equals || !second || equals - text >= SPSA_NAME_SIZE ||
        !parse_number(equals + 1, ':', &parameter.start) ||
        !parse_number(first + 1, ':', &parameter.min) ||
        !parse_number(second + 1, '\0', &parameter.max))
        return fail(why, "--param must be NAME=START:MIN:MAX, as in share=0.5:0:1, not '%s'", text);
    format_into(parameter.name, sizeof parameter.name, "%.*s", (int)(equals - text), text);
    parameter.is_integer = !strpbrk(equals, ".eE");
    return tuning_add_parameter(task, &parameter, why);
}

static bool read_task(const invocation *call, tuning *task, failure *why) {
    const arguments *given = &call->given;
    const path_list *parameters = &given->values[OPT_PARAM],
                    *opponents = &given->values[OPT_AGAINST];
    format_into(task->pattern, sizeof task->pattern, "%s", given->operands.paths[0]);
    task->games = given->value[OPT_FOR] ? 0 : DEFAULT_GAMES;
    bool ok = setup_options(call, &task->setup, why) &&
              option_int64(given, OPT_GAMES, TUNING_GAMES_MIN, PLAN_GAMES_MAX, &task->games, why) &&
              option_duration(given, OPT_FOR, PLAN_DURATION_MAX_MS, &task->duration_ms, why);
    for (int i = 0; ok && i < parameters->count; i++)
        ok = read_parameter(task, parameters->paths[i], why);
    if (!ok || !tuning_check(task, why))
        return false;
    if (opponents->count == 0)
        return fail(why, "--against is missing: name at least one opponent");

    double starts[SPSA_PARAMETERS_MAX];
    char first[TUNING_COMMAND_SIZE];
    for (int i = 0; i < task->search.count; i++)
        starts[i] = task->search.parameters[i].start;
    tuning_command(task, starts, first);
    ok = roster_add(&task->setup.field, first, NULL, given->value[OPT_DIR_A], why);
    for (int i = 0; ok && i < opponents->count; i++)
        ok = roster_add(&task->setup.field, opponents->paths[i], NULL, NULL, why);
    return ok;
}

static void show_progress(void *line, const tuner *self) {
    const spsa *search = &self->task->search;
    if (self->confirmation_games) {
        progress_show(line, "confirming  %" PRId64 "/%" PRId64 " games", self->taken,
                      self->confirmation_games);
        return;
    }
    double values[SPSA_PARAMETERS_MAX];
    phrase text = {0};
    spsa_result(search, values);
    for (int i = 0; i < search->count; i++)
        phrase_add(&text, " %s=%.4g", search->parameters[i].name, values[i]);
    progress_show(line, "%3.0f%%  %" PRId64 " games %s", 100 * fmin(1, tuner_share_spent(self)),
                  search->step * TUNER_GAMES_PER_STEP, text.text);
}

// Margins leave forfeits out, so where the sides differ in those, the score decides.
static verdict_kind judge(const tuner *self) {
    verdict_kind on_margin = verdict_of(grouped_estimate(&self->gain), 0);
    verdict_kind on_score = verdict_of(grouped_share(&self->share), 0.5);
    return self->forfeits[0] == self->forfeits[1] ? on_margin : on_score;
}

static void print_text(const terminal *out, const tuner *self, const double values[],
                       const char *tuned) {
    const spsa *search = &self->task->search;
    grid rows = {.alignment = "lrrl"};
    grid_add_headings(&rows, "parameter|start|tuned|range");
    for (int i = 0; i < search->count; i++) {
        const spsa_parameter *parameter = &search->parameters[i];
        grid_add(&rows, PLAIN, "%s", parameter->name);
        grid_add(&rows, PLAIN, "%g", parameter->start);
        grid_add(&rows, BOLD, "%.*g", parameter->is_integer ? 15 : 6, values[i]);
        grid_add(&rows, DIM, "%g to %g%s", parameter->min, parameter->max,
                 parameter->is_integer ? ", whole numbers" : "");
    }
    grid_print(&rows, out);
    term_newline(out);
    term_field(out, "command", "%s", tuned);
    term_field(out, "search", "%" PRId64 " games from seed %" PRIu64 ", %" PRId64 " forfeited",
               search->step * TUNER_GAMES_PER_STEP, self->task->setup.seed, self->search_forfeits);
    term_newline(out);
    static const char *const openings[] = {"No gain is confirmed", "A gain is confirmed",
                                           "No gain: the tuned values are worse"};
    term_line(
        out, BOLD,
        "%s. Against the starting values on %" PRId64 " fresh games: %s points a game%s (95%%), "
        "scoring %.1f%%; forfeits: %" PRId64 " tuned, %" PRId64 " starting.",
        openings[judge(self)], self->share.count,
        format_estimate(grouped_estimate(&self->gain), self->task->setup.rules->score_unit, true)
            .text,
        descriptor_of(self->task->setup.rules)->analysis ? ", luck-adjusted" : "",
        100 * grouped_estimate(&self->share).value, self->forfeits[0], self->forfeits[1]);
}

static bool report(const invocation *call, const tuner *self, failure *why) {
    const spsa *search = &self->task->search;
    double values[SPSA_PARAMETERS_MAX];
    char tuned[TUNING_COMMAND_SIZE];
    spsa_result(search, values);
    tuning_command(self->task, values, tuned);
    if (!call->given.value[OPT_JSON]) {
        print_text(&call->out, self, values, tuned);
        return true;
    }
    json_out document;
    json_node root = json_out_open(&document), named = json_add_object(root, "values");
    for (int i = 0; i < search->count; i++)
        json_add_rounded(named, search->parameters[i].name, values[i], 6);
    json_add_string(root, "command", tuned);
    json_add_int(root, "search_games", search->step * TUNER_GAMES_PER_STEP);
    json_add_int(root, "search_forfeits", self->search_forfeits);
    json_add_int(root, "confirmation_games", self->share.count);
    json_add_int(root, "confirmation_forfeits", self->forfeits[0]);
    estimate_write(root, "gain", "gain_interval", grouped_estimate(&self->gain), 4);
    estimate_write(root, "score", "score_interval", grouped_share(&self->share), 4);
    json_add_string(root, "verdict", verdict_kind_names[judge(self)]);
    return print_json(&document, why);
}

static bool play(invocation *call, tuning *task, const char *folder, const char *shown_folder,
                 bool is_new, failure *why) {
    progress line = progress_on(&call->err);
    play_setup *setup = &task->setup;
    tuner self = {task, folder, is_new,

                  .context = &line, .show_progress = show_progress};
    bool ok = setup_jobs(call, &self.workers.jobs, why) &&
              setup_bots(call, setup, descriptor_of(setup->rules)->analysis != NULL, false, why) &&
              fingerprints_take(&setup->files, &setup->field, why) &&
              setup_confinement(setup, folder, why) && tuner_play(&self, why);
    progress_clear(&line);
    if (ok && !self.workers.signal)
        return report(call, &self, why);
    if (self.has_begun)
        batch_say_stopped(call, shown_folder);
    call->status = EXIT_SIGNAL_BASE + self.workers.signal;
    return ok;
}

bool tune_main(invocation *call, failure *why) {
    tuning task = {0};
    setup_defaults(&task.setup);
    char *folder = read_task(call, &task, why)
                       ? journal_make_folder(call->given.value[OPT_OUT], "tune", why)
                       : NULL;
    bool ok = folder && play(call, &task, folder, folder, true, why);
    if (folder)
        (void)rmdir(folder); // which goes only if the tuning never began
    free(folder);
    play_setup_destroy(&task.setup);
    return ok;
}

bool tune_resume(invocation *call, const char *folder, const char *shown_folder, failure *why) {
    tuning task;
    bool ok = tuning_load(&task, shown_folder, why) && batch_go_home(&task.setup, why) &&
              play(call, &task, folder, shown_folder, false, why);
    play_setup_destroy(&task.setup);
    return ok;
}
