#include "tests/unit/unit.h"

#include "support/text.h"

#define BYTES(text) text, sizeof text - 1

static void text_is_read_in_any_encoding(void **state) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *wanted;
    } cases[] = {
        {BYTES("\xBA\xBF \x8C\x63\r\n"), "봇 똠"},
        {BYTES("\xFF\xFE\x07\xBD\xE9\0\x3C\xD8\xB2\xDF"), "봇é🎲"},
        {BYTES("\0\0\xFE\xFF\0\x01\xF3\xB2"), "🎲"},
        {BYTES("\xFF\xFE\x3C\xD8\x41\0"), NULL},
        {BYTES("\xFE\xFF\xDF\xB2"), NULL},
        {BYTES("\xFE\xFF\0\x41\0"), NULL},
        {BYTES("\xFF\xFE\0\0\0\0\x11\0"), NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        text_file text;
        failure why;
        bool ok = text_from_bytes(&text, "text", cases[i].bytes, cases[i].size, &why);
        assert_int_equal(ok, cases[i].wanted != NULL);
        if (ok)
            assert_string_equal(text_next_line(&text), cases[i].wanted);
        text_destroy(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_is_read_in_any_encoding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
