#include "tests/unit/unit.h"

#include "replays/outcome.h"

#include <string.h>

static json_interest ask(void *context, word key) {
    return word_is(key, "stop") ? JSON_STOP : word_is(key, "skip") ? JSON_SKIP : JSON_READ;
}

static void only_top_level_keys_count(void **state) {
    static const char *const cases[][2] = {
        {"{\"a\":1,\"skip\":[\"]\\\"\",{\"b\":\"\\\\\"}],\"c\":2}",
         "{\"a\":1,\"skip\":[],\"c\":2}"},
        {"{ \"skip\" : {\n\"a\":1\n} , \"stop\":[", "{ \"skip\" : {}\n\n}"},
        {"{\"stop\":1}", "{}"},
        {"{\"a\":{\"stop\":1,\"skip\":[2]},\"b\":\",\\\"stop\\\":\"}", NULL},
        {"{\"skip\":[1, # ]\n2],\"stop\":1}", NULL},
        {"{\"skip\":[[1]", NULL},
        {"{\"skip\":[\"", NULL},
        {"{\"skip", NULL},
        {"", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        buffer part = {0};
        json_part_copy(cases[i][0], (json_filter){.ask = ask}, &part);
        assert_string_equal(buffer_text(&part), cases[i][cases[i][1] != NULL]);
        buffer_destroy(&part);
    }
}

#define RESULT                                                                                     \
    "\"result\":{\"status\":\"finished\",\"winner\":\"a\",\"scores\":[2,1],\"faults\":[]}"

static void an_outcome_is_found_in_any_order(void **state) {
    static const struct {
        const char *line;
        bool is_sound, is_whole;
    } cases[] = {
        {"{\"id\":7,\"seed\":null," RESULT ",\"deal\":[],\"warnings\":[]}", true, true},
        {"{\"deal\":[],\"id\":7," RESULT ",\"warnings\":[]}", true, true},
        {"{" RESULT ",\"x\":{\"a\":1,\"deal\":[]},\"id\":7,\"y\":[]}", true, false},
        {"{" RESULT ",\"deal\":[],\"id\":7,\"warnings\":[]}", true, true},
        {"{\"id\":7,\"seed\":null," RESULT ",\"deal\":[{\"a\":1}", false, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char line[256];
        format_into(line, sizeof line, "%s", cases[i].line);
        game_outcome outcome;
        failure why;
        bool is_whole = false;
        bool ok = outcome_parse_line((json_source){line, "line", 1}, &outcome, &is_whole, &why);
        assert_int_equal(ok, cases[i].is_sound);
        assert_int_equal(is_whole, cases[i].is_whole);
        assert_true(!ok || (outcome.id == 7 && outcome.scores[0] == 2));
        assert_string_equal(line, cases[i].line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_top_level_keys_count),
        cmocka_unit_test(an_outcome_is_found_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
