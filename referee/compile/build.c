#include "referee/compile/build.h"

#include "referee/compile/build_cache.h"
#include "referee/compile/cargo.h"
#include "referee/compile/java.h"
#include "referee/compile/launcher.h"
#include "referee/compile/portable_c.h"
#include "referee/compile/sources.h"
#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/shell.h"
#include "support/system/system.h"

#include <stdlib.h>
#include <string.h>

#define STAGE "build"    // the root of the copy in which the tool runs
#define MADE "ref-built" // what the tool is told to make there
#define PYTHON_START "python_start.py"

extern const unsigned char python_start[]; // the text of that file

enum { HEADER_DEPTH_MAX = 6 };

void build_destroy(build *self) {
    free(self->command);
    free(self->product);
    string_list_destroy(&self->defines);
    toolchain_destroy(&self->tools);
    *self = (build){0};
}

static bool add_tool_to_key(void *sum, const char *text, bool is_command) {
    char *program = is_command && !path_has_folder(text) ? system_find_program(text) : NULL;
    if (program)
        toolchain_digest_program(program, sum);
    free(program);
    return true;
}

static void add_headers_to_key(digest *sum, const char *path, int depth) {
    if (!path_is_folder(path)) {
        toolchain_digest_program(path, sum);
        return;
    }
    // What cannot be listed here, the compiler cannot read either.
    string_list entries = {0};
    if (depth > 0)
        (void)folder_list(path, &entries, &(failure){0});
    for (int i = 0; i < entries.count; i++)
        add_headers_to_key(sum, entries.at[i], depth - 1);
    string_list_destroy(&entries);
}

// These variables add to the toolchain's own headers. A change there needs a new build.
static void add_header_paths_to_key(digest *sum) {
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        string_list folders = sources_split_search_path(system_variable(variables[i], ""));
        for (int k = 0; k < folders.count; k++)
            add_headers_to_key(sum, folders.at[k], HEADER_DEPTH_MAX);
        string_list_destroy(&folders);
    }
}

// The key is a digest of all that goes into the build.
static bool take_key(const build *self, const char *processor, digest_text *key, failure *why) {
    digest sum = {0};
    digest_add(&sum, processor);
    digest_add(&sum, file_set_depth(self->files));
    if (self->command) {
        digest_add(&sum, self->command);
        shell_words_visit(self->command, add_tool_to_key, &sum);
    } else {
        digest_add(&sum, self->files->at[0].name);
        toolchain_digest(&self->tools, &sum);
    }
    for (int i = 0; i < self->defines.count; i++)
        digest_add(&sum, self->defines.at[i]);
    if (self->command || self->files->language->syntax == SYNTAX_C)
        add_header_paths_to_key(&sum);
    bool ok = file_set_digest(self->files, &sum, why);
    *key = digest_finish(sum);
    return ok;
}

// Either way, follow with buffer_destroy of the code, from which the names are borrowed.
static bool read_java_names(const file_set *files, buffer *code, java_names *names, failure *why) {
    if (!file_read(files->at[0].path, SOURCE_TEXT_MAX, code, why))
        return false;
    if (code->data)
        java_blank_out(code->data);
    *names = java_find_names(buffer_text(code));
    return true;
}

// Java wants a file named after its public class, and Go passes over some names.
// The result is owned, or NULL on failure.
static char *name_for_compiler(const file_set *files, failure *why) {
    const char *own = files->at[0].name;
    if (files->language->syntax == SYNTAX_GO)
        return xstrdup(GO_MAIN_FILE);
    if (files->language->syntax != SYNTAX_JAVA)
        return xstrdup(own);

    buffer code = {0};
    java_names names;
    char *name = NULL;
    if (read_java_names(files, &code, &names, why)) {
        word class = names.public_class;
        name = class.length ? xsprintf("%.*s.java", class.length, class.text) : xstrdup(own);
    }
    buffer_destroy(&code);
    return name;
}

