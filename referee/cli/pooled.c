#include "referee/cli/pooled.h"

#include "referee/cli/batch.h"
#include "referee/view/league_view.h"
#include "support/path.h"

#include <stdlib.h>

bool pooled_is_wanted(const path_list *paths) {
    const char *first = paths->paths[0];
    return paths->count > 1 || (path_exists(first) && !path_holds(first, PLAN_FILE) &&
                                !path_holds(first, DRAFT_FILE) && !path_holds(first, TUNING_FILE) &&
                                (league_is_at(first) || !path_holds(first, JOURNAL_GAMES)));
}

bool pooled_gather(results *pooled, const path_list *paths, failure *why) {
    *pooled = (results){0};
    for (int i = 0; i < paths->count; i++) {
        int before = pooled->part_count;
        if (!results_add(pooled, paths->paths[i], why))
            return false;
        if (pooled->part_count == before)
            return fail(why, "%s is not a run directory or a league, and holds no recorded game",
                        paths->paths[i]);
    }
    return true;
}

void pooled_remark(const invocation *call, const results *pooled) {
    const terminal *err = &call->err;
    if (pooled->odd_part)
        term_note(err, "warning: the limits in %s differ from those in %s, and may change results",
                  pooled->odd_part->path,
                  pooled->odd_part == pooled->parts ? "its other games" : pooled->parts[0].path);
    if (pooled->rests_on_checksums)
        term_note(err, "note: an older run notes no versions, so its bots were matched by command "
                       "and checksums, which leave out imports and data.bin");
    // A league may well hold a run and a longer copy of it.
    const results_part *first = pooled->parts;
    if (pooled->repeats &&
        (first->kind != FROM_LEAGUE || pooled->part_count > 1 + first->stored.run_count))
        term_note(err,
                  "note: %d game%s given twice, with the same versions, seats and deal, and "
                  "counted once",
                  pooled->repeats, pooled->repeats == 1 ? " was" : "s were");
}

void pooled_remark_on_standings(const invocation *call, const results *pooled) {
    pooled_remark(call, pooled);
    if (pooled->own_games)
        term_note(&call->err, "note: left out %d game%s of a version against itself",
                  pooled->own_games, plural(pooled->own_games));
    phrase passed_over = archive_passed_over(&pooled->walk);
    if (passed_over.length)
        term_note(&call->err, "note:%s", passed_over.text + 1);
}

static bool print_ladder(const invocation *call, const tally *sums, const char *folder,
                         failure *why) {
    standings ranking;
    char *quoted = shell_quoted(folder);
    bool ok = standings_init(&ranking, sums, 0, false, why) && (quoted || fail_memory(why));
    if (ok)
        view_ladder(&call->out, &ranking, quoted);
    free(quoted);
    standings_destroy(&ranking);
    return ok;
}

bool pooled_show(const invocation *call, const path_list *paths, bool as_ladder, failure *why) {
    results pooled = {0};
    analyst study = {0};
    tally sums = {0};
    bool ok =
        options_exclusive(&call->given, OPTIONS(OPT_JSON, OPT_CSV), why) &&
        pooled_gather(&pooled, paths, why) &&
        (!call->given.value[OPT_LUCK] ||
         setup_analyst(call, pooled.plan.setup.rules, "the luck-adjusted margin", &study, why)) &&
        results_read(&pooled, &study, NULL, why) && results_tally(&pooled, &sums, why);
    if (ok)
        pooled_remark_on_standings(call, &pooled);
    if (as_ladder && !options_first_given(&call->given, OPTIONS(OPT_JSON, OPT_CSV)))
        ok = ok && print_ladder(call, &sums, paths->paths[0], why);
    else
        ok = ok && batch_print_standings(call, &sums, 0, pooled.plan.luck || study.part,
                                         paths->paths[0], why);
    tally_destroy(&sums);
    analyst_close(&study);
    results_destroy(&pooled);
    return ok;
}
