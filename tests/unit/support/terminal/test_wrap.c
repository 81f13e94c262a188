#include "tests/unit/unit.h"

#include "support/terminal/wrap.h"
#include "support/text/buffer.h"

#include <locale.h>

// In what is expected, a bar stands for a break.
static void expect(int columns, const char *expected) {
    buffer text = {0};
    for (const char *at = expected; *at; at++)
        buffer_add_char(&text, (char)(*at == '|' ? ' ' : *at));
    size_t at = wrap_first_line(text.data, columns);
    while (at < text.length) {
        assert_int_equal(text.data[at], ' ');
        text.data[at] = '|';
        at += 1 + wrap_first_line(text.data + at + 1, columns);
    }
    assert_string_equal(text.data, expected);
    buffer_destroy(&text);
}

static void a_line_is_broken_at_the_last_space_that_fits(void **state) {
    expect(10, "one two ab|three four|a-very-long-word|end");
    expect(12, "so ref|cannot tell|the bot's|and the|judge's");
    expect(-3, "a|b");
}

static void a_korean_letter_takes_two_columns(void **state) {
    expect(9, "가나 다라|마바");
}

static void commands_and_quotes_stay_whole(void **state) {
    expect(10, "to go on:|ref resume 'a, b' --games 20");
    expect(10, "use|ref replay DIR --id N;|or else|not");
    expect(10, "run|sudo apt-get install g++");
    expect(10, "as in|--bot \"Team 613\"|or so");
    expect(10, "try this|command: cd a; ./bot x, y");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_broken_at_the_last_space_that_fits),
        cmocka_unit_test(a_korean_letter_takes_two_columns),
        cmocka_unit_test(commands_and_quotes_stay_whole),
    };
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
