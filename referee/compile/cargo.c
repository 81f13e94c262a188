#include "referee/compile/cargo.h"

#include "referee/compile/cargo_manifest.h"
#include "referee/compile/tool_search.h"
#include "support/files/cache.h"
#include "support/system/system.h"
#include "support/text/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MANIFEST "Cargo.toml"

enum { PROJECT_DEPTH_MAX = 3 }; // as for src/bin/NAME/main.rs

static const struct {
    const char *name;
    const char *version;
} judges_crates[] = {{"bitvec", "1.0"}, {"itertools", "0.14"}, {"num", "0.4"}, {"rand", "0.9"}};

// What cannot be read counts as empty here, and the tools complain of it. The result is owned.
static char *read_or_empty(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    buffer text = {0};
    if (path_is_file(path))
        (void)file_read(path, SOURCE_TEXT_MAX, &text, &(failure){0});
    free(path);
    return buffer_release(&text);
}

// Projects.

// Both strings are owned, and NULL if there is no project.
typedef struct {
    char *folder;
    char *program; // Cargo's name for the bot
} project;

static void project_destroy(project *self) {
    free(self->folder);
    free(self->program);
}

static project find_project(const file_set *files) {
    char *folder = xstrdup(files->folder);
    char *source = xstrdup(files->at[0].name);
    for (int depth = 0; depth < PROJECT_DEPTH_MAX && !path_holds(folder, MANIFEST); depth++) {
        replace_string(&source, path_join(path_base(folder), source));
        replace_string(&folder, path_folder(folder));
    }
    char *manifest = read_or_empty(folder, MANIFEST);
    char *program = *manifest ? cargo_manifest_name_program(manifest, source) : NULL;
    free(manifest);
    free(source);
    if (!program)
        replace_string(&folder, NULL);
    return (project){folder, program};
}

bool cargo_has_project(const file_set *files) {
    project found = find_project(files);
    bool has_one = found.folder != NULL;
    project_destroy(&found);
    return has_one;
}

static bool add_file_or_folder(file_set *files, const char *path, failure *why) {
    if (path_is_file(path)) {
        char *name = file_set_name_for(files, path);
        bool ok = file_set_add(files, name, path, FILE_IMPORTED, why);
        free(name);
        return ok;
    }
    bool holds_programs = text_ends_with(path, "/src/bin");
    if (holds_programs || !path_is_folder(path))
        return true;
    string_list entries = {0};
    bool ok = folder_list(path, &entries, why);
    for (int i = 0; ok && i < entries.count; i++)
        if (!text_ends_with(entries.at[i], "/src/main.rs"))
            ok = add_file_or_folder(files, entries.at[i], why);
    string_list_destroy(&entries);
    return ok;
}

static bool add_if_there(file_set *files, const char *folder, const char *name, failure *why) {
    char *path = path_join(folder, name);
    bool ok = add_file_or_folder(files, path, why);
    free(path);
    return ok;
}

static bool add_package(file_set *files, const char *folder, failure *why);

static bool add_packages_by_path(file_set *files, const char *folder, failure *why) {
    char *manifest = read_or_empty(folder, MANIFEST);
    string_list paths = {0};
    cargo_manifest_list_paths(manifest, &paths);
    bool ok = true;
    for (int i = 0; ok && i < paths.count; i++) {
        char *other = path_join(folder, paths.at[i]);
        replace_string(&other, path_tidy(other));
        if (path_holds(other, MANIFEST) && path_is_absolute(paths.at[i]))
            ok = fail(why,
                      MANIFEST
                      " names %s by an absolute path, which does not work in a copy of the bot",
                      other);
        else if (path_holds(other, MANIFEST))
            ok = add_package(files, other, why);
        free(other);
    }
    string_list_destroy(&paths);
    free(manifest);
    return ok;
}

static bool add_package(file_set *files, const char *folder, failure *why) {
    // Cargo refuses a manifest that lists a test, an example or a benchmark which is not there.
    static const char *const parts[] = {MANIFEST, "Cargo.lock", "build.rs",
                                        "tests",  "examples",   "benches"};
    char *manifest = path_join(folder, MANIFEST);
    bool is_added = file_set_find_original(files, manifest) != NULL;
    free(manifest);
    if (is_added)
        return true;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (!add_if_there(files, folder, parts[i], why))
            return false;
    if (path_holds(folder, "src/lib.rs") && !add_if_there(files, folder, "src", why))
        return false;
    return add_packages_by_path(files, folder, why);
}

