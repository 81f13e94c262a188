#include "referee/check/inspect.h"

#include "referee/check/contest.h"
#include "referee/check/preprocess.h"
#include "referee/compile/java.h"
#include "referee/compile/sources.h"
#include "referee/compile/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define RUST_BUILT_IN_NAMES                                                                        \
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize clippy rustfmt "    \
    "rustdoc diagnostic use as dyn impl in mut"

// The judge's Linux has these folders too.
#define SYSTEM_FOLDERS "/tmp /bin /etc /lib /dev /dev/* /proc /proc/* /sys/* /usr /usr/*"

#define DATA_HINT                                                                                  \
    "put the file's contents in data.bin or in the source, or take out the code that reads it"

static const contest_language *rules_for(const bot_entry *bot) {
    return contest_language_named(bot->files.language->name);
}

const bot_file *inspect_find_data(const bot_entry *bot) {
    bool works_elsewhere = bot->folder || !bot->files.language;
    char *path = path_join(bot->folder, DATA_FILE);
    const bot_file *data = works_elsewhere ? file_set_find_original(&bot->files, path) : NULL;
    free(path);
    return data ? data : file_set_find(&bot->files, DATA_FILE);
}

bool inspect_is_left_behind(const bot_entry *bot, const bot_file *file) {
    // Code in a folder that the bot names, as for sys.path, is joined if it is imported.
    if (file->is_one_of_many && language_of(file->name) == bot->files.language)
        return false;
    return (file->role == FILE_GIVEN || file->role == FILE_MENTIONED) &&
           file != inspect_find_data(bot);
}

void inspect_note_left_behind(const bot_file *file, const char *place, concerns *found) {
    concerns_add(found, CONCERN_CHANGE, place, DATA_HINT,
                 "uses %s, but the judge takes no file other than data.bin", file->name);
}

typedef struct {
    const bot_entry *bot;
    const char *code;
    token_list tokens;
    concerns *found;
    char *file;     // owned; the one that the current token is from
    int line_shift; // from a token's line to the line in that file
} inspector;

static phrase place_of(const inspector *self, int index) {
    return concern_place(self->file, token_at(&self->tokens, index)->line + self->line_shift);
}

// The preprocessor says where the next line is from, as in: # 12 "mybot.c"
static void follow_line_mark(inspector *self, int index) {
    token number = *token_at(&self->tokens, index + 1);
    token file = *token_at(&self->tokens, index + 2);
    int line;
    if (file.kind != TOKEN_STRING || !word_to_int_within(number.text, 0, SOURCE_TEXT_MAX, &line))
        return;
    self->line_shift = line - number.line - 1;
    replace_string(&self->file, token_copy(&self->tokens, index + 2));
}

static bool is_lacking_here(const inspector *self, const char *library) {
    // Go has its libraries only through a go.mod.
    if (self->bot->files.language->syntax == SYNTAX_GO)
        return contest_lists(rules_for(self->bot)->libraries, library) &&
               !file_set_find(&self->bot->files, "go.mod");
    phrase mark;
    phrase_set(&mark, MACHINE_LACKS " \"%s\"", library);
    return strstr(self->code, mark.text) != NULL;
}

static void judge_library(const inspector *self, int index, const char *library) {
    const contest_language *judge = rules_for(self->bot);
    phrase place = place_of(self, index);
    if (contest_lists(judge->windows, library)) {
        concerns_add(self->found, CONCERN_PROBLEM, place.text,
                     "the judge runs Linux: take it out, or put it behind #ifdef _WIN32",
                     "includes %s, " ONLY_WINDOWS_HAS, library);
    } else if (!contest_lists(judge->standard, library) &&
               !contest_lists(judge->libraries, library)) {
        phrase hint;
        phrase_set(&hint, "beyond the standard library, the judge has: %s",
                   judge->libraries ? judge->libraries : "nothing");
        concerns_add(self->found, CONCERN_PROBLEM, place.text, hint.text,
                     "needs %s, which the judge does not have", library);
    } else if (is_lacking_here(self, library)) {
        concerns_add(self->found, CONCERN_LACK, place.text, "install it here, and check again",
                     "needs %s, which is on the judge but not on this machine", library);
    }
}

