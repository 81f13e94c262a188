#include "support/scratch.h"

#include "support/path.h"
#include "support/tree.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#define PREFIX "yacht-ref-work."
#define MARK "in-use" // made once the lock is held, so that a folder is not swept at its birth

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path) {
    struct stat status;
    int lock = path_holds(path, MARK) ? open_folder(path) : -1;
    if (lock < 0)
        return;
    if (fstat(lock, &status) == 0 && status.st_uid == geteuid() &&
        flock(lock, LOCK_EX | LOCK_NB) == 0)
        tree_remove(path);
    close(lock);
}

static void sweep(const char *parent) {
    path_list entries;
    (void)folder_list(parent, &entries, &(failure){0}); // tidying is no reason to fail
    for (int i = 0; i < entries.count; i++)
        if (strncmp(path_base(entries.paths[i]), PREFIX, strlen(PREFIX)) == 0)
            remove_if_abandoned(entries.paths[i]);
    path_list_destroy(&entries);
}

static bool claim(scratch_folder *self, failure *why) {
    if ((self->lock = open_folder(self->path)) < 0)
        return fail_errno(why, "cannot open %s", self->path);
    if (flock(self->lock, LOCK_EX) != 0) // where there are no locks, nothing is swept
        return true;
    return mkdirat(self->lock, MARK, 0700) == 0 ||
           fail_errno(why, "cannot write in %s", self->path);
}

bool scratch_open(scratch_folder *self, failure *why) {
    if (self->path)
        return true;
    char named[PATH_MAX] = "";
    int error = uv_os_tmpdir(named, &(size_t){sizeof named});
    char *parent = path_real(error || !named[0] ? "/tmp" : named);
    if (parent) {
        sweep(parent);
        self->path = tree_make_unique(parent, PREFIX, why);
    } else {
        failure_set_errno(why, "cannot use the temporary folder %s", named);
    }
    free(parent);
    if (self->path && claim(self, why))
        return true;
    scratch_destroy(self);
    return fail_hint(why, "TMPDIR chooses the temporary folder");
}

void scratch_destroy(scratch_folder *self) {
    tree_remove(self->path);
    if (self->path && self->lock >= 0)
        close(self->lock);
    free(self->path);
    *self = (scratch_folder){0};
}
