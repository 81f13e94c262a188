#include "referee/check/join_c.h"

#include "referee/check/declarations.h"
#include "referee/compile/sources.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

// Headers that include each other without guards would go on for ever.
enum { INCLUDE_DEPTH_MAX = 64, JOINED_SIZE_MAX = 16 * MIB };

typedef struct {
    const code_file *file;
    token_list tokens;
    declarations declared;
    bool has_pragma_once;
    char *guard;         // owned; the macro of an #ifndef around the whole file, or NULL
    string_list renamed; // its private names that are given a number

    bool is_open;      // It is being written now.
    bool is_written;   // It has been written outside any #if.
    bool needs_guard;  // It has been written within an #if, which may turn out false.
    int last_included; // by which source file, counted from 1
} part;

typedef struct {
    part *parts;
    int count;
    buffer *out;
    concerns *found;
    int source; // the one that is being written, counted from 1
    int depth;
    bool is_endless;
} joiner;

// How far one part has been written.
typedef struct {
    part *part;
    const char *copied; // The code before this has been dealt with.
    bool is_conditional;
    int open_ifs;
    int ifs_with_headers; // So many of the outermost of those have a header written into them.
    int open_braces;
} cursor;

static bool is_directive(const token_list *tokens, int index, const char *names) {
    return token_starts_directive(tokens, index) && token_is(tokens, index + 1, names) &&
           !tokens->at[index + 1].starts_line;
}

// Whether the file's first #if ends only at its end, and has no #else.
static bool is_one_condition(const token_list *tokens) {
    int depth = 0;
    for (int i = 0; i < tokens->count; i++) {
        depth += is_directive(tokens, i, "if ifdef ifndef") - is_directive(tokens, i, "endif");
        if (depth == 1 && is_directive(tokens, i, "else elif elifdef elifndef"))
            return false;
        if (depth == 0)
            return token_last_in_line(tokens, i) == tokens->count - 1;
    }
    return false;
}

static char *find_guard(const token_list *tokens) {
    int name = 2;
    if (is_directive(tokens, 0, "if") && token_is(tokens, 2, "!") && token_is(tokens, 3, "defined"))
        name = token_is(tokens, 4, "(") ? 5 : 4;
    else if (!is_directive(tokens, 0, "ifndef"))
        return NULL;
    char *guard = token_copy(tokens, name);
    int second = token_last_in_line(tokens, 0) + 1;
    if (is_directive(tokens, second, "define") && token_is(tokens, second + 2, guard) &&
        is_one_condition(tokens))
        return guard;
    free(guard);
    return NULL;
}

static bool is_pragma_once(const token_list *tokens, int index) {
    return is_directive(tokens, index, "pragma") && token_is(tokens, index + 2, "once");
}

static part open_part(const code_file *file) {
    part self = {file,
                 .tokens = tokens_read(SYNTAX_C, buffer_text(&file->code), (int)file->code.length)};
    self.declared = declarations_of(&self.tokens);
    self.guard = find_guard(&self.tokens);
    for (int i = 0; i < self.tokens.count; i++)
        self.has_pragma_once |= is_pragma_once(&self.tokens, i);
    return self;
}

static void close_part(part *self) {
    tokens_destroy(&self->tokens);
    declarations_destroy(&self->declared);
    string_list_destroy(&self->renamed);
    free(self->guard);
}

static bool macros_use(const token_list *tokens, const char *name) {
    bool is_in_macro = false;
    for (int i = 0; i < tokens->count; i++) {
        if (tokens->at[i].starts_line)
            is_in_macro = is_directive(tokens, i, "define");
        if (is_in_macro && word_is(tokens->at[i].text, name))
            return true;
    }
    return false;
}

