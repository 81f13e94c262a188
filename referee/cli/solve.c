#include "referee/cli/setup.h"

bool solve_main(invocation *call, failure *why) {
    int threads;
    bool ok = setup_jobs(call, &threads, why);
    for (int i = 0; ok && descriptor_at(i); i++) {
        const game_analysis *part = descriptor_at(i)->analysis;
        analyst study = {0};
        ok = !part ||
             (part->prepare(&call->err, call->given.value[OPT_FORCE] != NULL, threads, why) &&
              analyst_open(&study, part, why));
        if (study.part)
            study.part->print_solution(study.state, &call->out);
        analyst_close(&study);
    }
    return ok;
}
