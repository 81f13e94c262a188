#include "referee/cli/batch.h"

bool standings_main(invocation *call, failure *why) {
    return batch_show(call, call->given.operands.paths[0], why);
}
