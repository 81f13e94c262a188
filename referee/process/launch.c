#include "referee/process/launch.h"

#include <stdlib.h>

void launch_destroy(launch *self) {
    free(self->program);
    free(self->folder);
    free(self->missing_script);
    path_list_destroy(&self->argv);
    path_list_destroy(&self->files);
    *self = (launch){0};
}

bool launch_set_argv(launch *self, path_list argv, failure *why) {
    path_list_destroy(&self->argv);
    self->argv = argv;
    char **terminated = array_extend(argv.paths, argv.count, sizeof *terminated);
    if (!terminated)
        return fail_memory(why);
    self->argv.paths = terminated;
    return true;
}