bool cargo_add_project(file_set *files, failure *why) {
    project found = find_project(files);
    bool ok = add_package(files, found.folder, why);
    project_destroy(&found);
    return ok;
}

// The judge's crates.

static bool is_missed(const char *log, const char *crate) {
    static const char *const complaints[] = {"import", "crate", "or module", "crate for"};
    bool is_found = false;
    for (int i = 0; i < COUNT_OF(complaints); i++) {
        char *complaint = xsprintf("%s `%s`", complaints[i], crate);
        is_found |= strstr(log, complaint) != NULL;
        free(complaint);
    }
    return is_found;
}

bool cargo_lacks_crate(const char *log) {
    for (int i = 0; i < COUNT_OF(judges_crates); i++)
        if (is_missed(log, judges_crates[i].name))
            return true;
    return false;
}

static bool starts_a_path(const char *code, const char *crate) {
    for (const char *at = strstr(code, crate); at; at = strstr(at + 1, crate)) {
        bool is_first = at == code || !(isalnum((unsigned char)at[-1]) || strchr(":_", at[-1]));
        if (is_first && text_starts_with(at + strlen(crate), "::"))
            return true;
    }
    return false;
}

// Once an import has failed, rustc may keep quiet about other crates. So the code is asked too.
static bool is_used(const file_set *files, const char *log, const char *crate) {
    bool is_found = is_missed(log, crate);
    for (int i = 0; !is_found && i < files->count; i++) {
        if (language_of(files->at[i].name) != files->language)
            continue;
        char *code = read_or_empty(NULL, files->at[i].path);
        is_found = starts_a_path(code, crate);
        free(code);
    }
    return is_found;
}

// Only the crates in use are listed, so that the user need not have the others.
static bool write_judges_manifest(const char *folder, const file_set *files, const toolchain *rust,
                                  const char *log, failure *why) {
    const char *edition = strchr(rust->options.at[0], '=') + 1;
    buffer text = {0};
    buffer_format(&text, "[package]\nname = \"bot\"\nversion = \"0.0.0\"\nedition = \"%s\"\n",
                  edition);
    buffer_add_text(&text, "build = false\n[workspace]\n");
    buffer_add_text(&text, "[[bin]]\nname = \"main\"\npath = ");
    escape_literal(&text, files->at[0].name);
    buffer_add_text(&text, "\n[dependencies]\n");
    for (int i = 0; i < COUNT_OF(judges_crates); i++)
        if (is_used(files, log, judges_crates[i].name))
            buffer_format(&text, "%s = \"%s\"\n", judges_crates[i].name, judges_crates[i].version);
    return file_write_in(folder, MANIFEST, &text, why);
}

// Has rustc resolve the names in the code, which is quick, and gives that code a manifest if it
// needs the judge's crates.
static bool make_project_if_needed(const tool_run *build, const file_set *files,
                                   const toolchain *rust, workshop *shop, failure *why) {
    string_list sources = {0};
    string_list_take(&sources, xsprintf("./%s", files->at[0].name));
    tool_operands operands = {.sources = &sources, .product = "ref-files.d"};
    tool_run run =
        toolchain_prepare_run(rust, rust->language->list, operands, build->how.folder, build->log);
    bool ok = tools_run(&(tool_batch){&run, 1, .work = &shop->scratch}, why);
    char *log = read_or_empty(NULL, run.log);
    if (ok && run.status != 0 && cargo_lacks_crate(log))
        ok = write_judges_manifest(build->how.folder, files, rust, log, why);
    free(log);
    tool_run_destroy(&run);
    string_list_destroy(&sources);
    return ok;
}

// Running cargo.

// Cargo tells by their times whether these have changed, and so would mix up two versions of a bot.
static bool has_own_library(const file_set *files) {
    int manifests = 0;
    for (int i = 0; i < files->count; i++) {
        const char *name = path_base(files->at[i].name);
        if (strcmp(name, "lib.rs") == 0 || strcmp(name, "build.rs") == 0)
            return true;
        manifests += strcmp(name, MANIFEST) == 0;
    }
    return manifests > 1;
}

