#include "referee/view/tuning_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/verdict_text.h"
#include "support/terminal/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EFFECT_ROWS = 8 }; // With more parameters, an effect that is unclear gets no row.

// Values may beat the starting ones only because they know them, as by bidding just a little more.
static const char *answer_for_gain(estimate against_opponents) {
    if (against_opponents.high < 0)
        return "The tuned values beat the starting values, but do worse against the opponents.";
    if (against_opponents.low <= 0)
        return "A gain is confirmed against the starting values, but not yet against the "
               "opponents.";
    return "A gain is confirmed.";
}

const char *tuning_answer(const tuner *done) {
    const bot_verdict *result = &done->result.verdict;
    if (!done->has_result)
        return "Not finished: these are the best values so far, and no gain is confirmed yet.";
    if (result->kind == VERDICT_BETTER)
        return answer_for_gain(done->result.field_gain);
    if (result->kind == VERDICT_WORSE)
        return "No gain: the tuned values are worse.";
    if (result->reason == REASON_UNCHANGED)
        return "Unchanged: the search kept the starting values. No gain is confirmed.";
    if (result->reason == REASON_BOTH_FORFEIT)
        return "No gain is confirmed: both versions forfeit every game.";
    if (result->reason == REASON_VOID_GAMES)
        return "No gain is confirmed: the judge failed too often.";
    if (result->on_margin == VERDICT_BETTER)
        return "A gain is confirmed on margin, but not on wins.";
    if (result->on_margin == VERDICT_WORSE)
        return "No gain is confirmed, and the margin is worse.";
    return "No gain is confirmed.";
}

static int64_t judge_failures(const tuner *done) {
    return done->past.judge_failures + done->result.judge_failures;
}

// The result is owned. It is NULL while the tuned source has yet to be written.
static char *tuned_command(const tuner *done) {
    if (!done->has_result && done->task->main_file[0])
        return NULL;
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(done->task, values);
    return tuning_final_command(done->task, values, done->folder);
}

static bool is_fixed(const search_parameter *parameter) {
    return parameter->min == parameter->max;
}

static void print_values(const terminal *out, const tuning *task) {
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(task, values);
    grid rows = {.alignment = "lrrl"};
    grid_add_headings(&rows, "parameter|start|tuned|range");
    for (int i = 0; i < task->search.count; i++) {
        const search_parameter *parameter = &task->search.parameters[i];
        grid_add(&rows, PLAIN, "%s", parameter->name);
        grid_add(&rows, PLAIN, "%.15g", parameter->start);
        grid_add(&rows, BOLD, "%.15g", values[i]);
        if (is_fixed(parameter))
            grid_add(&rows, DIM, "fixed");
        else
            grid_add(&rows, DIM, "%g to %g%s", parameter->min, parameter->max,
                     parameter->is_integer ? ", whole numbers" : "");
    }
    grid_print(&rows, out);
}

estimate_text tuning_format_change(const tuning *task, const effect *trials, int end) {
    estimate change = effect_at(trials, end);
    if (isnan(change.value))
        return (estimate_text){"-"};
    return format_estimate(change, task->setup.rules->score_unit, true);
}

phrase tuning_describe_effect(const effect *trials) {
    phrase text = {0};
    phrase_add(&text, "%s", effect_kind_names[effect_kind_of(trials)]);
    if (effect_is_none(trials))
        phrase_add(&text, " (it never changed a move in %" PRId64 " games, and is left as it was)",
                   trials->same_games);
    return text;
}

phrase tuning_advise_on_budget(const tuner *done) {
    phrase text = {0};
    int64_t games = tuner_games_needed(done);
    if (games)
        phrase_add(&text,
                   "The unclear effects need more games. About %" PRId64
                   " games in all may show the larger effects.",
                   games);
    return text;
}

static void add_effect(grid *rows, const tuning *task, int i) {
    const effect *trials = &task->search.axes[i].trials;
    grid_add(rows, PLAIN, "%s", task->search.parameters[i].name);
    for (int end = 0; end < RANGE_ENDS; end++)
        grid_add(rows, PLAIN, "%s", tuning_format_change(task, trials, end).text);
    grid_add(rows, effect_kind_of(trials) == EFFECT_CLEAR ? BOLD : DIM, "%s",
             tuning_describe_effect(trials).text);
}

static void print_effects(const terminal *out, const tuner *done) {
    const value_search *search = &done->task->search;
    grid rows = {.alignment = "lrrl"};
    int shown = 0;
    for (int k = 0; k < search->varied_count; k++) {
        int i = search->varied[k];
        bool is_unclear = effect_kind_of(&search->axes[i].trials) == EFFECT_UNCLEAR;
        if (is_unclear && search->varied_count > EFFECT_ROWS)
            continue;
        if (shown++ == 0)
            grid_add_headings(&rows, "parameter|at lowest|at highest|effect");
        add_effect(&rows, done->task, i);
    }
    if (shown > 0) {
        term_line(
            out, PLAIN,
            "Gain in points a game, with one parameter at its lowest or highest value (95%%):");
        grid_print(&rows, out);
    }
    if (shown < search->varied_count)
        term_line(out, PLAIN,
                  "The effect of %d of the %d parameters is unclear; --json and ref report have "
                  "their intervals.",
                  search->varied_count - shown, search->varied_count);
    if (tuner_games_needed(done))
        term_line(out, PLAIN, "%s", tuning_advise_on_budget(done).text);
}

