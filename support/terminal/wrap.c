#include "support/terminal/wrap.h"

#include "support/terminal/console.h"
#include "support/text/escape.h"
#include "support/text/text.h"
#include "support/text/words.h"

#include <string.h>

static word word_at(const char *at) {
    return (word){at, (int)strcspn(at, " ")};
}

static bool may_start_command(const char *at) {
    static const char *const tools[] = {"brew", "cd", "chmod", "git", "sudo", "ulimit"};
    static const char *const verbs[] = {"can",  "cannot", "counts",  "does",  "finds",
                                        "has",  "is",     "ignores", "keeps", "needs",
                                        "sees", "takes",  "uses",    "will"};
    // In "ref cannot tell", the name is only the subject of a sentence.
    if (text_starts_with(at, "ref "))
        return word_find(word_at(at + strlen("ref ")), verbs, COUNT_OF(verbs)) < 0;
    return word_find(word_at(at), tools, COUNT_OF(tools)) >= 0;
}

// The end of the word, in which a stretch in quotes may hold spaces.
static const char *skip_word(const char *at) {
    const char *start = at;
    for (; *at && *at != ' '; at++) {
        bool opens = strchr("'\"", *at) && (at == start || strchr("=(\\'", at[-1]));
        const char *closing = opens ? strchr(at + 1, *at) : NULL;
        if (closing)
            at = closing;
    }
    return at;
}

// The end of the first word that ends in one of the signs, or else of the text.
static const char *skip_clause(const char *at, const char *signs) {
    const char *end = skip_word(at);
    while (*end && (end == at || !strchr(signs, end[-1])))
        end = skip_word(end + 1);
    return end;
}

// The end of the piece that starts here, and must stay in one line.
static const char *skip_piece(const char *at) {
    // A bot's own command may be any text, so a message says that it follows, and ends with it.
    if (text_starts_with(at, "command: "))
        return at + strlen(at);
    if (may_start_command(at))
        return skip_clause(at, ",;");
    const char *end = skip_word(at);
    bool is_option = text_starts_with(at, "--") && *end && !strchr(",;:.", end[-1]);
    return is_option ? skip_piece(end + 1) : end;
}

int wrap_columns(const char *text, size_t length) {
    buffer safe = {0};
    escape_terminal(&safe, text, length);
    int width = 0;
    for (size_t at = 0; at < safe.length;) { // Escaped text is valid UTF-8.
        uint32_t character;
        at += utf8_decode(safe.data + at, safe.length - at, &character);
        width += console_columns(character);
    }
    buffer_destroy(&safe);
    return width;
}

size_t wrap_first_line(const char *text, int columns) {
    const char *end = skip_piece(text);
    while (*end) {
        const char *next = skip_piece(end + 1);
        if (wrap_columns(text, (size_t)(next - text)) > columns)
            break;
        end = next;
    }
    return (size_t)(end - text);
}
