#include "support/files/scratch.h"

#include "support/files/claim.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/files/tree.h"
#include "support/system/host.h"

#include <stdlib.h>
#include <uv.h>

#define PREFIX "yacht-ref-work."

// Removes the folders that killed processes have left.
static void sweep(const char *parent) {
    string_list entries;
    (void)folder_list(parent, &entries, &(failure){0}); // tidying is no reason to fail
    for (int i = 0; i < entries.count; i++)
        if (text_starts_with(path_base(entries.at[i]), PREFIX) && claim_has_ended(entries.at[i]))
            tree_remove(entries.at[i]);
    string_list_destroy(&entries);
}

// The user's temporary folder has the user's name in its path, which compilers may fail on. Returns
// NULL if no folder can be made in a better place.
static char *make_in_ascii_folder(void) {
    const char *named = host_variable(host.ascii_folder_variable);
    char *parent = named ? path_real(named) : NULL;
    char *made = NULL;
    if (parent && path_suits_tools(parent)) {
        sweep(parent);
        made = tree_make_unique(parent, PREFIX, &(failure){0});
    }
    free(parent);
    if (made && !disk_make_private(made)) { // Every user may read what lies in that folder.
        disk_remove_empty_folder(made);
        replace_string(&made, NULL);
    }
    return made;
}

bool scratch_open(scratch_folder *self, failure *why) {
    if (self->path)
        return true;
    char named[4 * KIB] = "";
    int error = uv_os_tmpdir(named, &(size_t){sizeof named});
    char *parent = path_real(error || !named[0] ? "/tmp" : named);
    if (!parent)
        failure_set_errno(why, "cannot use the temporary folder %s", named);
    else if (!path_suits_tools(parent))
        self->path = make_in_ascii_folder();
    if (parent && !self->path) {
        sweep(parent);
        self->path = tree_make_unique(parent, PREFIX, why);
    }
    free(parent);
    if (self->path && claim_folder(self->path, &self->lock, why))
        return true;
    scratch_destroy(self);
    return fail_hint(why, "set %s to use another temporary folder", host.temporary_variable);
}

void scratch_destroy(scratch_folder *self) {
    if (self->path) // first, since on Windows a claim stands in the way
        disk_close(self->lock);
    tree_remove(self->path);
    free(self->path);
    *self = (scratch_folder){0};
}
