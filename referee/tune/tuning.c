#include "referee/tune/tuning.h"
#include "referee/bot/command.h"

#include "referee/store/bots_json.h"
#include "referee/store/draft.h"
#include "support/system/shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

enum { VALUE_TEXT_MAX = 26 };

static int find_parameter(const tuning *self, word name) {
    for (int i = 0; i < self->search.count; i++)
        if (word_is(name, self->search.parameters[i].name))
            return i;
    return -1;
}

bool tuning_check_range(const search_parameter *parameter, failure *why) {
    const char *name = parameter->name;
    if (parameter->start < parameter->min || parameter->start > parameter->max)
        return fail(why, "the parameter %s needs MIN <= START <= MAX", name);
    if (parameter->min < -TUNING_VALUE_MAX || parameter->max > TUNING_VALUE_MAX)
        return fail(why, "the parameter %s must stay within ±%g", name, TUNING_VALUE_MAX);
    return true;
}

bool tuning_add_parameter(tuning *self, const search_parameter *parameter, number_place place,
                          failure *why) {
    const char *name = parameter->name;
    if (place.offset == 0 && (!name[0] || name[strspn(name, NAME_CHARACTERS)]))
        return fail(why, "the parameter name '%s' must be letters, digits, '_' and '-'", name);
    if (find_parameter(self, (word){name, (int)strlen(name)}) >= 0)
        return fail(why, "the parameter %s is given twice", name);
    if (self->search.count == SEARCH_PARAMETERS_MAX)
        return fail(why, "more than the limit of %d parameters", SEARCH_PARAMETERS_MAX);
    if (!tuning_check_range(parameter, why))
        return false;
    self->places[self->search.count] = place;
    self->search.parameters[self->search.count++] = *parameter;
    return true;
}

int tuning_find_place(const tuning *self, number_place place) {
    for (int i = 0; i < self->search.count; i++)
        if (self->places[i].file == place.file && self->places[i].offset == place.offset)
            return i;
    return -1;
}

char *tuning_source_path(const tuning *self, const char *folder) {
    return self->main_file[0] ? xsprintf("%s/" TUNED_FOLDER "/%s", folder, self->main_file) : NULL;
}

// The name in the {NAME} that starts here, or an empty word. ${NAME} is the shell's.
static word placeholder_at(const char *pattern, const char *at) {
    word none = {at, 0};
    bool follows_dollar = at > pattern && at[-1] == '$';
    if (*at != '{' || follows_dollar)
        return none;
    word name = {at + 1, (int)strspn(at + 1, NAME_CHARACTERS)};
    return name.text[name.length] == '}' ? name : none;
}

static bool has_placeholder(const char *text, word name) {
    for (const char *at = text; *at; at++)
        if (name.length > 0 && tokens_are_same(placeholder_at(text, at), name))
            return true;
    return false;
}

bool tuning_has_placeholder(const tuning *self, word name) {
    return has_placeholder(self->pattern, name);
}

string_list tuning_macros(const tuning *self) {
    string_list all = {0};
    string_list macros = {0};
    shell_words_split(self->pattern, &all);
    for (int i = 1; i < all.count; i++) {
        if (strcmp(all.at[i], "-D") == 0 && i + 1 < all.count)
            string_list_take(&macros, xsprintf("-D%s", all.at[++i]));
        else if (text_starts_with(all.at[i], "-D") && all.at[i][2])
            string_list_add(&macros, all.at[i]);
    }
    string_list_destroy(&all);
    return macros;
}

bool tuning_is_in_macro(const tuning *self, int parameter) {
    if (!strstr(self->pattern, "-D"))
        return false;
    const char *name = self->search.parameters[parameter].name;
    string_list macros = tuning_macros(self);
    bool is_found = false;
    for (int i = 0; i < macros.count; i++)
        is_found |= has_placeholder(macros.at[i], (word){name, (int)strlen(name)});
    string_list_destroy(&macros);
    return is_found;
}

