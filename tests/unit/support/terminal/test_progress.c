#include "tests/unit/unit.h"

#include "support/files/file.h"
#include "support/files/path.h"
#include "support/files/scratch.h"
#include "support/terminal/progress.h"

#include <stdlib.h>
#include <string.h>

enum { HOUR_S = 3600 };

typedef struct {
    scratch_folder folder;
    terminal screen;
    progress line;
    char shown[256];
} stage;

static void set_up(stage *self) {
    *self = (stage){0};
    assert_true(scratch_open(&self->folder, &(failure){0}));
    char *path = path_join(self->folder.path, "screen");
    self->screen.file = fopen(path, "w+b");
    assert_non_null(self->screen.file);
    free(path);
    self->line = progress_on(&self->screen);
}

// Hours are long enough that the time which the test itself takes does not show.
static void pretend_hours_passed(stage *self, int hours) {
    int64_t us = INT64_C(1000000) * HOUR_S * hours;
    self->line.first_us -= us;
    self->line.next_step_us -= us;
    self->line.next_plain_us -= us;
}

static const char *finish(stage *self) {
    assert_int_equal(fseek(self->screen.file, 0, SEEK_SET), 0);
    self->shown[fread(self->shown, 1, sizeof self->shown - 1, self->screen.file)] = '\0';
    assert_int_equal(fclose(self->screen.file), 0);
    scratch_destroy(&self->folder);
    return self->shown;
}

static void the_time_left_follows_from_the_pace_so_far(void **state) {
    stage test;
    set_up(&test);
    progress_step(&test.line, 0, 10, "copying");
    pretend_hours_passed(&test, 4);
    progress_step(&test.line, 8, 10, "copying %s", "bots");
    assert_string_equal(finish(&test), "copying bots  80%  1h00m left\n");
}

static void a_new_task_is_timed_anew_and_says_nothing_at_first(void **state) {
    stage test;
    set_up(&test);
    progress_step(&test.line, 5, 10, "first");
    pretend_hours_passed(&test, 9);
    progress_step(&test.line, 0, 10, "second");
    pretend_hours_passed(&test, 1);
    progress_step(&test.line, 5, 10, "second");
    assert_string_equal(finish(&test), "second  50%  1h00m left\n");
}

static void a_part_of_a_part_shows_as_a_share_of_the_whole(void **state) {
    stage test;
    set_up(&test);
    progress_span second_half = progress_part(progress_begin(&test.line, "reading"), 1, 2, 2);
    progress_span its_end = progress_part(second_half, 0, 4, 4);
    pretend_hours_passed(&test, 3);
    progress_reach(its_end, 0.5);
    pretend_hours_passed(&test, 3);
    progress_reach(its_end, 0.1); // as when a file is read a second time
    assert_string_equal(finish(&test), "reading  75%  1h00m left\nreading  75%  2h00m left\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_left_follows_from_the_pace_so_far),
        cmocka_unit_test(a_new_task_is_timed_anew_and_says_nothing_at_first),
        cmocka_unit_test(a_part_of_a_part_shows_as_a_share_of_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
