#include "replays/load.h"

#include "replays/replay.h"

#include <string.h>

// What follows the blank and comment lines at the start.
static const char *first_content(const char *text) {
    for (;;) {
        if (*text == '#' || (text[0] == '/' && text[1] == '/'))
            text += strcspn(text, "\n");
        size_t space = *text == '\n' ? 1 : text_space_length(text);
        if (space == 0)
            return text;
        text += space;
    }
}

const game_log *log_format_of(const char *first_line) {
    for (int i = 0; descriptor_at(i); i++)
        if (descriptor_at(i)->log && descriptor_at(i)->log->begins_with(first_line))
            return descriptor_at(i)->log;
    return NULL;
}

// Where no format knows the first line, the default game's says what is wrong with it.
static bool parse_log(text_file *text, const char *start, record *target, failure *why) {
    phrase first;
    phrase_set(&first, "%.*s", (int)strcspn(start, "\n"), start);
    const game_log *known = log_format_of(first.text);
    return (known ? known : descriptor_at(0)->log)->parse(text, target, why);
}

bool record_parse(text_file *text, record *target, failure *why) {
    record_init(target, NULL);
    const char *start = first_content(text->content.data);
    if (*start == '\0')
        return text_fail(text, why, "there is no game in it: the file is empty");
    if (*start != '{')
        return parse_log(text, start, target, why);
    if (text->content.length > REPLAY_SIZE_MAX)
        return fail(why, "%s: larger than the limit of %d MB for a replay", text->name,
                    REPLAY_SIZE_MAX / MIB);
    return replay_parse((json_source){text->content.data, text->name, 1}, target, why);
}

bool record_load(const char *path, record *target, failure *why) {
    text_file text;
    record_init(target, NULL);
    bool ok = text_read(&text, path, LOG_SIZE_MAX, why) && record_parse(&text, target, why);
    text_destroy(&text);
    return ok;
}
