#include "referee/bot/executable.h"

#include "referee/bot/mentions.h"
#include "referee/compile/sources.h"

#include <stdlib.h>
#include <string.h>

bool executable_is_at(const char *path) {
    static const char *const marks[] = {"\177ELF", "MZ\220", "MZx", "\317\372\355\376"};
    phrase head = file_read_head(path);
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(head.text, marks[i], strlen(marks[i])) == 0)
            return true;
    return false;
}

bool executable_is_source(const char *name) {
    const language *own = language_of(name);
    return language_is_header(name) || (own && !language_runs_source(own));
}

bool executable_is_by_product(const char *name) {
    static const char *const endings[] = {".o",   ".obj",  ".d",    ".s",      ".class", ".pyc",
                                          ".pdb", ".ilk",  ".dSYM", ".exe",    ".out",   ".bak",
                                          ".tmp", ".sln",  ".cbp",  ".layout", ".dev",   ".vcxproj",
                                          ".md",  ".html", ".zip",  "~"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_like(name, endings[i]))
            return true;
    return false;
}

enum { PIECE_SIZE = 4, PIECE_BITS = 20 };

static size_t slot_of_piece(const char *piece) {
    uint32_t number;
    memcpy(&number, piece, PIECE_SIZE);
    return (uint32_t)(number * 2654435761U) >> (32 - PIECE_BITS); // The factor mixes the bits.
}

executable_strings executable_strings_of(const char *text) {
    executable_strings self = {text, xcalloc((size_t)1 << PIECE_BITS, sizeof(bool))};
    size_t length = strlen(text);
    for (size_t at = 0; at + PIECE_SIZE <= length; at++)
        self.has_piece[slot_of_piece(text + at)] = true;
    return self;
}

// The long text is searched only if it may have every piece of what is wanted.
static bool strings_have(const executable_strings *self, const char *wanted) {
    size_t length = strlen(wanted);
    for (size_t at = 0; at + PIECE_SIZE <= length; at++)
        if (!self->has_piece[slot_of_piece(wanted + at)])
            return false;
    return strstr(self->text, wanted) != NULL;
}

// A C++ compiler spells the start of a short string as a number of four or eight letters, and the
// rest elsewhere.
bool executable_has_name(const executable_strings *strings, const char *name) {
    enum { SHORT_STRING_MAX = 15 };
    size_t length = strlen(name);
    if (!strchr(name, '.') || length <= 4)
        return false;
    if (strings_have(strings, name))
        return true;
    if (length > SHORT_STRING_MAX || executable_is_by_product(name) || language_of(name))
        return false;
    phrase start;
    phrase_set(&start, "%.*s", length >= 8 ? 8 : 4, name);
    return (strchr(start.text, '.') || length > 8) && strings_have(strings, start.text);
}

typedef struct {
    string_list written;
    string_list read;
} file_uses;

static bool note_use(void *context, const mention *found) {
    file_uses *uses = context;
    if (memchr(found->name.text, '.', (size_t)found->name.length)) {
        char *name = mention_path(found);
        string_list_add(mention_only_writes(found) ? &uses->written : &uses->read, path_base(name));
        free(name);
    }
    return true;
}

// The source has its stem, unless the compiler was left to call it a.out.
void executable_add_only_written(const char *program, string_list *names) {
    const char *name = path_base(program);
    bool is_unnamed = strcmp(name, "a.out") == 0 || path_equals(name, "a.exe");
    char *pattern = is_unnamed ? xsprintf("%.*s*", (int)(name - program), program)
                               : xsprintf("%.*s.*", (int)path_stem_length(program), program);
    string_list paths = sources_match(pattern);
    file_uses uses = {0};
    for (int i = 0; i < paths.count; i++) {
        buffer code = {0};
        if (executable_is_source(paths.at[i]) &&
            file_read(paths.at[i], SOURCE_TEXT_MAX, &code, &(failure){0}))
            mentions_visit(TEXT_CODE, buffer_text(&code), note_use, &uses);
        buffer_destroy(&code);
    }
    for (int i = 0; i < uses.written.count; i++)
        if (!string_list_has(&uses.read, uses.written.at[i]))
            string_list_add(names, uses.written.at[i]);
    string_list_destroy(&uses.written);
    string_list_destroy(&uses.read);
    string_list_destroy(&paths);
    free(pattern);
}