// Another source file that declares the name, or NULL. Of two files to which it is private, the
// first keeps it.
static const part *find_clash(const joiner *self, const part *own, const char *name) {
    for (const part *other = self->parts; other < self->parts + self->count; other++) {
        if (other == own || !other->file->is_compiled)
            continue;
        const declaration *same = declarations_find(&other->declared, name, false);
        if (same && (other < own || !same->is_private))
            return other;
    }
    return NULL;
}

// Where the name is also a member's, or a header's macro uses it, only a compiler could tell which
// of its uses to change.
static bool can_rename(const joiner *self, const part *own, const char *name) {
    if (declarations_find(&own->declared, name, true))
        return false;
    bool has_methods = false;
    for (int i = 0; i < own->tokens.count; i++)
        has_methods |= token_is(&own->tokens, i, "::") && !token_is(&own->tokens, i - 1, "std");
    for (const part *header = self->parts; header < self->parts + self->count; header++) {
        if (header->file->is_compiled)
            continue;
        if (macros_use(&header->tokens, name))
            return false;
        if (has_methods && declarations_find(&header->declared, name, true))
            return false;
    }
    return true;
}

// What a header declares is one thing to all source files.
static bool is_in_header(const joiner *self, const char *name) {
    for (int i = 0; i < self->count; i++)
        if (!self->parts[i].file->is_compiled &&
            declarations_find(&self->parts[i].declared, name, false))
            return true;
    return false;
}

// An earlier source file that defines a function of this name too, or NULL. Once joined, the two
// would be overloads, and a call could choose the other. But a file that only declares the name
// may mean this one, which must then keep it.
static const part *find_overload(const joiner *self, const part *own, const char *name) {
    const part *earlier = NULL;
    for (const part *other = self->parts; other < self->parts + self->count; other++) {
        for (int i = 0; other != own && i < other->declared.count; i++) {
            const declaration *each = &other->declared.at[i];
            if (each->is_member || strcmp(each->name, name) != 0)
                continue;
            if (!each->has_body)
                return NULL;
            if (other < own)
                earlier = other;
        }
    }
    return earlier;
}

static void choose_renames(const joiner *self, part *source) {
    for (int i = 0; i < source->declared.count; i++) {
        const declaration *each = &source->declared.at[i];
        if (each->is_member || is_in_header(self, each->name))
            continue;
        const part *other = NULL;
        if (each->is_private)
            other = find_clash(self, source, each->name);
        else if (each->has_body && strcmp(each->name, "main") != 0 &&
                 can_rename(self, source, each->name))
            other = find_overload(self, source, each->name);
        if (other && can_rename(self, source, each->name))
            string_list_add(&source->renamed, each->name);
        else if (other)
            concerns_add(self->found, CONCERN_PROBLEM,
                         concern_place(source->file->name, each->line).text,
                         "give one of them another name",
                         "cannot be joined into one file, as %s and %s each have their own %s",
                         other->file->name, source->file->name, each->name);
    }
}

// Each source file has its own copy of a header's static variable, and the joined file has one.
static void note_shared_state(const joiner *self, const part *header) {
    for (int i = 0; i < header->declared.count; i++) {
        const declaration *each = &header->declared.at[i];
        if (each->is_state && !each->is_member)
            concerns_add(
                self->found, CONCERN_CHANGE, concern_place(header->file->name, each->line).text,
                "define it in one source file, or make it inline",
                "has a copy of %s in each source file, but only one once it is joined", each->name);
    }
}

static part *find_part(const joiner *self, const char *folder, const char *included) {
    char *name = path_join(folder, included);
    replace_string(&name, path_tidy(name));
    part *found = NULL;
    for (int i = 0; !found && i < self->count; i++)
        if (path_equals(self->parts[i].file->name, name))
            found = &self->parts[i];
    free(name);
    return found;
}

