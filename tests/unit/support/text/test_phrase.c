#include "tests/unit/unit.h"

#include "support/system/rng.h"
#include "support/text/phrase.h"

#include <inttypes.h>

static void whole_numbers_are_spelt_as_printf_spells_them(void **state) {
    rng dice = {1};
    for (int i = 0; i < 2000; i++) {
        int64_t value = (int64_t)(rng_next(&dice) >> (1 + i % 63)) * (i % 2 ? -1 : 1);
        phrase expected;
        phrase_set(&expected, "%" PRId64, value);
        assert_string_equal(format_int(value).text, expected.text);
    }
    assert_string_equal(format_int(INT64_MIN).text, "-9223372036854775808");
}

static void decimals_lose_their_last_zeros(void **state) {
    assert_string_equal(format_fixed(0, 3).text, "0");
    assert_string_equal(format_fixed(-50, 3).text, "-0.05");
    assert_string_equal(format_fixed(12000, 3).text, "12");
    assert_string_equal(format_fixed(12001, 3).text, "12.001");
}

static void plain_text_is_cut_as_formatted_text_is(void **state) {
    for (int start = 0; start < 3; start++) {
        phrase plain;
        phrase formatted;
        phrase_set(&plain, "%*s", start, "");
        formatted = plain;
        for (int i = 0; i < PHRASE_SIZE / 2; i++) {
            phrase_add_text(&plain, "\uD55C");
            phrase_add(&formatted, "%s", "\uD55C");
            assert_string_equal(plain.text, formatted.text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_spelt_as_printf_spells_them),
        cmocka_unit_test(decimals_lose_their_last_zeros),
        cmocka_unit_test(plain_text_is_cut_as_formatted_text_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
