#include "referee/cli/config.h"

#include "referee/cli/spelling.h"
#include "support/path.h"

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

// A '#' may be part of a file's name. In a command it is left to the shell.
static char *read_value(int key, char *value) {
    if (key == CONFIG_EXEC1 || key == CONFIG_EXEC2)
        return text_unquote_command(value, NULL);
    return text_unquote(key == CONFIG_LOG || path_exists(value) ? value : text_cut_comment(value));
}

bool config_parse(text_file *text, const char *values[CONFIG_KEYS], failure *why) {
    int set_on_line[CONFIG_KEYS] = {0};
    for (int key = 0; key < CONFIG_KEYS; key++)
        values[key] = NULL;
    for (char *line; (line = text_next_entry(text));) {
        if (line[0] == ';' || text_section_name(line)) // habits from INI files
            continue;
        char *equals = strchr(line, '=');
        if (!equals)
            return text_fail(text, why, "expected KEY=value, but found \"%.60s\"", line);
        *equals = '\0';
        int key = find_key(text, text_trim(line), why);
        if (key < 0)
            return false;
        char *value = read_value(key, text_trim(equals + 1));
        if (values[key] && strcmp(values[key], value) != 0)
            return text_fail(text, why, "%s was set to something else on line %d", key_names[key],
                             set_on_line[key]);
        values[key] = *value ? value : NULL;
        set_on_line[key] = text->line;
    }
    return true;
}
