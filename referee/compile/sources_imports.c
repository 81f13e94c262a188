// Finds the files that a script or a Java source imports. imports.c offers the paths that its text
// could mean, and those that exist are taken.
#include "referee/compile/imports.h"
#include "referee/compile/sources.h"
#include "support/files/listings.h"
#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    file_set *files;
    const string_list *variables;
    file_role role; // of the files that are added
    listings listed;
    failure *why;
} importer;

static bool is_listed_in_this_case(importer *self, const char *path) {
    const char *name = path_base(path);
    // Hidden names are not listed, and a disk may spell Korean in another form of Unicode.
    if (name[0] == '.' || !text_is_ascii(name))
        return true;
    char *folder = path_folder(path);
    bool is_there = string_list_has(listings_names(&self->listed, folder), name);
    free(folder);
    return is_there;
}

// Finds a file as the judge's Linux would, so that a bot has the same files on every disk: "import
// random" means neither Random.py nor Random/. Linux too has disks that ignore case, as under WSL.
static bool is_there_in_this_case(importer *self, const char *folder, const char *path) {
    if (!path_is_file(path))
        return false;
    char *part = xstrdup(path);
    bool is_there = true;
    while (is_there && !path_is_within(part, folder) && strlen(part) > host_root_length(part)) {
        is_there = is_listed_in_this_case(self, part);
        replace_string(&part, path_folder(part));
    }
    free(part);
    return is_there;
}

// A folder in which imports are looked for.
typedef struct {
    const char *path;
    const char *name; // what that folder is to a copy of the bot
} import_place;

static bool add_import(importer *self, import_place place, const char *offer, const char *path) {
    file_set *files = self->files;
    char *folder = path_folder(offer);
    char *name = xsprintf("%s/%s/%s", place.name, folder, path_base(path));
    // Java compiles every file that it uses.
    bool is_compiled = files->language && files->language->syntax == SYNTAX_JAVA &&
                       language_of(name) == files->language && self->role == FILE_IMPORTED;
    bool ok = file_set_add(files, name, path, is_compiled ? FILE_COMPILED : self->role, self->why);
    free(name);
    free(folder);
    return ok;
}

static bool take_offers(importer *self, import_place place, const string_list *offers) {
    bool ok = true;
    for (int i = 0; ok && i < offers->count; i++) {
        char *path = path_join(place.path, offers->at[i]);
        replace_string(&path, path_tidy(path));
        string_list found = {0};
        if (strchr(path_base(path), '*'))
            found = listings_match(&self->listed, path);
        else
            string_list_add(&found, path);
        for (int k = 0; ok && k < found.count; k++)
            if (is_there_in_this_case(self, place.path, found.at[k]))
                ok = add_import(self, place, offers->at[i], found.at[k]);
        string_list_destroy(&found);
        free(path);
    }
    return ok;
}

static const char *find_python_path(const string_list *variables) {
    static const char start[] = "PYTHONPATH=";
    for (int i = variables->count - 1; i >= 0; i--)
        if (strncmp(variables->at[i], start, strlen(start)) == 0)
            return variables->at[i] + strlen(start);
    return system_variable("PYTHONPATH", "");
}

// A module from PYTHONPATH is named as if it lay beside the script. A copy of the bot has it there,
// where Python looks first.
static bool take_from_python_path(importer *self, const string_list *offers) {
    string_list folders = sources_split_search_path(find_python_path(self->variables));
    bool ok = true;
    for (int i = 0; ok && i < folders.count; i++) {
        char *real = path_real(folders.at[i]);
        bool is_toolchains = real && (path_is_within("/usr", real) || strstr(real, "-packages"));
        if (real && !is_toolchains)
            ok = take_offers(self, (import_place){real, "."}, offers);
        free(real);
    }
    string_list_destroy(&folders);
    return ok;
}

char *sources_script_folder(const char *path) {
    const language *own = language_of(path);
    bool follows_link = own && (own->syntax == SYNTAX_PYTHON || own->syntax == SYNTAX_JAVASCRIPT);
    char *real = follows_link ? path_real(path) : NULL;
    char *folder = path_folder(real ? real : path);
    free(real);
    return folder;
}

// The folder from which the file's own name leads to it. That is the bot's, unless the file was
// found elsewhere. The result is owned.
static char *find_base(const file_set *files, const bot_file *file) {
    if (files->language && file == &files->at[0])
        return sources_script_folder(file->path);
    size_t length = strlen(file->path) - strlen(file->name);
    if (text_ends_with(file->path, file->name) && length > 1 && file->path[length - 1] == '/')
        return xstrndup(file->path, length - 1);
    return xstrdup(files->folder);
}

static bool follow_file(importer *self, int index) {
    const file_set *files = self->files;
    const language *own = language_of(files->at[index].name);
    buffer code = {0};
    if (!file_read(files->at[index].path, SOURCE_TEXT_MAX, &code, self->why))
        return false;
    bool widens_search = strstr(buffer_text(&code), "sys.path") != NULL;
    string_list offers = {0};
    if (code.length > 0)
        imports_offer(own->syntax, files->at[index].name, code.data, &offers);

    char *base = find_base(files, &files->at[index]);
    bool ok = take_offers(self, (import_place){base, "."}, &offers);
    if (ok && strcmp(base, files->folder) != 0)
        ok = take_offers(self, (import_place){files->folder, "."}, &offers);
    if (ok && own->syntax == SYNTAX_PYTHON)
        ok = take_from_python_path(self, &offers);
    // A script that changes sys.path without naming a folder mostly adds the one above it.
    if (ok && own->syntax == SYNTAX_PYTHON && widens_search) {
        char *above = path_folder(base);
        ok = take_offers(self, (import_place){above, ".."}, &offers);
        free(above);
    }
    free(base);
    string_list_destroy(&offers);
    buffer_destroy(&code);
    return ok;
}

bool sources_follow_imports(file_set *files, int first, const string_list *variables,
                            file_role role, failure *why) {
    importer self = {files, variables, role, .why = why};
    bool ok = true;
    for (int i = first; ok && i < files->count; i++) {
        const language *own = language_of(files->at[i].name);
        if (own && !own->list)
            ok = follow_file(&self, i);
    }
    listings_destroy(&self.listed);
    return ok;
}

bool sources_add_python_module(file_set *files, const char *folder, const char *name,
                               const char *module, const string_list *variables, failure *why) {
    string_list offers = {0};
    imports_offer_python_module(module, &offers);
    importer self = {files, variables, FILE_MENTIONED, .why = why};
    bool ok = take_offers(&self, (import_place){folder, name}, &offers) &&
              take_from_python_path(&self, &offers);
    listings_destroy(&self.listed);
    string_list_destroy(&offers);
    return ok;
}
