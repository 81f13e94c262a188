#include "support/text/words.h"

#include <limits.h>
#include <string.h>

static bool is_space(char c) {
    return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));
}

static inline word take(word *text) {
    const char *at = text->text;
    const char *end = at + text->length;
    while (at < end && is_space(*at))
        at++;
    const char *start = at;
    while (at < end && !is_space(*at))
        at++;
    *text = (word){at, (int)(end - at)};
    return (word){start, (int)(at - start)};
}

word word_take(word *text) {
    return take(text);
}

words words_split(const char *line, size_t length) {
    words result = {.all = {line, (int)length}};
    word rest = result.all;
    for (word next = take(&rest); next.length > 0; next = take(&rest)) {
        if (result.count < WORDS_MAX)
            result.at[result.count] = next;
        result.count++;
    }
    return result;
}

words words_of(const char *line) {
    return words_split(line, strlen(line));
}

bool words_match(const words *line, const char *keyword, int count) {
    return line->count == count && word_is(line->at[0], keyword);
}

bool word_is(word self, const char *text) {
    for (int i = 0; i < self.length; i++)
        if (text[i] == '\0' || text[i] != self.text[i])
            return false;
    return text[self.length] == '\0';
}

int word_find(word self, const char *const names[], int count) {
    for (int i = 0; i < count; i++)
        if (word_is(self, names[i]))
            return i;
    return -1;
}

bool word_to_int(word self, int *value) {
    bool has_sign = self.length > 0 && (self.text[0] == '+' || self.text[0] == '-');
    if (self.length == has_sign)
        return false;
    int64_t magnitude = 0;
    for (int i = has_sign; i < self.length; i++) {
        if (self.text[i] < '0' || self.text[i] > '9')
            return false;
        magnitude = magnitude * 10 + (self.text[i] - '0');
        if (magnitude > INT_MAX)
            magnitude = INT_MAX;
    }
    *value = (int)(self.text[0] == '-' ? -magnitude : magnitude);
    return true;
}

bool word_to_int_within(word self, int min, int max, int *value) {
    return word_to_int(self, value) && *value >= min && *value <= max;
}