// The bot's own file that the "name" or <name> at this token stands for, or NULL.
static part *find_included(const joiner *self, const part *from, int index) {
    const char *opening = token_at(&from->tokens, index)->text.text;
    if (*opening != '"' && *opening != '<')
        return NULL;
    char *included = xstrndup(opening + 1, strcspn(opening + 1, "\">\n"));
    char *folder = path_folder(from->file->name);
    part *found = *opening == '"' ? find_part(self, folder, included) : NULL;
    if (!found)
        found = find_part(self, OUTSIDE_HEADERS, included);
    free(folder);
    free(included);
    return found;
}

static void start_line(buffer *out) {
    if (out->length > 0 && out->data[out->length - 1] != '\n')
        buffer_add_char(out, '\n');
    // A backslash at the very end of a file would draw the next line into its last one.
    if (out->length > 1 && out->data[out->length - 2] == '\\')
        buffer_add_char(out, '\n');
}

// A "#line" that another follows at once says nothing.
static void drop_last_mark(buffer *out) {
    size_t start = out->length > 0 ? out->length - 1 : 0;
    while (start > 0 && out->data[start - 1] != '\n')
        start--;
    if (text_starts_with(buffer_text(out) + start, "#line "))
        buffer_resize(out, start);
}

void join_c_mark_line(buffer *out, const char *name, int line) {
    start_line(out);
    drop_last_mark(out);
    buffer_format(out, "#line %d ", line);
    escape_literal(out, name);
    buffer_add_char(out, '\n');
}

static void copy_up_to(const joiner *self, cursor *at, const char *end) {
    if (end <= at->copied)
        return;
    buffer_add(self->out, at->copied, (size_t)(end - at->copied));
    at->copied = end;
}

static const char *end_of(token last) {
    return last.text.text + last.text.length;
}

// Goes on after the last token of a directive, and says which line that is.
static void resume_after(const joiner *self, cursor *at, token end) {
    int ended_lines = *end_of(end) == '\n' ? 1 : 0; // A comment may follow on the same line.
    join_c_mark_line(self->out, at->part->file->name, end.line + ended_lines);
    at->copied = end_of(end) + ended_lines;
}

static void write_part(joiner *self, part *each, bool is_conditional);

static bool is_there_already(const joiner *self, const part *header, const cursor *at) {
    if (header->has_pragma_once || header->guard)
        return header->is_written || header->is_open;
    // Each source file may include a header without a guard once. A table, which is included
    // between braces or is not called a header, is needed each time.
    const char *name = header->file->name;
    bool is_table =
        at->open_braces > 0 || !(text_ends_with(name, ".h") || text_ends_with(name, ".hpp"));
    return header->is_written && header->last_included != self->source && !is_table;
}

static void write_header(joiner *self, cursor *at, part *header) {
    if (header->last_included && header->last_included != self->source)
        note_shared_state(self, header);
    bool is_skipped = is_there_already(self, header, at);
    header->last_included = self->source;
    int guards = at->part->guard ? 1 : 0;
    if (!is_skipped)
        write_part(self, header, at->is_conditional || at->open_ifs > guards);
}

static void forget_guard(const joiner *self, word macro) {
    for (int i = 0; i < self->count; i++)
        if (self->parts[i].guard && word_is(macro, self->parts[i].guard))
            self->parts[i].is_written = false;
}

// Returns the index of the last token that it has dealt with.
static int write_directive(joiner *self, cursor *at, int index) {
    const token_list *tokens = &at->part->tokens;
    int last = token_last_in_line(tokens, index);
    token end = tokens->at[last];
    part *header =
        is_directive(tokens, index, "include") ? find_included(self, at->part, index + 2) : NULL;
    if (header || is_pragma_once(tokens, index)) {
        copy_up_to(self, at, tokens->at[index].text.text);
        if (header)
            write_header(self, at, header);
        resume_after(self, at, end);
        at->ifs_with_headers = at->open_ifs;
        return last;
    }
    if (is_directive(tokens, index, "undef"))
        forget_guard(self, token_at(tokens, index + 2)->text);
    at->open_ifs += is_directive(tokens, index, "if ifdef ifndef");
    return is_directive(tokens, index, "include") ? last : index;
}

