// `ref merge --out DIR SHARD_DIR...`: joins the shards of a run.
#include "referee/run/merge.h"
#include "referee/cli/pooled.h"

bool merge_main(invocation *call, failure *why) {
    const char *out = call->given.value[OPT_OUT];
    const string_list *shards = &call->given.operands;
    if (!out)
        return fail(why, "--out is missing: name the run directory to make");
    if (!merge_shards((const char *const *)shards->at, shards->count, out, call->line, why))
        return false;
    progress_clear(call->line);
    string_list merged = {0};
    string_list_add(&merged, out);
    bool ok = pooled_show(call, &merged, false, why);
    string_list_destroy(&merged);
    return ok;
}