char *tuning_fill(const tuning *self, const char *part, const string_list *texts) {
    buffer filled = {0};
    for (const char *at = part; *at; at++) {
        word name = placeholder_at(part, at);
        int index = find_parameter(self, name);
        if (index < 0 || index >= texts->count) {
            buffer_add_char(&filled, *at);
            continue;
        }
        buffer_add_text(&filled, texts->at[index]);
        at += name.length + 1;
    }
    return buffer_release(&filled);
}

bool tuning_check(const tuning *self, failure *why) {
    bool used[SEARCH_PARAMETERS_MAX] = {false};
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
        if (!used[i] && self->places[i].offset == 0)
            return fail(why, "the command has no {%s} for that parameter's value",
                        self->search.parameters[i].name);
    if (longest >= TUNING_COMMAND_SIZE)
        return fail(why, "the command with its values could exceed the limit of %d bytes",
                    TUNING_COMMAND_SIZE);
    return true;
}

double tuning_round(const search_parameter *parameter, double value) {
    if (parameter->is_integer)
        return round(value) + 0.0; // Adding 0 turns -0 into 0.
    char text[VALUE_TEXT_MAX];
    char start[VALUE_TEXT_MAX];
    format_into(text, sizeof text, "%.6g", value);
    format_into(start, sizeof start, "%.6g", parameter->start);
    return strcmp(text, start) == 0 ? parameter->start : strtod(text, NULL);
}

void tuning_command(const tuning *self, const double values[], char command[TUNING_COMMAND_SIZE]) {
    string_list texts = {0};
    for (int i = 0; i < self->search.count; i++) {
        const search_parameter *parameter = &self->search.parameters[i];
        // Only a macro needs the point of "2.0", without which a division would be of integers.
        literal value = {tuning_round(parameter, values[i]),
                         .is_integer = parameter->is_integer || !tuning_is_in_macro(self, i)};
        buffer text = {0};
        literal_write(&value, &text);
        string_list_take(&texts, buffer_release(&text));
    }
    char *filled = tuning_fill(self, self->pattern, &texts);
    format_into(command, TUNING_COMMAND_SIZE, "%s", filled);
    free(filled);
    string_list_destroy(&texts);
}

char *tuning_final_command(const tuning *self, const double values[], const char *folder) {
    char command[TUNING_COMMAND_SIZE];
    tuning_command(self, values, command);
    char *source = tuning_source_path(self, folder);
    if (!source)
        return xstrdup(command);
    command_head head = command_head_of(command, self->setup.home);
    char *replaced = command_replace_first(command, &head, source);
    command_head_destroy(&head);
    free(source);
    return replaced;
}

void tuning_start_values(const tuning *self, double values[]) {
    for (int i = 0; i < self->search.count; i++)
        values[i] = self->search.parameters[i].start;
}

void tuning_start_command(const tuning *self, char command[TUNING_COMMAND_SIZE]) {
    double values[SEARCH_PARAMETERS_MAX];
    tuning_start_values(self, values);
    tuning_command(self, values, command);
}

void tuning_tuned_command(const tuning *self, char command[TUNING_COMMAND_SIZE]) {
    double values[SEARCH_PARAMETERS_MAX];
    search_best(&self->search, values);
    tuning_command(self, values, command);
}

static void write_tuning(const tuning *self, buffer *out) {
    json_out document;
    json_node root = json_out_open(&document);
    json_add_int(root, "version", PLAN_VERSION);
    stored_add_bytes(root, "pattern", self->pattern);
    if (self->main_file[0])
        stored_add_bytes(root, "main_file", self->main_file);
    json_add_int(root, "games", self->budget.games);
    json_add_int(root, "duration_ms", self->budget.duration_ms);
    if (self->budget.is_extended)
        json_add_bool(root, "extended", true);
    json_node list = json_add_array(root, "parameters");
    for (int i = 0; i < self->search.count; i++) {
        const search_parameter *parameter = &self->search.parameters[i];
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "name", parameter->name);
        json_add_exact(node, "start", parameter->start);
        json_add_exact(node, "min", parameter->min);
        json_add_exact(node, "max", parameter->max);
        json_add_bool(node, "integer", parameter->is_integer);
        if (self->places[i].offset > 0) {
            json_add_int(node, "file", self->places[i].file);
            json_add_int(node, "offset", self->places[i].offset);
        }
    }
    play_setup_write(&self->setup, root);
    json_out_close(&document, JSON_READABLE, out);
}

