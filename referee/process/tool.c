#include "referee/process/tool.h"

#include <stdlib.h>

void tool_run_destroy(tool_run *self) {
    launch_destroy(&self->how);
    free(self->log);
    *self = (tool_run){0};
}
