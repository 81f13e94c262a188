#include "referee/results/recall.h"

#include "referee/store/journal.h"
#include "referee/store/line_reader.h"

static bool read_line_at(const results *self, line_reader *lines, bookmark place, record *target,
                         failure *why) {
    json_source line;
    line_reader_seek(lines, place.offset);
    if (!line_reader_next(lines, &line, why))
        return false;
    bool is_read = line.text && replay_parse(line, target, why);
    if (!is_read || target->id != place.id || target->rules != self->setup->rules)
        return fail(why, "%s was rewritten while it was being read", lines->path);
    return true;
}

static bool read_again(const results *self, bookmark place, record *target, failure *why) {
    const results_part *part = &self->parts[place.part];
    if (part->lone.deal)
        return results_part_load_lone_game(part, target, why);
    if (part->kind == FROM_FILE)
        return archive_load(part->path, place.id, self->rules, target, why);
    record_init(target, NULL);
    line_reader lines;
    bool ok = line_reader_open(&lines, part->path, JOURNAL_GAMES, why) &&
              read_line_at(self, &lines, place, target, why);
    line_reader_close(&lines);
    return ok;
}

bool results_recall(const results *self, bookmark place, record *target, failure *why) {
    if (!read_again(self, place, target, why))
        return false;
    history_name_bots(target, &self->setup->field, place.bots);
    return true;
}
