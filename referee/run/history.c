#include "referee/run/history.h"

#include "referee/store/journal.h"
#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Marks the failure as a line that could be read but is not true, and says which line it is.
static bool dispute(const history_entry *entry, failure *why) {
    why->disagrees = true;
    return fail_prefix(why, "%s:%" PRId64, entry->line.name, entry->line.first_line);
}

history_entry history_entry_of(game_line *line) {
    return (history_entry){line->source, line->offset, line->is_whole, line->outcome, .read = line};
}

bool history_record(const history_entry *entry, const analyst *study, record *target,
                    failure *why) {
    if (entry->read)
        return game_line_take_record(entry->read, study, target, why);
    if (entry->load)
        return entry->load(entry->file, target, why);
    return replay_parse(entry->line, target, why);
}

bool history_may_have_stats(const history_entry *entry) {
    return entry->is_whole && (entry->load || replay_may_have_stats(entry->line.text));
}

void history_give_back(const history_entry *entry, record *taken) {
    if (entry->read)
        game_line_give_back(entry->read, taken);
    else
        record_destroy(taken);
}

bool history_knows_as(const bot_entry *bot, const char *name) {
    return strcmp(name, bot->name) == 0 || string_list_has(&bot->stored.former_names, name);
}

void history_name_bots(record *played, const roster *field, const int bots[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!record_is_shared(played, seat))
            replace_string(&played->bots[seat].name, xstrdup(field->at[bots[seat]].name));
}

static bool check_setting(const play_setup *setup, const fixture *planned, const record *played,
                          failure *why) {
    for (int seat = 0; seat < SEATS; seat++) {
        const bot_entry *bot = &setup->field.at[planned->bots[seat]];
        if (played->rules != setup->rules ||
            !history_knows_as(bot, record_stored_name(played, seat)))
            return fail(why, "by the run's plan, %s should play %s from seat %s", bot->name,
                        setup->rules->name, seat_names[seat]);
    }
    if (planned->rows && strcmp(planned->rows, buffer_text(&played->deal)) != 0)
        return fail(why, "the plan has another deal for game %" PRId64, planned->id);
    return true;
}

// Passes if the table of values is not at hand: reading a run is no reason to build it.
static bool check_luck(analyst *study, const game_outcome *claimed, const record *played,
                       failure *why) {
    const game_analysis *part = descriptor_of(played->rules)->analysis;
    if (!claimed->has_luck || claimed->status != STATUS_FINISHED || !part)
        return true;
    if (!study->part && !analyst_open(study, part, &(failure){0}))
        return true;
    return analyst_check_luck(study, played, claimed->luck, why) || fail_prefix(why, ".luck");
}

// Luck takes far longer to check than the rest, and is left alone without a `study`.
static bool check_replay(const play_setup *setup, history_entry *entry, const record *played,
                         analyst *study, failure *why) {
    if (!check_setting(setup, &entry->fixture, played, why))
        return dispute(entry, why);
    if (study && !check_luck(study, &entry->outcome, played, why))
        return dispute(entry, why);
    game_outcome actual = outcome_of(played);
    entry->outcome.moves = actual.moves;
    entry->outcome.last_round = actual.last_round;
    return true;
}

// Parsing a replay plays its moves through the rules.
static bool verify_replay(const play_setup *setup, history_entry *entry, analyst *study,
                          failure *why) {
    record played;
    bool ok = history_record(entry, NULL, &played, why) &&
              check_replay(setup, entry, &played, study, why);
    if (ok)
        history_give_back(entry, &played);
    record_destroy(&played);
    return ok;
}

// All that can be said of a game without its moves.
static bool check_range(const game_rules *rules, const game_outcome *claimed, failure *why) {
    for (int seat = 0; rules->score_max && seat < SEATS; seat++)
        if (llabs(claimed->scores[seat]) > rules->score_max)
            return fail(why, "no game of %s ends with a score of %" PRId64, rules->name,
                        claimed->scores[seat]);
    return true;
}

