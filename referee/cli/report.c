#include "referee/cli/setup.h"

#include "referee/store/journal.h"
#include "referee/view/report_page.h"

#include <stdlib.h>

static bool check_destination(const char *folder, const char *path, failure *why) {
    static const char *const sources[] = {PLAN_FILE, JOURNAL_GAMES};
    if (!path) {
        failure_set(why, "the report needs a file to go to");
        return fail_hint(why, "add --html report.html");
    }
    for (int i = 0; i < COUNT_OF(sources); i++) {
        char *source = path_join(folder, sources[i]);
        if (!source)
            return fail_memory(why);
        bool clashes = path_is_same_file(source, path);
        free(source);
        if (clashes)
            return fail(why, "%s would be overwritten by its own report", path);
    }
    return file_check_writable(path, why);
}

bool report_main(invocation *call, failure *why) {
    const char *folder = call->given.operands.paths[0], *path = call->given.value[OPT_HTML];
    bool asks_luck = call->given.value[OPT_LUCK] != NULL;
    plan run = {0};

    survey found = {.folder = folder, .run = &run};
    buffer page = {0};
    bool ok = check_destination(folder, path, why) && plan_load(&run, folder, why) &&
              (!asks_luck ||
               descriptor_require(run.setup.rules, PART_ANALYSIS, "the luck-adjusted margin", why));
    if (ok)
        setup_page_analyst(call, run.setup.rules, &found.study);
    ok = ok && survey_take(&found, why) &&
         report_page_write(&found, run.luck || (asks_luck && found.study.part), &page, why) &&
         file_write(path, &page, why);
    buffer_destroy(&page);
    analyst_close(&found.study);
    survey_destroy(&found);
    play_setup_destroy(&run.setup);
    return ok;
}
