// Strict reading of JSON, with errors that name the file, the line and the key.
//
// The first error sticks and later calls return harmless values, so a reader asks for all that it
// wants and then looks at `failed`. Every function accepts a NULL node.
//
// cJSON does the parsing, after a pass that refuses what it would misread.
// json_out.h is for writing.
#pragma once

#include "support/json/json_memory.h"
#include "support/text/buffer.h"
#include "support/text/text.h"
#include "support/text/words.h"

#include <cjson/cJSON.h>
#include <stdint.h>

#define JSON_INT_MAX INT64_C(9007199254740991) // 2^53 - 1: beyond it, JSON numbers lose digits
enum { JSON_DEPTH_MAX = 16, JSON_VALUES_MAX = 200000, JSON_BOOL = cJSON_True | cJSON_False };

typedef struct {
    char *text; // a C string, which parsing tidies in place
    const char *name;
    int64_t first_line;
} json_source;

typedef struct {
    json_source source;
    const cJSON *root;
    json_arena memory; // that holds it
    failure *why;
    bool failed;
} json_in;

// The text must hold one object. Either way, follow with json_in_close.
bool json_in_open(json_in *self, json_source source, failure *why);
// Returns whether all went well.
bool json_in_close(json_in *self);

// The line of the source on which the node starts.
int64_t json_line_of(const json_in *self, const cJSON *node);

// Each returns false. To dispute is to say that a well-formed value is untrue.
bool json_reject(json_in *self, const cJSON *node, const char *format, ...) PRINTF_LIKE(3);
bool json_dispute(json_in *self, const cJSON *node, const char *format, ...) PRINTF_LIKE(3);

// The member, which must be there. json_find gives NULL for one that is absent or null.
const cJSON *json_get(json_in *self, const cJSON *object, const char *key);
const cJSON *json_find(json_in *self, const cJSON *object, const char *key);

// The node if it is of one of the cJSON types, else NULL.
const cJSON *json_as(json_in *self, const cJSON *node, int types);
// The first element of an array; follow `next`.
const cJSON *json_first(json_in *self, const cJSON *array);
// The elements of an array of exactly two.
void json_pair(json_in *self, const cJSON *array, const cJSON *pair[2]);

int64_t json_int(json_in *self, const cJSON *node, int64_t min, int64_t max);
double json_number(json_in *self, const cJSON *node, double min, double max);
bool json_bool(json_in *self, const cJSON *node);
const char *json_string(json_in *self, const cJSON *node);
// An owned copy, or NULL for no node.
char *json_string_copy(json_in *self, const cJSON *node);
int json_choice(json_in *self, const cJSON *node, const char *const names[], int count);
// 64 bits as a string of digits.
uint64_t json_u64(json_in *self, const cJSON *node);

// Reads "version", and refuses one newer than `newest`.
int json_version(json_in *self, int newest);

// The JSON string that starts at `quote`, as valid text, owned; or NULL. `end` is set to what
// follows.
char *json_parse_string(char *quote, const char **end, failure *why);
