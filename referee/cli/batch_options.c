// Reads the options that say what a run is to play.
#include "referee/cli/batch.h"

#include "referee/results/deal_search.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_GAMES = 100 };
#define DEFAULT_ERROR_RATE 0.05

static bool read_error_rate(const arguments *given, option_id id, double *rate, failure *why) {
    *rate = DEFAULT_ERROR_RATE;
    const char *text = given->value[id];
    if (!text)
        return true;
    if (!parse_number(text, '\0', rate) || *rate < SPRT_ERROR_MIN || *rate > SPRT_ERROR_MAX)
        return fail(why, "%s must be a probability from %g to %g", options[id].name, SPRT_ERROR_MIN,
                    SPRT_ERROR_MAX);
    return true;
}

// Reads "H0,H1".
static bool parse_hypotheses(const char *text, double most, sprt_test *test) {
    if (!parse_number(text, ',', &test->h0))
        return false;
    if (!parse_number(strchr(text, ',') + 1, '\0', &test->h1))
        return false;
    return fabs(test->h0) <= most && fabs(test->h1) <= most;
}

static bool read_sprt(const arguments *given, sprt_test *test, failure *why) {
    bool is_elo = given->value[OPT_SPRT] != NULL;
    option_id id = is_elo ? OPT_SPRT : OPT_SPRT_MARGIN;
    const char *text = given->value[id];
    if (!text) {
        const char *stray = options_first_given(given, OPTIONS(OPT_ALPHA, OPT_BETA));
        return !stray || fail(why, "%s is for --sprt or --sprt-margin", stray);
    }
    test->kind = is_elo ? SPRT_ELO : SPRT_MARGIN;
    double most = is_elo ? SPRT_ELO_MAX : SPRT_MARGIN_MAX;
    if (!parse_hypotheses(text, most, test))
        return fail(why, "%s must be two numbers within ±%.0f, as in %s, not '%s'",
                    options[id].name, most, is_elo ? "0,20" : "0,1000", text);
    return read_error_rate(given, OPT_ALPHA, &test->alpha, why) &&
           read_error_rate(given, OPT_BETA, &test->beta, why);
}

// Reads "K/N".
static bool parse_shard(const char *text, plan *run) {
    const char *slash = strchr(text, '/');
    if (!slash)
        return false;
    word shard = {text, (int)(slash - text)};
    word shards = {slash + 1, (int)strlen(slash + 1)};
    return word_to_int_within(shard, 1, PLAN_SHARDS_MAX, &run->shard) &&
           word_to_int_within(shards, 1, PLAN_SHARDS_MAX, &run->shards);
}

static bool read_shard(const arguments *given, plan *run, failure *why) {
    const char *text = given->value[OPT_SHARD];
    run->shard = run->shards = 1;
    if (!text)
        return true;
    if (!parse_shard(text, run))
        return fail(why, "--shard must be K/N with K from 1 to N, as in 1/4, not '%s'", text);
    if (!given->value[OPT_SEED])
        return fail(why, "--shard needs --seed, the same for every shard");
    return true;
}

static bool read_keep(const arguments *given, plan *run, failure *why) {
    const char *text = given->value[OPT_KEEP];
    if (!text)
        run->keep = run->setup.judge.command ? PLAN_KEEP_LOGS : PLAN_KEEP_DEFAULT;
    else if (strcmp(text, "all") == 0)
        run->keep = PLAN_KEEP_ALL;
    else if (strcmp(text, "faults") == 0)
        run->keep = 0;
    else if (!option_int64(given, OPT_KEEP, 0, PLAN_KEEP_ALL, &run->keep, why))
        return fail(why, "--keep must be a number of games, all or faults, not '%s'", text);
    return true;
}

static run_format implied_format(const arguments *given) {
    if (given->value[OPT_ROUNDS])
        return FORMAT_SWISS;
    return given->value[OPT_CANDIDATES] ? FORMAT_GAUNTLET : FORMAT_ROUND_ROBIN;
}

static bool read_format(const arguments *given, plan *run, failure *why) {
    int format = (int)implied_format(given);
    run->candidates = 1;
    if (!option_choice(given, OPT_FORMAT, run_format_names, FORMAT_KINDS, &format, why) ||
        !option_int(given, OPT_ROUNDS, 1, PLAN_ROUNDS_MAX, &run->rounds, why) ||
        !option_int(given, OPT_CANDIDATES, 1, PLAN_CANDIDATES_MAX, &run->candidates, why))
        return false;
    run->format = (run_format)format;
    if (given->value[OPT_ROUNDS] && format != FORMAT_SWISS)
        return fail(why, "--rounds is for --format swiss");
    if (given->value[OPT_CANDIDATES] && format != FORMAT_GAUNTLET)
        return fail(why, "--candidates is for --format gauntlet");
    return true;
}

