#include "replays/deal_file.h"

#include "replays/deal_heading.h"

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

// The line's cells in the game's order, without the punctuation of a spreadsheet.
static bool make_row(const deal_heading *heading, const char *line, buffer *row, failure *why) {
    buffer plain = {0};
    for (const char *c = line; *c; c++)
        buffer_add_char(&plain, (char)(strchr(",;\"'", *c) ? ' ' : *c));
    buffer_resize(row, 0);
    deal_heading_arrange(heading, buffer_text(&plain), row);
    bool ok = buffer_check(&plain, why) && buffer_check(row, why);
    buffer_destroy(&plain);
    return ok;
}

static void cut_comment(char *line) {
    for (char *mark = line; (mark = strchr(mark, '#')); mark++)
        if ((mark == line || strchr(" ,;\"'", mark[-1])) && text_is_comment(mark)) {
            *mark = '\0';
            return;
        }
}

static bool take_rows(text_file *text, game *position, buffer *row, buffer *deal, failure *why) {
    const game_rules *rules = position->rules;
    deal_heading heading = {0};
    for (char *line; position->rows < game_deal_rows(position) && (line = text_next_entry(text));) {
        cut_comment(line);
        if (!make_row(&heading, line, row, why))
            return false;
        words cells = words_of(buffer_text(row));
        if (cells.count == 0)
            continue;
        if (deal_add_row(position, row->data, deal, why)) {
            if (strchr(line, DEAL_UNKNOWN))
                return text_fail(text, why, "'%c' must be filled in before the deal can be played",
                                 DEAL_UNKNOWN);
            continue;
        }
        if (position->rows > 0 || !deal_heading_is_prose(rules, &cells) ||
            !deal_heading_add(&heading, rules, line, why))
            return text_locate(text, why);
        text_locate(text, why);
        game_destroy(position); // the title may have left its mark
        if (!game_open(position, rules, NULL, why))
            return false;
    }
    if (position->rows == 0 && heading.lines > 0)
        return false; // no row followed, so the last "title" was meant as one
    return position->rows == game_deal_rows(position) ||
           text_fail(text, why, "the deal ends after %d rows, but needs %d", position->rows,
                     game_deal_rows(position));
}

bool deal_parse(text_file *text, const game_rules *rules, buffer *deal, failure *why) {
    game position;
    buffer row = {0};
    bool ok = game_open(&position, rules, NULL, why) && take_rows(text, &position, &row, deal, why);
    buffer_destroy(&row);
    game_destroy(&position);
    return ok;
}

bool deal_read(const char *path, const game_rules *rules, buffer *deal, failure *why) {
    text_file text;
    bool ok = text_read(&text, path, TEXT_FILE_MAX, why) && deal_parse(&text, rules, deal, why);
    text_destroy(&text);
    return ok;
}
