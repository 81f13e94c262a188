#include "referee/store/bots_json.h"

#include "referee/store/files.h"
#include "referee/store/old_formats.h"
#include "support/files/path.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdef"

void stored_add_bytes(json_node parent, const char *key, const char *bytes) {
    json_add_string(parent, key, bytes);
    if (!bytes || utf8_is_text(bytes, strlen(bytes)))
        return;
    json_node exact = parent;
    exact.node = cJSON_GetObjectItemCaseSensitive(parent.node, "hex");
    if (!exact.node)
        exact = json_add_object(parent, "hex");
    buffer digits = {0};
    for (; *bytes; bytes++)
        buffer_format(&digits, "%02x", (unsigned char)*bytes);
    json_add_string(exact, key, digits.data);
    buffer_destroy(&digits);
}

char *stored_get_bytes(json_in *in, const cJSON *object, const char *key) {
    const cJSON *exact = json_find(in, json_find(in, object, "hex"), key);
    char *bytes = json_string_copy(in, exact ? exact : json_find(in, object, key));
    if (!exact || !bytes)
        return bytes;
    size_t length = strspn(bytes, HEX_DIGITS);
    if (bytes[length] || length % 2)
        json_reject(in, exact, "expected pairs of hexadecimal digits");
    for (size_t i = 0; i < length / 2; i++)
        bytes[i] = (char)strtol((char[]){bytes[2 * i], bytes[2 * i + 1], '\0'}, NULL, 16);
    bytes[length / 2] = '\0';
    return bytes;
}

char *stored_require_bytes(json_in *in, const cJSON *object, const char *key) {
    json_string(in, json_get(in, object, key));
    return stored_get_bytes(in, object, key);
}

digest_text stored_read_digest(json_in *in, const cJSON *node) {
    digest_text read;
    if (node && strlen(json_string(in, node)) != sizeof read.text - 1)
        json_reject(in, node, "expected sixteen hexadecimal digits");
    format_into(read.text, sizeof read.text, "%s", json_string(in, node));
    return read;
}

static void write_files(const watch_list *files, json_node list) {
    for (int i = 0; i < files->count; i++) {
        json_node file = json_add_object(list, NULL);
        stored_add_bytes(file, "path", files->at[i].path);
        if (files->at[i].is_absent)
            json_add_null(file, "checksum");
        else
            json_add_u64(file, "checksum", files->at[i].checksum);
    }
}

static void write_list_if_any(json_node node, const char *key, const string_list *texts) {
    if (texts->count == 0)
        return;
    json_node list = json_add_array(node, key);
    for (int i = 0; i < texts->count; i++)
        json_add_string(list, NULL, texts->at[i]);
}

// `list` may be NULL.
static void read_list(string_list *texts, json_in *in, const cJSON *list) {
    for (const cJSON *each = json_first(in, list); each; each = each->next)
        string_list_add(texts, json_string(in, each));
}

static void write_bot(const bot_entry *bot, json_node node) {
    json_add_string(node, "name", bot->name);
    write_list_if_any(node, "former_names", &bot->stored.former_names);
    json_add_if_any(node, "version", bot_shown_version(bot));
    stored_add_bytes(node, "command", bot->command);
    stored_add_bytes(node, "dir", bot->folder);
    if (bot_has_own_build(bot))
        json_add_bool(node, "own_build", true);
    write_list_if_any(node, "include", &bot->included);
    if (bot->copy)
        json_add_string(node, "copy", path_base(bot->copy));
    if (bot->ready_ms != LIMIT_UNSET)
        json_add_int(node, "ready_ms", bot->ready_ms);
    if (bot->move_ms != LIMIT_UNSET)
        json_add_int(node, "move_ms", bot->move_ms);
    write_files(&bot->stored.watched, json_add_array(node, "files"));
    json_node interpreters = json_add_array(node, "interpreters");
    for (int i = 0; i < bot->stored.interpreters.count; i++)
        stored_add_bytes(json_add_object(interpreters, NULL), "path",
                         bot->stored.interpreters.at[i]);

    old_formats_write_bot(bot, node);
    if (bot->stored.is_from_release_1)
        return;
    json_node variables = json_add_array(node, "variables");
    for (int i = 0; i < bot->stored.environment.count; i++)
        json_add_string(variables, NULL, bot->stored.environment.at[i]);
}

void stored_bots_write(const roster *field, json_node root) {
    json_node bots = json_add_array(root, "bots");
    for (int i = 0; i < field->count; i++)
        write_bot(&field->at[i], json_add_object(bots, NULL));
}

static void read_files(watch_list *files, json_in *in, const cJSON *list) {
    for (const cJSON *file = json_first(in, list); file && !in->failed; file = file->next) {
        char *path = stored_require_bytes(in, file, "path");
        const cJSON *checksum = json_get(in, file, "checksum");
        if (path && cJSON_IsNull(checksum))
            watch_list_add_absent(files, path);
        else if (path)
            watch_list_add(files, path, json_u64(in, checksum));
        free(path);
    }
}

static int read_own_limit(json_in *in, const cJSON *node, const char *key) {
    const cJSON *limit = json_find(in, node, key);
    return limit ? (int)json_int(in, limit, 0, LIMIT_MS_MAX) : LIMIT_UNSET;
}

static void read_bot(bot_entry *bot, json_in *in, const cJSON *node) {
    // A mark may have taken the name past the limit on what a user gives.
    bot->name = json_string_copy(in, json_get(in, node, "name"));
    read_list(&bot->stored.former_names, in, json_find(in, node, "former_names"));
    read_list(&bot->included, in, json_find(in, node, "include"));
    bot->stored.has_own_build = json_bool(in, json_find(in, node, "own_build"));
    bot->is_named = true;
    bot->is_exact = true;
    bot->version = stored_read_digest(in, json_find(in, node, "version"));
    const cJSON *copy = json_find(in, node, "copy");
    bot->copy = json_string_copy(in, copy);
    if (bot->copy && (strchr("./", bot->copy[0]) || path_has_folder(bot->copy)))
        json_reject(in, copy, "expected the name of a folder in " SOURCES_FOLDER);
    bot->ready_ms = read_own_limit(in, node, "ready_ms");
    bot->move_ms = read_own_limit(in, node, "move_ms");
    read_files(&bot->stored.watched, in, json_get(in, node, "files"));
    const cJSON *interpreters = json_find(in, node, "interpreters");
    for (const cJSON *each = json_first(in, interpreters); each && !in->failed; each = each->next) {
        char *path = stored_require_bytes(in, each, "path");
        if (path)
            string_list_take(&bot->stored.interpreters, path);
    }

    const cJSON *variables = json_find(in, node, "variables");
    read_list(&bot->stored.environment, in, variables);
    if (variables) // Only release 1 may have left out the version, and it wrote no variables.
        json_get(in, node, "version");
    bot->stored.is_from_release_1 = !variables;
    if (!in->failed)
        old_formats_read_bot(bot, in, node);
    bot->stored.version = bot->version;
}

void stored_bots_read(roster *field, json_in *in) {
    const cJSON *bots = json_get(in, in->root, "bots");
    for (const cJSON *node = json_first(in, bots); node && !in->failed; node = node->next) {
        char *command = stored_require_bytes(in, node, "command");
        char *folder = stored_get_bytes(in, node, "dir");
        failure why;
        if (!in->failed && !roster_add(field, command, NULL, folder, &why))
            json_reject(in, node, "%s", why.message);
        if (!in->failed)
            read_bot(&field->at[field->count - 1], in, node);
        free(command);
        free(folder);
    }
}
