#include "referee/tune/rewriter.h"

#include <stdlib.h>
#include <string.h>

// Editing a file.

// Takes the text over.
static void add_edit(rewriter *self, int start, int end, char *text) {
    self->edits = array_extend(self->edits, self->edit_count, sizeof *self->edits);
    self->edits[self->edit_count] = (edit){start, end, self->edit_count, text};
    self->edit_count++;
}

int rewriter_start_of(const rewriter *self, int index) {
    return (int)(self->tokens->at[index].text.text - self->file->text.data);
}

int rewriter_end_of(const rewriter *self, int index) {
    return rewriter_start_of(self, index) + self->tokens->at[index].text.length;
}

void rewriter_replace(rewriter *self, token_span span, char *text) {
    if (span.first < span.end)
        add_edit(self, rewriter_start_of(self, span.first), rewriter_end_of(self, span.end - 1),
                 text);
    else
        free(text);
}

void rewriter_replace_word(rewriter *self, token_span span, const char *choices, const char *text) {
    int found = tokens_find(self->tokens, span, choices);
    if (found < span.end)
        rewriter_replace(self, (token_span){found, found + 1}, xstrdup(text));
}

void rewriter_insert(rewriter *self, int offset, char *text) {
    add_edit(self, offset, offset, text);
}

static int compare_edits(const void *a, const void *b) {
    const edit *first = a;
    const edit *second = b;
    if (first->start != second->start)
        return first->start - second->start;
    bool are_alike = (first->end > first->start) == (second->end > second->start);
    return are_alike ? first->order - second->order : first->end - second->end;
}

// An edit within what another has replaced is dropped.
static void apply_edits(rewriter *self, buffer *out) {
    if (self->edit_count == 0)
        return;
    qsort(self->edits, (size_t)self->edit_count, sizeof *self->edits, compare_edits);
    const buffer *text = &self->file->text;
    int done = 0;
    for (int i = 0; i < self->edit_count; i++) {
        const edit *each = &self->edits[i];
        if (each->start >= done) {
            buffer_add(out, buffer_text(text) + done, (size_t)(each->start - done));
            buffer_add_text(out, each->text);
            done = each->end;
        }
        free(each->text);
    }
    buffer_add(out, buffer_text(text) + done, text->length - (size_t)done);
    free(self->edits);
    self->edits = NULL;
    self->edit_count = 0;
}

// What varies.

bool rewriter_is_varying(const rewriter *self, word name) {
    for (int i = 0; i < self->varying.count; i++)
        if (word_is(name, self->varying.at[i]))
            return true;
    return false;
}

bool rewriter_uses_varying(const rewriter *self, const source_file *file, token_span span) {
    for (int i = span.first; i < span.end; i++)
        if (rewriter_is_varying(self, token_at(&file->tokens, i)->text))
            return true;
    return false;
}

static bool is_read(const rewriter *self, const constant *owner) {
    for (int i = 0; i < self->count; i++)
        if (self->settings[i].is_read && self->settings[i].place.owner == owner)
            return true;
    return false;
}

bool rewriter_varies(const rewriter *self, const source_file *file, const constant *each) {
    if (is_read(self, each))
        return true;
    // An ordinary local constant was never meant to be known to the compiler.
    bool is_ordinary = each->scope == SCOPE_FUNCTION && file->tokens.syntax == SYNTAX_C &&
                       !tokens_have(&file->tokens, each->type, "constexpr static");
    return !is_ordinary && rewriter_uses_varying(self, file, each->value);
}

// The other names of a statement lose their "const" or "constexpr" too. In C++, an integer that
// keeps its "const" is still known to the compiler.
bool rewriter_varies_with_neighbour(const rewriter *self, const source_file *file, int index) {
    const constant *each = &file->constants[index];
    bool is_integer = each->numbers.count == 1 && each->numbers.at[0].written.is_integer &&
                      !strchr(each->numbers.at[0].name, '[');
    if (each->kind != CONSTANT_VARIABLE || (is_integer && !self->is_plain_c))
        return false;
    for (int i = 0; i < file->count; i++)
        if (file->constants[i].end == each->end && rewriter_varies(self, file, &file->constants[i]))
            return true;
    return false;
}

static void add_varying(rewriter *self, const source_file *file) {
    for (int i = 0; i < file->count; i++) {
        word name = constant_name(file, &file->constants[i]);
        if (rewriter_is_varying(self, name))
            continue;
        if (rewriter_varies(self, file, &file->constants[i]) ||
            rewriter_varies_with_neighbour(self, file, i))
            string_list_take(&self->varying, xstrndup(name.text, (size_t)name.length));
    }
}

static void find_varying(rewriter *self, const string_list *macros) {
    string_list_add_all(&self->varying, macros, 0);
    int known = -1;
    while (known < self->varying.count) {
        known = self->varying.count;
        for (int i = 0; i < self->source->count; i++)
            add_varying(self, &self->source->files[i]);
    }
}

// The numbers.

void rewrite_add_c_reading(const literal *like, int index, buffer *out) {
    buffer_add_text(out, "((__typeof__(");
    literal_write(like, out);
    buffer_format(out, "))ref_values[%d])", index);
}

