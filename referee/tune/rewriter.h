// What rewriter.c shares with the files for single languages. They note edits to the file in hand,
// which are all made at the end. So an offset or a token's index is always that of the old text.
#pragma once

#include "referee/tune/rewrite.h"

typedef struct {
    int start;
    int end;
    int order;
    char *text;
} edit;

typedef struct {
    const bot_source *source;
    const setting *settings;
    int count;
    bool is_plain_c;
    string_list varying; // the names of all that is no longer known when the bot is compiled

    int index; // of the file in hand
    const source_file *file;
    const token_list *tokens;
    edit *edits;
    int edit_count;
} rewriter;

// The offsets of a token in the text.
int rewriter_start_of(const rewriter *self, int index);
int rewriter_end_of(const rewriter *self, int index);

// These two take the text over.
void rewriter_replace(rewriter *self, token_span span, char *text);
void rewriter_insert(rewriter *self, int offset, char *text);

// Replaces the first token of the span that is one of the choices, if there is any.
void rewriter_replace_word(rewriter *self, token_span span, const char *choices, const char *text);

// Adds the span on one line, with the settings in their places.
void rewriter_add_tokens(const rewriter *self, token_span span, buffer *out);

// A constant varies if it is read as the bot starts, or is computed from one that varies.
bool rewriter_is_varying(const rewriter *self, word name);
bool rewriter_uses_varying(const rewriter *self, const source_file *file, token_span span);
bool rewriter_varies(const rewriter *self, const source_file *file, const constant *each);
bool rewriter_varies_with_neighbour(const rewriter *self, const source_file *file, int index);

void rewriter_adapt_c(rewriter *self); // and C++
void rewriter_adapt_rust(rewriter *self);
