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
    payoff_prospect ahead = {{games, games}, CHECKS - self.checks, needs_build};
    return (int)payoff_judge(&self, ahead);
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
    game_costs checked = {500 * MS, MS, MS, MS, .asleep_us = 500 * MS};
    assert_int_equal(judge(after(PAYOFF_CHECKS, checked), 200, false), PAYOFF_GAIN);
}

static void heavy_play_never_pays_even_after_one_slow_start(void **state) {
    payoff search = after(PAYOFF_STARTS, (game_costs){MS, .real_us = 50 * MS});
    payoff_take(&search, (game_costs){40 * MS, .real_us = 50 * MS});
    assert_int_equal(judge(search, 1e9, false), PAYOFF_SLIGHT);
}

static void checks_show_what_a_copy_really_takes(void **state) {
    game_costs writes_its_table = {40 * MS, 60 * MS, 50 * MS, 9 * MS, 0};
    assert_int_equal(judge(after(PAYOFF_CHECKS - 1, writes_its_table), 1e4, false), PAYOFF_GAIN);
    assert_int_equal(judge(after(PAYOFF_CHECKS, writes_its_table), 1e4, false), PAYOFF_SLIGHT);
    game_costs reads_its_table = {40 * MS, 60 * MS, 20 * MS, MS, 0};
    assert_int_equal(judge(after(PAYOFF_CHECKS, reads_its_table), 1e4, false), PAYOFF_GAIN);
}

static void a_bot_that_may_yet_get_enough_games_is_not_refused(void **state) {
    payoff python = after(PAYOFF_STARTS, (game_costs){40 * MS, .real_us = 60 * MS});
    payoff_prospect ahead = {.games = {.likely = 120, .most = 500}, .checks = CHECKS};
    assert_int_equal(payoff_judge(&python, ahead), PAYOFF_UNKNOWN);
    ahead.games.most = 130;
    assert_int_equal(payoff_judge(&python, ahead), PAYOFF_TOO_LATE);
}

// An original that waits for a busy core looks as if it slept.
static void an_original_that_was_held_up_changes_no_answer(void **state) {
    game_costs held_up = {40 * MS, 60 * MS, 59 * MS, MS, .asleep_us = 400 * MS};
    payoff python = after(PAYOFF_STARTS, (game_costs){40 * MS, .real_us = 60 * MS});
    payoff_take(&python, held_up);
    assert_int_equal(judge(python, 200, false), PAYOFF_GAIN);

    payoff no_quicker = after(PAYOFF_CHECKS, (game_costs){40 * MS, 60 * MS, 59 * MS, MS, 0});
    payoff_take(&no_quicker, held_up);
    assert_int_equal(judge(no_quicker, 1e4, false), PAYOFF_SLIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_said_before_enough_real_starts),
        cmocka_unit_test(a_slow_start_pays_once_it_has_made_up_for_the_checks),
        cmocka_unit_test(a_start_that_sleeps_counts_too),
        cmocka_unit_test(heavy_play_never_pays_even_after_one_slow_start),
        cmocka_unit_test(checks_show_what_a_copy_really_takes),
        cmocka_unit_test(a_bot_that_may_yet_get_enough_games_is_not_refused),
        cmocka_unit_test(an_original_that_was_held_up_changes_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
