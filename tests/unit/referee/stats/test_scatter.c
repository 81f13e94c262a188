#include "tests/unit/unit.h"

#include "referee/stats/rating.h"

static double half_width(int deals, int echoes) {
    rating_pair pair = {{0, 1}, {0.75 * deals * echoes, 0.25 * deals * echoes}};
    rating_evidence evidence = {2, 0, &pair, 1, .prior_spread = LEAGUE_PRIOR_SPREAD};
    scatter luck;
    scatter_init(&luck, 2);
    for (int deal = 0; deal < deals; deal++)
        for (int i = 0; i < echoes; i++)
            scatter_add(&luck, (uint64_t)deal, 0, 1, (deal % 4 != 0) - 0.75);
    evidence.by_deal = &luck;
    estimate strengths[2];
    rating_fit(&evidence, strengths);
    scatter_destroy(&luck);
    return strengths[1].high - strengths[1].value;
}

static void games_that_a_deal_decides_together_count_as_one(void **state) {
    assert_near(half_width(400, 1), Z_95 / sqrt(400 * 0.75 * 0.25), 0.001);
    assert_near(half_width(400, 9), half_width(400, 1), 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_that_a_deal_decides_together_count_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