bool tuning_save(const tuning *self, const char *folder, failure *why) {
    buffer text = {0};
    write_tuning(self, &text);
    return draft_commit(folder, TUNING_FILE, &text, why);
}

static double read_value(json_in *in, const cJSON *parameter, const char *key) {
    return json_number(in, json_get(in, parameter, key), -TUNING_VALUE_MAX, TUNING_VALUE_MAX);
}

static void read_parameter(tuning *self, json_in *in, const cJSON *node) {
    search_parameter parameter;
    format_into(parameter.name, sizeof parameter.name, "%s",
                json_string(in, json_get(in, node, "name")));
    parameter.start = read_value(in, node, "start");
    parameter.min = read_value(in, node, "min");
    parameter.max = read_value(in, node, "max");
    parameter.is_integer = json_bool(in, json_get(in, node, "integer"));
    number_place place = {(int)json_int(in, json_find(in, node, "file"), 0, FILE_SET_COUNT_MAX),
                          (int)json_int(in, json_find(in, node, "offset"), 0, SOURCE_TEXT_MAX)};
    if (place.offset > 0)
        json_get(in, in->root, "main_file");
    failure why;
    if (!tuning_add_parameter(self, &parameter, place, &why))
        json_reject(in, node, "%s", why.message);
}

static void read_text(json_in *in, const char *key, char text[TUNING_COMMAND_SIZE]) {
    char *bytes = stored_get_bytes(in, in->root, key);
    if (bytes && strlen(bytes) >= TUNING_COMMAND_SIZE)
        json_reject(in, json_get(in, in->root, key), "longer than the limit of %d bytes",
                    TUNING_COMMAND_SIZE);
    format_into(text, TUNING_COMMAND_SIZE, "%s", bytes ? bytes : "");
    free(bytes);
}

static void read_tuning(tuning *self, json_in *in) {
    json_version(in, PLAN_VERSION);
    json_get(in, in->root, "pattern");
    read_text(in, "pattern", self->pattern);
    read_text(in, "main_file", self->main_file);
    self->budget = plan_read_budget(in);
    if (!budget_has_limit(self->budget))
        json_reject(in, in->root, "a tuning needs \"games\" or \"duration_ms\"");
    const cJSON *parameters = json_get(in, in->root, "parameters");
    for (const cJSON *node = json_first(in, parameters); node; node = node->next)
        read_parameter(self, in, node);
    if (self->search.count == 0)
        json_reject(in, parameters, "there is nothing to tune");
    play_setup_read(&self->setup, in);
    failure why;
    if (!tuning_check(self, &why))
        json_reject(in, in->root, "%s", why.message);
}

static bool parse_tuning(void *self, json_source source, failure *why) {
    json_in in;
    if (json_in_open(&in, source, why))
        read_tuning(self, &in);
    return json_in_close(&in);
}

bool tuning_load(tuning *self, const char *folder, failure *why) {
    *self = (tuning){0};
    return plan_load_as(parse_tuning, self, &self->setup, folder, TUNING_FILE, why);
}

bool tuning_save_budget(const tuning *self, const char *folder, failure *why) {
    tuning stored;
    bool ok = tuning_load(&stored, folder, why);
    if (ok) {
        buffer text = {0};
        stored.budget = self->budget;
        write_tuning(&stored, &text);
        ok = plan_replace(folder, TUNING_FILE, &text, why);
    }
    play_setup_destroy(&stored.setup);
    return ok;
}
