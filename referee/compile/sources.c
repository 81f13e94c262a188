// What the text of a source shows, and the small tools that the other sources_*.c share.
#include "referee/compile/sources.h"

#include "support/files/file.h"
#include "support/files/listings.h"
#include "support/system/host.h"

#include <ctype.h>
#include <string.h>

string_list sources_split_search_path(const char *list) {
    string_list folders = {0};
    while (*list) {
        size_t length = strcspn(list, host.list_separator);
        if (length > 0)
            string_list_take(&folders, xstrndup(list, length));
        list += list[length] ? length + 1 : length;
    }
    return folders;
}

string_list sources_match(const char *pattern) {
    listings listed = {0};
    string_list found = listings_match(&listed, pattern);
    listings_destroy(&listed);
    return found;
}

char *sources_as_operand(const char *name) {
    return xsprintf("%s%s", strchr("-@", name[0]) ? "./" : "", name);
}

// Whether the code defines or calls a function of this name.
static bool text_has_function(const char *code, const char *name) {
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name)) {
        bool starts_word = at == code || !(isalnum((unsigned char)at[-1]) || strchr("_.", at[-1]));
        const char *after = at + strlen(name);
        if (starts_word && after[strspn(after, " \t\r\n")] == '(')
            return true;
    }
    return false;
}

bool sources_have_main(const char *path) {
    buffer code = {0};
    bool is_found = file_read(path, SOURCE_TEXT_MAX, &code, &(failure){0}) &&
                    text_has_function(buffer_text(&code), "main");
    buffer_destroy(&code);
    return is_found;
}

static bool text_starts_program(const char *code) {
    static const char *const signs[] = {"popen",      "spawn",     "execv",
                                        "execl",      "os/exec",   "Process",
                                        "subprocess", "Command::", "multiprocessing"};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strstr(code, signs[i]))
            return true;
    return text_has_function(code, "system") || strstr(code, "os.system");
}

bool sources_may_start_program(const file_set *files) {
    // What is on PATH as java, node or lua is often a launcher of the real program.
    bool is_found =
        files->language->product != MAKES_PROGRAM && files->language->syntax != SYNTAX_PYTHON;
    for (int i = 0; !is_found && i < files->count; i++) {
        const bot_file *file = &files->at[i];
        if (!language_of(file->name) && !language_is_header(file->name))
            continue;
        buffer code = {0};
        is_found = !file_read(file->path, SOURCE_TEXT_MAX, &code, &(failure){0}) ||
                   text_starts_program(buffer_text(&code));
        buffer_destroy(&code);
    }
    return is_found;
}
