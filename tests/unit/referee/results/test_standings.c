#include "tests/unit/samples.h"

#include "referee/results/standings.h"
#include "referee/stats/rating.h"
#include "replays/descriptor.h"
#include "support/system/rng.h"

static plan plan_of(int bots, run_format format, int64_t games) {
    plan run = {.setup.rules = descriptor_at(0)->rules,
                .format = format,
                .budget.games = games,
                .candidates = 1,
                .shard = 1,
                .shards = 1};
    for (int i = 0; i < bots; i++) {
        failure why;
        assert_true(roster_add(&run.setup.field, "bot", "bot", NULL, &why));
    }
    return run;
}

typedef int winner_picker(const fixture *next, void *context);

static standings play_out(const plan *run, tally *sums, winner_picker *pick, void *context) {
    failure why;
    tally_init(sums, run);
    for (fixture next; schedule_at(&sums->cursor, sums->games, &next);) {
        int winner = pick(&next, context);
        game_outcome outcome = {next.id, true, next.seed, .winner = winner,
                                .scores = {winner == 0, winner == 1}};
        assert_true(tally_add(sums, &outcome, &why));
    }
    assert_int_equal(sums->games, schedule_length(run));
    standings ranking;
    standings_init(&ranking, sums, false);
    return ranking;
}

static void clean_up(plan *run, tally *sums, standings *ranking) {
    standings_destroy(ranking);
    tally_destroy(sums);
    play_setup_destroy(&run->setup);
}

static int earlier_bot_wins(const fixture *next, void *context) {
    return next->bots[1] < next->bots[0];
}

static void a_round_robin_meets_every_pair_once_a_deal(void **state) {
    for (int bots = 2; bots <= 9; bots++) {
        plan run = plan_of(bots, FORMAT_ROUND_ROBIN, 3);
        tally sums;
        standings ranking = play_out(&run, &sums, earlier_bot_wins, NULL);
        for (int i = 0; i < bots; i++) {
            assert_int_equal(ranking.rows[i].bot, i);
            for (int j = i + 1; j < bots; j++)
                assert_int_equal(tally_between(&sums, i, j).wins, 3);
        }
        clean_up(&run, &sums, &ranking);
    }
}

// 0 beats 2 and 3; 1 beats 0 and 2; 2 beats 3; 3 beats 1.
static int by_fixed_results(const fixture *next, void *context) {
    int seat = earlier_bot_wins(next, NULL);
    int first = next->bots[seat], second = next->bots[1 - seat];
    return (first == 0 && second == 1) || (first == 1 && second == 3) ? 1 - seat : seat;
}

static void sonneborn_berger_breaks_ties(void **state) {
    plan run = plan_of(4, FORMAT_ROUND_ROBIN, 1);
    tally sums;
    standings ranking = play_out(&run, &sums, by_fixed_results, NULL);
    const int order[] = {1, 0, 3, 2}, tie_breaks[] = {3, 2, 2, 1};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(ranking.rows[i].bot, order[i]);
        assert_near(ranking.rows[i].tie_breaks[0], tie_breaks[i], 0);
    }
    clean_up(&run, &sums, &ranking);
}

static int note_pairing(const fixture *next, void *text) {
    int seat = earlier_bot_wins(next, NULL);
    phrase_add(text, "%d%d ", next->bots[seat] + 1, next->bots[1 - seat] + 1);
    return seat;
}

// Worked by hand, with the earlier entry always winning. The byes go to entries 1, 3 and 5.
static void swiss_follows_the_contest_rules(void **state) {
    plan run = plan_of(5, FORMAT_SWISS, 1);
    run.rounds = 3;
    tally sums;
    phrase pairings = {0};
    standings ranking = play_out(&run, &sums, note_pairing, &pairings);
    assert_string_equal(pairings.text, "45 23 24 15 12 34 ");
    const double expected[5][2 + SWISS_TIE_BREAKS] = {{1, 3, 2, 3, 6, 0},
                                                      {2, 2, 2, 6, 5, 1},
                                                      {3, 2, 1, 3, 3, 3},
                                                      {4, 1, 1, 5, 3, 3},
                                                      {5, 1, 0, 4, 1, 5}};
    for (int i = 0; i < 5; i++) {
        assert_near(ranking.rows[i].bot + 1, expected[i][0], 0);
        assert_near(ranking.rows[i].points, expected[i][1], 0);
        for (int k = 0; k < SWISS_TIE_BREAKS; k++)
            assert_near(ranking.rows[i].tie_breaks[k], expected[i][2 + k], 0);
    }
    clean_up(&run, &sums, &ranking);
}

typedef struct {
    rng random;
    double strengths[STANDINGS_EXACT_MAX + 1];
} field_model;

