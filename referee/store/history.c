#include "referee/store/history.h"

#include "referee/store/journal.h"
#include "replays/games/yacht/analysis.h"
#include "replays/replay.h"

#include <inttypes.h>
#include <math.h>

bool history_measure_luck(const solver_table *table, json_source line, int64_t *luck,
                          failure *why) {
    record game_record;
    analysis result;
    bool ok = replay_parse(line, &game_record, why) && analyse(table, &game_record, &result, why);
    *luck = ok ? llround(result.luck) : 0;
    record_destroy(&game_record);
    return ok;
}

bool history_take_line(history *self, json_source line, tally *sums, failure *why) {
    history_entry entry = {.line = line};
    game_outcome *outcome = &entry.outcome;
    if (!outcome_parse_line(line, outcome, &entry.is_whole, why))
        return false;
    if (self->table && entry.is_whole && !outcome->has_luck && outcome->status == STATUS_FINISHED) {
        if (!history_measure_luck(self->table, line, &outcome->luck, why))
            return false;
        outcome->has_luck = true;
    }
    self->late_faults_kept += entry.is_whole && outcome->id > sums->plan->keep;
    if (!tally_add(sums, outcome, &entry.fixture, why))
        return fail_prefix(why, "%s:%" PRId64, line.name, line.first_line);
    return !self->visit || self->visit(self->context, &entry, why);
}

bool history_read(history *self, const char *folder, tally *sums, failure *why) {
    line_reader lines;
    json_source line;
    bool ok = line_reader_open(&lines, folder, JOURNAL_GAMES, why);
    while (ok && (ok = line_reader_next(&lines, &line, why)) && line.text)
        ok = history_take_line(self, line, sums, why);
    self->whole_size = lines.whole_size;
    self->is_torn = line_reader_is_torn(&lines);
    line_reader_close(&lines);
    return ok && journal_read_elapsed(folder, &self->elapsed_ms, why);
}
