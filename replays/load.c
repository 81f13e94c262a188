#include "replays/load.h"

#include "replays/logs/writer.h"
#include "support/files/path.h"

#include <string.h>

// Parsing changes a text, so a format that is only a guess is tried on a copy.
static bool parse_copy(const game_log *format, const text_file *text, record *target) {
    text_file copy;
    failure unused;
    bool ok =
        text_from_bytes(&copy, text->name, text->content.data, text->content.length, &unused) &&
        format->parse(&copy, target, &unused);
    text_destroy(&copy);
    if (!ok)
        record_destroy(target);
    return ok;
}

// What there is to go by, besides the text. Each may be NULL.
typedef struct {
    const char *path;
    const game_rules *likely;
} clues;

// Several tools write the same log of a game that ends at READY, so the logs beside it decide, or
// else the user's word.
static const game_log *guess_format(clues known) {
    const game_log *format = known.path ? log_format_of_neighbours(known.path) : NULL;
    if (!format && known.likely)
        format = descriptor_of(known.likely)->log;
    return format;
}

static bool refuse_as_no_log(text_file *text, failure *why) {
    const char *first_line = text_next_entry(text);
    return text_fail(text, why,
                     "this is not a replay or a log of a game that ref knows: it begins \"%.60s\"",
                     first_line ? first_line : "");
}

static bool parse_log(text_file *text, clues known, record *target, failure *why) {
    log_finding found = log_format_find(text->content.data);
    if (found.body)
        log_format_blank_titles(text->content.data, found.body);
    if (found.is_sure)
        return found.format->parse(text, target, why);
    const game_log *guess = guess_format(known);
    if (guess && parse_copy(guess, text, target))
        return true;
    // The text is damaged, unless it is a forfeit at READY. Some format must say what is wrong.
    const game_log *named = known.likely ? descriptor_of(known.likely)->log : NULL;
    const game_log *format = found.format ? found.format : named;
    if (!format)
        return refuse_as_no_log(text, why);
    return format->parse(text, target, why);
}

static bool parse(text_file *text, clues known, record *target, failure *why) {
    record_init(target, NULL);
    const char *start = log_format_first_content(text->content.data);
    if (*start == '\0')
        return text_fail(text, why, "there is no game in it: the file is empty");
    if (*start != '{')
        return parse_log(text, known, target, why);
    json_source source = {text->content.data, text->name, 1};
    return replay_parse(source, target, why);
}

bool record_parse(text_file *text, record *target, failure *why) {
    return parse(text, (clues){0}, target, why);
}

bool record_load(const char *path, const game_rules *likely, record *target, failure *why) {
    text_file text;
    record_init(target, NULL);
    clues known = {path_is_standard(path) ? NULL : path, likely};
    bool ok = text_read(&text, path, LOG_SIZE_MAX, why) && parse(&text, known, target, why);
    text_destroy(&text);
    return ok;
}

// JSON that is damaged, or a whole file of lines, counts as a record if it has a record's keys.
static file_content recognise_json(const char *text) {
    cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
    if (!root)
        return strstr(text, "\"result\"") || strstr(text, "\"deal\"") ? HOLDS_RECORD
                                                                      : HOLDS_OTHER_TEXT;
    bool is_record = cJSON_GetObjectItemCaseSensitive(root, "result") ||
                     cJSON_GetObjectItemCaseSensitive(root, "deal");
    cJSON_Delete(root);
    return is_record ? HOLDS_RECORD : HOLDS_OTHER_JSON;
}

static file_content recognise_text(const char *text) {
    const char *start = log_format_first_content(text);
    if (*start == '{')
        return recognise_json(start);
    return log_format_find(start).format ? HOLDS_RECORD : HOLDS_OTHER_TEXT;
}

// A log in an encoding that cannot be read still shows in its ASCII bytes.
static file_content recognise_bytes(const char *path) {
    buffer bytes = {0}, ascii = {0};
    file_content content = HOLDS_UNREAD;
    if (file_read(path, LOG_SIZE_MAX, &bytes, &(failure){0})) {
        for (size_t i = 0; i < bytes.length; i++)
            if (bytes.data[i] != '\0' && (unsigned char)bytes.data[i] < 0x80)
                buffer_add_char(&ascii, bytes.data[i]);
        content = recognise_text(buffer_text(&ascii));
    }
    buffer_destroy(&bytes);
    buffer_destroy(&ascii);
    return content;
}

file_content record_recognise(const char *path) {
    text_file text;
    bool is_text = text_read(&text, path, LOG_SIZE_MAX, &(failure){0});
    file_content content = is_text ? recognise_text(text.content.data) : recognise_bytes(path);
    text_destroy(&text);
    return content;
}

static bool has_second_object(const char *text) {
    const char *end = text;
    cJSON *first = cJSON_ParseWithOpts(text, &end, false);
    bool is_followed = first && end[strspn(end, " \t\r\n")] == '{';
    cJSON_Delete(first);
    return is_followed;
}

// Where there are headers, a tool's name a command and the server's do not.
static bool is_server_log(text_file *text, const char *start) {
    if (*start == '[')
        return !strstr(start, "\"" LOG_COMMAND);
    record game_record;
    bool is_from_server =
        record_parse(text, &game_record, &(failure){0}) && log_is_from_server(&game_record);
    record_destroy(&game_record);
    return is_from_server;
}

static record_form form_of_text(text_file *text) {
    if (recognise_text(text->content.data) != HOLDS_RECORD)
        return FORM_NONE;
    const char *start = log_format_first_content(text->content.data);
    if (*start == '{')
        return has_second_object(start) ? FORM_MANY_GAMES : FORM_REPLAY;
    return is_server_log(text, start) ? FORM_SERVER_LOG : FORM_LOG;
}

record_form record_form_of(const char *path) {
    text_file text;
    record_form form = FORM_NONE;
    // Of a file that is too large or too damaged to be read, only the name tells.
    if (text_read(&text, path, LOG_SIZE_MAX, &(failure){0}))
        form = form_of_text(&text);
    else if (text_ends_like(path, ".jsonl"))
        form = FORM_MANY_GAMES;
    else if (text_ends_like(path, ".log"))
        form = FORM_LOG;
    text_destroy(&text);
    return form;
}