static bool check_judge(const play_setup *setup, const history_entry *entry, failure *why) {
    bool is_judged = entry->outcome.is_judged;
    if (is_judged != (setup->judge.command != NULL))
        return fail(why, "the plan has %s outside judge", is_judged ? "no" : "an");
    if (is_judged && entry->is_whole)
        return fail(why, "a judged game has no deal");
    return true;
}

// With `needs_moves`, the outcome gets its checksum of them even if the line is known to be true.
static bool verify_line(history_entry *entry, const play_setup *setup, int64_t position,
                        bool needs_moves, verified_lines *known, failure *why) {
    const char *text = entry->line.text;
    if (!check_judge(setup, entry, why))
        return dispute(entry, why);
    if (entry->outcome.is_judged)
        return true;
    // A line that has rounds but is not whole is a replay that lost its deal.
    if (!needs_moves && !entry->is_whole && !strstr(text, "\"rounds\":"))
        return check_range(setup->rules, &entry->outcome, why) || dispute(entry, why);

    uint64_t checksum = verified_checksum(setup, &entry->fixture, text, strlen(text));
    uint64_t noted = verified_get(known, position);
    if (checksum == noted && !needs_moves)
        return true;
    if (checksum == noted && verified_get_moves(known, position, checksum, &entry->outcome.moves))
        return true;
    bool was_changed = noted != 0 && noted != checksum;
    if (!verify_replay(setup, entry, was_changed ? &known->study : NULL, why))
        return false;
    verified_put(known, position, checksum);
    if (needs_moves)
        verified_put_moves(known, position, checksum, entry->outcome.moves);
    return true;
}

bool history_verify(history_entry *entry, const play_setup *setup, int64_t position,
                    verified_lines *known, failure *why) {
    return verify_line(entry, setup, position, false, known, why);
}

static bool check_entry(history_entry *entry, const schedule_cursor *cursor, verified_lines *known,
                        failure *why) {
    if (!schedule_expect(cursor, &entry->outcome, &entry->fixture, why))
        return dispute(entry, why);
    const plan *run = cursor->plan;
    return verify_line(entry, &run->setup, cursor->games, run->compare.is_wanted, known, why);
}

bool history_check(history_entry *entry, const schedule_cursor *cursor, verified_lines *known,
                   failure *why) {
    *entry = (history_entry){.line = entry->line};
    return outcome_parse_line(entry->line, &entry->outcome, &entry->is_whole, why) &&
           check_entry(entry, cursor, known, why);
}

// A league that was stopped within a pair does not finish it.
static bool is_other_pair(const fixture *first, const fixture *next) {
    return first->seed != next->seed || first->bots[0] != next->bots[1] ||
           first->bots[1] != next->bots[0];
}

// A league has no plan, and plays every judged deal from both seats.
static int64_t twin_count(const schedule_cursor *cursor) {
    return cursor->plan ? schedule_twins(cursor->plan) : SEATS;
}

static void hold(schedule_cursor *cursor, const history_entry *entry) {
    if (!cursor->held)
        cursor->held = xcalloc((size_t)twin_count(cursor), sizeof *cursor->held);
    if (!cursor->plan && is_other_pair(&cursor->held->fixture, &entry->fixture))
        cursor->held_count = 0;
    history_entry *held = &cursor->held[cursor->held_count++];
    *held = *entry;
    held->line.text = NULL; // the next line takes its place
    held->read = NULL;
    if (entry->outcome.status != STATUS_VOID)
        return;
    if (cursor->apart.failures == 0)
        cursor->apart.first_id = entry->outcome.id;
    cursor->apart.failures++;
}

static bool hand_on(schedule_cursor *cursor, const history_visitor *visitor,
                    const history_entry *entry, failure *why) {
    cursor->counted++;
    return !visitor || visitor->visit(visitor->context, entry, why);
}