static bool read_deals(const invocation *call, plan *run, failure *why) {
    deal_findings search = {0};
    if (!deal_search(&run->setup, &call->given.values[OPT_DEALS], &search, why))
        return false;
    if (search.completed)
        term_note(&call->err,
                  "note: the logs show only a part of %d deal%s; the rest is filled in at random",
                  search.completed, plural(search.completed));
    if (search.passed_over)
        term_note(&call->err,
                  "note: --deals skipped %" PRId64
                  " text file%s or game%s with no replay; name the file or the run directly, and "
                  "ref uses it or says why it cannot",
                  search.passed_over, plural(search.passed_over), plural(search.passed_over));
    return true;
}

// Chooses a length in which each of the --deals is played equally often.
static void fit_length_to_deals(const invocation *call, plan *run) {
    int deals = run->setup.deals.count;
    int64_t games_per_deal = run->paired ? 2 : 1;
    if (run->format == FORMAT_SWISS) {
        int deals_per_round = deals > run->rounds ? deals / run->rounds : 1;
        if (run->budget.games == 0)
            run->budget.games = games_per_deal * deals_per_round;
        return;
    }
    int64_t one_pass = games_per_deal * deals;
    if (run->budget.games == 0)
        run->budget.games = one_pass;
    if (run->budget.games <= one_pass || run->budget.games % one_pass == 0)
        return;
    bool can_round_up = run->budget.games <= BUDGET_GAMES_MAX - one_pass;
    run->budget.games -= run->budget.games % one_pass;
    if (can_round_up)
        run->budget.games += one_pass;
    term_note(&call->err,
              "note: each deal is played equally often, so each two bots play %" PRId64 " games",
              run->budget.games);
}

// Gives the rounds and the games their defaults, where no option has set them.
static void fill_in_length(const invocation *call, plan *run) {
    bool is_swiss = run->format == FORMAT_SWISS;
    bool has_deals = run->setup.deals.count > 0;
    if (is_swiss && run->rounds == 0 && (has_deals || !run->budget.duration_ms))
        run->rounds = (int)ceil(log2(fmax(2, run->setup.field.count)));
    if (has_deals)
        fit_length_to_deals(call, run);
    bool ends_by_itself = run->budget.duration_ms || run->sprt.kind;
    if (run->budget.games == 0 && (is_swiss || !ends_by_itself))
        run->budget.games = DEFAULT_GAMES;
    if (run->paired && run->budget.games % 2 != 0) {
        run->budget.games++;
        term_note(&call->err,
                  "note: each deal is played from both seats, so each two bots play one more game");
    }
}

static bool check_combinations(const arguments *given, failure *why) {
    const option_set exclusive[] = {OPTIONS(OPT_JSON, OPT_CSV), OPTIONS(OPT_SPRT, OPT_SPRT_MARGIN),
                                    OPTIONS(OPT_PAIRED, OPT_UNPAIRED)};
    for (int i = 0; i < COUNT_OF(exclusive); i++)
        if (!options_exclusive(given, exclusive[i], why))
            return false;
    return true;
}

bool batch_read_length(const arguments *given, int64_t least_games, budget *length, failure *why) {
    return option_int64(given, OPT_GAMES, least_games, BUDGET_GAMES_MAX, &length->games, why) &&
           option_duration(given, OPT_FOR, BUDGET_DURATION_MAX_MS, &length->duration_ms, why);
}

bool batch_read_options(const invocation *call, plan *run, failure *why) {
    const arguments *given = &call->given;
    if (!check_combinations(given, why) || !setup_options(call, &run->setup, why))
        return false;
    if (!read_format(given, run, why))
        return false;
    if (!batch_read_length(given, 1, &run->budget, why))
        return false;
    if (!read_sprt(given, &run->sprt, why) || !read_shard(given, run, why))
        return false;
    if (!read_keep(given, run, why) || !read_deals(call, run, why))
        return false;
    const game_rules *rules = run->setup.rules;
    run->paired = given->value[OPT_PAIRED] || (rules->seat_matters && !given->value[OPT_UNPAIRED]);
    run->luck = given->value[OPT_LUCK] || run->sprt.kind == SPRT_MARGIN;
    fill_in_length(call, run);
    if (!plan_check(run, why))
        return false;
    return !run->luck || descriptor_require(rules, PART_ANALYSIS, "the luck-adjusted margin", why);
}

bool batch_read_extension(const arguments *given, budget *more, failure *why) {
    return options_exclusive(given, OPTIONS(OPT_GAMES, OPT_FOR), why) &&
           batch_read_length(given, 1, more, why);
}
