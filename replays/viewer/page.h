// Self-contained web pages: a template from this folder, and one JSON document that it draws.
#pragma once

#include "support/json_out.h"

typedef enum { PAGE_GAME, PAGE_REPORT } page_kind;

// The most bytes that one untrusted text may add to a page.
enum { PAGE_NAME_SIZE = 256, PAGE_LINE_SIZE = 640 };
#define PAGE_ANY_SIZE SIZE_MAX

// Appends the page, and frees the document. A failure marks the buffer.
void page_write(page_kind kind, json_out *data, buffer *out);

// Adds untrusted text with its control characters spelt out. Text that would take more than `size`
// bytes of the page loses its middle. NULL and "" give null.
void page_add_text(json_node parent, const char *key, const char *text, size_t size);

// The same, keeping line ends and tabs.
void page_add_lines(json_node parent, const char *key, const char *text, size_t size);
