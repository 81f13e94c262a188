#include "referee/results/part.h"

#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/system/rng.h"

#include <stdlib.h>
#include <string.h>

void results_part_destroy(results_part *self) {
    free(self->path);
    free(self->bots);
    free(self->lone.deal);
    free(self->lone.line);
    if (self->sums)
        tally_destroy(self->sums);
    free(self->sums);
    if (self->stored)
        league_destroy(self->stored);
    else
        play_setup_destroy(self->setup);
    if (self->kind == FROM_FILE)
        free(self->setup);
    free(self->run);
    free(self->stored);
}

int results_part_place(const results_part *self, int bot) {
    for (int i = 0; i < self->setup->field.count; i++)
        if (self->bots[i] == bot)
            return i;
    return -1;
}

results_part results_part_of_file(const char *path, const record *source) {
    results_part part = {FROM_FILE, .path = xstrdup(path), .setup = xmalloc(sizeof *part.setup)};
    *part.setup = (play_setup){source->rules, .limits = source->limits};
    return part;
}

static const char *command_of(const record_bot *bot) {
    return bot->command ? bot->command : "";
}

int results_part_find(const results_part *self, const record *source, int seat) {
    const record_bot *bot = &source->bots[seat];
    phrase space;
    const char *name = record_credit(source, seat, bot->name, &space);
    const roster *field = &self->setup->field;
    for (int i = 0; i < field->count; i++)
        if (strcmp(field->at[i].name, name) == 0 &&
            strcmp(field->at[i].command, command_of(bot)) == 0)
            return i;
    return -1;
}

bool results_part_add_bots(results_part *self, const record *source, failure *why) {
    roster *field = &self->setup->field;
    // A verdict is about the first bot of the roster, so that is the user's own if they named it.
    int first = sides_own_seat(source) == 1 ? 1 : 0;
    for (int i = 0; i < SEATS; i++) {
        int seat = (first + i) % SEATS;
        if (results_part_find(self, source, seat) >= 0)
            continue;
        const record_bot *bot = &source->bots[seat];
        if (!roster_add(field, command_of(bot), NULL, NULL, why))
            return false;
        phrase space;
        field->at[field->count - 1].name = xstrdup(record_credit(source, seat, bot->name, &space));
    }
    return true;
}

static uint64_t checksum_of_play(const game_outcome *outcome) {
    uint64_t moves_and_scores = rng_absorb(outcome->moves, outcome->scores, sizeof outcome->scores);
    return moves_and_scores + outcome->status + ((uint64_t)(outcome->winner + 1) << 8) +
           ((uint64_t)outcome->faults_draw << 16);
}

void results_part_note_lone_game(results_part *self, const record *source) {
    game_outcome outcome = outcome_of(source);
    self->lone = (lone_game){
        .deal = xstrdup(buffer_text(&source->deal)),
        .key = checksum_of_play(&outcome),
        .bots = {results_part_find(self, source, 0), results_part_find(self, source, 1)},
        .outcome = outcome,
        .is_shared = {record_is_shared(source, 0), record_is_shared(source, 1)},
        .has_moves = source->step_count > 1,
        .is_log = source->source != SOURCE_REF,
        .is_nameless = record_is_nameless(source),
        .flag = sides_flag(source),
    };
    for (int step = 1; step < source->step_count; step++)
        self->lone.times = rng_absorb(self->lone.times, source->steps[step].wall_us,
                                      sizeof source->steps[step].wall_us);
    // A pipe cannot be read a second time, so its game is kept.
    if (archive_is_stream(self->path)) {
        buffer line = {0};
        replay_write_line(source, true, NULL, &line);
        self->lone.line = buffer_release(&line);
    }
}

typedef struct {
    const results_part *part;
    part_reading *asked;
} reader;

bool pairing_filter_passes(pairing_filter self, const int bots[SEATS]) {
    if (!self.is_on)
        return true;
    for (int seat = 0; seat < SEATS; seat++) {
        bool has_seat = self.seat == NO_SEAT || self.seat == seat;
        bool has_bot = self.bot == ANY_BOT || self.bot == bots[seat];
        bool has_opponent = self.opponent == ANY_BOT || self.opponent == bots[1 - seat];
        if (has_seat && has_bot && has_opponent)
            return true;
    }
    return false;
}

// Puts the pool's bots in the entry. Returns false if the game is not one of the pool's.
static bool take_into_pool(const results_part *part, history_entry *entry) {
    int *bots = entry->fixture.bots;
    for (int seat = 0; part->bots && seat < SEATS; seat++)
        bots[seat] = part->bots[bots[seat]];
    if (bots[0] == BOT_REMOVED || bots[1] == BOT_REMOVED)
        return false;
    return pairing_filter_passes(part->filter, bots);
}

