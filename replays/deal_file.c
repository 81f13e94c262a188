#include "replays/deal_file.h"

#include <ctype.h>
#include <string.h>

bool deal_add_row(game *position, const char *line, buffer *deal, failure *why) {
    words cells = words_of(line);
    if (!game_take_deal_row(position, &cells, why))
        return false;
    for (int i = 0; i < cells.count; i++) {
        word cell = word_take(&cells.all);
        buffer_add(deal, cell.text, (size_t)cell.length);
        buffer_add_text(deal, i + 1 < cells.count ? " " : "");
    }
    buffer_add_char(deal, '\n');
    return buffer_check(deal, why);
}

static char *strip_punctuation(char *line) {
    for (char *c = line; *c; c++) {
        if (*c == '#' && (c == line || c[-1] == ' ')) {
            *c = '\0';
            break;
        }
        if (strchr(",;\"'", *c))
            *c = ' ';
    }
    return text_trim(line);
}

// Tells a title or a header from a first row with a typo in it, which must not be passed over.
static bool is_prose(const char *line) {
    words cells = words_of(line);
    int numbers = 0;
    bool has_letters = false;
    for (int i = 0; i < cells.count && i < WORDS_MAX; i++) {
        int digits = 0;
        for (int at = 0; at < cells.at[i].length; at++) {
            unsigned char c = (unsigned char)cells.at[i].text[at];
            digits += isdigit(c) != 0;
            has_letters |= isalpha(c) || c >= 0x80;
        }
        numbers += digits >= 4 && digits + 1 >= cells.at[i].length;
    }
    int bit;
    bool ends_in_bit = cells.count == 3 && word_to_int_within(cells.at[2], 0, 1, &bit);
    return has_letters && numbers + ends_in_bit < 2;
}

static bool take_rows(text_file *text, game *position, buffer *deal, failure *why) {
    const game_rules *rules = position->rules;
    bool passed_over = false;
    for (char *line; position->rows < game_deal_rows(position) && (line = text_next_entry(text));) {
        line = strip_punctuation(line);
        if (!*line)
            continue;
        if (deal_add_row(position, line, deal, why)) {
            if (strchr(line, DEAL_UNKNOWN))
                return text_fail(text, why, "'%c' must be filled in before the deal can be played",
                                 DEAL_UNKNOWN);
            continue;
        }
        text_locate(text, why);
        if (position->rows > 0 || !is_prose(line))
            return false;
        passed_over = true;
        game_destroy(position); // the title may have left its mark
        if (!game_open(position, rules, NULL, why))
            return false;
    }
    if (position->rows == 0 && passed_over)
        return false; // no row followed, so the last "title" was meant as one
    return position->rows == game_deal_rows(position) ||
           text_fail(text, why, "the deal ends after %d rows, but needs %d", position->rows,
                     game_deal_rows(position));
}

bool deal_parse(text_file *text, const game_rules *rules, buffer *deal, failure *why) {
    game position;
    bool ok = game_open(&position, rules, NULL, why) && take_rows(text, &position, deal, why);
    game_destroy(&position);
    return ok;
}

bool deal_read(const char *path, const game_rules *rules, buffer *deal, failure *why) {
    text_file text;
    bool ok = text_read(&text, path, TEXT_FILE_MAX, why) && deal_parse(&text, rules, deal, why);
    text_destroy(&text);
    return ok;
}
