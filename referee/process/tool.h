// Runs programs that work for ref, such as compilers, to their end. Afterwards the front is as it
// was, with no thread, signal handler or child left.
#pragma once

#include "referee/process/launch.h"
#include "support/files/scratch.h"
#include "support/terminal/progress.h"

typedef struct {
    launch how;      // nothing is run while this has no program
    char *log;       // owned; the file that gets both of its outputs
    char *error_log; // owned; if it is not NULL, standard error goes there instead
    int status;      // how it ended, as a shell would say
} tool_run;

void tool_run_destroy(tool_run *self);

typedef struct {
    tool_run *runs;
    int count;
    int at_once;
    scratch_folder *work; // holds the tools' temporary files, and is removed if ref is ended
    progress_span shown;  // optional
} tool_batch;

// Fails only if a tool cannot be run. Whatever ends ref meanwhile ends the tools too.
bool tools_run(const tool_batch *batch, failure *why);
