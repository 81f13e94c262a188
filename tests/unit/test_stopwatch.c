#include "tests/unit/unit.h"

#include "referee/entrant/command.h"
#include "referee/process/stopwatch.h"
#include "referee/process/supervisor.h"

#include <unistd.h>

enum { MS = 1000, LIMIT = 500 * MS };

// A move that has lasted `wall_ms`, sampled early on and at its end.
static int64_t remaining_ms(clock_kind clock, int wall_ms, int cpu_ms, int wait_ms, int stall_ms) {
    stopwatch watch = {.clock = clock};
    stopwatch_start(&watch, 0, LIMIT, NULL);
    stopwatch_observe(&watch, 1, (usage_sample){0});
    watch.stalled_us = stall_ms * MS;
    stopwatch_observe(&watch, wall_ms * MS, (usage_sample){cpu_ms * MS, wait_ms * MS, 0, false});
    return stopwatch_remaining(&watch, wall_ms * MS) / MS;
}

static void the_wall_clock_excuses_only_what_is_not_the_bots(void **state) {
    assert_int_equal(remaining_ms(CLOCK_WALL, 510, 0, 0, 0), -10);       // asleep
    assert_int_equal(remaining_ms(CLOCK_WALL, 604, 300, 304, 0), 200);   // sharing a core
    assert_int_equal(remaining_ms(CLOCK_WALL, 9000, 300, 0, 8700), 200); // the referee stalled
    assert_int_equal(remaining_ms(CLOCK_WALL, 510, 1000, 3000, 0), -10); // its threads jostled
    assert_int_equal(remaining_ms(CLOCK_WALL, 2600, 10, 2590, 0), -100); // beyond the cap
}

static void the_cpu_clock_has_a_wall_cap(void **state) {
    assert_int_equal(remaining_ms(CLOCK_CPU, 1000, 100, 0, 0), 400);
    assert_int_equal(remaining_ms(CLOCK_CPU, 300, 560, 0, 0), -60);
    assert_int_equal(remaining_ms(CLOCK_CPU, 2550, 0, 0, 0), -50);
}

static void a_wait_under_way_is_excused_and_an_old_one_is_not(void **state) {
    stopwatch watch = {0};
    stopwatch_start(&watch, 0, LIMIT, NULL);
    stopwatch_observe(&watch, 10 * MS, (usage_sample){0, 9000 * MS, 0, false});
    assert_int_equal(stopwatch_charged(&watch, 600 * MS), 590 * MS);
    stopwatch_observe(&watch, 600 * MS, (usage_sample){0, 9000 * MS, 0, true});
    assert_int_equal(stopwatch_charged(&watch, 600 * MS), 0);
}

static void a_workers_loop_closes_with_no_handle_left(void **state) {
    int lifeline[2];
    supervisor overseer;
    entrant echo = {.command = (char[]){"echo hello"}};
    failure why;
    bool bot_is_at_fault;
    assert_int_equal(pipe(lifeline), 0);
    assert_true(supervisor_init(&overseer, lifeline[0], &why));
    unsigned own_handles = overseer.loop.active_handles;
    assert_true(command_resolve(&echo, &why));

    child *bot = &overseer.children[0];
    word line;
    assert_true(child_start(bot, &overseer.loop, &echo.launch, &bot_is_at_fault, &why));
    while (!child_peek_line(bot, &line))
        supervisor_wait(&overseer);
    assert_true(word_is(line, "hello"));
    supervisor_end_children(&overseer);
    supervisor_reset(&overseer);
    assert_int_equal(overseer.loop.active_handles, own_handles);
    assert_true(supervisor_destroy(&overseer, &why));
    launch_destroy(&echo.launch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wall_clock_excuses_only_what_is_not_the_bots),
        cmocka_unit_test(the_cpu_clock_has_a_wall_cap),
        cmocka_unit_test(a_wait_under_way_is_excused_and_an_old_one_is_not),
        cmocka_unit_test(a_workers_loop_closes_with_no_handle_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