// Crates take long to compile, so bots share a folder of them in the cache. The bot itself is
// always compiled anew, since cargo never finds it there. The result is owned.
static char *choose_target_folder(const file_set *files, const char *own_folder) {
    char cache[4 * KIB];
    if (has_own_library(files) || !cache_folder(cache, sizeof cache, &(phrase){0}))
        return path_join(own_folder, "target");
    buffer processor = {0};
    system_describe_processor(&processor);
    digest sum = {0};
    digest_add(&sum, buffer_text(&processor));
    buffer_destroy(&processor);

    char *shared = xsprintf("%s/crates/%s", cache, digest_finish(sum).text);
    if (!path_suits_tools(shared) || !folder_make(shared, &(failure){0}))
        replace_string(&shared, path_join(own_folder, "target"));
    return shared;
}

static bool prepare_cargo(tool_run *run, const file_set *files, const toolchain *rust,
                          const project *built, const char *product, failure *why) {
    char *cargo = toolchain_find_companion(rust->program, "cargo");
    if (!cargo) {
        failure_set(why, "its crates need cargo, which is not on PATH");
        return fail_hint(why, "install Rust with rustup, which brings cargo");
    }
    launch how = {.program = cargo};
    const char *start[] = {cargo, "rustc", "--release", "--offline", "--quiet", "--color=never"};
    for (int i = 0; i < COUNT_OF(start); i++)
        string_list_add(&how.argv, start[i]);
    char *target = choose_target_folder(files, built->folder);
    string_list_take(&how.argv, xsprintf("--manifest-path=%s/" MANIFEST, built->folder));
    string_list_take(&how.argv, xsprintf("--target-dir=%s", target));
    string_list_take(&how.argv, xsprintf("--bin=%s", built->program));
    string_list_add(&how.argv, "--");
    string_list_take(&how.argv, xsprintf("--emit=link=%s/%s", run->how.folder, product));
    free(target);

    string_list_take(&how.variables, xsprintf("RUSTC=%s", rust->program));
    string_list_add(&how.variables, "RUSTFLAGS=" RUST_JUDGE_FLAGS);
    string_list_add(&how.variables, "RUSTUP_AUTO_INSTALL=0");
    // Cargo looks for the user's .cargo/config.toml from the folder in which it is started.
    how.folder = path_folder(files->at[0].original);
    if (!path_is_folder(how.folder))
        replace_string(&how.folder, xstrdup(built->folder));
    launch_destroy(&run->how);
    run->how = how;
    return true;
}

bool cargo_take_over(tool_run *run, const file_set *files, const toolchain *rust,
                     const char *product, workshop *shop, failure *why) {
    if (!cargo_has_project(files) && !make_project_if_needed(run, files, rust, shop, why))
        return false;
    file_set copy = *files;
    copy.folder = run->how.folder;
    project built = find_project(&copy);
    bool ok = !built.folder || prepare_cargo(run, files, rust, &built, product, why);
    project_destroy(&built);
    return ok;
}

void cargo_explain(const tool_run *run, const file_set *files, failure *why) {
    static const char *const signs[] = {"no matching package", "failed to select a version",
                                        "failed to download", "failed to get `"};
    char *log = read_or_empty(NULL, run->log);
    bool lacks_crates = false;
    for (int i = 0; i < COUNT_OF(signs); i++)
        lacks_crates |= strstr(log, signs[i]) != NULL;
    free(log);
    if (!lacks_crates)
        return;
    failure_set(why, "it uses a crate that is not on this machine, and ref downloads nothing");
    if (cargo_has_project(files)) {
        failure_hint(why, "run \"cargo fetch\" in its project once, while you are online");
        return;
    }
    buffer crates = {0};
    for (int i = 0; i < COUNT_OF(judges_crates); i++)
        buffer_format(&crates, " %s@%s", judges_crates[i].name, judges_crates[i].version);
    failure_hint(why,
                 "get the judge's crates once, while you are online: run \"cargo new crates\", "
                 "and in that folder \"cargo add%s\" and \"cargo fetch\"",
                 buffer_text(&crates));
    buffer_destroy(&crates);
}