// A "#line" in a branch that is not taken has no effect, so the count is set again after it.
static void end_directive(const joiner *self, cursor *at, int start, token end) {
    const token_list *tokens = &at->part->tokens;
    if (!is_directive(tokens, start, "else elif elifdef elifndef endif"))
        return;
    if (at->open_ifs <= at->ifs_with_headers) {
        copy_up_to(self, at, end_of(end));
        resume_after(self, at, end);
    }
    at->open_ifs -= is_directive(tokens, start, "endif");
    if (at->ifs_with_headers > at->open_ifs)
        at->ifs_with_headers = at->open_ifs;
}

static bool is_renamed(const part *self, int index) {
    const token_list *tokens = &self->tokens;
    bool is_qualified = token_is(tokens, index - 1, "::") && token_is(tokens, index - 2, "std");
    if (self->renamed.count == 0 || token_is(tokens, index - 1, ". ->") || is_qualified)
        return false;
    for (int i = 0; i < self->renamed.count; i++)
        if (word_is(tokens->at[index].text, self->renamed.at[i]))
            return true;
    return false;
}

static void write_token(const joiner *self, cursor *at, int index) {
    const token_list *tokens = &at->part->tokens;
    word text = tokens->at[index].text;
    at->open_braces += word_is(text, "{") - word_is(text, "}");
    if (is_renamed(at->part, index)) {
        copy_up_to(self, at, text.text + text.length);
        buffer_format(self->out, "_in_file_%d", self->source);
    } else if (word_is(text, "__has_include") && token_is(tokens, index + 3, ")") &&
               find_included(self, at->part, index + 2)) {
        copy_up_to(self, at, text.text);
        buffer_add_char(self->out, '1');
        at->copied = tokens->at[index + 3].text.text + 1;
    }
}

static void write_code(joiner *self, part *each, bool is_conditional) {
    const buffer *code = &each->file->code;
    cursor at = {each, buffer_text(code), .is_conditional = is_conditional};
    join_c_mark_line(self->out, each->file->name, 1);
    int directive = 0;
    for (int i = 0; i < each->tokens.count && !self->is_endless; i++) {
        if (token_starts_directive(&each->tokens, i)) {
            directive = i;
            i = write_directive(self, &at, i);
        } else {
            write_token(self, &at, i);
        }
        if (each->tokens.at[i].in_directive && token_at(&each->tokens, i + 1)->starts_line)
            end_directive(self, &at, directive, each->tokens.at[i]);
    }
    copy_up_to(self, &at, buffer_text(code) + code->length);
    start_line(self->out);
}

static void write_part(joiner *self, part *each, bool is_conditional) {
    if (self->depth == INCLUDE_DEPTH_MAX || self->out->length > JOINED_SIZE_MAX) {
        self->is_endless = true;
        concerns_add(self->found, CONCERN_PROBLEM, NULL, "start each header with #pragma once",
                     "cannot be joined into one file, as %s is included again and again",
                     each->file->name);
        return;
    }
    each->needs_guard |= each->has_pragma_once && is_conditional;
    bool adds_guard = each->needs_guard;
    if (adds_guard) {
        int number = (int)(each - self->parts);
        start_line(self->out);
        buffer_format(self->out, "#ifndef JOINED_ONCE_%d\n#define JOINED_ONCE_%d\n", number,
                      number);
    }
    self->depth++;
    each->is_open = true;
    write_code(self, each, is_conditional);
    each->is_open = false;
    self->depth--;
    each->is_written |= !is_conditional;
    if (adds_guard)
        buffer_add_text(self->out, "#endif\n");
}

static void write_defines(const string_list *defines, buffer *out) {
    for (int i = 0; i < defines->count; i++) {
        const char *name = defines->at[i] + strlen("-D");
        int length = (int)strcspn(name, "=");
        buffer_format(out, "#define %.*s %s\n", length, name,
                      name[length] ? name + length + 1 : "1");
    }
}

