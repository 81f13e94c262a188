// Asks the compiler of C, C++, Rust or Go which files a source needs.
#include "referee/compile/cargo.h"
#include "referee/compile/portable_c.h"
#include "referee/compile/source_text.h"
#include "referee/compile/sources.h"
#include "support/files/path.h"
#include "support/json/json_out.h"
#include "support/system/host.h"
#include "support/system/system.h"
#include "support/text/text_file.h"
#include "support/text/words.h"

#include <stdlib.h>
#include <string.h>

#define LISTED_COPY "ref-listed"

void sources_parse_rule(const char *text, string_list *paths) {
    const char *at = strstr(text, ": ");
    if (!at)
        return;
    buffer path = {0};
    for (at++; *at && *at != '\n'; at++) {
        bool is_escape =
            (*at == '\\' && (at[1] == ' ' || at[1] == '#')) || (*at == '$' && at[1] == '$');
        bool goes_on_below = *at == '\\' && at[1] == '\n';
        if (is_escape)
            buffer_add_char(&path, *++at);
        else if (goes_on_below)
            at = strchr(at, '\n');
        else if (*at != ' ')
            buffer_add_char(&path, *at);
        else if (path.length > 0)
            string_list_take(paths, buffer_release(&path));
    }
    if (path.length > 0)
        string_list_take(paths, buffer_release(&path));
}

static void parse_lines(const char *text, string_list *paths) {
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        if (length > 0)
            string_list_take(paths, xstrndup(text, length));
        text += length + strspn(text + length, "\r\n");
    }
}

// Whether every #include is of the form <name>, which finds nothing beside the source.
static bool includes_only_libraries(const char *code) {
    static const char *const directives[] = {"include", "embed"};
    for (const char *at = strchr(code, '#'); at; at = strchr(at + 1, '#')) {
        const char *name = at + 1 + strspn(at + 1, " \t");
        for (int i = 0; i < COUNT_OF(directives); i++) {
            size_t length = strlen(directives[i]);
            if (strncmp(name, directives[i], length) == 0 &&
                name[length + strspn(name + length, " \t")] != '<')
                return false;
        }
    }
    return true;
}

// The folder of the go.mod that holds for the bot. It is owned, or NULL if there is none.
static char *find_go_module(const file_set *files) {
    char *folder = xstrdup(files->folder);
    while (!path_holds(folder, "go.mod")) {
        if (strlen(folder) <= host_root_length(folder)) {
            free(folder);
            return NULL;
        }
        replace_string(&folder, path_folder(folder));
    }
    return folder;
}

static bool is_in_go_module(const file_set *files) {
    char *module = find_go_module(files);
    bool is_found = module != NULL;
    free(module);
    return is_found;
}

// Most bots are one file. Its text shows that at once, where a compiler takes a tenth of a second.
static bool stands_alone(const file_set *files, const char *code) {
    switch (files->language->syntax) {
    case SYNTAX_C:
        return includes_only_libraries(code) && !system_variable("CPATH", NULL);
    case SYNTAX_RUST:
        return !strstr(code, "mod") && !strstr(code, "include") && !cargo_has_project(files);
    default:
        return !is_in_go_module(files) && !strstr(code, "go:embed");
    }
}

typedef struct {
    file_set *files;
    string_list options;
    toolchain tools;
    workshop *shop;
    char *go_root;      // owned; the folder of a Go bot's module, or else the bot's own
    bool needs_project; // Rust's compiler alone cannot build the bot.
} compiler;

// Says how to list one source file. MinGW's tools need an ASCII name, so in C and C++ a copy may
// stand in for the file, and is told where to find the headers that lie beside that.
static bool prepare_lister(const compiler *self, const char *name, const char *rule, tool_run *run,
                           failure *why) {
    const file_set *files = self->files;
    const char *scratch = self->shop->scratch.path;
    string_list sources = {0};
    string_list options = {0};
    string_list_add_all(&options, &self->options, 0);
    bool ok = true;
    if (files->language->syntax == SYNTAX_C && !text_is_ascii(path_base(name))) {
        char *path = path_join(files->folder, name);
        string_list_take(&sources, xsprintf("%s/" LISTED_COPY "%s", scratch, strrchr(name, '.')));
        string_list_add(&options, "-iquote");
        string_list_take(&options, path_folder(name));
        ok = portable_c_copy_source(path, name, sources.at[0], why);
        free(path);
    } else {
        string_list_take(&sources, sources_as_operand(name));
    }
    char *log = path_join(scratch, "files.log");
    *run = toolchain_prepare_run(&self->tools, files->language->list,
                                 (tool_operands){&options, &sources, .product = rule},
                                 files->folder, log);
    free(log);
    string_list_destroy(&options);
    string_list_destroy(&sources);
    return ok;
}