static void add_reading(const rewriter *self, int index, buffer *out) {
    const literal *like = &self->settings[index].place.number->written;
    switch (self->tokens->syntax) {
    case SYNTAX_PYTHON:
        buffer_format(out, "(%s).__class__(__import__('os').environ['" VALUE_VARIABLE "'])",
                      like->is_integer ? "0" : "0.0", index);
        break;
    case SYNTAX_JAVA:
        buffer_format(out, "RefValue%d.VALUE", index);
        break;
    case SYNTAX_RUST:
        buffer_format(out,
                      "::std::env::var(\"" VALUE_VARIABLE "\").unwrap().parse::<%s>().unwrap()",
                      index, like->suffix[0] ? like->suffix + (like->suffix[0] == '_') : "_");
        break;
    default:
        rewrite_add_c_reading(like, index, out);
    }
}

static bool is_here(const rewriter *self, const setting *each) {
    return each->place.number && each->place.file == self->index;
}

// What takes the place of a setting's number. The result is owned.
static char *text_of_setting(const rewriter *self, int index) {
    const setting *each = &self->settings[index];
    literal changed = each->place.number->written;
    changed.value = each->value;
    buffer text = {0};
    if (each->is_read)
        add_reading(self, index, &text);
    else
        literal_write(&changed, &text);
    return buffer_release(&text);
}

// In C, a global keeps its literal.
static bool is_set_by_constructor(const rewriter *self, const constant *each) {
    return self->is_plain_c && each->kind == CONSTANT_VARIABLE && each->scope == SCOPE_FILE;
}

static void replace_numbers(rewriter *self) {
    for (int i = 0; i < self->count; i++) {
        const setting *each = &self->settings[i];
        if (!is_here(self, each))
            continue;
        bool stays = each->is_read ? is_set_by_constructor(self, each->place.owner)
                                   : each->value == each->place.number->written.value;
        if (!stays)
            rewriter_replace(self, each->place.number->tokens, text_of_setting(self, i));
    }
}

// The index of the setting whose number starts with this token, or -1.
static int setting_at(const rewriter *self, int token_index) {
    for (int i = 0; i < self->count; i++) {
        const setting *each = &self->settings[i];
        if (is_here(self, each) && each->place.number->tokens.first == token_index)
            return i;
    }
    return -1;
}

void rewriter_add_tokens(const rewriter *self, token_span span, buffer *out) {
    for (int i = span.first; i < span.end; i++) {
        int index = setting_at(self, i);
        word own = self->tokens->at[i].text;
        char *text =
            index < 0 ? xstrndup(own.text, (size_t)own.length) : text_of_setting(self, index);
        // What the tokenizer took apart, such as "<<", must stay together.
        buffer_format(out, "%s%s",
                      rewriter_start_of(self, i) > rewriter_end_of(self, i - 1) ? " " : "", text);
        free(text);
        if (index >= 0)
            i = self->settings[index].place.number->tokens.end - 1;
    }
}

// Java.

static const char *java_type(const rewriter *self, const found_number *place) {
    const literal *like = &place->number->written;
    if (!like->is_integer)
        return strpbrk(like->suffix, "fF") ? "float" : "double";
    static const char *const narrow[] = {"byte", "short", "char"};
    for (int i = 0; i < COUNT_OF(narrow); i++)
        if (tokens_have(self->tokens, place->owner->type, narrow[i]))
            return narrow[i];
    return like->suffix[0] ? "long" : "int";
}

static void adapt_java(rewriter *self) {
    for (int i = 0; i < self->count; i++) {
        if (!is_here(self, &self->settings[i]) || !self->settings[i].is_read)
            continue;
        const char *type = java_type(self, &self->settings[i].place);
        rewriter_insert(self, (int)self->file->text.length,
                        xsprintf("\nfinal class RefValue%d { static final %s VALUE = (%s) Double."
                                 "parseDouble(System.getenv"
                                 "(\"" VALUE_VARIABLE "\")); }\n",
                                 i, type, type, i));
    }
}

static bool reads_any(const rewriter *self) {
    for (int i = 0; i < self->count; i++)
        if (self->settings[i].is_read)
            return true;
    return false;
}

void rewrite_source(const bot_source *source, const setting settings[], int count,
                    const string_list *macros, buffer texts[]) {
    const language *own = source->names->language;
    rewriter self = {source, settings, count, .is_plain_c = own == language_of("a.c")};
    if (reads_any(&self) && (own->syntax == SYNTAX_C || own->syntax == SYNTAX_RUST))
        find_varying(&self, macros);
    for (int i = 0; i < source->count; i++) {
        self.index = i;
        self.file = &source->files[i];
        self.tokens = &self.file->tokens;
        if (own->syntax == SYNTAX_C && reads_any(&self))
            rewriter_adapt_c(&self);
        if (own->syntax == SYNTAX_RUST)
            rewriter_adapt_rust(&self);
        if (own->syntax == SYNTAX_JAVA)
            adapt_java(&self);
        replace_numbers(&self);
        apply_edits(&self, &texts[i]);
    }
    string_list_destroy(&self.varying);
}
