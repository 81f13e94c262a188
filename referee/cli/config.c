#include "referee/cli/config.h"

#include "referee/cli/spelling.h"

#include <string.h>
#include <strings.h>

static const char *const key_names[CONFIG_KEYS] = {"INPUT", "LOG", "EXEC1", "EXEC2"};

static int find_key(text_file *text, const char *name, failure *why) {
    spelling guess = {.typed = name};
    for (int key = 0; key < CONFIG_KEYS; key++) {
        if (strcasecmp(name, key_names[key]) == 0)
            return key;
        spelling_consider(&guess, key_names[key]);
    }
    text_fail(text, why, "unknown key '%.40s'; the keys are INPUT, LOG, EXEC1 and EXEC2", name);
    if (guess.best)
        failure_hint(why, "did you mean %s?", guess.best);
    return -1;
}

bool config_parse(text_file *text, const char *values[CONFIG_KEYS], failure *why) {
    int set_on_line[CONFIG_KEYS] = {0};
    for (int key = 0; key < CONFIG_KEYS; key++)
        values[key] = NULL;
    for (char *line; (line = text_next_entry(text));) {
        if (line[0] == ';' ||
            (line[0] == '[' && text_ends_with(line, "]"))) // habits from INI files
            continue;
        char *equals = strchr(line, '=');
        if (!equals)
            return text_fail(text, why, "expected KEY=value, but found \"%.60s\"", line);
        *equals = '\0';
        int key = find_key(text, text_trim(line), why);
        if (key < 0)
            return false;
        char *value = text_trim(equals + 1);
        value = key == CONFIG_INPUT || key == CONFIG_LOG ? text_unquote(value) : value;
        if (values[key] && strcmp(values[key], value) != 0)
            return text_fail(text, why, "%s was set to something else on line %d", key_names[key],
                             set_on_line[key]);
        values[key] = *value ? value : NULL;
        set_on_line[key] = text->line;
    }
    return true;
}
