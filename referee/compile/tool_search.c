#include "referee/compile/tool_search.h"

#include "referee/compile/build_cache.h"
#include "referee/compile/portable_c.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/system/host.h"
#include "support/system/shell.h"
#include "support/system/system.h"
#include "support/text/words.h"

#include <stdlib.h>
#include <string.h>

static const char *const flavour_choices[] = {
    [BUILD_FOR_PLAY] = "-static|",
    [BUILD_AS_JUDGE] = NULL,
    [BUILD_SANITIZED] = "-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined "
                        "-fno-sanitize-recover=all",
};

// Adds the first of a choice's alternatives, which ends at a '|'.
static void add_first_alternative(string_list *options, const char *choice) {
    words parts = words_split(choice, strcspn(choice, "|"));
    for (int i = 0; i < parts.count; i++)
        string_list_take(options, xstrndup(parts.at[i].text, (size_t)parts.at[i].length));
}

static string_list list_choices(const toolchain *self) {
    string_list choices = {0};
    for (int i = 0; i < LANGUAGE_CHOICES && self->language->choices[i]; i++)
        string_list_add(&choices, self->language->choices[i]);
    if (self->language->syntax != SYNTAX_C)
        return choices;
    if (flavour_choices[self->flavour])
        string_list_add(&choices, flavour_choices[self->flavour]);
    if (host.c_options)
        string_list_add(&choices, host.c_options);
    return choices;
}

// Finds out whether the tool knows the options, by trying them on a tiny program.
static bool try_options(const toolchain *self, const string_list *options, workshop *shop,
                        bool *are_known, failure *why) {
    const char *folder = shop->scratch.path;
    word ending = words_of(self->language->endings).at[0];
    string_list sources = {0};
    string_list_take(&sources, xsprintf("probe%.*s", ending.length, ending.text));
    buffer code = {0};
    buffer_add_text(&code, "int main(void) { return 0; }\n");

    toolchain bare = {self->language, .program = self->program, .lead = self->lead};
    char *log = path_join(folder, "probe.log");
    tool_run run = toolchain_prepare_run(
        &bare, self->language->probe, (tool_operands){options, .sources = &sources}, folder, log);
    bool ok = file_write_in(folder, sources.at[0], &code, why) &&
              tools_run(&(tool_batch){&run, 1, .work = &shop->scratch}, why);
    *are_known = run.status == 0;
    tool_run_destroy(&run);
    string_list_destroy(&sources);
    free(log);
    return ok;
}

// Adds the best alternative that the tool knows. The last one is taken on trust.
static bool add_best_alternative(toolchain *self, const char *choice, workshop *shop,
                                 failure *why) {
    for (; strchr(choice, '|'); choice = strchr(choice, '|') + 1) {
        string_list options = {0};
        add_first_alternative(&options, choice);
        bool are_known = false;
        bool ok = try_options(self, &options, shop, &are_known, why);
        string_list_destroy(&options);
        if (!ok)
            return false;
        if (are_known)
            break;
    }
    add_first_alternative(&self->options, choice);
    return true;
}

// The options start as the judge's. Most tools know them all, which one try shows.
static bool probe_options(toolchain *self, const string_list *choices, workshop *shop,
                          failure *why) {
    bool are_known = false;
    if (!try_options(self, &self->options, shop, &are_known, why))
        return false;
    if (are_known)
        return true;
    string_list_destroy(&self->options);
    for (int i = 0; i < choices->count; i++)
        if (!add_best_alternative(self, choices->at[i], shop, why))
            return false;
    return true;
}

static bool recall_options(toolchain *self, digest_text key, const char *path) {
    buffer text = {0};
    bool is_known = build_cache_fetch(key, path) && file_read(path, MIB, &text, &(failure){0});
    if (is_known) {
        string_list_destroy(&self->options);
        shell_words_split(buffer_text(&text), &self->options);
    }
    buffer_destroy(&text);
    return is_known;
}

