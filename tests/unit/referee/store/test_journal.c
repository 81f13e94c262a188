#include "tests/unit/unit.h"

#include "referee/store/journal.h"
#include "support/files/file.h"
#include "support/files/path.h"
#include "support/files/scratch.h"
#include "support/system/thread.h"

#include <stdio.h>
#include <stdlib.h>

static void nothing_is_written_after_a_gap(void **state) {
    scratch_folder folder = {0};
    journal games;
    failure why;
    assert_true(scratch_open(&folder, &why));
    assert_true(journal_open(&games, folder.path, JOURNAL_GAMES, true, &why));
    assert_true(journal_start(&games, 0, &why));
    char *away = path_join(folder.path, "away");

    assert_int_equal(rename(games.path, away), 0);
    buffer_add_text(&games.pending, "1\n");
    assert_false(journal_flush(&games, &why));
    assert_int_equal(rename(away, games.path), 0);
    buffer_add_text(&games.pending, "2\n");
    assert_false(journal_flush(&games, &why));
    assert_int_equal(games.size, 0);

    assert_false(journal_close_after(&games, true, &why));
    free(away);
    scratch_destroy(&folder);
}

static void a_pause_leaves_no_thread_until_the_next_write(void **state) {
    scratch_folder folder = {0};
    journal games;
    failure why;
    assert_true(scratch_open(&folder, &why));
    assert_true(journal_open(&games, folder.path, JOURNAL_GAMES, true, &why));
    journal_pause(&games);
    assert_true(journal_start(&games, 0, &why));

    for (int line = 0; line < 3; line++) {
        buffer_add_text(&games.pending, "1\n");
        assert_true(journal_flush(&games, &why));
        assert_true(thread_any_running());
        journal_pause(&games);
        assert_false(thread_any_running());
    }
    assert_int_equal(games.size, 6);

    assert_true(journal_close_after(&games, true, &why));
    assert_false(thread_any_running());
    scratch_destroy(&folder);
}

static void a_torn_note_takes_back_no_time(void **state) {
    scratch_folder folder = {0};
    failure why;
    buffer notes = {0};
    int64_t elapsed_ms;
    buffer_add_text(&notes, "\n59000\n\n60");
    assert_true(scratch_open(&folder, &why));
    assert_true(file_write_in(folder.path, ELAPSED_FILE, &notes, &why));
    assert_true(journal_note_elapsed(folder.path, 7, &why));
    assert_true(journal_read_elapsed(folder.path, &elapsed_ms, &why));
    assert_int_equal(elapsed_ms, 59000);
    buffer_destroy(&notes);
    scratch_destroy(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_written_after_a_gap),
        cmocka_unit_test(a_pause_leaves_no_thread_until_the_next_write),
        cmocka_unit_test(a_torn_note_takes_back_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
