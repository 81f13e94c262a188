#include "referee/warm/payoff.h"
#include "tests/unit/unit.h"

enum { MS = 1000, CHECKS = 72 };

static payoff after(int games, game_costs costs) {
    payoff self = {0};
    for (int i = 0; i < games; i++)
        payoff_take(&self, costs);
    return self;
}

static int judge(payoff self, double games, bool needs_build) {
    return (int)payoff_judge(&self, (payoff_prospect){games, CHECKS - self.checks, needs_build});
}

static void nothing_is_said_before_enough_real_starts(void **state) {
    assert_int_equal(judge(after(PAYOFF_STARTS - 1, (game_costs){MS, .real_us = MS}), 1e6, false),
                     PAYOFF_UNKNOWN);
    assert_int_equal(judge(after(PAYOFF_STARTS, (game_costs){0}), 1e6, false), PAYOFF_UNKNOWN);
}

static void a_slow_start_pays_once_it_has_made_up_for_the_checks(void **state) {
    payoff python = after(PAYOFF_STARTS, (game_costs){40 * MS, .real_us = 60 * MS});
    assert_int_equal(judge(python, 200, false), PAYOFF_GAIN);
    assert_int_equal(judge(python, 120, false), PAYOFF_TOO_LATE);
    assert_int_equal(judge(python, 200, true), PAYOFF_TOO_LATE);
}

static void a_start_that_sleeps_counts_too(void **state) {
    assert_int_equal(judge(after(PAYOFF_STARTS, (game_costs){500 * MS, .real_us = MS}), 200, false),
                     PAYOFF_GAIN);
}

static void heavy_play_never_pays_even_after_one_slow_start(void **state) {
    payoff search = after(PAYOFF_STARTS, (game_costs){MS, .real_us = 50 * MS});
    payoff_take(&search, (game_costs){40 * MS, .real_us = 50 * MS});
    assert_int_equal(judge(search, 1e9, false), PAYOFF_SLIGHT);
}

static void checks_show_what_a_copy_really_takes(void **state) {
    game_costs writes_its_table = {40 * MS, 60 * MS, 50 * MS, 9 * MS};
    assert_int_equal(judge(after(PAYOFF_CHECKS - 1, writes_its_table), 1e4, false), PAYOFF_GAIN);
    assert_int_equal(judge(after(PAYOFF_CHECKS, writes_its_table), 1e4, false), PAYOFF_SLIGHT);
    game_costs reads_its_table = {40 * MS, 60 * MS, 20 * MS, MS};
    assert_int_equal(judge(after(PAYOFF_CHECKS, reads_its_table), 1e4, false), PAYOFF_GAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_said_before_enough_real_starts),
        cmocka_unit_test(a_slow_start_pays_once_it_has_made_up_for_the_checks),
        cmocka_unit_test(a_start_that_sleeps_counts_too),
        cmocka_unit_test(heavy_play_never_pays_even_after_one_slow_start),
        cmocka_unit_test(checks_show_what_a_copy_really_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
