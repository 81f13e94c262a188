#include "referee/study/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

enum { VALUE_TEXT_MAX = 24 };

static int find_parameter(const tuning *self, word name) {
    for (int i = 0; i < self->search.count; i++)
        if (word_is(name, self->search.parameters[i].name))
            return i;
    return -1;
}

bool tuning_add_parameter(tuning *self, const spsa_parameter *parameter, failure *why) {
    const char *name = parameter->name;
    if (!name[0] || name[strspn(name, NAME_CHARACTERS)])
        return fail(why, "the parameter name '%s' must be letters, digits, '_' and '-'", name);
    if (find_parameter(self, (word){name, (int)strlen(name)}) >= 0)
        return fail(why, "the parameter %s is given twice", name);
    if (self->search.count == SPSA_PARAMETERS_MAX)
        return fail(why, "more than the limit of %d parameters", SPSA_PARAMETERS_MAX);
    if (!(parameter->min < parameter->max && parameter->start >= parameter->min &&
          parameter->start <= parameter->max))
        return fail(why, "the parameter %s needs MIN below MAX, and START between them", name);
    if (parameter->min < -TUNING_VALUE_MAX || parameter->max > TUNING_VALUE_MAX)
        return fail(why, "the parameter %s must stay within ±%g", name, TUNING_VALUE_MAX);
    self->search.parameters[self->search.count++] = *parameter;
    return true;
}

// The name in the {NAME} that starts here, or an empty word. ${NAME} is the shell's.
static word placeholder_at(const char *pattern, const char *at) {
    int length = *at == '{' ? (int)strspn(at + 1, NAME_CHARACTERS) : 0;
    bool found = length > 0 && at[length + 1] == '}' && (at == pattern || at[-1] != '$');
    return (word){at + 1, found ? length : 0};
}

bool tuning_check(const tuning *self, failure *why) {
    bool used[SPSA_PARAMETERS_MAX] = {false};
    size_t longest = strlen(self->pattern);
    for (const char *at = self->pattern; *at; at++) {
        word name = placeholder_at(self->pattern, at);
        int index = find_parameter(self, name);
        if (name.length > 0 && index < 0)
            return fail(why, "the command has {%.*s}, but no --param of that name", name.length,
                        name.text);
        if (index >= 0) {
            used[index] = true;
            longest += VALUE_TEXT_MAX;
        }
    }
    for (int i = 0; i < self->search.count; i++)
        if (!used[i])
            return fail(why, "the command has no {%s} for that parameter's value",
                        self->search.parameters[i].name);
    if (self->search.count == 0)
        return fail(why, "there is nothing to tune: give a --param NAME=START:MIN:MAX");
    return longest < TUNING_COMMAND_SIZE ||
           fail(why, "the command with its values could exceed the limit of %d bytes",
                TUNING_COMMAND_SIZE);
}

void tuning_command(const tuning *self, const double values[], char command[TUNING_COMMAND_SIZE]) {
    size_t length = 0;
    for (const char *at = self->pattern; *at; at++) {
        word name = placeholder_at(self->pattern, at);
        int index = find_parameter(self, name);
        if (index < 0) {
            command[length++] = *at;
            continue;
        }
        format_into(command + length, VALUE_TEXT_MAX, "%.*g",
                    self->search.parameters[index].is_integer ? 15 : 6, values[index]);
        length += strlen(command + length);
        at += name.length + 1;
    }
    command[length] = '\0';
}

bool tuning_save(const tuning *self, const char *folder, failure *why) {
    json_out document;
    json_node root = json_out_open(&document);
    json_add_int(root, "version", TUNING_VERSION);
    json_add_string(root, "pattern", self->pattern);
    json_add_int(root, "games", self->games);
    json_add_int(root, "duration_ms", self->duration_ms);
    json_node list = json_add_array(root, "parameters");
    for (int i = 0; i < self->search.count; i++) {
        const spsa_parameter *parameter = &self->search.parameters[i];
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "name", parameter->name);
        json_add_exact(node, "start", parameter->start);
        json_add_exact(node, "min", parameter->min);
        json_add_exact(node, "max", parameter->max);
        json_add_bool(node, "integer", parameter->is_integer);
    }
    play_setup_write(&self->setup, root);
    buffer text = {0};
    json_out_close(&document, JSON_READABLE, &text);
    return file_write_in(folder, TUNING_FILE, &text, why);
}

static void read_tuning(tuning *self, json_in *in) {
    failure why;
    json_version(in, TUNING_VERSION);
    format_into(self->pattern, sizeof self->pattern, "%s",
                json_string(in, json_get(in, in->root, "pattern")));
    self->games = json_int(in, json_get(in, in->root, "games"), 0, PLAN_GAMES_MAX);
    self->duration_ms =
        json_int(in, json_get(in, in->root, "duration_ms"), 0, PLAN_DURATION_MAX_MS);
    for (const cJSON *node = json_first(in, json_get(in, in->root, "parameters")); node;
         node = node->next) {
        spsa_parameter parameter;
        format_into(parameter.name, sizeof parameter.name, "%s",
                    json_string(in, json_get(in, node, "name")));
        parameter.start =
            json_number(in, json_get(in, node, "start"), -TUNING_VALUE_MAX, TUNING_VALUE_MAX);
        parameter.min =
            json_number(in, json_get(in, node, "min"), -TUNING_VALUE_MAX, TUNING_VALUE_MAX);
        parameter.max =
            json_number(in, json_get(in, node, "max"), -TUNING_VALUE_MAX, TUNING_VALUE_MAX);
        parameter.is_integer = json_bool(in, json_get(in, node, "integer"));
        if (!tuning_add_parameter(self, &parameter, &why))
            json_reject(in, node, "%s", why.message);
    }
    play_setup_read(&self->setup, in);
    if (!tuning_check(self, &why))
        json_reject(in, in->root, "%s", why.message);
}

bool tuning_parse(tuning *self, json_source source, failure *why) {
    *self = (tuning){0};
    json_in in;
    if (json_in_open(&in, source, why))
        read_tuning(self, &in);
    return json_in_close(&in);
}

bool tuning_load(tuning *self, const char *folder, failure *why) {
    *self = (tuning){0};
    char *path = path_join(folder, TUNING_FILE);
    text_file text = {0};
    bool ok = (path || fail_memory(why)) && text_read(&text, path, PLAN_SIZE_MAX, why) &&
              tuning_parse(self, (json_source){text.content.data, path, 1}, why);
    text_destroy(&text);
    free(path);
    return ok;
}