bool history_pass(schedule_cursor *cursor, const history_entry *entry,
                  const history_visitor *visitor, failure *why) {
    if (!entry->outcome.is_judged)
        return hand_on(cursor, visitor, entry, why);
    hold(cursor, entry);
    int count = cursor->held_count;
    if (count < twin_count(cursor))
        return true;
    cursor->held_count = 0;
    int sound = 0;
    for (int i = 0; i < count; i++)
        sound += cursor->held[i].outcome.status != STATUS_VOID;
    if (sound < count) {
        cursor->apart.twins += sound;
        for (int i = 0; visitor && visitor->set_aside && i < count; i++)
            visitor->set_aside(visitor->context, &cursor->held[i]);
        return true;
    }
    for (int i = 0; i < count; i++)
        if (!hand_on(cursor, visitor, &cursor->held[i], why))
            return false;
    return true;
}

bool history_add(schedule_cursor *cursor, const game_outcome *outcome,
                 const history_visitor *visitor, failure *why) {
    history_entry entry = {.outcome = *outcome};
    if (!schedule_expect(cursor, outcome, &entry.fixture, why))
        return false;
    schedule_advance(cursor, &entry.fixture, outcome);
    return history_pass(cursor, &entry, visitor, why);
}

static bool check_line(const history *self, history_entry *entry, const schedule_cursor *cursor,
                       verified_lines *known, failure *why) {
    if (!check_entry(entry, cursor, known, why))
        return false;
    if (self->void_is_damage && entry->outcome.status == STATUS_VOID)
        return fail(why, "the judge failed in game %" PRId64, entry->outcome.id);
    return true;
}

static bool read_games(history *self, game_lines *lines, verified_lines *known,
                       schedule_cursor *cursor, const history_visitor *visitor, failure *why) {
    while (true) {
        game_line *line;
        if (!game_lines_next(lines, &line, why)) {
            self->is_damaged = game_lines_end(lines).is_damaged;
            return false;
        }
        if (!line)
            break;
        history_entry entry = history_entry_of(line);
        if (!check_line(self, &entry, cursor, known, why)) {
            self->is_damaged = true;
            return false;
        }
        schedule_advance(cursor, &entry.fixture, &entry.outcome);
        self->whole_size = line->end;
        self->late_faults_kept += entry.is_whole && entry.outcome.id > cursor->plan->keep;
        if (!history_pass(cursor, &entry, visitor, why))
            return false;
    }
    game_lines_place end = game_lines_end(lines);
    self->whole_size = end.offset;
    self->lines = end.lines;
    self->is_torn = end.is_torn;
    return true;
}

void history_suggest_repair(const char *folder, failure *why) {
    buffer quoted = {0};
    escape_shell(&quoted, folder);
    failure_hint(why,
                 "to keep the undamaged games and play the others again: ref resume %s%s --repair",
                 path_guard(folder), buffer_text(&quoted));
    buffer_destroy(&quoted);
}

bool history_read(history *self, const char *folder, schedule_cursor *cursor,
                  const history_visitor *visitor, failure *why) {
    verified_lines own = {0};
    if (!self->known)
        verified_open(&own, folder, false);
    game_lines_request request = {folder, JOURNAL_GAMES, .shown = self->shown};
    if (self->goes_on)
        request.start = (game_lines_place){.offset = self->whole_size, .lines = self->lines};
    game_lines *lines = game_lines_open(request, why);
    bool ok =
        lines && read_games(self, lines, self->known ? self->known : &own, cursor, visitor, why);
    game_lines_close(lines);
    verified_close(&own);
    self->games = cursor->games;
    self->apart = cursor->apart;
    if (self->is_damaged)
        history_suggest_repair(folder, why);
    if (!ok)
        return false;
    return path_holds(folder, REPAIR_FILE) || journal_read_elapsed(folder, &self->elapsed_ms, why);
}

bool history_read_run(history *self, const char *folder, const plan *run,
                      const history_visitor *visitor, failure *why) {
    schedule_cursor cursor;
    schedule_cursor_init(&cursor, run);
    bool ok = history_read(self, folder, &cursor, visitor, why);
    schedule_cursor_destroy(&cursor);
    return ok;
}
