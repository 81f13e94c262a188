#include "support/json/json_in.h"

#include "support/system/memory.h"
#include "support/text/escape.h"
#include "support/text/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int64_t line_at(const json_in *self, const char *position) {
    int64_t line = self->source.first_line;
    for (const char *c = self->source.text; c < position; c++)
        line += *c == '\n';
    return line;
}

static bool refuse_text(json_in *self, const char *position, const char *cause) {
    self->failed = true;
    return fail(self->why, "%s:%" PRId64 ": %s", self->source.name, line_at(self, position), cause);
}

// cJSON would end the string at either.
static const char *check_unicode_escape(const char *digits) {
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)digits[i]))
            return "\\u must be followed by four hexadecimal digits";
    return strncmp(digits, "0000", 4) == 0 ? "a string holds a NUL character" : NULL;
}

// Returns the closing quote; or else where the string goes wrong, and sets `flaw`.
static inline char *string_end(char *quote, const char **flaw) {
    for (char *at = quote + 1;; at++) {
        while ((unsigned char)*at > '"' && *at != '\\') // as nearly all are
            at++;
        if (*at == '"')
            return at;
        if (*at == '\\' && at[1]) {
            at++;
            *flaw = *at == 'u' ? check_unicode_escape(at + 1) : NULL;
            if (*flaw)
                return at;
        } else if ((unsigned char)*at < ' ' && *at != '\t') {
            *flaw = *at && *at != '\n' ? "a string holds a control character"
                                       : "the JSON is cut short in the middle of a string";
            return at;
        }
    }
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_number(char c) {
    return is_digit(c) || c == '.' || c == 'e' || c == 'E' || c == '+' || c == '-';
}

// Returns the number's last character. cJSON would take 007, 1. and -.5 as well.
static char *number_end(char *first, const char **flaw) {
    char *at = first + (*first == '-');
    bool is_sound = is_digit(*at) && !(*at == '0' && is_digit(at[1]));
    for (; is_in_number(*at); at++)
        if (*at == '.' && !is_digit(at[1]))
            is_sound = false;
    if (!is_sound && *at)
        *flaw = "this is not a valid JSON number";
    return at - 1;
}

// Blanks out a comment line or an odd space. Returns whether what is there may stand in a JSON.
static bool blank_out(char *at) {
    if (*at == '#' || (*at == '/' && at[1] == '/'))
        memset(at, ' ', strcspn(at, "\n"));
    else if (*at & 0x80)
        memset(at, ' ', text_space_length(at));
    else if (*at < ' ' && !isspace(*at))
        return false;
    return true;
}

// Refuses what cJSON would misread or choke on. The commonest characters are tested first.
static bool prepare(json_in *self) {
    int depth = 0, values = 0;
    char *at = self->source.text;
    const char *flaw = NULL;
    for (; *at; at++) {
        if (*at == '"') {
            at = string_end(at, &flaw);
            if (flaw)
                return refuse_text(self, at, flaw);
            at += at[1] == ':';
        } else if (*at == ',') {
            if (++values > JSON_VALUES_MAX)
                return refuse_text(self, at, "the JSON has more than the limit of 200,000 values");
        } else if (is_digit(*at) || *at == '-') {
            at = number_end(at, &flaw);
            if (flaw)
                return refuse_text(self, at, flaw);
        } else if (*at == '{' || *at == '[') {
            if (++depth > JSON_DEPTH_MAX)
                return refuse_text(self, at, "the JSON is nested deeper than the limit of 16");
        } else if (*at == '}' || *at == ']') {
            depth--;
        } else if (!blank_out(at)) {
            return refuse_text(self, at, "the JSON holds a control character");
        }
    }
    return depth <= 0 || refuse_text(self, at, "the JSON is cut short");
}

// Every string becomes valid text here, so that it is the same when it is written and read again.
static void mend_strings(cJSON *node) {
    if (cJSON_IsString(node) && !utf8_is_text(node->valuestring, strlen(node->valuestring))) {
        char *valid = escape_bytes_copy(node->valuestring, strlen(node->valuestring));
        cJSON_SetValuestring(node, valid);
        free(valid);
    }
    for (cJSON *child = node->child; child; child = child->next)
        mend_strings(child);
}

bool json_in_open(json_in *self, json_source source, failure *why) {
    *self = (json_in){.source = source, .why = why};
    if (!prepare(self))
        return false;
    const char *end = source.text;
    json_arena_enter(&self->memory);
    cJSON *root = cJSON_ParseWithOpts(source.text, &end, true);
    if (root && !utf8_is_text(source.text, (size_t)(end - source.text)))
        mend_strings(root);
    json_arena_leave();
    self->root = root;
    if (!root)
        return refuse_text(self, end, "this is not valid JSON");
    return json_as(self, self->root, cJSON_Object) != NULL;
}

bool json_in_close(json_in *self) {
    json_arena_destroy(&self->memory);
    self->root = NULL;
    return !self->failed;
}

// cJSON keeps no positions, so a node is found again: its path, and how many tokens precede it.
static bool trace(const cJSON *from, const cJSON *target, phrase *path, int *tokens) {
    if (from == target)
        return true;
    ++*tokens;
    size_t length = path->length;
    int index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (cJSON_IsObject(from)) {
            phrase_add(path, ".%s", child->string);
            ++*tokens;
        } else {
            phrase_add(path, "[%d]", index);
        }
        if (trace(child, target, path, tokens))
            return true;
        path->length = length;
        path->text[length] = '\0';
    }
    return false;
}

