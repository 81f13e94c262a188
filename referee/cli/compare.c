// `ref compare NEW [OLD]`: a run that stops when it has a verdict, and then says why.
#include "referee/cli/batch.h"

#include "referee/bot/lineage.h"
#include "referee/compare/version_stats.h"
#include "referee/view/comparison_view.h"
#include "referee/view/numbers_view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 20000 };

static bool read_tolerance(const arguments *given, plan *run, failure *why) {
    comparison_plan *compare = &run->compare;
    double most = contrast_heavy_loss(run->setup.rules, compare->on_margin);
    double usual = CONTRAST_TOLERANCE * most;
    compare->tolerance = usual;
    const char *text = given->value[OPT_TOLERANCE];
    if (!text)
        return true;
    if (!parse_number(text, '\0', &compare->tolerance) || compare->tolerance < 0 ||
        compare->tolerance > most)
        return fail(why, "--tolerance must be a %s from 0 to %g, as in %g, not '%s'",
                    compared_measure_names[compare->on_margin], most, usual, text);
    return true;
}

static bool read_measure(const arguments *given, plan *run, failure *why) {
    const game_rules *rules = run->setup.rules;
    // A raw margin is not known to be steadier than the score, nor to mean as much.
    run->luck = descriptor_of(rules)->analysis != NULL;
    int on_margin = run->luck;
    if (!option_choice(given, OPT_ON, compared_measure_names, COUNT_OF(compared_measure_names),
                       &on_margin, why))
        return false;
    if (on_margin && run->setup.judge.command)
        return fail(why,
                    "--on margin needs the rules, so it cannot go with --judge; use --on score");
    if (on_margin && !rules->heavy_loss)
        return fail(why, "%s has no margin to compare; use --on score, which compares win rates",
                    rules->name);
    run->compare = (comparison_plan){.is_wanted = true, .on_margin = on_margin};
    return read_tolerance(given, run, why);
}

// Here --games is the most to play in all, but a plan counts the games of each pairing.
static bool read_budget(const arguments *given, plan *run, failure *why) {
    run->budget.games = given->value[OPT_FOR] ? 0 : DEFAULT_GAMES;
    if (!options_exclusive(given, OPTIONS(OPT_GAMES, OPT_FOR), why))
        return false;
    if (!batch_read_length(given, 1, &run->budget, why))
        return false;
    int64_t games = run->budget.games;
    int64_t per_deal = schedule_cycle(run);
    if (games > 0 && games < per_deal)
        return fail(why, "--games must be at least %" PRId64 ", the number of games for one deal",
                    per_deal);
    run->budget.games = games / per_deal * (run->paired ? 2 : 1);
    return true;
}

// Without an old version, git has it.
static bool add_old_version(const invocation *call, roster *field, failure *why) {
    const arguments *given = &call->given;
    if (given->operands.count == VERSIONS)
        return roster_add(field, given->operands.at[OLD], NULL, NULL, why);
    lineage found;
    bool ok =
        lineage_find_baseline(given->operands.at[NEW], &given->values[OPT_INCLUDE], &found, why);
    if (ok) {
        const past_version *past = &found.at[0];
        term_note(&call->err, "The old version is %s, committed on %.*s: %s", past->command,
                  (int)strcspn(past->date, "T"), past->date, past->subject);
        ok = roster_add(field, past->command, NULL, NULL, why);
    } else if (!why->hint[0]) {
        failure_hint(why, "name the old version too, as in ref compare mybot.cpp old/mybot.cpp");
    }
    lineage_destroy(&found);
    return ok;
}

static bool read_plan(const invocation *call, plan *run, failure *why) {
    const arguments *given = &call->given;
    roster *field = &run->setup.field;
    if (!roster_add(field, given->operands.at[NEW], NULL, NULL, why))
        return false;
    if (!add_old_version(call, field, why) || !setup_opponents(call, field, why))
        return false;
    if (!setup_options(call, &run->setup, why) || !read_measure(given, run, why))
        return false;
    plan_shape_comparison(run);
    return read_budget(given, run, why) && plan_check(run, why);
}

bool compare_main(invocation *call, failure *why) {
    plan run = {0};
    setup_defaults(&run.setup);
    bool ok = read_plan(call, &run, why) && batch_launch(call, &run, why);
    play_setup_destroy(&run.setup);
    return ok;
}

static bool print_with_stats(const invocation *call, const comparison *result,
                             const stat_means stats[VERSIONS], failure *why) {
    if (!call->given.value[OPT_JSON]) {
        const bot_entry *bots = result->sums->setup->field.at;
        view_comparison(&call->out, result);
        view_stats_of_two(&call->out, stats, (const char *[]){bots[NEW].name, bots[OLD].name});
        return true;
    }
    json_out document;
    json_node root = json_out_open(&document);
    comparison_write(result, root);
    json_node both = json_add_object(root, "stats");
    stat_means_write(&stats[NEW], both, "new");
    stat_means_write(&stats[OLD], both, "old");
    return print_json(&document, why);
}

static bool print_comparison(const invocation *call, const comparison *result, const char *folder,
                             failure *why) {
    stat_means stats[VERSIONS] = {0};
    bool ok = version_stats_find(stats, result->sums, folder, call->line, why) &&
              print_with_stats(call, result, stats, why);
    for (int version = 0; version < VERSIONS; version++)
        stat_means_destroy(&stats[version]);
    return ok;
}

static bool explain(const invocation *call, runner *player, const tally *sums, reasons *split,
                    divergences *partings, failure *why) {
    const plan *run = player->plan;
    analyst study = {0};
    if (run->luck && !analyst_open(&study, descriptor_of(run->setup.rules)->analysis, why))
        return false;
    bool ok = reasons_find(split, sums, player->folder, &study, call->line, why);
    // In a solved game only the JSON has the first partings, so the text is spared their games.
    bool needs_partings = !run->luck || call->given.value[OPT_JSON];
    if (ok && needs_partings)
        ok = divergences_find(partings, run, player->folder, &study, call->line, why);
    analyst_close(&study);
    if (ok && needs_partings && !run->setup.judge.command)
        ok = divergences_confirm(partings, &player->workers, why);
    return ok;
}

bool compare_conclude(const invocation *call, runner *player, const tally *sums,
                      const char *shown_folder, failure *why) {
    reasons split = {0};
    divergences partings = {0};
    char *quoted = shell_quoted(shown_folder);
    comparison result = {sums,      verdict_on_comparison(sums), &split,
                         &partings, tally_is_complete(sums),     shown_folder,
                         quoted};
    bool ok = explain(call, player, sums, &split, &partings, why) &&
              print_comparison(call, &result, player->folder, why);
    reasons_destroy(&split);
    divergences_destroy(&partings);
    free(quoted);
    return ok;
}