// The command of a source without arguments is just its path, which is shown as the source.
static void print_command(const terminal *out, const tuner *done) {
    char *command = tuned_command(done);
    char *source = tuning_source_path(done->task, done->folder);
    if (command && !(source && strcmp(command, source) == 0))
        term_field(out, "command", "%s", command);
    free(source);
    free(command);
}

static const char *remark_on_score(const tuning_result *found) {
    if (found->verdict.rests_on_margin)
        return "";
    if (found->forfeits[0] != found->forfeits[1])
        return "; the answer goes by this, as the forfeits differ";
    return "; the answer goes by this";
}

static void print_confirmation(const terminal *out, const tuner *done) {
    const tuning_result *found = &done->result;
    const bot_verdict *result = &found->verdict;
    int64_t unit = done->task->setup.rules->score_unit;
    term_field(out, "match", "%" PRId64 " new games against the starting values", found->games);
    if (!isnan(result->margin.value))
        term_field(out, "gain", "%s points a game%s (95%%)",
                   format_estimate(result->margin, unit, true).text,
                   found->is_adjusted ? ", luck-adjusted" : "");
    if (result->reason != REASON_BOTH_FORFEIT)
        term_field(out, "wins", "win rate %s%s", format_win_rate(result->score).text,
                   remark_on_score(found));
    term_field(out, "faults", "%" PRId64 " tuned, %" PRId64 " starting", found->forfeits[0],
               found->forfeits[1]);
    if (!isnan(found->field_gain.value))
        term_field(out, "others",
                   "%s points a game against the opponents, in %" PRId64 " more games",
                   format_estimate(found->field_gain, unit, true).text, found->field_games);
    if (found->field_forfeits[0] || found->field_forfeits[1])
        term_field(out, "faults", "%" PRId64 " tuned, %" PRId64 " starting, against the opponents",
                   found->field_forfeits[0], found->field_forfeits[1]);
}

void view_tuning(const terminal *out, const tuner *done) {
    term_print(out, BOLD, "%s", tuning_answer(done));
    if (judge_failures(done))
        term_print(out, WARY, " (%" PRId64 " game%s with no result)", judge_failures(done),
                   plural(judge_failures(done)));
    term_newline(out);
    term_newline(out);
    print_values(out, done->task);
    term_newline(out);
    print_effects(out, done);
    term_newline(out);
    print_command(out, done);
    term_field(out, "search", "%" PRId64 " games from seed %" PRIu64 ", %" PRId64 " forfeited",
               tuning_search_games(done->task), done->task->setup.seed, done->past.forfeits);
    if (judge_failures(done))
        term_field(out, "judge",
                   "failed in %" PRId64 " game%s, left out with the other games of their deals",
                   judge_failures(done), plural(judge_failures(done)));
    if (done->has_result && done->result.verdict.reason != REASON_UNCHANGED)
        print_confirmation(out, done);
}

static void write_parameter(const tuning *task, int i, double value, json_node node) {
    const search_parameter *parameter = &task->search.parameters[i];
    const effect *trials = &task->search.axes[i].trials;
    json_add_string(node, "name", parameter->name);
    json_add_exact(node, "start", parameter->start);
    json_add_exact(node, "value", value);
    json_add_exact(node, "min", parameter->min);
    json_add_exact(node, "max", parameter->max);
    json_add_string(node, "effect", effect_kind_names[effect_kind_of(trials)]);
    estimate_write(node, "at_min", "at_min_interval", effect_at(trials, END_MIN), 4);
    estimate_write(node, "at_max", "at_max_interval", effect_at(trials, END_MAX), 4);
}

// Without a result, every key is there all the same.
static tuning_result result_or_blank(const tuner *done) {
    if (done->has_result)
        return done->result;
    return (tuning_result){.verdict = verdict_of(&(verdict_evidence){.asks_margin = true}),
                           .field_gain = {NAN, NAN, NAN}};
}

void tuning_write_findings(const tuner *done, json_node root) {
    const tuning *task = done->task;
    tuning_result found = result_or_blank(done);
    double values[SEARCH_PARAMETERS_MAX];
    tuning_best_values(task, values);

    json_add_string(root, "answer", tuning_answer(done));
    json_add_bool(root, "complete", done->has_result);
    verdict_write(&found.verdict, root);
    json_node parameters = json_add_array(root, "parameters");
    for (int i = 0; i < task->search.count; i++)
        write_parameter(task, i, values[i], json_add_object(parameters, NULL));
    if (tuner_games_needed(done))
        json_add_int(root, "games_needed", tuner_games_needed(done));
    else
        json_add_null(root, "games_needed");
    char *command = tuned_command(done);
    json_add_string(root, "command", command);
    free(command);
    json_add_int(root, "search_games", tuning_search_games(task));
    json_add_int(root, "search_forfeits", done->past.forfeits);
    if (task->setup.judge.command)
        json_add_int(root, "judge_failures", judge_failures(done));
    json_add_int(root, "confirmation_games", found.games);
    json_add_int(root, "confirmation_forfeits", found.forfeits[0]);
    estimate_write(root, "gain", "gain_interval", found.verdict.margin, 4);
    estimate_write(root, "score", "score_interval", found.verdict.score, 4);
    estimate_write(root, "field_gain", "field_gain_interval", found.field_gain, 4);
    json_add_int(root, "field_games", found.field_games);
    json_add_int(root, "field_forfeits", found.field_forfeits[0]);
}

void tuning_write(const tuner *done, json_node root) {
    tuning_write_findings(done, root);
    tuning_write_values(done->task, root);
}
