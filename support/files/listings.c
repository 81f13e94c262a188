#include "support/files/listings.h"

#include "support/files/file.h"
#include "support/files/path.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

void listings_destroy(listings *self) {
    for (int i = 0; i < self->count; i++)
        string_list_destroy(&self->names[i]);
    free(self->names);
    text_map_destroy(&self->folders);
    *self = (listings){0};
}

const string_list *listings_names(listings *self, const char *folder) {
    int index = text_map_add(&self->folders, folder, self->count);
    if (index < self->count)
        return &self->names[index];

    string_list paths = {0};
    (void)folder_list(folder, &paths, &(failure){0});
    self->names = array_extend(self->names, self->count, sizeof *self->names);
    self->count++;
    for (int i = 0; i < paths.count; i++)
        string_list_add(&self->names[index], path_base(paths.at[i]));
    string_list_destroy(&paths);
    return &self->names[index];
}

string_list listings_match(listings *self, const char *pattern) {
    const char *wanted = path_base(pattern);
    size_t start = strcspn(wanted, "*");
    const char *end = wanted[start] ? wanted + start + 1 : "";

    char *folder = path_folder(pattern);
    const string_list *names = listings_names(self, folder);
    string_list found = {0};
    for (int i = 0; i < names->count; i++) {
        const char *name = names->at[i];
        if (strncmp(name, wanted, start) == 0 && text_ends_with(name + start, end))
            string_list_take(&found, path_join(folder, name));
    }
    free(folder);
    return found;
}