static bool is_given(const string_list *defines, const char *name) {
    for (int i = 0; i < defines->count; i++) {
        const char *given = defines->at[i] + strlen("-D");
        if (word_is((word){given, (int)strcspn(given, "=(")}, name))
            return true;
    }
    return false;
}

// The whole of the file's first #define of the name. It is empty if there is none.
static word find_definition(const token_list *tokens, const char *name) {
    for (int i = 0; i < tokens->count; i++) {
        if (!is_directive(tokens, i, "define") || !token_is(tokens, i + 2, name))
            continue;
        const char *start = tokens->at[i].text.text;
        return (word){start, (int)(end_of(tokens->at[token_last_in_line(tokens, i)]) - start)};
    }
    return (word){0};
}

// The same from a header that has been written. That will not be written again.
static word find_definition_in_headers(const joiner *self, const char *name) {
    word found = {0};
    for (const part *each = self->parts; !found.length && each < self->parts + self->count; each++)
        if (!each->file->is_compiled && each->last_included)
            found = find_definition(&each->tokens, name);
    return found;
}

// A source file that is still to come, and that uses the macro without defining it; or NULL.
static const part *find_later_user(const joiner *self, const char *name) {
    for (const part *each = self->parts; each < self->parts + self->count; each++)
        if (each->file->is_compiled && !each->is_written &&
            tokens_have(&each->tokens, (token_span){0, each->tokens.count}, name) &&
            !find_definition(&each->tokens, name).length)
            return each;
    return NULL;
}

// Whether the macro whose name is at this token is defined just after an #ifndef or the like.
static bool is_only_a_default(const token_list *tokens, int index) {
    return token_is(tokens, index - 4, "ifndef defined") || token_is(tokens, index - 6, "defined");
}

// Undefines the macro whose name is at this token. If a header or a -D defines it too, the next
// source file may need it, and so it stays.
static void end_macro(const joiner *self, const part *source, int index,
                      const string_list *defines) {
    const token_list *tokens = &source->tokens;
    char *name = token_copy(tokens, index);
    word in_header = find_definition_in_headers(self, name);
    bool is_changed = false;
    if (is_given(defines, name))
        is_changed = !is_only_a_default(tokens, index);
    else if (in_header.length)
        is_changed = !tokens_are_same(in_header, find_definition(tokens, name));
    else if (name[0] != '_') // Names such as _GNU_SOURCE belong to the library.
        buffer_format(self->out, "#undef %s\n", name);

    const part *user = is_changed ? find_later_user(self, name) : NULL;
    if (user)
        concerns_add(self->found, CONCERN_CHANGE,
                     concern_place(source->file->name, tokens->at[index].line).text,
                     "define it in one place only",
                     "defines %s again, so in the joined file %s gets that value too", name,
                     user->file->name);
    free(name);
}

static void end_macros(const joiner *self, const part *source, const string_list *defines) {
    for (int i = 0; i + 2 < source->tokens.count; i++)
        if (is_directive(&source->tokens, i, "define"))
            end_macro(self, source, i + 2, defines);
}

void join_c(const code_file files[], int count, const string_list *defines, buffer *joined,
            concerns *found) {
    joiner self = {xcalloc((size_t)count, sizeof(part)), count, joined, .found = found};
    for (int i = 0; i < count; i++)
        self.parts[i] = open_part(&files[i]);
    write_defines(defines, joined);

    const part *previous = NULL;
    for (part *source = self.parts; source < self.parts + count; source++) {
        if (!source->file->is_compiled || source->is_written)
            continue;
        if (previous)
            end_macros(&self, previous, defines);
        self.source++;
        choose_renames(&self, source);
        write_part(&self, source, false);
        previous = source;
    }
    for (int i = 0; i < count; i++)
        close_part(&self.parts[i]);
    free(self.parts);
}
