#include "support/json/json_out.h"

#include "support/text/escape.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_node json_out_open(json_out *self) {
    self->root = cJSON_CreateObject();
    return (json_node){self->root};
}

static json_node attach(json_node parent, const char *key, cJSON *item) {
    assert(parent.node);
    if (key)
        cJSON_AddItemToObjectCS(parent.node, key, item);
    else
        cJSON_AddItemToArray(parent.node, item);
    return (json_node){item};
}

json_node json_add_object(json_node parent, const char *key) {
    return attach(parent, key, cJSON_CreateObject());
}

json_node json_add_array(json_node parent, const char *key) {
    return attach(parent, key, cJSON_CreateArray());
}

void json_add_null(json_node parent, const char *key) {
    attach(parent, key, cJSON_CreateNull());
}

void json_add_bool(json_node parent, const char *key, bool value) {
    attach(parent, key, cJSON_CreateBool(value));
}

void json_add_int(json_node parent, const char *key, int64_t value) {
    json_add_fixed(parent, key, value, 0);
}

void json_add_fixed(json_node parent, const char *key, int64_t value, int decimals) {
    attach(parent, key, cJSON_CreateRaw(format_fixed(value, decimals).text));
}

void json_add_rounded(json_node parent, const char *key, double value, int decimals) {
    double scaled = round(value * pow(10, decimals));
    if (fabs(scaled) < 1e18)
        json_add_fixed(parent, key, (int64_t)scaled, decimals);
    else
        json_add_exact(parent, key, value);
}

static cJSON *exact_number(double value) {
    char text[32];
    format_into(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        format_into(text, sizeof text, "%.17g", value);
    return isfinite(value) ? cJSON_CreateRaw(text) : cJSON_CreateNull();
}

void json_add_exact(json_node parent, const char *key, double value) {
    attach(parent, key, exact_number(value));
}

void json_add_named(json_node parent, const char *name, double value) {
    if (!cJSON_AddItemToObject(parent.node, name, exact_number(value)))
        out_of_memory();
}

void json_add_numbers(json_node parent, const char *key, const double values[], int count) {
    json_node list = json_add_array(parent, key);
    for (int i = 0; i < count; i++)
        json_add_exact(list, NULL, values[i]);
}

void json_add_string(json_node parent, const char *key, const char *text) {
    if (!text) {
        json_add_null(parent, key);
    } else if (utf8_is_text(text, strlen(text))) {
        attach(parent, key, cJSON_CreateString(text));
    } else {
        char *valid = escape_bytes_copy(text, strlen(text));
        attach(parent, key, cJSON_CreateString(valid));
        free(valid);
    }
}

void json_add_if_any(json_node parent, const char *key, const char *text) {
    if (text && text[0])
        json_add_string(parent, key, text);
}

void json_add_u64(json_node parent, const char *key, uint64_t value) {
    char text[24];
    format_into(text, sizeof text, "%" PRIu64, value);
    json_add_string(parent, key, text);
}

static void print_value(const cJSON *value, json_style style, buffer *out) {
    char *text = cJSON_PrintBuffered(value, 4096, false);
    if (!text) // cJSON prints no more than 2 GB.
        out_of_memory();
    if (style == JSON_ONE_LINE)
        buffer_add_text(out, text);
    else
        escape_json(out, text, style == JSON_IN_SCRIPT);
    cJSON_free(text);
}

static void print_readable(const cJSON *root, buffer *out) {
    buffer_add_char(out, '{');
    for (const cJSON *member = root->child; member; member = member->next) {
        buffer_format(out, "\n \"%s\": ", member->string);
        if (cJSON_IsArray(member) && cJSON_IsObject(member->child)) {
            for (const cJSON *item = member->child; item; item = item->next) {
                buffer_add_text(out, item == member->child ? "[\n  " : ",\n  ");
                print_value(item, JSON_READABLE, out);
            }
            buffer_add_text(out, "\n ]");
        } else {
            print_value(member, JSON_READABLE, out);
        }
        buffer_add_text(out, member->next ? "," : "\n");
    }
    buffer_add_char(out, '}');
}

void json_out_close(json_out *self, json_style style, buffer *out) {
    if (style == JSON_READABLE)
        print_readable(self->root, out);
    else
        print_value(self->root, style, out);
    buffer_add_char(out, '\n');
    cJSON_Delete(self->root);
    self->root = NULL;
}
