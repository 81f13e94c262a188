#include "referee/cli/setup.h"

#include "replays/games/yacht/solver/values.h"

bool solve_main(invocation *call, failure *why) {
    int threads;
    char path[SOLVER_PATH_SIZE];
    solver_table table;
    phrase problem;
    if (!setup_jobs(call, &threads, why) ||
        !setup_table(call, call->given.value[OPT_FORCE] != NULL, threads, why))
        return false;
    if (!solver_table_path(path, sizeof path, &problem) || !solver_table_open(&table, &problem))
        return fail(why, "%s", problem.text);
    term_line(&call->out, PLAIN, "Yacht Auction is solved: perfect play scores %.0f on average.",
              solver_value(&table, &(yacht_player){0}));
    term_field(&call->out, "table", "%s (%s)", path, format_bytes((double)table.size).text);
    solver_table_close(&table);
    return true;
}
