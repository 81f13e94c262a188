#include "referee/results/pool.h"

#include "support/system/memory.h"
#include "support/system/rng.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

// Parts with the same limits get the same number: that of the first of them.
static int number_limits(const results *self, const results_part *part) {
    int first = 0;
    while (!limits_are_same(&self->parts[first].setup->limits, &part->setup->limits))
        first++;
    return first;
}

void pool_collector_init(pool_collector *self, results *pooled, int part) {
    const results_part *own = &pooled->parts[part];
    self->pooled = pooled;
    self->part = part;
    int limits = number_limits(pooled, own);
    for (int i = 0; i < own->setup->field.count; i++) {
        const bot_entry *bot = &own->setup->field.at[i];
        const int64_t terms[] = {limits, own->judge, bot->ready_ms, bot->move_ms};
        if (own->bots[i] != BOT_REMOVED)
            self->terms[own->bots[i]] = (uint32_t)rng_absorb(0, terms, sizeof terms);
    }
}

static uint32_t variant_of(const pool_collector *self, const history_entry *entry) {
    if (self->pooled->parts[self->part].lone.deal) // its copies have gone already
        return (uint32_t)self->part;
    const int *bots = entry->fixture.bots;
    const game_outcome *outcome = &entry->outcome;
    const int64_t marks[] = {self->terms[bots[0]], self->terms[bots[1]], outcome->scores[0],
                             outcome->scores[1],   outcome->faults[0],   outcome->faults[1],
                             outcome->winner};
    return (uint32_t)rng_absorb(0, marks, sizeof marks);
}

pooled_game pool_game(const game_outcome *outcome, const int bots[SEATS], uint64_t deal) {
    pooled_game each = {
        .deal = deal,
        .last_round = outcome->last_round,
        .luck = outcome->has_luck ? (float)outcome->luck : NAN,
        .winner = (int8_t)outcome->winner,
        .faults_draw = outcome->faults_draw,
        .lacks_scores = outcome->lacks_scores,
        .is_shared = outcome->is_shared,
    };
    for (int seat = 0; seat < SEATS; seat++) {
        each.scores[seat] = outcome->scores[seat];
        each.bots[seat] = (uint16_t)bots[seat];
        each.faults[seat] = (uint8_t)outcome->faults[seat];
        each.has_started[seat] = !outcome_never_started(outcome, seat);
    }
    return each;
}

bool pool_collect(void *context, const history_entry *entry, failure *why) {
    const pool_collector *asked = context;
    results *self = asked->pooled;
    const game_outcome *outcome = &entry->outcome;
    const fixture *played = &entry->fixture;
    if (self->game_count == INT_MAX / 2)
        return fail(why, "more than the limit of %d games to read together", self->game_count);
    pooled_game each = pool_game(outcome, played->bots, fixture_deal_key(played));
    each.number = self->game_count;
    each.part = asked->part;
    each.variant = variant_of(asked, entry);
    each.is_whole = entry->is_whole;
    for (int seat = 0; seat < SEATS; seat++) {
        int bot = played->bots[seat];
        if (outcome->faults[seat] && self->first_faults[bot].part < 0)
            self->first_faults[bot] = (game_place){asked->part, outcome->id};
    }
    self->games = array_extend(self->games, self->game_count, sizeof *self->games);
    self->games[self->game_count++] = each;
    return true;
}

void pool_set_aside(void *context, const history_entry *entry) {
    const pool_collector *asked = context;
    tally_set_aside(&asked->pooled->pooled_sums, entry);
}

