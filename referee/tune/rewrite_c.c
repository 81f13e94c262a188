// Turns the constants of C and C++ into variables that are set as the bot starts.
#include "referee/tune/rewriter.h"

#include <stdlib.h>

// It includes no header, since even <stdlib.h> could change what abs means in the bot.
void rewrite_add_c_header(const setting settings[], int count, buffer *out) {
    buffer_format(out,
                  "#pragma GCC diagnostic ignored \"-Wnarrowing\"\n"
                  "#define REF_QUOTE(text) #text\n"
                  "#define REF_LABEL(prefix, name) __asm__(REF_QUOTE(prefix) #name)\n"
                  "char *ref_getenv(const char *) REF_LABEL(__USER_LABEL_PREFIX__, getenv);\n"
                  "double ref_atof(const char *) REF_LABEL(__USER_LABEL_PREFIX__, atof);\n"
                  "static double ref_values[%d];\n"
                  "__attribute__((constructor(101))) static void ref_read_values(void) {\n",
                  count);
    for (int i = 0; i < count; i++)
        if (settings[i].is_read)
            buffer_format(out, "ref_values[%d] = ref_atof(ref_getenv(\"" VALUE_VARIABLE "\"));\n",
                          i, i);
    buffer_add_text(out, "}\n");
}

static void adapt_c_variable(rewriter *self, const constant *each) {
    if (each->scope == SCOPE_FUNCTION) {
        rewriter_replace_word(self, each->type, "static", "");
        return;
    }
    rewriter_replace_word(self, each->type, "const constexpr", "");
    // An array without a size needs its elements, and then fails to compile.
    bool has_size = !token_is(self->tokens, each->name + 2, "]");
    if (rewriter_uses_varying(self, self->file, each->value) && has_size)
        rewriter_replace(self, each->value, xstrdup("{0}"));

    word name = constant_name(self->file, each);
    buffer text = {0};
    buffer_format(&text,
                  " __attribute__((constructor(102 + __COUNTER__))) static void ref_set_%.*s(void) "
                  "{ __typeof__(%.*s) ref_value =",
                  name.length, name.text, name.length, name.text);
    rewriter_add_tokens(self, each->value, &text);
    buffer_format(&text, "; __builtin_memcpy((void *)&%.*s, &ref_value, sizeof ref_value); }",
                  name.length, name.text);
    rewriter_insert(self, rewriter_end_of(self, each->end), buffer_release(&text));
}

static void adapt_cpp_constant(rewriter *self, const constant *each) {
    const token_list *tokens = self->tokens;
    bool is_inline = tokens_have(tokens, each->type, "inline");
    if (each->kind == CONSTANT_FUNCTION) {
        rewriter_replace_word(self, each->type, "constexpr consteval", is_inline ? "" : "inline");
        return;
    }
    bool is_static = tokens_have(tokens, each->type, "static");
    bool is_constexpr = tokens_have(tokens, each->type, "constexpr");
    bool is_one_number =
        each->numbers.count == 1 && each->numbers.at[0].tokens.end == each->value.end;
    bool stands_alone =
        is_one_number && token_is(tokens, each->value.end, ";") && each->type.end == each->name;
    const char *storage = "";
    if (each->scope == SCOPE_CLASS && is_static && !is_inline)
        storage = "inline ";
    // A lambda may use a local constant without capturing it, and so it may a static one.
    if (each->scope == SCOPE_FUNCTION && !is_static && (is_constexpr || stands_alone))
        storage = "static ";

    char *prefix = xsprintf("%sconst", storage);
    bool has_const = tokens_find(tokens, each->type, "const") < each->type.end;
    rewriter_replace_word(self, each->type, "const", prefix);
    rewriter_replace_word(self, each->type, "constexpr", has_const ? "" : prefix);
    rewriter_replace_word(self, each->type, "constinit", "");
    free(prefix);
}

// In C, "extern const" must lose its "const" along with the definition.
static void adapt_c_externs(rewriter *self) {
    for (int i = 0; i < self->tokens->count; i++) {
        if (!token_is(self->tokens, i, "extern"))
            continue;
        token_span statement = {i, self->tokens->count};
        statement.end = tokens_find(self->tokens, statement, "; (");
        if (rewriter_uses_varying(self, self->file, statement))
            rewriter_replace_word(self, statement, "const", "");
    }
}

void rewriter_adapt_c(rewriter *self) {
    if (self->is_plain_c)
        adapt_c_externs(self);
    for (int i = 0; i < self->file->count; i++) {
        const constant *each = &self->file->constants[i];
        bool is_declared = each->kind == CONSTANT_VARIABLE || each->kind == CONSTANT_FUNCTION;
        if (!is_declared || !(rewriter_varies(self, self->file, each) ||
                              rewriter_varies_with_neighbour(self, self->file, i)))
            continue;
        if (self->is_plain_c)
            adapt_c_variable(self, each);
        else
            adapt_cpp_constant(self, each);
    }
}