static void judge_token_as_library(const inspector *self, int index) {
    char *library = token_copy(&self->tokens, index);
    judge_library(self, index, library);
    free(library);
}

static bool is_string(const inspector *self, int index) {
    return token_at(&self->tokens, index)->kind == TOKEN_STRING;
}

// Whether the name follows a type somewhere, and so is the bot's own.
static bool is_declared(const inspector *self, const char *name) {
    const token_list *tokens = &self->tokens;
    for (int i = 0; i < tokens->count; i++) {
        if (!word_is(tokens->at[i].text, name))
            continue;
        int type = token_is(tokens, i - 1, "*") && token_is(tokens, i - 2, "char") ? i - 2 : i - 1;
        if (token_at(tokens, type)->kind == TOKEN_NAME &&
            !token_is(tokens, type, "return else unsigned const static typedef"))
            return true;
    }
    return false;
}

static void inspect_c(const inspector *self, int index) {
    const token_list *tokens = &self->tokens;
    char *name = token_copy(tokens, index);
    if (token_is(tokens, index, INCLUDES)) {
        judge_token_as_library(self, index + 1);
    } else if (token_is(tokens, index, INCLUDES_MACRO)) {
        concerns_add(self->found, CONCERN_DOUBT, place_of(self, index).text,
                     "write the header's name in the #include", "includes a header by a macro");
    } else if (contest_lists(CONTEST_WINDOWS_NAMES, name) && !is_declared(self, name)) {
        concerns_add(self->found, CONCERN_PROBLEM, place_of(self, index).text,
                     "use standard C or C++, such as scanf for scanf_s",
                     "uses %s, " ONLY_WINDOWS_HAS, name);
    } else if (token_is(tokens, index, "void") && token_is(tokens, index + 1, "main") &&
               token_is(tokens, index + 2, "(")) {
        concerns_add(self->found, CONCERN_PROBLEM, place_of(self, index).text,
                     "write int main, and return 0", "has void main, which only Visual C++ takes");
    }
    free(name);
}

// Whether the first part of an imported name is a class of the bot's own.
static bool is_own_class(const inspector *self, int index) {
    char *name = token_copy(&self->tokens, index);
    bool is_own = false;
    for (int i = 0; !is_own && i < self->tokens.count; i++)
        is_own = token_is(&self->tokens, i, "class enum interface record") &&
                 token_is(&self->tokens, i + 1, name);
    free(name);
    return is_own;
}

static void inspect_java(const inspector *self, int index) {
    if (token_is(&self->tokens, index, "package"))
        concerns_add(self->found, CONCERN_PROBLEM, place_of(self, index).text,
                     "take out the package line",
                     "is in a package, but the judge starts Main with no package");
    if (!token_is(&self->tokens, index, "import"))
        return;
    int first = index + (token_is(&self->tokens, index + 1, "static") ? 2 : 1);
    const char *start = token_at(&self->tokens, first)->text.text;
    char *name = xstrndup(start, strcspn(start, "; \n"));
    if (!is_own_class(self, first))
        judge_library(self, index, name);
    free(name);
}

static void inspect_java_class(const inspector *self) {
    char *code = xstrdup(self->code);
    java_blank_out(code);
    java_names names = java_find_names(code);
    word wrong = names.public_class;
    if (wrong.length == 0 || word_is(wrong, "Main"))
        wrong = names.main_class;
    if (wrong.length > 0 && !word_is(wrong, "Main")) {
        int line = 1;
        for (const char *at = self->code; at < self->code + (wrong.text - code); at++)
            line += *at == '\n';
        concerns_add(self->found, CONCERN_PROBLEM, concern_place(self->file, line).text,
                     "the judge saves it as Main.java, so rename the class",
                     "has the class %.*s, but the judge needs Main", wrong.length, wrong.text);
    }
    free(code);
}

