// Turns the constants of Rust into functions, and each use of one into a call.
#include "referee/tune/rewriter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Around a value, these compute it once and keep it. Debian 12's Rust has no OnceLock.
#define RUST_KEEP_START                                                                            \
    "fn ref_keep<T>(make: impl FnOnce() -> T, kept: &::std::sync::atomic::AtomicUsize) -> "        \
    "&'static T "                                                                                  \
    "{ use ::std::sync::atomic::Ordering::SeqCst; "                                                \
    "if kept.load(SeqCst) == 0 { kept.store(Box::into_raw(Box::new(make())) as usize, SeqCst); } " \
    "unsafe { &*(kept.load(SeqCst) as *const T) } } "                                              \
    "static REF_KEPT: ::std::sync::atomic::AtomicUsize = "                                         \
    "::std::sync::atomic::AtomicUsize::new(0); "                                                   \
    "ref_keep(||"
#define RUST_KEEP_END "}, &REF_KEPT) }"

// The function that stands for a constant. The result is owned.
static char *rust_function(word own) {
    char *name = xsprintf("ref_value_%.*s", own.length, own.text);
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return name;
}

static void adapt_rust_constant(rewriter *self, const constant *each) {
    buffer type = {0};
    for (int i = each->type.first; i < each->type.end; i++) {
        rewriter_add_tokens(self, (token_span){i, i + 1}, &type);
        if (token_is(self->tokens, i, "&") && self->tokens->at[i + 1].kind != TOKEN_STRING)
            buffer_add_text(&type, "'static ");
    }
    char *name = rust_function(constant_name(self->file, each));
    rewriter_replace(self, (token_span){each->name - 1, each->value.first},
                     xsprintf("fn %s() -> &'static %s { " RUST_KEEP_START " -> %s {", name,
                              buffer_text(&type), buffer_text(&type)));
    // A slice has to outlive the function.
    if (token_is(self->tokens, each->value.first, "&")) {
        rewriter_replace_word(self, each->value, "&", "&*Box::leak(Box::new(");
        rewriter_insert(self, rewriter_start_of(self, each->end), xstrdup("))"));
    }
    rewriter_replace(self, (token_span){each->end, each->end + 1}, xstrdup(RUST_KEEP_END));
    free(name);
    buffer_destroy(&type);
}

static bool is_rust_constant(const rewriter *self, word name) {
    for (int i = 0; i < self->source->count; i++) {
        const source_file *file = &self->source->files[i];
        for (int k = 0; k < file->count; k++)
            if (file->constants[k].kind == CONSTANT_VARIABLE &&
                tokens_are_same(constant_name(file, &file->constants[k]), name))
                return true;
    }
    return false;
}

static void adapt_rust_use(rewriter *self, int index, bool is_import) {
    const token_list *tokens = self->tokens;
    char *name = rust_function(tokens->at[index].text);
    if (!is_import) {
        int first = index;
        while (token_is(tokens, first - 1, "::") && token_at(tokens, first - 2)->kind == TOKEN_NAME)
            first -= 2;
        rewriter_insert(self, rewriter_start_of(self, first), xstrdup("(*"));
        replace_string(&name, xsprintf("%s())", name));
    }
    rewriter_replace(self, (token_span){index, index + 1}, name);
}

// Whether a format string has {NAME} or {NAME:...}.
static bool captures(word format, const char *name) {
    int length = (int)strlen(name);
    for (int i = 1; i + length + 1 < format.length; i++) {
        const char *at = format.text + i;
        if (at[0] == '{' && text_starts_with(at + 1, name) && strchr(":}", at[length + 1]))
            return true;
    }
    return false;
}

// A constant that a format string names is handed to its macro as a named argument.
static void adapt_rust_format(rewriter *self, int index) {
    const token_list *tokens = self->tokens;
    for (int i = 0; i < self->varying.count; i++) {
        word name = {self->varying.at[i], (int)strlen(self->varying.at[i])};
        if (!captures(tokens->at[index].text, name.text) || !is_rust_constant(self, name))
            continue;
        int closing = tokens_find(tokens, (token_span){index, tokens->count}, ") ] } ;");
        if (!token_is(tokens, token_at(tokens, closing)->partner - 1, "!"))
            continue;
        char *function = rust_function(name);
        int last = closing - 1 - token_is(tokens, closing - 1, ",");
        rewriter_insert(self, rewriter_end_of(self, last),
                        xsprintf(", %s = *%s()", name.text, function));
        free(function);
    }
}

void rewriter_adapt_rust(rewriter *self) {
    const token_list *tokens = self->tokens;
    for (int i = 0; i < self->file->count; i++) {
        const constant *each = &self->file->constants[i];
        if (!rewriter_is_varying(self, constant_name(self->file, each)))
            continue;
        if (each->kind == CONSTANT_FUNCTION)
            rewriter_replace(self, each->type, xstrdup(""));
        else
            adapt_rust_constant(self, each);
    }
    bool is_import = false;
    for (int i = 0; i < tokens->count; i++) {
        is_import = token_is(tokens, i, "use") || (is_import && !token_is(tokens, i, ";"));
        bool is_field = token_is(tokens, i + 1, ":") ||
                        (token_is(tokens, i - 1, ".") && !token_is(tokens, i - 2, "."));
        word name = tokens->at[i].text;
        if (!is_field && rewriter_is_varying(self, name) && is_rust_constant(self, name))
            adapt_rust_use(self, i, is_import);
        if (tokens->at[i].kind == TOKEN_STRING)
            adapt_rust_format(self, i);
    }
}