// Lists a file to compile, or in C and C++ a copy beside it, if its name is not ASCII.
static bool add_source(const file_set *files, int index, const char *name, const char *stage,
                       string_list *list, failure *why) {
    const char *base = path_base(name);
    if (files->language->syntax != SYNTAX_C || text_is_ascii(base)) {
        string_list_take(list, sources_as_operand(name));
        return true;
    }
    char *plain =
        xsprintf("%.*sref-source-%d%s", (int)(base - name), name, index, strrchr(base, '.'));
    char *copy = path_join(stage, plain);
    string_list_take(list, sources_as_operand(plain));
    bool ok = portable_c_copy_source(files->at[index].path, name, copy, why);
    free(copy);
    free(plain);
    return ok;
}

// Lists the files to compile, and gives the main one the name that the tool wants.
static bool list_sources(const file_set *files, const char *stage, string_list *list,
                         failure *why) {
    char *first = name_for_compiler(files, why);
    if (!first)
        return false;
    char *renamed = path_join(stage, first);
    bool ok = tree_copy(files->at[0].path, renamed, COPY_QUICK, why);
    for (int i = 0; ok && i < files->count; i++)
        if (files->at[i].role == FILE_COMPILED)
            ok = add_source(files, i, i == 0 ? first : files->at[i].name, stage, list, why);
    free(renamed);
    free(first);
    return ok;
}

// The ending of what the tool makes.
static const char *product_ending(const build *self) {
    return !self->command && self->files->language->product == MAKES_PROGRAM ? host.program_ending
                                                                             : "";
}

static bool is_rust(const build *self) {
    return !self->command && self->files->language->syntax == SYNTAX_RUST;
}

static bool makes_bytecode(const build *self) {
    return !self->command && self->files->language->product == MAKES_BYTECODE;
}

static bool prepare_compiler(const build *self, const char *stage, const char *log, workshop *shop,
                             tool_run *run, failure *why) {
    string_list sources = {0};
    string_list options = {0};
    string_list_add_all(&options, &self->defines, 0);
    if (path_holds(stage, OUTSIDE_HEADERS))
        string_list_add(&options, "-I" OUTSIDE_HEADERS);
    // A crash is to name the user's file, and not the copy that was compiled.
    if (self->flavour == BUILD_SANITIZED && language_has_sanitizers(self->files->language))
        string_list_take(&options, xsprintf("-fdebug-prefix-map=%s=.", stage));
    char *made = makes_bytecode(self) ? path_join(self->folder, STAGE)
                                      : xsprintf(MADE "%s", product_ending(self));

    bool ok = list_sources(self->files, stage, &sources, why);
    if (ok)
        *run =
            toolchain_prepare_run(&self->tools, self->files->language->build,
                                  (tool_operands){&options, &sources, .product = made}, stage, log);
    if (ok && is_rust(self))
        ok = cargo_take_over(run, self->files, &self->tools, made, shop, why);
    free(made);
    string_list_destroy(&options);
    string_list_destroy(&sources);
    return ok;
}

// The bot's folder in the copy that is built. The result is owned.
static char *find_stage(const build *self) {
    char *stage = xsprintf("%s/" STAGE "/%s", self->folder, file_set_depth(self->files));
    replace_string(&stage, path_tidy(stage));
    return stage;
}

// Lays out the files, and says what to run.
static bool prepare_run(const build *self, workshop *shop, tool_run *run, failure *why) {
    char *root = path_join(self->folder, STAGE);
    char *stage = find_stage(self);
    char *log = path_join(self->folder, "build.log");

    bool ok = file_set_copy(self->files, root, COPY_QUICK, why);
    if (ok && self->command) {
        *run = (tool_run){.how.folder = xstrdup(stage), .log = xstrdup(log)};
        shell_words_for_line(self->command, &run->how.argv);
        run->how.program = xstrdup(run->how.argv.at[0]);
    } else if (ok) {
        ok = prepare_compiler(self, stage, log, shop, run, why);
    }
    free(log);
    free(stage);
    free(root);
    return ok;
}

