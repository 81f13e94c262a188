#include "referee/cli/batch.h"
#include "referee/study/tuning.h"

#include <stdlib.h>

static bool resume_run(invocation *call, const char *folder, const char *shown_folder,
                       failure *why) {
    plan run;
    bool ok = plan_load(&run, shown_folder, why) && batch_go_home(&run.setup, why) &&
              setup_bots(call, &run.setup, run.luck, false, why) &&
              batch_play(call, &run, folder, shown_folder, false, why);
    play_setup_destroy(&run.setup);
    return ok;
}

bool resume_main(invocation *call, failure *why) {
    const char *named = call->given.operands.paths[0];
    if (!options_exclusive(&call->given, OPTIONS(OPT_JSON, OPT_CSV), why))
        return false;
    char *folder = realpath(named, NULL); // the current folder is about to change
    if (!folder)
        return fail_errno(why, "cannot open the run directory %s", named);
    bool ok =
        (path_holds(folder, TUNING_FILE) ? tune_resume : resume_run)(call, folder, named, why);
    free(folder);
    return ok;
}
