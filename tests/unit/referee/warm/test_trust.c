// What the front makes of the workers' findings.
#include "referee/warm/trust.h"
#include "support/system/memory.h"
#include "tests/unit/unit.h"

#include <stdlib.h>

enum { SECOND_US = 1000000 };

typedef struct {
    bot_entry bots[SEATS];
    play_setup setup;
    warm_trust verdicts;
    buffer said;
} bench;

static void listen_to(void *listener, const char *line) {
    buffer_format(listener, "%s\n", line);
}

static int open_bench(void **state) {
    static char names[SEATS][4] = {"one", "two"};
    bench *self = *state = xcalloc(1, sizeof *self);
    for (int seat = 0; seat < SEATS; seat++) {
        self->bots[seat].name = names[seat];
        self->bots[seat].version.text[0] = names[seat][0];
    }
    self->setup = (play_setup){
        .field = {.at = self->bots, .count = SEATS}, .say = listen_to, .listener = &self->said};
    self->verdicts.setup = &self->setup;
    self->verdicts.is_eager = true;
    return 0;
}

static int close_bench(void **state) {
    bench *self = *state;
    buffer_destroy(&self->said);
    free(self);
    return 0;
}

static int order_for(bench *self, int bot) {
    return (int)trust_order(&self->verdicts, bot, 0).kind;
}

static void answer_check(bench *self, warm_finding finding) {
    failure why;
    assert_true(
        trust_take_finding(&self->verdicts, 0, (warm_order){.kind = WARM_CHECK}, &finding, &why));
}

// Leaves the last check of the first bot under way.
static void pass_all_but_one_check(bench *self) {
    self->setup.is_warm = true;
    for (int i = 0; i < TRUST_CHECKS; i++)
        assert_int_equal(order_for(self, 0), WARM_CHECK);
    for (int i = 1; i < TRUST_CHECKS; i++)
        answer_check(self, (warm_finding){.was_alike = true});
    assert_int_equal(order_for(self, 0), WARM_NEVER);
}

static void copies_play_once_every_check_has_passed(void **state) {
    bench *self = *state;
    pass_all_but_one_check(self);
    answer_check(self, (warm_finding){0}); // It showed nothing, so another takes its place.
    assert_int_equal(order_for(self, 0), WARM_CHECK);
    answer_check(self, (warm_finding){.was_alike = true});
    assert_int_equal(order_for(self, 0), WARM_COPY);
    assert_int_equal(order_for(self, 1), WARM_CHECK);
    assert_string_equal(buffer_text(&self->said), "");
}

static void a_difference_stops_every_bot_of_that_version(void **state) {
    bench *self = *state;
    self->bots[1].version = self->bots[0].version;
    pass_all_but_one_check(self);
    answer_check(self, (warm_finding){.differed = true, .objection = "it differs"});
    assert_int_equal(order_for(self, 0), WARM_NEVER);
    assert_int_equal(order_for(self, 1), WARM_NEVER);
    assert_string_equal(buffer_text(&self->said),
                        "note: one plays without --warm: it differs\n"
                        "note: two plays without --warm: it has played differently with --warm\n");
}

static void measure(bench *self, game_costs costs) {
    failure why;
    warm_order order = trust_order(&self->verdicts, 0, 0);
    warm_finding finding = {.was_alike = order.kind == WARM_CHECK, .costs = costs};
    assert_true(trust_take_finding(&self->verdicts, 0, order, &finding, &why));
}

static void checks_wait_for_the_first_games_and_end_if_copies_are_slow(void **state) {
    bench *self = *state;
    self->setup.is_warm = true;
    self->verdicts.is_eager = false;
    for (int i = 0; i < PAYOFF_STARTS; i++) {
        assert_int_equal(order_for(self, 0), WARM_MEASURE);
        measure(self, (game_costs){.ready_us = 30000, .real_us = 50000});
    }
    for (int i = 0; i < PAYOFF_CHECKS; i++)
        measure(self, (game_costs){.ready_us = 30000, .real_us = 50000, .copy_us = 60000});
    assert_int_equal(self->verdicts.versions[0].passed, PAYOFF_CHECKS);
    assert_int_equal(order_for(self, 0), WARM_NEVER);
    assert_int_equal(order_for(self, 0), WARM_NEVER);
    assert_string_equal(
        buffer_text(&self->said),
        "note: one plays without --warm: copies of it would save little or no time\n");
}

// Games of a second each.
static void play(bench *self, int from, int to, int64_t ready_us) {
    for (int64_t second = from; second < to; second++)
        trust_take_times(&self->verdicts, SECOND_US, ready_us, second * SECOND_US);
}

static void a_long_run_that_mostly_starts_bots_is_advised(void **state) {
    bench *self = *state;
    play(self, 1, 10, SECOND_US * 3 / 4);
    assert_false(self->verdicts.has_advised);
    play(self, 10, 100, SECOND_US * 3 / 4);
    assert_true(self->verdicts.has_advised);
}

static void a_long_run_that_mostly_plays_is_not(void **state) {
    bench *self = *state;
    play(self, 1, 100, SECOND_US / 2);
    assert_false(self->verdicts.has_advised);
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BENCH(copies_play_once_every_check_has_passed),
        ON_BENCH(a_difference_stops_every_bot_of_that_version),
        ON_BENCH(checks_wait_for_the_first_games_and_end_if_copies_are_slow),
        ON_BENCH(a_long_run_that_mostly_starts_bots_is_advised),
        ON_BENCH(a_long_run_that_mostly_plays_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
