// Rosters that come from the disk: a folder of bots, or a file that lists them.
#include "referee/entrant/roster.h"

#include "referee/process/diagnosis.h"
#include "support/escape.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *interpreter_for(const char *path) {
    static const char *const interpreters[][2] = {
        {".py", "python3"}, {".js", "node"}, {".jar", "java -jar"}, {".sh", "sh"}};
    for (int i = 0; i < COUNT_OF(interpreters); i++)
        if (text_ends_with(path, interpreters[i][0]))
            return interpreters[i][1];
    return NULL;
}

static bool add_file(roster *self, const char *path, failure *why) {
    if (path_is_folder(path))
        return true;
    if (access(path, X_OK) == 0 && diagnosis_is_program(path))
        return roster_add(self, path, NULL, NULL, why);
    if (!interpreter_for(path))
        return true;
    buffer command = {0};
    buffer_format(&command, "%s ", interpreter_for(path));
    escape_shell(&command, path);
    char *name = strndup(path_base(path), (size_t)(strrchr(path, '.') - path_base(path)));
    bool ok = buffer_check(&command, why) && (name || fail_memory(why)) &&
              roster_add(self, command.data, name, NULL, why);
    free(name);
    buffer_destroy(&command);
    return ok;
}

bool roster_add_folder(roster *self, const char *path, failure *why) {
    path_list entries;
    int before = self->count;
    bool ok = folder_list(path, &entries, why);
    for (int i = 0; ok && i < entries.count; i++)
        ok = add_file(self, entries.paths[i], why);
    path_list_destroy(&entries);
    return ok && (self->count > before ||
                  fail(why, "%s holds no executable and no .py, .js, .jar or .sh file", path));
}

// A bot's section, gathered until the next one begins. The strings point into the file's text.
typedef struct {
    const char *name;
    const char *command;
    const char *folder;
    int line;
} section;

static bool add_section(roster *self, const section *bot, text_file *text, const char *home,
                        failure *why) {
    int line = text->line;
    text->line = bot->line;
    if (!bot->command)
        return text_fail(text, why, "[%.60s] has no command", bot->name);
    char *folder = bot->folder ? path_join(home, bot->folder) : NULL;
    bool ok = (folder || !bot->folder || fail_memory(why)) &&
              (roster_add(self, bot->command, bot->name, folder ? folder : home, why) ||
               text_locate(text, why));
    free(folder);
    text->line = line;
    return ok;
}

static bool take_setting(section *bot, char *line, text_file *text, failure *why) {
    char *equals = strchr(line, '=');
    if (!equals)
        return text_fail(text, why, "expected command = ... or dir = ... under [%.60s]", bot->name);
    *equals = '\0';
    char *key = text_trim(line), *value = text_trim(equals + 1);
    const char **field = strcasecmp(key, "command") == 0 ? &bot->command
                         : strcasecmp(key, "dir") == 0   ? &bot->folder
                                                         : NULL;
    if (!field)
        return text_fail(text, why, "unknown key '%.40s'; a bot has a command and a dir", key);
    if (*field || !*value)
        return text_fail(text, why, "%s is %s", key, *value ? "given twice" : "empty");
    *field =
        field == &bot->folder ? text_unquote(value) : value; // a command's quotes are the shell's
    return true;
}

static bool is_section_header(const char *line) {
    return line[0] == '[' && text_ends_with(line, "]");
}

bool roster_parse(roster *self, text_file *text, const char *home, failure *why) {
    int before = self->count;
    section bot = {0};
    for (char *line; (line = text_next_entry(text));) {
        bool ok = true;
        if (is_section_header(line)) {
            ok = !bot.name || add_section(self, &bot, text, home, why);
            line[strlen(line) - 1] = '\0';
            bot = (section){.name = text_trim(line + 1), .line = text->line};
        } else if (line[0] != ';') {
            ok = bot.name
                     ? take_setting(&bot, line, text, why)
                     : add_section(self, &(section){NULL, line, NULL, text->line}, text, home, why);
        }
        if (!ok)
            return false;
    }
    if (bot.name && !add_section(self, &bot, text, home, why))
        return false;
    return self->count > before || text_fail(text, why, "the roster lists no bots");
}

bool roster_read(roster *self, const char *path, failure *why) {
    text_file text = {0};
    char *home = path_folder(path);
    bool ok = (home || fail_memory(why)) && text_read(&text, path, TEXT_FILE_MAX, why) &&
              roster_parse(self, &text, strcmp(home, ".") == 0 ? NULL : home, why);
    text_destroy(&text);
    free(home);
    return ok;
}