static int ascending(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static uint64_t players_of(const pooled_game *each) {
    return (uint64_t)each->bots[0] << 48 | (uint64_t)each->bots[1] << 32 | each->variant;
}

static int by_fixture(const pooled_game *a, const pooled_game *b) {
    return a->deal != b->deal ? ascending(a->deal, b->deal)
                              : ascending(players_of(a), players_of(b));
}

static int by_fixture_and_number(const void *left, const void *right) {
    const pooled_game *a = left;
    const pooled_game *b = right;
    int order = by_fixture(a, b);
    return order ? order : a->number - b->number;
}

static void sort_games(results *self) {
    if (self->game_count > 0)
        qsort(self->games, (size_t)self->game_count, sizeof *self->games, by_fixture_and_number);
}

// Returns the place after the last of the sorted games that look the same as the one at `first`.
static int end_of_like_games(const results *self, int first) {
    int end = first + 1;
    while (end < self->game_count && by_fixture(&self->games[first], &self->games[end]) == 0)
        end++;
    return end;
}

enum { MOVES_UNKNOWN, MOVES_WANTED };

typedef struct {
    uint32_t *moves; // for each game by its number: one of those two, or a checksum
    int number;      // of the game that is read next
} move_reader;

// Asks for the moves of the games that look the same as one of another part. Returns if any do.
static bool want_moves(const results *self, uint32_t moves[]) {
    bool wants_any = false;
    int first = 0;
    while (first < self->game_count) {
        int end = end_of_like_games(self, first);
        if (self->games[first].part != self->games[end - 1].part) {
            wants_any = true;
            for (int i = first; i < end; i++)
                moves[self->games[i].number] = MOVES_WANTED;
        }
        first = end;
    }
    return wants_any;
}

static bool read_moves(void *context, int part, const history_entry *entry, failure *why) {
    move_reader *self = context;
    uint32_t *moves = &self->moves[self->number++];
    if (*moves != MOVES_WANTED)
        return true;
    *moves = MOVES_UNKNOWN;
    if (!entry->is_whole)
        return true;
    record played;
    bool ok = history_record(entry, NULL, &played, why);
    if (ok)
        *moves = (uint32_t)outcome_of(&played).moves;
    record_destroy(&played);
    return ok;
}

// Where one of several like games has only its result, nothing tells them apart.
static void add_moves_to_variants(results *self, const uint32_t moves[]) {
    int first = 0;
    while (first < self->game_count) {
        int end = end_of_like_games(self, first);
        bool are_known = true;
        for (int i = first; i < end; i++)
            are_known &= moves[self->games[i].number] != MOVES_UNKNOWN;
        for (int i = first; are_known && i < end; i++)
            self->games[i].variant += moves[self->games[i].number];
        first = end;
    }
}

// Moves are slow to read, so that is done only for the games that may be repeats.
static bool tell_apart_by_moves(results *self, failure *why) {
    move_reader reader = {.moves = xcalloc((size_t)self->game_count + 1, sizeof *reader.moves)};
    bool ok = true;
    if (want_moves(self, reader.moves)) {
        ok = results_visit(self, read_moves, &reader, why);
        add_moves_to_variants(self, reader.moves);
        sort_games(self);
    }
    free(reader.moves);
    return ok;
}

game_outcome pool_outcome(const pooled_game *each) {
    game_outcome outcome = {.has_luck = !isnan(each->luck)};
    outcome.luck = outcome.has_luck ? llroundf(each->luck) : 0;
    for (int seat = 0; seat < SEATS; seat++) {
        outcome.scores[seat] = each->scores[seat];
        outcome.faults[seat] = (fault_kind)each->faults[seat];
        outcome.fault_rounds[seat] = each->has_started[seat];
    }
    outcome.status = each->faults[0] || each->faults[1] ? STATUS_FORFEIT : STATUS_FINISHED;
    outcome.winner = (int)each->winner;
    outcome.last_round = each->last_round;
    outcome.faults_draw = each->faults_draw;
    outcome.lacks_scores = each->lacks_scores;
    return outcome;
}

// A run may play a deal many times on purpose, so the part that has a game most often sets how many
// times it counts. The like games are those from `first` to before `end`.
static int times_to_count(const results *self, int first, int end) {
    int most = 0;
    int in_part = 0;
    for (int i = first; i < end; i++) {
        if (i > first && self->games[i].part != self->games[i - 1].part)
            in_part = 0;
        in_part++;
        if (in_part > most)
            most = in_part;
    }
    return most;
}

// What a copy of a game may know or lack. The higher flag is worth more.
enum { KNOWS_MOVES = 1, KNOWS_LUCK = 2, KNOWS_MARGIN = 4, KNOWS_ALL = 7 };

static int knowledge_of(const results *self, const pooled_game *each) {
    game_outcome outcome = pool_outcome(each);
    int known = each->is_whole ? KNOWS_MOVES : 0;
    if (self->has_luck && outcome.has_luck)
        known |= KNOWS_LUCK;
    if (!isnan(outcome_margin(&outcome, 0, self->rules)))
        known |= KNOWS_MARGIN;
    return known;
}

// Of these like games, those that know most count, and the others are repeats.
static void choose_among_copies(results *self, int first, int end) {
    int wanted = times_to_count(self, first, end);
    if (wanted == end - first)
        return;
    int known_by_any = 0;
    for (int level = KNOWS_ALL; level >= 0; level--) {
        for (int i = first; i < end; i++) {
            const pooled_game *each = &self->games[i];
            if (knowledge_of(self, each) != level)
                continue;
            known_by_any |= level;
            if (wanted > 0) {
                wanted--;
                continue;
            }
            self->is_repeat[each->number] = true;
            if (known_by_any & ~level & (KNOWS_LUCK | KNOWS_MARGIN))
                self->parts[each->part].knows_less = true;
        }
    }
}

static void mark_repeats(results *self) {
    self->is_repeat = xcalloc((size_t)self->game_count + 1, sizeof *self->is_repeat);
    int first = 0;
    while (first < self->game_count) {
        int end = end_of_like_games(self, first);
        choose_among_copies(self, first, end);
        first = end;
    }
}

static void keep_games_that_count(results *self) {
    int kept = 0;
    for (int i = 0; i < self->game_count; i++) {
        pooled_game each = self->games[i];
        if (self->is_repeat[each.number]) {
            self->repeats++;
            self->short_repeats += !each.is_whole;
        } else if (each.bots[0] == each.bots[1]) {
            self->own_games++;
        } else {
            self->deals += kept == 0 || each.deal != self->games[kept - 1].deal;
            self->takeovers += each.is_shared;
            self->games[kept++] = each;
        }
    }
    self->game_count = kept;
}

static void count_games(results *self) {
    tally *sums = &self->pooled_sums;
    sums->cursor.apart = self->apart;
    fixture played = {.ends_sample = true};
    for (int i = 0; i < self->game_count; i++) {
        const pooled_game *each = &self->games[i];
        game_outcome outcome = pool_outcome(each);
        if (i > 0 && each->deal != self->games[i - 1].deal)
            played.deal++;
        played.bots[0] = each->bots[0];
        played.bots[1] = each->bots[1];
        tally_count(sums, &played, &outcome);
    }
}

bool pool_finish(results *self, failure *why) {
    sort_games(self);
    if (!tell_apart_by_moves(self, why))
        return false;
    mark_repeats(self);
    keep_games_that_count(self);
    count_games(self);
    return true;
}

double result_share(const pooled_game *self) {
    game_outcome outcome = pool_outcome(self);
    return outcome_share(&outcome, 0);
}

void pool_gather(const results *self, int first, int second, verdict_evidence *evidence) {
    measure margin = evidence->is_adjusted ? MEASURE_ADJUSTED : MEASURE_MARGIN;
    for (int i = 0; i < self->game_count; i++) {
        const pooled_game *each = &self->games[i];
        int seat = each->bots[1] == first;
        if (each->bots[seat] != first || each->bots[1 - seat] != second)
            continue;
        game_outcome outcome = pool_outcome(each);
        double values[MEASURES];
        tally_measure(self->sums, &outcome, seat, values);
        grouped_add(&evidence->score, (int64_t)each->deal, outcome_share(&outcome, seat));
        if (!isnan(values[margin]))
            grouped_add(&evidence->margin, (int64_t)each->deal, values[margin]);
        evidence->forfeits[0] += outcome.faults[seat] != FAULT_NONE;
        evidence->forfeits[1] += outcome.faults[1 - seat] != FAULT_NONE;
    }
}