// Whether a path's first name was brought in by the file itself, as a module or by another "use".
static bool is_own_module(const inspector *self, int index) {
    char *name = token_copy(&self->tokens, index);
    bool is_own = !islower((unsigned char)name[0]);
    for (int i = 0; !is_own && i < self->tokens.count; i++)
        is_own =
            token_is(&self->tokens, i, "mod as :: { ,") && token_is(&self->tokens, i + 1, name);
    free(name);
    return is_own;
}

// Whether the name starts a path, as in "serde::from", and nothing in the file could have brought
// it in. A "use" that ends in '*' could bring in any name.
static bool starts_foreign_path(const inspector *self, int index) {
    const token_list *tokens = &self->tokens;
    word name = tokens->at[index].text;
    if (!token_is(tokens, index + 1, "::") || token_at(tokens, index + 2)->kind != TOKEN_NAME)
        return false;
    if (!islower((unsigned char)name.text[0]) || token_is(tokens, index, RUST_BUILT_IN_NAMES))
        return false;
    if (token_is(tokens, index, rules_for(self->bot)->standard))
        return false;
    for (int i = 0; i < tokens->count; i++) {
        if (token_is(tokens, i, "*") && token_is(tokens, i + 1, "; , }"))
            return false;
        bool starts_path = token_is(tokens, i + 1, "::") && !token_is(tokens, i - 1, ":: { ,");
        if (tokens_are_same(tokens->at[i].text, name) && !starts_path)
            return false;
    }
    return true;
}

// A crate that is named in any other way fails in the build, which has only the judge's.
static void inspect_rust(const inspector *self, int index) {
    bool names_crate =
        token_is(&self->tokens, index, "use") ||
        (token_is(&self->tokens, index - 1, "extern") && token_is(&self->tokens, index, "crate"));
    if (names_crate && !is_own_module(self, index + 1))
        judge_token_as_library(self, index + 1);
    else if (starts_foreign_path(self, index))
        judge_token_as_library(self, index);
}

static void inspect_go(const inspector *self, int index) {
    if (!token_is(&self->tokens, index, "import"))
        return;
    bool is_list = token_is(&self->tokens, index + 1, "(");
    for (int i = index + 1; i < self->tokens.count && !token_is(&self->tokens, i, ")"); i++) {
        if (!is_string(self, i))
            continue;
        judge_token_as_library(self, i);
        if (!is_list)
            return;
    }
}

// A module may be missing if it is asked for just after a "try", as in: try { x = require("x") }
static bool follows_try(const inspector *self, int index) {
    for (int i = index; i >= 0 && !token_is(&self->tokens, i, "}"); i--)
        if (token_is(&self->tokens, i, "{"))
            return token_is(&self->tokens, i - 1, "try");
    return false;
}

// For JavaScript and Lua.
static void inspect_script(const inspector *self, int index) {
    const token_list *tokens = &self->tokens;
    bool is_import = token_is(tokens, index, "require import") && !token_is(tokens, index - 1, ".");
    int name = is_import && token_is(tokens, index + 1, "(") ? index + 2 : index + 1;
    if ((is_import || token_is(tokens, index, "from")) && is_string(self, name) &&
        !follows_try(self, index))
        judge_token_as_library(self, name);
}

// Whether the text is a path that ends in the file's name, and not just words about it.
static bool is_path_to(const char *text, const bot_file *file) {
    const char *name = path_base(file->name);
    if (!text_ends_with(text, name))
        return false;
    size_t before = strlen(text) - strlen(name);
    return before == 0 || strchr("/\\}s", text[before - 1]); // as in f"{here}name" and "%sname"
}

