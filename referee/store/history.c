#include "referee/store/history.h"

#include "referee/store/journal.h"

#include <inttypes.h>

bool history_take_line(history *self, json_source line, schedule_cursor *cursor,
                       const history_visitor *visitor, failure *why) {
    history_entry entry = {.line = line, .offset = self->whole_size};
    if (!outcome_parse_line(line, &entry.outcome, &entry.is_whole, why))
        return false;
    self->late_faults_kept += entry.is_whole && entry.outcome.id > cursor->plan->keep;
    if (!schedule_take(cursor, &entry.outcome, &entry.fixture, why))
        return fail_prefix(why, "%s:%" PRId64, line.name, line.first_line);
    return !visitor || visitor->visit(visitor->context, &entry, why);
}

bool history_read(history *self, const char *folder, schedule_cursor *cursor,
                  const history_visitor *visitor, failure *why) {
    line_reader lines;
    json_source line;
    bool ok = line_reader_open(&lines, folder, JOURNAL_GAMES, why);
    for (; ok && (ok = line_reader_next(&lines, &line, why)) && line.text;
         self->whole_size = lines.whole_size)
        ok = history_take_line(self, line, cursor, visitor, why);
    self->whole_size = lines.whole_size;
    self->is_torn = line_reader_is_torn(&lines);
    line_reader_close(&lines);
    return ok && journal_read_elapsed(folder, &self->elapsed_ms, why);
}
