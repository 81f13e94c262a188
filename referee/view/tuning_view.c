#include "referee/view/tuning_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/verdict_text.h"
#include "support/grid.h"

#include <inttypes.h>

static const char *answer_of(const bot_verdict *result) {
    if (result->kind == VERDICT_BETTER)
        return "A gain is confirmed.";
    if (result->kind == VERDICT_WORSE)
        return "No gain: the tuned values are worse.";
    if (result->reason == REASON_UNCHANGED)
        return "Unchanged: the search kept the starting values. No gain is confirmed.";
    if (result->reason == REASON_BOTH_FORFEIT)
        return "No gain is confirmed: both versions forfeit every game.";
    return result->on_margin == VERDICT_BETTER  ? "No gain is confirmed on wins, only on margin."
           : result->on_margin == VERDICT_WORSE ? "No gain is confirmed, and the margin is worse."
                                                : "No gain is confirmed.";
}

static void print_values(const terminal *out, const spsa *search, const double values[]) {
    grid rows = {.alignment = "lrrl"};
    grid_add_headings(&rows, "parameter|start|tuned|range");
    for (int i = 0; i < search->count; i++) {
        const spsa_parameter *parameter = &search->parameters[i];
        grid_add(&rows, PLAIN, "%s", parameter->name);
        grid_add(&rows, PLAIN, "%.*g", parameter->is_integer ? 15 : 6, parameter->start);
        grid_add(&rows, BOLD, "%.*g", parameter->is_integer ? 15 : 6, values[i]);
        grid_add(&rows, DIM, "%g to %g%s", parameter->min, parameter->max,
                 parameter->is_integer ? ", whole numbers" : "");
    }
    grid_print(&rows, out);
}

static void print_confirmation(const terminal *out, const tuner *done, const bot_verdict *result) {
    const verdict_evidence *match = &done->confirmation;
    term_field(out, "match", "%" PRId64 " fresh games against the starting values",
               match->score.count);
    if (match->margin.count > 0)
        term_field(out, "gain", "%s points a game%s (95%%)",
                   format_estimate(result->margin, done->task->setup.rules->score_unit, true).text,
                   match->is_adjusted ? ", luck-adjusted" : "");
    if (result->reason != REASON_BOTH_FORFEIT)
        term_field(out, "score", "%.1f%% (%.1f-%.1f)%s", 100 * result->score.value,
                   100 * result->score.low, 100 * result->score.high,
                   result->rests_on_margin ? "" : ", which decides, as the forfeits differ");
    term_field(out, "faults", "%" PRId64 " tuned, %" PRId64 " starting", match->forfeits[0],
               match->forfeits[1]);
}

void view_tuning(const terminal *out, const tuner *done) {
    const spsa *search = &done->task->search;
    bot_verdict result = verdict_of(&done->confirmation);
    double values[SPSA_PARAMETERS_MAX];
    char tuned[TUNING_COMMAND_SIZE];
    spsa_result(search, values);
    tuning_command(done->task, values, tuned);

    term_line(out, BOLD, "%s", answer_of(&result));
    term_newline(out);
    print_values(out, search, values);
    term_newline(out);
    term_field(out, "command", "%s", tuned);
    term_field(out, "search", "%" PRId64 " games from seed %" PRIu64 ", %" PRId64 " forfeited",
               search->step * TUNER_GAMES_PER_STEP, done->task->setup.seed, done->search_forfeits);
    if (result.reason != REASON_UNCHANGED)
        print_confirmation(out, done, &result);
}

void tuning_write(const tuner *done, json_node root) {
    const spsa *search = &done->task->search;
    bot_verdict result = verdict_of(&done->confirmation);
    double values[SPSA_PARAMETERS_MAX];
    char tuned[TUNING_COMMAND_SIZE];
    spsa_result(search, values);
    tuning_command(done->task, values, tuned);

    json_add_string(root, "answer", answer_of(&result));
    verdict_write(&result, root);
    json_node named = json_add_object(root, "values");
    for (int i = 0; i < search->count; i++)
        json_add_rounded(named, search->parameters[i].name, values[i], 6);
    json_add_string(root, "command", tuned);
    json_add_int(root, "search_games", search->step * TUNER_GAMES_PER_STEP);
    json_add_int(root, "search_forfeits", done->search_forfeits);
    json_add_int(root, "confirmation_games", done->confirmation.score.count);
    json_add_int(root, "confirmation_forfeits", done->confirmation.forfeits[0]);
    estimate_write(root, "gain", "gain_interval", result.margin, 4);
    estimate_write(root, "score", "score_interval", result.score, 4);
}
