#include "referee/cli/setup.h"

#include "referee/cli/outputs.h"
#include "referee/view/report_page.h"

bool report_main(invocation *call, failure *why) {
    const char *folder = call->given.operands.paths[0], *path = call->given.value[OPT_HTML];
    if (!path) {
        failure_set(why, "the report needs a file to go to");
        return fail_hint(why, "add --html report.html");
    }
    bool asks_luck = call->given.value[OPT_LUCK] != NULL;
    plan run = {0};

    survey found = {.folder = folder, .run = &run};
    buffer page = {0};
    bool ok = outputs_check(call, NULL, why) && plan_load(&run, folder, why) &&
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
