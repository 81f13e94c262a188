#include "replays/deal_file.h"

#include <ctype.h>
#include <string.h>

bool deal_add_row(game *scratch, int row, const char *line, phrase *deal, phrase *problem) {
    words cells = words_of(line);
    game trial = *scratch;
    if (!trial.rules->take_deal_row(trial.state, row, &cells, problem))
        return false;
    for (int i = 0; i < cells.count && i < WORDS_MAX; i++)
        phrase_add(deal, "%.*s%c", cells.at[i].length, cells.at[i].text,
                   i + 1 < cells.count ? ' ' : '\n');
    if (deal->length + 1 >= PHRASE_SIZE) {
        phrase_set(problem, "the deal is longer than the limit of %d bytes", PHRASE_SIZE - 2);
        return false;
    }
    *scratch = trial;
    return true;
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

bool deal_parse(text_file *text, const game_rules *rules, phrase *deal, failure *why) {
    game scratch = {.rules = rules};
    phrase problem;
    bool passed_over = false;
    int rows = 0;
    phrase_clear(deal);
    for (char *line; rows < rules->deal_rows && (line = text_next_entry(text));) {
        line = strip_punctuation(line);
        if (!*line)
            continue;
        if (deal_add_row(&scratch, rows, line, deal, &problem)) {
            if (strchr(line, DEAL_UNKNOWN))
                return text_fail(text, why, "'%c' must be filled in before the deal can be played",
                                 DEAL_UNKNOWN);
            rows++;
            continue;
        }
        failure_set(why, "%s", problem.text);
        text_locate(text, why);
        if (rows > 0 || !is_prose(line))
            return false;
        passed_over = true;
    }
    if (rows == 0 && passed_over)
        return false; // no row followed, so the last "title" was meant as one
    if (rows < rules->deal_rows)
        return text_fail(text, why, "the deal ends after %d rows, but needs %d", rows,
                         rules->deal_rows);
    return true;
}

bool deal_read(const char *path, const game_rules *rules, phrase *deal, failure *why) {
    text_file text;
    bool ok = text_read(&text, path, TEXT_FILE_MAX, why) && deal_parse(&text, rules, deal, why);
    text_destroy(&text);
    return ok;
}
