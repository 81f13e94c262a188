#include "tests/unit/unit.h"

#include "support/text/phrase.h"
#include "support/text/text_map.h"

static void a_text_keeps_its_first_number_as_the_map_grows(void **state) {
    enum { TEXTS = 1000 };
    text_map map = {0};
    assert_int_equal(text_map_find(&map, ""), TEXT_MAP_NONE);
    phrase text;
    for (int i = 0; i < TEXTS; i++) {
        phrase_set(&text, "bot %d", i);
        assert_int_equal(text_map_find(&map, text.text), TEXT_MAP_NONE);
        assert_int_equal(text_map_add(&map, text.text, i), i);
    }
    for (int i = 0; i < TEXTS; i++) {
        phrase_set(&text, "bot %d", i);
        assert_int_equal(text_map_add(&map, text.text, TEXTS), i);
        assert_int_equal(text_map_find(&map, text.text), i);
    }
    text_map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_keeps_its_first_number_as_the_map_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