static const char *skip_tokens(char *at, int tokens) {
    for (;; tokens--) {
        at += strspn(at, " \t\r\n,:]}");
        if (tokens == 0 || *at == '\0')
            return at;
        if (*at == '"')
            at = string_end(at, &(const char *){NULL}) + 1;
        else
            at += *at == '{' || *at == '[' ? 1 : strcspn(at, ",]}");
    }
}

int64_t json_line_of(const json_in *self, const cJSON *node) {
    int tokens = 0;
    if (!strchr(self->source.text, '\n') || !trace(self->root, node, &(phrase){0}, &tokens))
        return self->source.first_line;
    return line_at(self, skip_tokens(self->source.text, tokens));
}

VPRINTF_LIKE(3)
static void complain(json_in *self, const cJSON *node, const char *format, va_list arguments) {
    phrase path = {0};
    int tokens = 0;
    if (!trace(self->root, node, &path, &tokens))
        tokens = 0;
    buffer cause = {0};
    buffer_format(&cause, "%s%s", path.text, path.length ? ": " : "");
    buffer_vformat(&cause, format, arguments);
    refuse_text(self, skip_tokens(self->source.text, tokens), buffer_text(&cause));
    buffer_destroy(&cause);
}

bool json_reject(json_in *self, const cJSON *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!self->failed)
        complain(self, node, format, arguments);
    va_end(arguments);
    return false;
}

bool json_dispute(json_in *self, const cJSON *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!self->failed) {
        complain(self, node, format, arguments);
        self->why->disagrees = true;
    }
    va_end(arguments);
    return false;
}

// Keys are so short that a call of strcmp would take longer than this.
static bool is_same_key(const char *a, const char *b) {
    while (*a == *b && *a) {
        a++;
        b++;
    }
    return *a == *b;
}

static const cJSON *member(json_in *self, const cJSON *object, const char *key) {
    const cJSON *found = NULL;
    if (!json_as(self, object, cJSON_Object))
        return NULL;
    for (const cJSON *child = object->child; child; child = child->next) {
        if (!is_same_key(child->string, key))
            continue;
        if (found)
            json_reject(self, child, "appears twice");
        found = child;
    }
    return found;
}

