#include "referee/bot/search.h"

#include "referee/bot/copy.h"
#include "referee/bot/executable.h"
#include "referee/bot/gather.h"
#include "referee/bot/resolve.h"
#include "referee/compile/sources.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/shell.h"
#include "support/system/system.h"
#include "support/text/escape.h"
#include "support/text/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Every game opens with this word. A compiler may spell all but its last letter as one number.
#define FIRST_WORD "READY"
#define FIRST_WORD_COMPILED "READ"

enum { LISTED_MAX = 8, FOLDERS_MAX = 20000 };

void search_result_destroy(search_result *self) {
    string_list_destroy(&self->bots);
    string_list_destroy(&self->passed_over);
}

char *search_list(const string_list *paths) {
    buffer text = {0};
    for (int i = 0; i < paths->count && i < LISTED_MAX; i++) {
        buffer_format(&text, "%s%s", i ? " " : "", path_guard(paths->at[i]));
        escape_shell(&text, paths->at[i]);
    }
    if (paths->count > LISTED_MAX)
        buffer_format(&text, " and %d more", paths->count - LISTED_MAX);
    return buffer_release(&text);
}

bool search_fail_empty(const char *folder, const search_result *found, failure *why) {
    if (found->passed_over.count == 0)
        return fail(why, "%s is a folder, and holds no source file or program", folder);
    char *list = search_list(&found->passed_over);
    failure_set(why, "%s is a folder, and nothing in it looks like a bot that answers " FIRST_WORD,
                folder);
    failure_hint(why, "if one of these is a bot, name it: %s", list);
    free(list);
    return false;
}

// A file that could be run.
typedef struct {
    char *path; // owned
    char *real; // owned; that path without links, or NULL
    bool is_bot;
    bool has_first_word; // in its own text
    string_list parts;   // the real paths of the other files that it starts or imports
} candidate;

typedef struct {
    workshop *shop;
    candidate *at;
    int count;
    string_list visited; // the real paths of folders, so that a link leads in no circle
    failure *why;
} searcher;