// Where the run leaves what it made. The result is owned.
static char *find_made(const build *self, const tool_run *run) {
    if (self->command || makes_bytecode(self))
        return path_join(self->folder, STAGE);
    // A check of the syntax makes nothing, but its log can stand for its having passed.
    if (self->files->language->product == MAKES_NOTHING)
        return xstrdup(run->log);
    char *made = find_stage(self);
    replace_string(&made, xsprintf("%s/" MADE "%s", made, product_ending(self)));
    return made;
}

// Takes the bot's own files out of the copy that was built, so that only bytecode is left.
static void clear_stage(const build *self) {
    char *stage = find_stage(self);
    for (int i = 0; i < self->files->count; i++) {
        char *path = xsprintf("%s/%s", stage, self->files->at[i].name);
        tree_remove(path);
        free(path);
    }
    free(stage);
}

// A field may have thousands of these, so it is not synced as file_write would.
static bool write_python_start(const char *folder, failure *why) {
    const char *text = (const char *)python_start;
    char *path = path_join(folder, PYTHON_START);
    int file = disk_open(path, DISK_REWRITE);
    bool ok = file != DISK_CLOSED && disk_write(file, text, strlen(text), DISK_HERE);
    if (!ok)
        failure_set_errno(why, "cannot write %s", path);
    disk_close(file);
    free(path);
    return ok;
}

// Puts the bytecode beside the sources that play, and writes the script that loads it.
static bool install_bytecode(const build *self, failure *why) {
    const char *folder = self->files->folder;
    char *root = xstrndup(folder, strlen(folder) - strlen(file_set_depth(self->files)));
    bool is_copied = tree_copy(self->product, root, COPY_QUICK, why);
    free(root);
    return is_copied && write_python_start(self->product, why);
}

// Launchers choose by files such as .python-version, mise.toml and package.json.
static bool has_settings(const file_set *files) {
    for (int i = 0; i < files->count; i++) {
        const char *name = path_base(files->at[i].name);
        if (name[0] == '.' || text_ends_with(name, ".toml") || strcmp(name, "package.json") == 0)
            return true;
    }
    return false;
}

static bool find_tools(build *self, workshop *shop, failure *why) {
    if (!toolchain_find(&self->tools, self->files->at[0].path, self->flavour, shop, why))
        return false;
    const char *folder = self->working_folder;
    if (!folder && has_settings(self->files))
        folder = self->files->folder;
    return launcher_bypass(&self->tools, folder, self->variables, shop, why);
}

// One build, while the batch is under way.
typedef struct {
    digest_text key;
    int same_as; // the first build of the batch with this key, which alone is run
} build_step;

typedef struct {
    build *const *builds;
    build_step *steps; // for each build, as is the next
    tool_run *runs;
    int count;
    workshop *shop;
    const char *processor;
} batch;

// Takes the product from the cache, or else prepares the run that makes it.
static bool plan_build(batch *all, int index, failure *why) {
    build *self = all->builds[index];
    build_step *step = &all->steps[index];
    if (!self->command && !find_tools(self, all->shop, why))
        return false;
    if (!take_key(self, all->processor, &step->key, why))
        return false;

    self->starts_no_program = !self->command && !sources_may_start_program(self->files);
    self->product = xsprintf("%s/bot%s", self->folder, product_ending(self));
    while (strcmp(all->steps[step->same_as].key.text, step->key.text) != 0)
        step->same_as++;
    if (step->same_as < index || build_cache_fetch(step->key, self->product))
        return true;
    return prepare_run(self, all->shop, &all->runs[index], why);
}

