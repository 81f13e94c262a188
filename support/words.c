#include "support/words.h"

#include <limits.h>
#include <string.h>

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

words words_split(const char *line, size_t length) {
    words result = {0};
    size_t at = 0;
    for (;;) {
        while (at < length && is_space(line[at]))
            at++;
        if (at == length)
            return result;
        size_t start = at;
        while (at < length && !is_space(line[at]))
            at++;
        if (result.count < WORDS_MAX)
            result.at[result.count] = (word){line + start, (int)(at - start)};
        result.count++;
    }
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