static bool has_stem(const char *path, const char *stem) {
    const char *name = path_base(path);
    size_t length = strlen(stem);
    return strncasecmp(name, stem, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

static bool is_shell_script(const char *path) {
    string_list shebang = toolchain_read_shebang(path);
    bool is_shell = shebang.count > 0 && text_ends_with(shebang.at[0], "sh");
    string_list_destroy(&shebang);
    return !language_of(path) && (is_shell || shell_is_script(path));
}

static bool is_runnable(const char *path) {
    if (language_of(path) || shell_is_script(path) || text_ends_with(path, ".jar"))
        return true;
    bool is_library = text_ends_with(path, ".o") || strstr(path_base(path), ".so") ||
                      text_ends_like(path, ".dll") || text_ends_like(path, ".pyd");
    return !is_library &&
           (executable_is_at(path) || strncmp(file_read_head(path).text, "#!", 2) == 0);
}

static bool holds_bytes(const buffer *content, const char *text) {
    // The file may be an executable, or saved as UTF-16, and so the search goes on past each NUL.
    for (size_t at = 0; at < content->length; at += strlen(content->data + at) + 1)
        if (strstr(content->data + at, text))
            return true;
    return false;
}

static bool is_capital(char c) {
    return (c >= 'A' && c <= 'Z') || c == '_';
}

// In an executable any byte may come next to the word, so there only the words of the C library,
// such as EALREADY and PTHREAD, are told from it.
static bool is_first_word_at(const char *text, const char *at, bool is_executable) {
    const char *after = at + strlen(FIRST_WORD_COMPILED);
    if (!is_executable)
        return *after == 'Y' && !is_capital(after[1]) && (at == text || !is_capital(at[-1]));
    bool ends_other_word =
        at - text >= 2 && (strncmp(at - 2, "AL", 2) == 0 || strncmp(at - 2, "TH", 2) == 0);
    bool is_in_other_word = (at > text && at[-1] == '_') || (*after && strchr("_MVI", *after));
    return !ends_other_word && (*after == 'Y' || !is_in_other_word);
}

static bool holds_first_word(const buffer *content, bool is_executable) {
    for (size_t start = 0; start < content->length; start += strlen(content->data + start) + 1) {
        const char *text = content->data + start;
        for (const char *at = strstr(text, FIRST_WORD_COMPILED); at;
             at = strstr(at + 1, FIRST_WORD_COMPILED))
            if (is_first_word_at(text, at, is_executable))
                return true;
    }
    return false;
}

typedef enum { SAYS_NOTHING, ANSWERS_GAME, RUNS_GAMES } file_evidence;

// A source in UTF-16 is read as text, so that it is found, and its user is told how to save it.
static bool read_content(const char *path, buffer *content) {
    text_file text = {0};
    if (language_of(path) && text_read(&text, path, SOURCE_TEXT_MAX, &(failure){0})) {
        *content = text.content;
        return true;
    }
    text_destroy(&text);
    return file_read(path, SOURCE_TEXT_MAX, content, &(failure){0});
}

// A tool that referees has the first word too. It is known by the key that names its first bot.
static file_evidence examine(const char *path) {
    buffer content = {0};
    file_evidence found = SAYS_NOTHING;
    if (read_content(path, &content)) {
        if (holds_bytes(&content, "EXEC1") || holds_bytes(&content, "--exec1"))
            found = RUNS_GAMES;
        else if (holds_first_word(&content, executable_is_at(path)) || text_ends_with(path, ".jar"))
            found = ANSWERS_GAME;
    }
    buffer_destroy(&content);
    return found;
}

static bool is_test_or_tool(const char *path) {
    const char *name = path_base(path);
    return strncmp(name, "testing-tool", strlen("testing-tool")) == 0 ||
           strncmp(name, "testing_tool", strlen("testing_tool")) == 0 ||
           strncmp(name, "test_", strlen("test_")) == 0;
}

// Finds its parts as it would be done if it were named. A file that is broken simply has none.
static void find_parts(const searcher *self, candidate *each, bool is_wrapper) {
    bot_entry bot = {.command =
                         xsprintf("%s%s", path_has_folder(each->path) ? "" : "./", each->path)};
    workshop *shop = self->shop;
    void (*show_output)(void *context, const char *text) = shop->show_output;
    shop->show_output = NULL;
    failure unused;
    if (resolve_open(&bot, &unused) && gather_code(&bot, shop, &unused) && is_wrapper)
        (void)gather_mentioned(&bot, false, shop->line, &unused);
    shop->show_output = show_output;

    for (int i = 1; i < bot.files.count; i++) {
        char *real = path_real(bot.files.at[i].original);
        if (real)
            string_list_take(&each->parts, real);
    }
    bot_destroy(&bot);
}

// What the parts of a source or of a script say, taken together.
typedef struct {
    int answering; // parts that hold the first word
    bool has_main;
    bool runs_games;
} part_evidence;

static part_evidence examine_parts(const candidate *each) {
    part_evidence found = {0};
    for (int i = 0; i < each->parts.count; i++) {
        const char *part = each->parts.at[i];
        file_evidence said = examine(part);
        found.runs_games |= said == RUNS_GAMES || is_test_or_tool(part);
        found.has_main |= language_of(part) && sources_have_main(part);
        found.answering += said == ANSWERS_GAME;
    }
    return found;
}

// Whether the script starts ref, or feeds a program from a file, as a test of a bot does.
static bool is_harness(const char *path) {
    buffer text = {0};
    string_list texts = {0};
    if (file_read(path, MIB, &text, &(failure){0}))
        shell_words_split(buffer_text(&text), &texts);
    bool is_found = strstr(buffer_text(&text), " < ") != NULL;
    for (int i = 0; i < texts.count; i++)
        is_found |= has_stem(texts.at[i], "ref");
    string_list_destroy(&texts);
    buffer_destroy(&text);
    return is_found;
}

// A shell script may be a clean.sh, so only a main or a run is looked at. It is a bot if it starts
// one, which may be a source and its executable. A script that starts a match is none.
static bool judge_shell_script(const searcher *self, candidate *each, file_evidence own) {
    if (!has_stem(each->path, "main") && !has_stem(each->path, "run"))
        return false;
    find_parts(self, each, true);
    part_evidence parts = examine_parts(each);
    return !parts.runs_games && !is_harness(each->path) &&
           (own == ANSWERS_GAME || parts.answering > 0);
}

static bool judge_source(const searcher *self, candidate *each, file_evidence own) {
    const language *kind = language_of(each->path);
    bool is_script = language_runs_source(kind);
    bool has_main = is_script || sources_have_main(each->path);
    // Asking a compiler takes time, so that is done only where the file itself leaves doubt.
    if (is_script || own != ANSWERS_GAME || !has_main)
        find_parts(self, each, false);
    part_evidence parts = examine_parts(each);
    has_main |= kind->syntax == SYNTAX_C && parts.has_main;
    return has_main && !parts.runs_games && (own == ANSWERS_GAME || parts.answering > 0);
}

static bool judge(const searcher *self, candidate *each) {
    file_evidence own = examine(each->path);
    each->has_first_word = own == ANSWERS_GAME;
    if (own == RUNS_GAMES || is_test_or_tool(each->path))
        return false;
    if (is_shell_script(each->path))
        return judge_shell_script(self, each, own);
    if (language_of(each->path))
        return judge_source(self, each, own);
    // A jar is packed, and may well be a library.
    return own == ANSWERS_GAME &&
           (!text_ends_with(each->path, ".jar") || has_stem(each->path, "main"));
}

static candidate *add_candidate(searcher *self, const char *path) {
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    self->at[self->count].path = xstrdup(path);
    self->at[self->count].real = path_real(path);
    return &self->at[self->count++];
}

static bool is_built_from(const char *program, const char *source) {
    const language *kind = language_of(source);
    if (!kind || language_runs_source(kind))
        return false;
    const char *name = path_base(source);
    phrase stem;
    phrase_set(&stem, "%.*s", (int)(strrchr(name, '.') - name), name);
    return (has_stem(program, stem.text) || has_stem(program, "a")) && !language_of(program) &&
           executable_is_at(program);
}

static bool is_part_of(const candidate *part, const candidate *whole) {
    return part->real && string_list_has(&whole->parts, part->real);
}

static bool runs_by_itself(const char *path) {
    buffer code = {0};
    bool has_guard = file_read(path, SOURCE_TEXT_MAX, &code, &(failure){0}) &&
                     strstr(buffer_text(&code), "__main__");
    buffer_destroy(&code);
    return has_guard;
}

// A script without the first word, which imports a whole bot, may well train or measure that bot.
// It could be a variant too, but only what is surely a bot is started.
static void drop_users_of_bots(searcher *self, int first) {
    for (int i = first; i < self->count; i++) {
        candidate *user = &self->at[i];
        if (user->has_first_word || !text_ends_with(user->path, ".py") ||
            has_stem(user->path, "main"))
            continue;
        for (int k = first; user->is_bot && k < self->count; k++)
            if (self->at[k].has_first_word && is_part_of(&self->at[k], user) &&
                runs_by_itself(self->at[k].path))
                user->is_bot = false;
    }
}

// Whether a script starts several of the folder's bots, as one does that plays a match.
static bool starts_several(const searcher *self, int first, const candidate *script) {
    int started = 0;
    for (int i = first; i < self->count; i++) {
        const candidate *each = &self->at[i];
        bool is_imported = false;
        for (int k = first; k < self->count; k++)
            is_imported |=
                self->at[k].is_bot && &self->at[k] != script && is_part_of(each, &self->at[k]);
        started += each->is_bot && !is_imported && is_part_of(each, script);
    }
    return started > 1;
}

// Settles which of one folder's candidates, from the `first` on, are bots. Returns whether a main
// file makes the folder one bot.
static bool settle_folder(searcher *self, int first) {
    drop_users_of_bots(self, first);
    for (int i = first; i < self->count; i++)
        for (int k = first; k < self->count; k++)
            if (is_built_from(self->at[i].path, self->at[k].path) &&
                (self->at[k].is_bot || !has_stem(self->at[i].path, "a")))
                self->at[i].is_bot = false;

    bool has_main = false;
    bool has_run = false;
    for (int i = first; i < self->count; i++) {
        candidate *each = &self->at[i];
        if (each->is_bot && is_shell_script(each->path) && starts_several(self, first, each))
            each->is_bot = false;
        has_main |= each->is_bot && has_stem(each->path, "main");
        has_run |= each->is_bot && has_stem(each->path, "run") && is_shell_script(each->path);
    }
    for (int i = first; (has_main || has_run) && i < self->count; i++)
        self->at[i].is_bot &= has_stem(self->at[i].path, has_main ? "main" : "run");
    return has_main || has_run;
}

// What tools keep in a project holds no bot of the user's.
static bool is_worth_entering(const char *folder) {
    static const char *const marks[] = {"CMakeCache.txt", "CACHEDIR.TAG", "conda-meta"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (path_holds(folder, marks[i]))
            return false;
    return strcmp(path_base(folder), "node_modules") != 0 && !walk_is_output(folder);
}

// A kept copy or a Cargo project is one bot, whatever else it holds.
static bool take_whole(searcher *self, const char *folder) {
    char *path = copy_find(folder);
    if (!path && path_holds(folder, "Cargo.toml") && path_holds(folder, "src/main.rs"))
        path = path_join(folder, "src/main.rs");
    if (!path)
        return false;
    add_candidate(self, path)->is_bot = true;
    free(path);
    return true;
}

static bool search(searcher *self, const char *folder) {
    char *real = path_real(folder);
    if (!real)
        return fail_errno(self->why, "cannot read %s", folder);
    bool is_new = !string_list_has(&self->visited, real);
    string_list_take(&self->visited, real);
    if (system_holds_home(real))
        return fail(
            self->why,
            "%s is a folder with all your own files in it, which is too large to search for bots",
            folder);
    if (self->visited.count > FOLDERS_MAX)
        return fail(self->why, "more than the limit of %d folders to search for bots", FOLDERS_MAX);
    if (!is_new || take_whole(self, folder))
        return true;

    string_list entries;
    bool ok = folder_list(folder, &entries, self->why);
    int first = self->count;
    for (int i = 0; i < entries.count; i++) {
        if (path_is_file(entries.at[i]) && is_runnable(entries.at[i])) {
            candidate *each = add_candidate(self, entries.at[i]);
            each->is_bot = judge(self, each);
        }
    }
    bool is_one_bot = settle_folder(self, first);
    for (int i = 0; ok && !is_one_bot && i < entries.count; i++)
        if (path_is_folder(entries.at[i]) && is_worth_entering(entries.at[i]))
            ok = search(self, entries.at[i]);
    string_list_destroy(&entries);
    return ok;
}

// Two scripts that import each other are both bots.
static bool is_imported(const searcher *self, const candidate *each) {
    for (int i = 0; i < self->count; i++) {
        const candidate *other = &self->at[i];
        if (other->is_bot && other->parts.count > 0 && is_part_of(each, other) &&
            !is_part_of(other, each))
            return true;
    }
    return false;
}

bool search_folder(const char *folder, workshop *shop, search_result *found, failure *why) {
    *found = (search_result){0};
    searcher self = {shop, .why = why};
    char *tidy = path_tidy(folder);
    bool ok = search(&self, tidy);
    drop_users_of_bots(&self, 0); // An import may lead from one folder to another.
    for (int i = 0; i < self.count; i++) {
        const candidate *each = &self.at[i];
        bool is_bot = each->is_bot && !is_imported(&self, each);
        string_list_add(is_bot ? &found->bots : &found->passed_over, each->path);
    }
    for (int i = 0; i < self.count; i++) {
        free(self.at[i].path);
        free(self.at[i].real);
        string_list_destroy(&self.at[i].parts);
    }
    free(self.at);
    free(tidy);
    string_list_destroy(&self.visited);
    return ok;
}