static bool remember_options(const toolchain *self, digest_text key, const char *path,
                             workshop *shop, failure *why) {
    buffer text = {0};
    for (int i = 0; i < self->options.count; i++)
        buffer_format(&text, "%s ", self->options.at[i]);
    if (!file_write_in(NULL, path, &text, why))
        return false;
    workshop_keep(shop, key, path);
    return true;
}

// A tool is asked only once on a machine: its answer is kept in the cache.
static bool choose_options(toolchain *self, workshop *shop, failure *why) {
    if (!self->language->probe)
        return true;
    if (!scratch_open(&shop->scratch, why))
        return false;
    string_list choices = list_choices(self);
    for (int i = 0; i < choices.count; i++)
        add_first_alternative(&self->options, choices.at[i]);
    digest sum = {0};
    digest_add(&sum, "options");
    toolchain_digest(self, &sum);
    digest_text key = digest_finish(sum);

    char *path = path_join(shop->scratch.path, "options");
    bool ok = recall_options(self, key, path) || (probe_options(self, &choices, shop, why) &&
                                                  remember_options(self, key, path, shop, why));
    free(path);
    string_list_destroy(&choices);
    return ok;
}

static bool fail_missing(const language *wanted, word tool, failure *why) {
    failure_set(why, "%s needs %.*s, which is not on PATH", wanted->name, tool.length, tool.text);
    if (host.installer == INSTALLER_HOMEBREW && wanted->formula)
        return fail_hint(why, "with Homebrew: brew install %s", wanted->formula);
    if (host.installer == INSTALLER_HOMEBREW)
        return fail_hint(why, "get Apple's compiler: xcode-select --install");
    if (host.installer == INSTALLER_NONE)
        return fail_hint(why, "install %s, and add its folder to PATH",
                         wanted->syntax == SYNTAX_C ? "MinGW-w64" : wanted->name);
    return fail_hint(why, "on Debian or Ubuntu: sudo apt-get install %s", wanted->package);
}

char *toolchain_find_companion(const char *compiler, const char *name) {
    char *real = path_real(compiler);
    char *beside = real ? xsprintf("%.*s%s", (int)(path_base(real) - real), real, name) : NULL;
    char *found = system_program_at(beside);
    free(beside);
    free(real);
    return found ? found : system_find_program(name);
}

// The program that a user has named by its name or its path. It is owned and absolute, or NULL.
static char *find_named(const char *named) {
    char *found = path_has_folder(named) ? system_program_at(named) : system_find_program(named);
    if (found)
        replace_string(&found, path_absolute(found));
    return found;
}

// As for make, the variable may hold several words. Leaves the toolchain as it is if there is none.
static bool follow_variable(toolchain *self, failure *why) {
    const char *name = self->language->variable;
    const char *value = name ? system_variable(name, "") : "";
    string_list texts = {0};
    if (path_is_file(value)) // A path may have spaces.
        string_list_add(&texts, value);
    else
        shell_words_split(value, &texts);
    if (texts.count == 0)
        return true;
    self->program = find_named(texts.at[0]);
    string_list_add_all(&self->lead, &texts, 1);
    string_list_destroy(&texts);
    if (self->program)
        return true;
    failure_set(why, "the variable %s names \"%s\", which is not installed", name, value);
    return fail_hint(why, "correct %s, or unset it to use the compiler on PATH", name);
}

static bool supply_headers(toolchain *self, workshop *shop, failure *why) {
    if (self->language != language_of("bot.cpp"))
        return true;
    if (!scratch_open(&shop->scratch, why))
        return false;
    self->headers = path_join(shop->scratch.path, "headers");
    return portable_c_write_headers(self->headers, why);
}

