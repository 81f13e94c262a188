// `ref merge --out DIR SHARD_DIR...`: joins the shards of a run.
#include "referee/run/merge.h"
#include "referee/cli/pooled.h"

bool merge_main(invocation *call, failure *why) {
    const char *out = call->given.value[OPT_OUT];
    const string_list *shards = &call->given.operands;
    if (!out)
        return fail(why, "--out is missing: name the run directory to make");
    progress line = progress_on(&call->err);
    bool is_merged = merge_shards((const char *const *)shards->at, shards->count, out, &line, why);
    progress_clear(&line);
    if (!is_merged)
        return false;
    string_list merged = {0};
    string_list_add(&merged, out);
    bool ok = pooled_show(call, &merged, false, why);
    string_list_destroy(&merged);
    return ok;
}
