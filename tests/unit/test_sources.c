#include "tests/unit/unit.h"

#include "referee/entrant/bot_copy.h"
#include "referee/entrant/bot_folder.h"
#include "referee/entrant/imports.h"
#include "referee/entrant/roster.h"
#include "support/path.h"
#include "support/rng.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRAM "#include \"../lib/x.h\"\nint main(void) { return X; }\n"

static failure why;

static int enter_scratch(void **state) {
    scratch_folder *folder = *state = calloc(1, sizeof *folder);
    return folder && scratch_open(folder, &why) ? chdir(folder->path) : -1;
}

static int leave_scratch(void **state) {
    int status = chdir("/");
    scratch_destroy(*state);
    free(*state);
    return status;
}

static void put(const char *path, const char *text) {
    buffer content = {0};
    buffer_add_text(&content, text);
    assert_true(file_check_writable(path, &why) && file_write_in(NULL, path, &content, &why));
    assert_int_equal(chmod(path, text[0] == '#' && text[1] == '!' ? 0755 : 0644), 0);
}

static entrant *add(roster *field, const char *command) {
    assert_true(roster_add(field, command, NULL, NULL, &why));
    return &field->at[field->count - 1];
}

static void resolve(roster *field) {
    if (!roster_resolve(field, &why))
        fail_msg("%s", why.message);
}

static bool are_one_version(const char *a, const char *b, const char *extra) {
    roster field = {0};
    add(&field, a);
    add(&field, b);
    assert_true(!extra || path_list_add(&field.includes, extra, &why));
    resolve(&field);
    assert_int_equal(strlen(field.at[0].version.text), 16);
    bool same = strcmp(field.at[0].version.text, field.at[1].version.text) == 0;
    roster_destroy(&field);
    return same;
}

static void a_version_is_what_a_bot_is_made_of_and_not_where_it_lies(void **state) {
    put("a/bot/one.c", PROGRAM);
    put("b/other/two.c", PROGRAM);
    put("a/lib/x.h", "#define X 0\n");
    put("b/lib/x.h", "#define X 0\n");
    put("a/bot/w", "1");
    put("b/other/w", "2");
    assert_true(are_one_version("a/bot/one.c", "b/other/two.c", NULL));
    assert_false(are_one_version("a/bot/one.c", "b/other/two.c", "w"));
    assert_false(are_one_version("a/bot/one.c", "a/bot/one.c --fast", NULL));
    put("a/bot/data.bin", "");
    assert_false(are_one_version("a/bot/one.c", "b/other/two.c", NULL));
    put("b/other/data.bin", "");
    assert_true(are_one_version("a/bot/one.c", "b/other/two.c", NULL));
    put("b/lib/x.h", "#define X 1\n");
    assert_false(are_one_version("a/bot/one.c", "b/other/two.c", NULL));
}

static void commands_have_versions_too(void **state) {
    put("a/bot", "#!/bin/sh\n");
    put("b/bot", "#!/bin/sh\n");
    assert_true(are_one_version("a/bot", "cd b && ./bot", NULL));
    assert_false(are_one_version("a/bot 1", "a/bot 2", NULL));
    put("b/data.bin", "");
    assert_false(are_one_version("a/bot", "cd b && ./bot", NULL));
    put("b/bot", "#!/bin/sh\n\n");
    assert_false(are_one_version("a/bot", "b/bot", NULL));

    put("a/main.py", "import part\n");
    put("b c/main.py", "import part\n");
    put("a/part.py", "");
    put("b c/part.py", "");
    assert_true(are_one_version("env a/main.py", "env 'b c/main.py'", NULL));
    put("a/part.py", "x = 1\n");
    assert_false(are_one_version("env a/main.py", "env 'b c/main.py'", NULL));
}

static void a_kept_copy_plays_elsewhere_unless_it_is_changed(void **state) {
    put("bot/main.c", PROGRAM);
    put("bot/data.bin", "data");
    put("lib/x.h", "#define X 0\n");
    roster first = {0}, second = {0}, third = {0};
    entrant *kept = add(&first, "bot/main.c --fast 'a b'");
    resolve(&first);
    tree_remove("bot");
    tree_remove("lib");
    assert_true(entrant_keep_copy(kept, "run/1", &why) && tree_move("run", "moved", &why));

    entrant *again = add(&second, kept->command);
    assert_true(entrant_use_copy(again, "moved/1", &why));
    resolve(&second);
    assert_string_equal(again->version.text, kept->version.text);
    assert_int_equal(again->launch.argv.count, 4);
    assert_string_equal(again->launch.argv.paths[2], "a b");
    assert_int_equal(source_main_size(&again->source), strlen(PROGRAM));
    assert_int_equal(source_data_size(&again->source), 4);

    put("moved/1/files/lib/x.h", "#define X 1\n");
    assert_true(entrant_use_copy(add(&third, kept->command), "moved/1", &why));
    assert_false(roster_resolve(&third, &why));
    assert_non_null(strstr(why.message, "has changed"));
    roster_destroy(&first);
    roster_destroy(&second);
    roster_destroy(&third);
}