// Fails with the cause of a lister's failure, unless cargo can build what rustc could not.
static bool excuse_lister(compiler *self, const tool_run *run, const char *rule, failure *why) {
    buffer log = {0};
    bool ok = file_read(run->log, SOURCE_TEXT_MAX, &log, why) &&
              source_text_check_named(self->files, buffer_text(&log), why);
    bool lacks_crate = cargo_lacks_crate(buffer_text(&log));
    buffer_destroy(&log);
    if (!ok)
        return false;
    if (self->files->language->syntax == SYNTAX_RUST && path_exists(rule)) {
        self->needs_project = cargo_has_project(self->files);
        if (self->needs_project || lacks_crate)
            return true;
    }
    workshop_explain(self->shop, run, path_base(self->tools.program), why);
    return false;
}

// Go prints its list, and the others write a rule for make.
static bool read_list(const compiler *self, const tool_run *run, const char *rule,
                      string_list *paths, failure *why) {
    bool prints = self->files->language->syntax == SYNTAX_GO;
    text_file text;
    bool ok = text_read(&text, prints ? run->log : rule, SOURCE_TEXT_MAX, why);
    if (prints)
        parse_lines(buffer_text(&text.content), paths);
    else
        sources_parse_rule(buffer_text(&text.content), paths);
    text_destroy(&text);
    return ok;
}

// Adds the paths that the compiler lists for one source file. They start from the bot's folder.
static bool run_lister(compiler *self, const char *name, string_list *paths, failure *why) {
    char *rule = path_join(self->shop->scratch.path, "files.d");
    tree_remove(rule); // It may be another bot's.
    tool_run run;
    bool ok = prepare_lister(self, name, rule, &run, why) &&
              tools_run(&(tool_batch){&run, 1, .work = &self->shop->scratch}, why);
    if (ok && run.status != 0)
        ok = excuse_lister(self, &run, rule, why);
    ok = ok && read_list(self, &run, rule, paths, why);
    tool_run_destroy(&run);
    free(rule);
    return ok;
}

// The name of a header that lies in a folder of CPATH. It is owned, or NULL for any other.
static char *name_outside_header(const char *path) {
    string_list folders = sources_split_search_path(system_variable("CPATH", ""));
    char *name = NULL;
    for (int i = 0; !name && i < folders.count; i++)
        if (path_is_within(folders.at[i], path))
            name = xsprintf(OUTSIDE_HEADERS "/%s", path + strlen(folders.at[i]));
    string_list_destroy(&folders);
    return name;
}

// Go lists absolute paths. Those outside the bot's module are of its cache of other modules.
static bool add_go_file(const compiler *self, const char *path, failure *why) {
    if (!path_is_within(self->go_root, path) || strcmp(path_base(path), GO_MAIN_FILE) == 0)
        return true;
    char *name = file_set_name_for(self->files, path);
    bool ok = file_set_add(self->files, name, path, FILE_IMPORTED, why);
    free(name);
    return ok;
}

static bool add_absolute(file_set *files, const char *path, failure *why) {
    if (path_is_within("/usr", path) || text_starts_with(path_base(path), LISTED_COPY))
        return true;
    char *name = name_outside_header(path);
    if (!name) {
        failure_set(why,
                    "%s is included by an absolute path, which does not work in a copy of the bot",
                    path);
        return fail_hint(why, "give the path from the source file's own folder");
    }
    bool ok = file_set_add(files, name, path, FILE_IMPORTED, why);
    free(name);
    return ok;
}

static bool add_listed(compiler *self, const char *name, failure *why) {
    string_list paths = {0};
    bool ok = run_lister(self, name, &paths, why);
    for (int i = 0; ok && i < paths.count; i++) {
        if (self->go_root)
            ok = add_go_file(self, paths.at[i], why);
        else if (path_is_absolute(paths.at[i]))
            ok = add_absolute(self->files, paths.at[i], why);
        else
            ok = file_set_add(self->files, paths.at[i], NULL, FILE_IMPORTED, why);
    }
    string_list_destroy(&paths);
    return ok;
}