static bool pass_on(void *context, const history_entry *entry, failure *why) {
    const reader *self = context;
    const history_visitor *visitor = &self->asked->visitor;
    history_entry pooled = *entry;
    return !take_into_pool(self->part, &pooled) || visitor->visit(visitor->context, &pooled, why);
}

static bool pass_on_with_luck(void *context, const history_entry *entry, failure *why) {
    const reader *self = context;
    history_entry known = *entry;
    return tally_find_luck(self->asked->study, entry, &known.outcome, why) &&
           pass_on(context, &known, why);
}

static void set_aside(void *context, const history_entry *entry) {
    const reader *self = context;
    const history_visitor *visitor = &self->asked->visitor;
    history_entry pooled = *entry;
    if (visitor->set_aside && take_into_pool(self->part, &pooled))
        visitor->set_aside(visitor->context, &pooled);
}

// A game from a file of lines is given the form that it would have as a line of a run.
static bool pass_on_record(void *context, const record *source, const game_origin *origin,
                           failure *why) {
    const reader *self = context;
    if (self->asked->only && source->rules != self->asked->only)
        return true;
    history_entry entry = {.is_whole = true, .outcome = outcome_of(source)};
    entry.fixture.seed = source->seed;
    entry.fixture.rows = source->has_seed ? NULL : buffer_text(&source->deal);
    for (int seat = 0; seat < SEATS; seat++) {
        entry.fixture.bots[seat] = results_part_find(self->part, source, seat);
        if (entry.fixture.bots[seat] < 0 || source->rules != self->part->setup->rules)
            return fail(why, "%s was rewritten while it was being read", origin->path);
    }
    if (entry.outcome.status == STATUS_INTERRUPTED)
        return true;
    buffer line = {0};
    replay_write_line(source, true, NULL, &line);
    entry.line = (json_source){line.data, origin->path, 1};
    bool ok = pass_on_with_luck(context, &entry, why);
    buffer_destroy(&line);
    return ok;
}

bool results_part_load_lone_game(const results_part *part, record *target, failure *why) {
    if (part->lone.line) {
        char *text = xstrdup(part->lone.line); // Parsing may change the text.
        bool ok = replay_parse((json_source){text, part->path, 1}, target, why);
        free(text);
        return ok;
    }
    if (!archive_load(part->path, 0, part->setup->rules, target, why))
        return false;
    sides_name(target, selection_own_seat(part->selection, part->path));
    game_outcome outcome = outcome_of(target);
    if (target->rules != part->setup->rules || checksum_of_play(&outcome) != part->lone.key)
        return fail(why, "%s was rewritten while it was being read", part->path);
    return true;
}

static bool load_lone_game(const void *part, record *target, failure *why) {
    return results_part_load_lone_game(part, target, why);
}

static bool pass_on_lone_game(reader *self, failure *why) {
    const lone_game *lone = &self->part->lone;
    if (lone->outcome.status == STATUS_INTERRUPTED)
        return true;
    history_entry entry = {
        .is_whole = true, lone->outcome, .load = load_lone_game, .file = self->part};
    entry.fixture.seed = lone->outcome.seed;
    entry.fixture.rows = lone->outcome.has_seed ? NULL : lone->deal;
    memcpy(entry.fixture.bots, lone->bots, sizeof lone->bots);
    return pass_on_with_luck(self, &entry, why);
}

static bool read_run(reader *self, tally *sums, failure *why) {
    const part_reading *asked = self->asked;
    history_visitor visitor = {self, pass_on, set_aside};
    if (!tally_read(sums, asked->past, self->part->path, asked->study, &visitor, why))
        return false;
    if (!asked->takes_half_pairs)
        return true;
    // A run that was stopped, as by a fault, may end in a judged game that still waits for its
    // twin.
    const schedule_cursor *cursor = &sums->cursor;
    for (int i = 0; i < cursor->held_count; i++)
        if (cursor->held[i].outcome.status != STATUS_VOID && !pass_on(self, &cursor->held[i], why))
            return false;
    return true;
}

bool results_part_read(const results_part *self, part_reading *reading, failure *why) {
    reader state = {.part = self, .asked = reading};
    if (self->lone.deal)
        return pass_on_lone_game(&state, why);
    if (self->kind == FROM_FILE) {
        archive_walk walk = {&state, .visit = pass_on_record, .selection = self->selection,
                             .shown = reading->past->shown};
        return archive_visit(&walk, self->path, why);
    }
    if (self->kind == FROM_LEAGUE) {
        history_visitor visitor = {&state, pass_on_with_luck, set_aside};
        return league_read(self->stored, reading->past, &visitor, why);
    }
    if (reading->sums)
        return read_run(&state, reading->sums, why);
    tally unused;
    tally_init(&unused, self->run);
    bool ok = read_run(&state, &unused, why);
    tally_destroy(&unused);
    return ok;
}