static bool is_own_folder(const char *path) {
    return path_base(path)[0] && !contest_lists(SYSTEM_FOLDERS, path) && path_is_folder(path);
}

// Whether the text is a full path into one of the user's folders. Games here would find that.
static bool leads_into_this_machine(const inspector *self, const char *text) {
    if (text_starts_with(text, "~/"))
        return true;
    if (!path_is_absolute(text))
        return false;
    char *path = path_tidy(text);
    char *folder = path_folder(path);
    // A path such as "/data" is mostly the end of a longer one.
    bool is_own = strcmp(folder, "/") != 0 && (is_own_folder(path) || is_own_folder(folder));
    is_own |= file_set_find_original(&self->bot->files, path) != NULL;
    free(folder);
    free(path);
    return is_own;
}

// Windows takes "Data.bin" and ".\data.bin" for data.bin, and so games there would pass.
static bool misspells_data(const char *text) {
    if (!text_ends_like(text, DATA_FILE) || strchr(text, ' '))
        return false;
    const char *name = text + strlen(text) - strlen(DATA_FILE);
    if (name > text && name[-1] == '\\')
        return true;
    return (name == text || name[-1] == '/') && strcmp(name, DATA_FILE) != 0;
}

// A bot that tries several spellings finds the file if one is right.
static bool spells_data_rightly(const inspector *self) {
    return strstr(self->code, "\"" DATA_FILE "\"") || strstr(self->code, "'" DATA_FILE "'") ||
           strstr(self->code, "/" DATA_FILE);
}

static void inspect_string(const inspector *self, int index) {
    const file_set *files = &self->bot->files;
    char *text = token_copy(&self->tokens, index);
    const char *hint = "the judge has only \"data.bin\", in the working directory";
    if (leads_into_this_machine(self, text))
        concerns_add(self->found, CONCERN_PROBLEM, place_of(self, index).text, hint,
                     "names %s, which is only on this machine", text);
    else if (misspells_data(text) && inspect_find_data(self->bot) && !spells_data_rightly(self))
        concerns_add(self->found, CONCERN_PROBLEM, place_of(self, index).text, hint,
                     "names %s, but on Linux that is not the same file as data.bin", text);
    for (int i = 1; i < files->count; i++)
        if (inspect_is_left_behind(self->bot, &files->at[i]) && is_path_to(text, &files->at[i]))
            inspect_note_left_behind(&files->at[i], place_of(self, index).text, self->found);
    free(text);
}

static void inspect_name(const inspector *self, int index) {
    switch (self->bot->files.language->syntax) {
    case SYNTAX_C:
        inspect_c(self, index);
        break;
    case SYNTAX_JAVA:
        inspect_java(self, index);
        break;
    case SYNTAX_RUST:
        inspect_rust(self, index);
        break;
    case SYNTAX_GO:
        inspect_go(self, index);
        break;
    case SYNTAX_JAVASCRIPT:
    case SYNTAX_LUA:
        inspect_script(self, index);
        break;
    case SYNTAX_PYTHON:
        break;
    }
}

void inspect_code(const bot_entry *bot, const char *name, const char *code, concerns *found) {
    language_syntax syntax = bot->files.language->syntax;
    inspector self = {bot, code, tokens_read(syntax, code, (int)strlen(code)), found,
                      .file = xstrdup(name)};
    if (syntax == SYNTAX_JAVA)
        inspect_java_class(&self);
    for (int i = 0; i < self.tokens.count; i++) {
        token_kind kind = self.tokens.at[i].kind;
        if (token_starts_directive(&self.tokens, i)) {
            follow_line_mark(&self, i);
            i = token_last_in_line(&self.tokens, i);
        } else if (kind == TOKEN_STRING) {
            inspect_string(&self, i);
        } else if (kind == TOKEN_NAME) {
            inspect_name(&self, i);
        }
    }
    tokens_destroy(&self.tokens);
    free(self.file);
}