// Adds the source of the same stem as a header, unless that is a program of its own.
static bool add_source_of_header(file_set *files, int index, failure *why) {
    bool is_c = files->language == language_of("bot.c");
    words endings = words_of(is_c ? ".c" : ".cpp .cc .cxx .c++ .c");
    for (int i = 0; i < endings.count; i++) {
        const bot_file *header = &files->at[index];
        word ending = endings.at[i];
        char *name = xsprintf("%.*s%.*s", (int)(strrchr(header->name, '.') - header->name),
                              header->name, ending.length, ending.text);
        char *path = xsprintf("%.*s%.*s", (int)(strrchr(header->path, '.') - header->path),
                              header->path, ending.length, ending.text);
        bool is_part = path_is_file(path) && !sources_have_main(path);
        bool ok = !is_part || file_set_add(files, name, path, FILE_COMPILED, why);
        free(path);
        free(name);
        if (is_part)
            return ok;
    }
    return true;
}

static bool ask_about_each_source(compiler *self, failure *why) {
    file_set *files = self->files;
    for (int i = 0; i < files->count; i++) {
        bool ok = true;
        const bot_file *file = &files->at[i];
        if (file->role == FILE_COMPILED && (i == 0 || files->language->syntax == SYNTAX_C)) {
            bool is_outside = strncmp(file->name, OUTSIDE_HEADERS "/", sizeof OUTSIDE_HEADERS) == 0;
            ok = add_listed(self, is_outside ? file->path : file->name, why);
        } else if (files->language->syntax == SYNTAX_C && language_is_header(file->name)) {
            ok = add_source_of_header(files, i, why);
        }
        if (!ok)
            return false;
    }
    return true;
}

static bool add_go_module(const compiler *self, failure *why) {
    static const char *const names[] = {"go.mod", "go.sum", "vendor/modules.txt"};
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(names); i++) {
        char *path = path_join(self->go_root, names[i]);
        if (path_is_file(path))
            ok = add_go_file(self, path, why);
        free(path);
    }
    return ok;
}

// An overlay shows Go the main file under a name that it is sure to accept.
static bool add_go_overlay(compiler *self, failure *why) {
    json_out overlay;
    json_node replaced = json_add_object(json_out_open(&overlay), "Replace");
    json_add_string(replaced, GO_MAIN_FILE, self->files->at[0].name);
    buffer text = {0};
    json_out_close(&overlay, JSON_ONE_LINE, &text);

    const char *scratch = self->shop->scratch.path;
    string_list_take(&self->options, xsprintf("-overlay=%s/overlay.json", scratch));
    return file_write_in(scratch, "overlay.json", &text, why);
}

static bool ask_go(compiler *self, failure *why) {
    self->go_root = find_go_module(self->files);
    if (!self->go_root)
        self->go_root = xstrdup(self->files->folder);
    return add_go_module(self, why) && add_go_overlay(self, why) &&
           add_listed(self, GO_MAIN_FILE, why);
}

static bool ask(compiler *self, failure *why) {
    if (!source_text_check(self->files, why) || !scratch_open(&self->shop->scratch, why))
        return false;
    if (!toolchain_find(&self->tools, self->files->at[0].path, BUILD_FOR_PLAY, self->shop, why))
        return false;
    if (self->files->language->syntax == SYNTAX_GO)
        return ask_go(self, why);
    if (!ask_about_each_source(self, why))
        return false;
    return !self->needs_project || cargo_add_project(self->files, why);
}

static bool needs_asking(const file_set *files, bool *is_needed, failure *why) {
    *is_needed = false;
    for (int i = 0; !*is_needed && i < files->count; i++) {
        if (files->at[i].role != FILE_COMPILED)
            continue;
        buffer code = {0};
        if (!file_read(files->at[i].path, SOURCE_TEXT_MAX, &code, why))
            return false;
        *is_needed = !stands_alone(files, buffer_text(&code));
        buffer_destroy(&code);
    }
    return true;
}

bool sources_ask_compiler(file_set *files, const string_list *defines, workshop *shop,
                          failure *why) {
    if (!files->language || !files->language->list)
        return true;
    bool is_needed;
    if (!needs_asking(files, &is_needed, why))
        return false;
    if (!is_needed)
        return true;

    compiler asked = {files, .shop = shop};
    string_list_add_all(&asked.options, defines, 0);
    bool ok = ask(&asked, why);
    free(asked.go_root);
    string_list_destroy(&asked.options);
    toolchain_destroy(&asked.tools);
    return ok;
}
