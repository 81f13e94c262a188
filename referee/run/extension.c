#include "referee/run/extension.h"

#include <inttypes.h>

// As when it began: a comparison is given its games in all, and any other run those of a pairing.
static int64_t games_of_pairing(const plan *run, int64_t count) {
    int64_t sample = run->paired ? 2 : 1;
    if (run->compare.is_wanted)
        return count / schedule_cycle(run) * sample;
    return count + count % sample; // pairs need an even number
}

static bool raise_count(plan *run, int64_t count, int64_t played, failure *why) {
    const plan old = *run;
    int64_t all_deals = (int64_t)run->setup.deals.count * (run->paired ? 2 : 1);
    budget_set_games(&run->budget, games_of_pairing(run, count));
    // Repeats of a deal lie together, so there is no adding any at the end.
    if (all_deals && run->budget.games > all_deals && run->budget.games > old.budget.games)
        return fail(
            why,
            "--games %" PRId64
            " already plays all the --deals of this run, and repeats would tell nothing new",
            all_deals);
    bool had_fixed_count = !old.budget.duration_ms || all_deals;
    if (run->budget.games == 0 || schedule_length(run) < played ||
        (had_fixed_count && run->budget.games < old.budget.games)) {
        failure_set(why, "--games %" PRId64 " is fewer than the run has already", count);
        return fail_hint(why, "give the new total%s, and not the games to add",
                         run->compare.is_wanted ? "" : " for each pairing");
    }
    return true;
}

static bool add_time(plan *run, int64_t added_ms, int64_t played, int64_t elapsed_ms,
                     failure *why) {
    budget_use used = {elapsed_ms, .has_all_games = played >= schedule_length(run),
                       .needs_count = run->setup.deals.count > 0};
    return budget_add_time(&run->budget, added_ms, used, why);
}

bool extension_apply(plan *run, budget asked, int64_t played, int64_t elapsed_ms, failure *why) {
    if (run->format == FORMAT_SWISS) {
        failure_set(why,
                    "a Swiss tournament cannot be extended, as each round's games decide the next");
        return fail_hint(why, "start another with more --games or --rounds");
    }
    int64_t games = games_of_pairing(run, asked.games);
    if (games && budget_is_just(run->budget, games))
        return true;
    bool ok = asked.games ? raise_count(run, asked.games, played, why)
                          : add_time(run, asked.duration_ms, played, elapsed_ms, why);
    if (run->compare.is_wanted) // its length never was fixed, so there is nothing to note
        run->budget.is_extended = false;
    return ok && plan_check(run, why);
}

int64_t extension_count_for(const plan *run, int64_t played, double more_games) {
    // The comparison is written so that NAN fails it too.
    if (run->shards > 1 || !(more_games <= (double)(BUDGET_GAMES_MAX - played)))
        return 0;
    plan trial = *run;
    budget asked = {.games = played + (int64_t)more_games};
    asked.games += run->paired && asked.games % 2;
    return extension_apply(&trial, asked, played, 0, &(failure){0}) ? asked.games : 0;
}

static bool update_stored(plan *stored, const plan *run, const char *folder, failure *why) {
    bool has_news = run->setup.is_warm && !stored->setup.is_warm;
    stored->setup.is_warm |= run->setup.is_warm;
    if (!has_news && stored->budget.games == run->budget.games &&
        stored->budget.duration_ms == run->budget.duration_ms)
        return true;
    stored->budget = run->budget;
    buffer text = {0};
    plan_write(stored, &text);
    return plan_replace(folder, PLAN_FILE, &text, why);
}

// The plan in play will not do: its bots have been resolved for this machine and this folder.
bool extension_save(const plan *run, const char *folder, failure *why) {
    plan stored;
    bool ok = plan_load(&stored, folder, why) && update_stored(&stored, run, folder, why);
    play_setup_destroy(&stored.setup);
    return ok;
}