static void each_job_has_a_folder_of_its_own(void **state) {
    put("bot/main.c", PROGRAM);
    put("bot/data.bin", "data");
    put("lib/x.h", "#define X 0\n");
    roster field = {0};
    entrant *bot = add(&field, "bot/main.c");
    resolve(&field);
    buffer folder = {0};
    for (int job = 0; job < 3; job++) {
        launch how;
        assert_true(entrant_launch_for_job(bot, job, &how, &folder, &why));
        char *data = path_join(how.folder, DATA_FILE);
        assert_int_equal(path_size(data), 4);
        put(data, "spoilt");
        free(data);
    }
    assert_int_equal(path_size("bot/data.bin"), 4);
    roster_destroy(&field);
    assert_false(path_exists(folder.data));
    buffer_destroy(&folder);
}

static void flavours_are_built_apart(void **state) {
    put("main.c", "int main(void) { return 0; }\n");
    roster field = {0};
    add(&field, "main.c");
    add(&field, "main.c")->flavour = BUILD_AS_JUDGE;
    resolve(&field);
    assert_string_not_equal(field.at[0].product, field.at[1].product);
    assert_string_equal(field.at[0].version.text, field.at[1].version.text);
    assert_null(field.at[1].tools.choices[LANGUAGE_CHOICES]);
    roster_destroy(&field);
}

static bool offers(const char *name, const char *text, const char *wanted) {
    char *code = strdup(text);
    path_list all = {0};
    assert_true(imports_offer(language_of(name)->syntax, name, code, &all, &why));
    bool found = false;
    for (int i = 0; i < all.count; i++) {
        char *tidy = path_tidy(all.paths[i]);
        found |= strcmp(tidy, wanted) == 0;
        free(tidy);
    }
    path_list_destroy(&all);
    free(code);
    return found;
}

static void imports_are_found_as_people_write_them(void **state) {
    static const char *const found[][3] = {
        {"d/a.c", "\xEF\xBB\xBF#  include\"../x.h\"\r\n", "x.h"},
        {"a.py", "\xEF\xBB\xBFimport os, p.q as r, s\r\n", "s.py"},
        {"a.py", "try: import p.q\n", "p/__init__.py"},
        {"a.py", "from p import (a, # one\r\n  b)", "p/b.py"},
        {"a.py", "import a, \\\n b", "b.py"},
        {"p/q/a.py", "from .. import b", "p/b.py"},
        {"a.py", "importlib.import_module('p.b')", "p/b.py"},
        {"a.mjs", "import {x} from\n'./b.mjs'", "b.mjs"},
        {"a.js", "require(\"../d\")", "../d/index.js"},
        {"a.rs", "pub mod b ;", "a/b/mod.rs"},
        {"a.rs", "#[path = \"x/y.rs\"] mod b;", "x/y.rs"},
        {"A.java", "import p.B; class A { C<D> c; }", "D.java"},
        {"A.java", "import static p.B.f;", "p/B.java"},
        {"a.go", "//go:embed w.bin\n", "w.bin"},
        {"a.lua", "local b = require('p.b')", "p/b.lua"},
    };
    static const char *const not_found[][3] = {
        {"a.c", "// #include \"x.h\"\n#include <x.h>", "x.h"},
        {"a.py", "# import b\nimport numpy as b", "b.py"},
        {"A.java", "class A { /* B */ String s = \"\\\"B\"; }", "B.java"},
        {"a.rs", "mod b { }", "b.rs"},
    };
    for (int i = 0; i < COUNT_OF(found); i++)
        if (!offers(found[i][0], found[i][1], found[i][2]))
            fail_msg("%s is missed in %s", found[i][2], found[i][1]);
    for (int i = 0; i < COUNT_OF(not_found); i++)
        assert_false(offers(not_found[i][0], not_found[i][1], not_found[i][2]));
}

static void broken_code_is_read_to_its_end(void **state) {
    static const char *const names[] = {"a.c", "a.py", "A.java", "a.rs", "a.go", "a.js", "a.lua"};
    static const char *const pieces[] = {"import", "from",  "include",    "mod", "require", "path",
                                         "as",     "class", "//go:embed", " ",   "\n",      "\"",
                                         "'",      "\\",    "(",          "/*",  ".",       "#",
                                         "A",      "/",     ";",          "\xFF"};
    rng dice = {1};
    for (int round = 0; round < 20000; round++) {
        phrase code = {0};
        for (int left = rng_below(&dice, 12); left > 0; left--)
            phrase_add(&code, "%s", pieces[rng_below(&dice, COUNT_OF(pieces))]);
        assert_false(offers(names[round % COUNT_OF(names)], code.text, "never"));
    }
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_version_is_what_a_bot_is_made_of_and_not_where_it_lies),
        IN_SCRATCH(commands_have_versions_too),
        IN_SCRATCH(a_kept_copy_plays_elsewhere_unless_it_is_changed),
        IN_SCRATCH(each_job_has_a_folder_of_its_own),
        IN_SCRATCH(flavours_are_built_apart),
        cmocka_unit_test(imports_are_found_as_people_write_them),
        cmocka_unit_test(broken_code_is_read_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