static bool finish_build(batch *all, int index, failure *why) {
    const build *self = all->builds[index];
    const build_step *step = &all->steps[index];
    const tool_run *run = &all->runs[index];
    if (step->same_as < index)
        return tree_copy(all->builds[step->same_as]->product, self->product, COPY_QUICK, why);
    if (!run->how.program)
        return true;

    char *made = find_made(self, run);
    bool ok = run->status == 0 && path_exists(made);
    if (ok) {
        if (makes_bytecode(self))
            clear_stage(self);
        workshop_keep(all->shop, step->key, made);
        ok = tree_move(made, self->product, why);
    } else {
        const char *tool = self->command ? "its build command" : path_base(run->how.program);
        workshop_explain(all->shop, run, tool, why);
        if (is_rust(self))
            cargo_explain(run, self->files, why);
    }
    free(made);
    return ok;
}

static bool run_batch(batch *all, int *failed, failure *why) {
    for (*failed = 0; *failed < all->count; ++*failed)
        if (!plan_build(all, *failed, why))
            return false;

    *failed = -1;
    workshop *shop = all->shop;
    tool_batch tools = {all->runs, all->count, shop->jobs, &shop->scratch,
                        .shown = progress_begin(shop->line, "building")};
    bool have_run = tools_run(&tools, why);
    progress_clear(shop->line);
    if (!have_run)
        return false;

    // The good builds are kept even if another has failed, so that they need not be run again.
    for (int i = 0; i < all->count; i++) {
        bool has_failed = all->runs[all->steps[i].same_as].status != 0;
        if (*failed >= 0 && has_failed)
            continue;
        failure problem;
        if (!finish_build(all, i, &problem) && *failed < 0) {
            *why = problem;
            *failed = i;
        }
    }
    if (*failed >= 0)
        return false;
    for (int i = 0; i < all->count; i++)
        if (makes_bytecode(all->builds[i]) && !install_bytecode(all->builds[i], why))
            return false;
    return true;
}

bool builds_run(build *const builds[], int count, workshop *shop, int *failed, failure *why) {
    if (count == 0)
        return true;
    buffer processor = {0};
    system_describe_processor(&processor);
    batch all = {builds,
                 xcalloc((size_t)count, sizeof *all.steps),
                 xcalloc((size_t)count, sizeof *all.runs),
                 count,
                 shop,
                 buffer_text(&processor)};
    bool ok = run_batch(&all, failed, why);
    for (int i = 0; i < count; i++)
        tool_run_destroy(&all.runs[i]);
    free(all.runs);
    free(all.steps);
    buffer_destroy(&processor);
    return ok;
}

// The full name of the class that starts a Java bot. It is owned, or NULL on failure.
static char *find_main_class(const file_set *files, failure *why) {
    buffer code = {0};
    java_names names;
    char *name = NULL;
    if (read_java_names(files, &code, &names, why)) {
        word class = names.main_class.length ? names.main_class : names.public_class;
        const char *dot = names.package.length ? "." : "";
        if (class.length)
            name = xsprintf("%.*s%s%.*s", names.package.length, names.package.text, dot,
                            class.length, class.text);
        else
            failure_set(why, "no class of %s has a main method", files->at[0].name);
    }
    buffer_destroy(&code);
    return name;
}

bool build_add_start(const build *self, const char *script, launch *how, failure *why) {
    string_list *argv = &how->argv;
    const language *own = self->tools.language;
    if (own->product == MAKES_PROGRAM) {
        string_list_add(argv, self->product);
        return true;
    }
    char *entry =
        own->product == MAKES_CLASSES ? find_main_class(self->files, why) : xstrdup(script);
    if (!entry)
        return false;
    string_list_add_all(&how->variables, &self->tools.variables, 0);
    string_list_add_all(argv, &self->tools.runner, 0);
    // Options on a #! line, such as -m, may be meant for the bot's own file.
    if (own->product == MAKES_BYTECODE && self->tools.runner.count == 1)
        string_list_take(argv, path_join(self->product, PYTHON_START));
    toolchain_add_arguments(&self->tools, own->run,
                            (tool_operands){.main = entry, .product = self->product}, argv);
    free(entry);
    return true;
}