const cJSON *json_get(json_in *self, const cJSON *object, const char *key) {
    const cJSON *found = member(self, object, key);
    if (object && !found)
        json_reject(self, object, "\"%s\" is missing", key);
    return found;
}

const cJSON *json_find(json_in *self, const cJSON *object, const char *key) {
    const cJSON *found = member(self, object, key);
    return cJSON_IsNull(found) ? NULL : found;
}

static const char *name_of_type(int type) {
    switch (type) {
    case cJSON_Object:
        return "an object";
    case cJSON_Array:
        return "an array";
    case cJSON_String:
        return "a string";
    case cJSON_Number:
        return "a number";
    default:
        return "true or false";
    }
}

const cJSON *json_as(json_in *self, const cJSON *node, int types) {
    if (!node || (node->type & types))
        return node;
    json_reject(self, node, "expected %s", name_of_type(types));
    return NULL;
}

const cJSON *json_first(json_in *self, const cJSON *array) {
    return json_as(self, array, cJSON_Array) ? array->child : NULL;
}

void json_pair(json_in *self, const cJSON *array, const cJSON *pair[2]) {
    pair[0] = json_first(self, array);
    pair[1] = pair[0] ? pair[0]->next : NULL;
    if (array && (!pair[1] || pair[1]->next))
        json_reject(self, array, "expected two elements");
}

double json_number(json_in *self, const cJSON *node, double min, double max) {
    if (json_as(self, node, cJSON_Number)) {
        if (node->valuedouble >= min && node->valuedouble <= max)
            return node->valuedouble;
        json_reject(self, node, "expected a number from %.16g to %.16g", min, max);
    }
    return min > 0 ? min : 0;
}

int64_t json_int(json_in *self, const cJSON *node, int64_t min, int64_t max) {
    double number = json_number(self, node, (double)min, (double)max);
    if (number != floor(number))
        json_reject(self, node, "expected a whole number");
    return (int64_t)number;
}

bool json_bool(json_in *self, const cJSON *node) {
    return cJSON_IsTrue(json_as(self, node, JSON_BOOL));
}

const char *json_string(json_in *self, const cJSON *node) {
    return json_as(self, node, cJSON_String) ? node->valuestring : "";
}

char *json_string_copy(json_in *self, const cJSON *node) {
    return node ? xstrdup(json_string(self, node)) : NULL;
}

int json_choice(json_in *self, const cJSON *node, const char *const names[], int count) {
    if (!node)
        return 0;
    const char *text = json_string(self, node);
    for (int i = 0; i < count; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    phrase choices = {0};
    for (int i = 0; i < count; i++)
        phrase_add(&choices, "%s%s", i ? ", " : "", names[i]);
    json_reject(self, node, "\"%.40s\" is not one of %s", text, choices.text);
    return 0;
}

char *json_parse_string(char *quote, const char **end, failure *why) {
    const char *flaw = NULL;
    string_end(quote, &flaw);
    cJSON *value = flaw ? NULL : cJSON_ParseWithOpts(quote, end, false);
    if (!value) {
        failure_set(why, "%s", flaw ? flaw : "a string has a bad escape");
        return NULL;
    }
    char *text = escape_bytes_copy(value->valuestring, strlen(value->valuestring));
    cJSON_Delete(value);
    return text;
}

uint64_t json_u64(json_in *self, const cJSON *node) {
    uint64_t value;
    if (!parse_u64(json_string(self, node), &value) && node)
        json_reject(self, node, "expected the digits of a number below 2^64");
    return value;
}

int json_version(json_in *self, int newest) {
    const cJSON *node = json_get(self, self->root, "version");
    int version = (int)json_int(self, node, 1, INT32_MAX);
    if (version > newest) {
        json_reject(self, node, "format version %d is newer than this ref, which reads up to %d",
                    version, newest);
        failure_hint(self->why, "upgrade ref to open it");
    }
    return version;
}