static bool find_on_path(toolchain *self, workshop *shop, failure *why) {
    const language *wanted = self->language;
    if (self->flavour == BUILD_SANITIZED && language_has_sanitizers(wanted) && !host.has_sanitizers)
        return fail(why, "this system's compiler has no sanitizers");
    if (!follow_variable(self, why) || !supply_headers(self, shop, why))
        return false;
    words tools = words_of(wanted->tools);
    for (int i = 0; !self->program && i < tools.count; i++) {
        phrase name;
        phrase_set(&name, "%.*s", tools.at[i].length, tools.at[i].text);
        self->program = system_find_program(name.text);
    }
    if (!self->program)
        return fail_missing(wanted, tools.at[0], why);

    if (wanted->runner) {
        char *runner = toolchain_find_companion(self->program, wanted->runner);
        if (!runner)
            return fail_missing(wanted, words_of(wanted->runner).at[0], why);
        string_list_take(&self->runner, runner);
    } else if (wanted->run) {
        string_list_add(&self->runner, self->program);
    }
    return choose_options(self, shop, why);
}

// A field may have thousands of bots, and each tool is looked for once.
static const toolchain *find_usual(const language *wanted, build_flavour flavour, workshop *shop,
                                   failure *why) {
    for (int i = 0; i < shop->known_count; i++)
        if (shop->known[i].language == wanted && shop->known[i].flavour == flavour)
            return &shop->known[i];
    toolchain found = {wanted, .flavour = flavour};
    if (!find_on_path(&found, shop, why)) {
        toolchain_destroy(&found);
        return NULL;
    }
    shop->known = array_extend(shop->known, shop->known_count, sizeof *shop->known);
    shop->known[shop->known_count] = found;
    return &shop->known[shop->known_count++];
}

string_list toolchain_read_shebang(const char *script) {
    phrase head = file_read_head(script);
    string_list found = {0};
    if (!text_starts_with(head.text, "#!"))
        return found;
    words parts = words_split(head.text + 2, strcspn(head.text + 2, "\r\n"));
    for (int i = 0; i < parts.count && i < WORDS_MAX; i++) {
        char *text = xstrndup(parts.at[i].text, (size_t)parts.at[i].length);
        bool leads_up = found.count == 0 && (strcmp(path_base(text), "env") == 0 || text[0] == '-');
        if (!leads_up)
            string_list_add(&found, text);
        free(text);
    }
    return found;
}

// Editors write "#!/usr/bin/python" unasked. That says no more than the file's ending does.
static bool is_any_interpreter(const char *named) {
    static const char *const usual[] = {"python", "python3", "node", "lua"};
    const char *base = path_base(named);
    return (base == named || path_is_within("/usr", named)) &&
           word_find((word){base, (int)strlen(base)}, usual, COUNT_OF(usual)) >= 0;
}

// Leaves the toolchain without a program if the script asks for none in particular.
static bool follow_shebang(toolchain *self, const char *script, failure *why) {
    string_list line = toolchain_read_shebang(script);
    if (line.count == 0)
        return true;
    const char *named = line.at[0];
    self->program = find_named(named);
    bool ok = self->program || is_any_interpreter(named) ||
              fail(why, "its #! line names %s, which is not installed", named);
    if (self->program) {
        string_list_add(&self->runner, self->program);
        string_list_add_all(&self->runner, &line, 1);
    }
    string_list_destroy(&line);
    return ok;
}

bool toolchain_find(toolchain *self, const char *source, build_flavour flavour, workshop *shop,
                    failure *why) {
    *self = (toolchain){language_of(source), .flavour = flavour};
    if (language_runs_source(self->language) && !follow_shebang(self, source, why))
        return false;
    if (self->program)
        return true;
    const toolchain *usual = find_usual(self->language, flavour, shop, why);
    if (!usual)
        return false;
    self->program = xstrdup(usual->program);
    self->headers = xstrdup_or_null(usual->headers);
    string_list_add_all(&self->lead, &usual->lead, 0);
    string_list_add_all(&self->runner, &usual->runner, 0);
    string_list_add_all(&self->options, &usual->options, 0);
    return true;
}
