// `ref report PATH... --html FILE`: writes standings, faults and telling games as a web page.
#include "referee/cli/pooled.h"

#include "referee/cli/outputs.h"
#include "referee/view/report_page.h"
#include "referee/view/tuning_page.h"

// The page prices moves if the game has an analysis. With --luck it must have one.
static bool open_analyst(const invocation *call, survey *found, failure *why) {
    const game_rules *rules = found->source->rules;
    if (call->given.value[OPT_LUCK] &&
        !descriptor_require(rules, PART_ANALYSIS, "the luck-adjusted margin", why))
        return false;
    setup_page_analyst(call, rules, &found->study);
    return true;
}

static bool read_games(invocation *call, survey *found, failure *why) {
    if (!pooled_gather(call, found->source, &call->given.operands, why))
        return false;
    if (!open_analyst(call, found, why) || !results_prepare(found->source, why))
        return false;
    if (!survey_take(found, why))
        return false;
    pooled_remark_on_standings(call, found->source);
    return true;
}

static bool write_page(const invocation *call, const survey *found, failure *why) {
    buffer page = {0};
    bool ok = report_page_write(found, &page, why) && outputs_write_page(call, &page, why);
    buffer_destroy(&page);
    return ok;
}

static bool is_tuning(const string_list *paths) {
    return paths->count == 1 && path_holds(paths->at[0], TUNING_FILE);
}

static bool report_tuning(const invocation *call, failure *why) {
    const arguments *given = &call->given;
    const char *folder = given->operands.at[0];
    const char *extra = options_first_given(given, OPTIONS(OPT_LUCK, OPTIONS_OF_READING));
    if (extra)
        return fail(why, "%s is for games, and %s is a tuning", extra, folder);
    buffer page = {0};
    bool ok = tuning_page_write(folder, &page, why) && outputs_write_page(call, &page, why);
    buffer_destroy(&page);
    return ok;
}

bool report_main(invocation *call, failure *why) {
    if (!call->given.value[OPT_HTML]) {
        failure_set(why, "the report needs a file to go to");
        return fail_hint(why, "add --html report.html");
    }
    if (!outputs_check(call, NULL, why))
        return false;
    if (is_tuning(&call->given.operands))
        return report_tuning(call, why);
    results pooled = {0};
    survey found = {.source = &pooled, .finds_luck = call->given.value[OPT_LUCK] != NULL};
    bool ok = read_games(call, &found, why) && write_page(call, &found, why);
    analyst_close(&found.study);
    survey_destroy(&found);
    results_destroy(&pooled);
    return ok;
}