static int by_strength(const fixture *next, void *context) {
    field_model *field = context;
    double lead = field->strengths[next->bots[0]] - field->strengths[next->bots[1]];
    return rng_unit(&field->random) > 1 / (1 + exp(-lead));
}

// The least and the greatest ratio of an approximate interval's width to the exact one's.
static void compare_widths(const tally *sums, int anchor, double *least, double *most) {
    enum { BOTS = STANDINGS_EXACT_MAX + 1 };
    rating_pair *pairs = test_calloc((size_t)sums->pair_count, sizeof *pairs);
    for (int i = 0; i < sums->pair_count; i++) {
        const pair_tally *pair = &sums->pairs[i];
        pairs[i] = (rating_pair){{pair->bots[0], pair->bots[1]}, {pair->wins, pair->losses}};
    }
    rating_evidence evidence = {BOTS, anchor, pairs, .pair_count = sums->pair_count};
    estimate exact[BOTS], approximate[BOTS];
    rating_fit(&evidence, exact);
    evidence.approximates = true;
    rating_fit(&evidence, approximate);
    for (int i = 0; i < BOTS; i++) {
        double ratio = (approximate[i].high - approximate[i].low) / (exact[i].high - exact[i].low);
        assert_near(approximate[i].value, exact[i].value, 0);
        *least = i == anchor ? *least : fmin(*least, ratio);
        *most = i == anchor ? *most : fmax(*most, ratio);
    }
    test_free(pairs);
}

static void a_large_swiss_has_nearly_the_exact_intervals(void **state) {
    const struct {
        int rounds, games;
        double tolerance;
    } cases[] = {{9, 2, 0.03}, {9, 100, 0.05}, {3, 100, 0.12}, {2, 100, 0.4}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        field_model field = {.random = {8}};
        for (int bot = 0; bot < COUNT_OF(field.strengths); bot++)
            field.strengths[bot] = gaussian(&field.random);
        plan run = plan_of(COUNT_OF(field.strengths), FORMAT_SWISS, cases[i].games);
        run.rounds = cases[i].rounds;
        tally sums;
        standings ranking = play_out(&run, &sums, by_strength, &field);
        assert_true(ranking.approximates);
        double least = INFINITY, most = 0;
        compare_widths(&sums, -1, &least, &most);
        compare_widths(&sums, 0, &least, &most);
        print_message("%d rounds of %d games: %.3f to %.3f\n", run.rounds, cases[i].games, least,
                      most);
        assert_near(least, 1, cases[i].tolerance);
        assert_near(most, 1, cases[i].tolerance);
        clean_up(&run, &sums, &ranking);
    }
}

// Every pairing gets the same luck from a deal, as equal bots in equal seats would.
static int by_the_deal(const fixture *next, void *context) {
    return (int)(next->seed & 1);
}

static void rating_intervals_allow_for_shared_deals(void **state) {
    enum { TRIALS = 600 };
    int covered = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        plan run = plan_of(6, FORMAT_ROUND_ROBIN, 100);
        run.setup.seed = seed;
        run.has_old_schedule = true; // in which that luck does not cancel
        tally sums;
        standings ranking = play_out(&run, &sums, by_the_deal, NULL);
        for (int i = 0; i < 6; i++)
            covered += ranking.rows[i].bot == 0 && ranking.rows[i].rating.low <= rating_shown(0) &&
                       rating_shown(0) <= ranking.rows[i].rating.high;
        clean_up(&run, &sums, &ranking);
    }
    assert_near((double)covered / TRIALS, 0.95, 0.025);
}

static void shards_divide_the_schedule_exactly(void **state) {
    plan whole = plan_of(5, FORMAT_GAUNTLET, 6);
    whole.candidates = 2;
    whole.paired = true;
    int64_t seen = 0;
    for (int shard = 1; shard <= 4; shard++) {
        plan part = whole;
        part.shard = shard;
        part.shards = 4;
        fixture own, same;
        for (int64_t position = 0; schedule_at(&(schedule_cursor){.plan = &part}, position, &own);
             position++, seen++) {
            assert_int_equal(schedule_shard_of(&whole, 4, own.id), shard);
            assert_true(schedule_at(&(schedule_cursor){.plan = &whole}, own.id - 1, &same));
            assert_int_equal(own.seed, same.seed);
            assert_memory_equal(own.bots, same.bots, sizeof own.bots);
        }
    }
    assert_int_equal(seen, 2 * 3 * 6);
    play_setup_destroy(&whole.setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_robin_meets_every_pair_once_a_deal),
        cmocka_unit_test(sonneborn_berger_breaks_ties),
        cmocka_unit_test(swiss_follows_the_contest_rules),
        cmocka_unit_test(a_large_swiss_has_nearly_the_exact_intervals),
        cmocka_unit_test(rating_intervals_allow_for_shared_deals),
        cmocka_unit_test(shards_divide_the_schedule_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
