#include "referee/analyze/listing.h"

#include "replays/timeline.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Returns the seat from whose side the game is listed, or NO_SEAT to leave it out.
static int side_of(const game_listing *self, const history_entry *entry) {
    const viewpoint *side = &self->side;
    int seat = viewpoint_seat(side, entry);
    if (seat != NO_SEAT || side->is_named)
        return seat;
    const game_outcome *outcome = &entry->outcome;
    bool lists_others = side->only == ONLY_KINDS ||
                        (side->only == ONLY_FORFEITS && outcome->status == STATUS_FORFEIT);
    if (!lists_others)
        return NO_SEAT;
    return viewpoint_other_seat(&self->pooled, entry);
}

static bool add_game(void *context, int part, const history_entry *entry, failure *why) {
    game_listing *self = context;
    int seat = side_of(self, entry);
    if (seat == NO_SEAT)
        return true;
    self->games = array_extend(self->games, self->count, sizeof *self->games);
    const int *bots = entry->fixture.bots;
    bool is_own = bots[seat] == self->side.bot;
    double margin = outcome_margin(&entry->outcome, seat, self->pooled.setup->rules);
    self->games[self->count] = (listed_game){
        .origin = results_origin(&self->pooled, part, entry),
        .bots = {bots[0], bots[1]},
        .seat = seat,
        .is_own = is_own,
        .outcome = entry->outcome,
        .margin = isnan(margin) ? 0 : margin,
        .place = self->count,
        .steps = UNMEASURED,
    };
    self->count++;
    if (is_own)
        track_record_add(&self->record, &entry->outcome, seat);
    return true;
}

// Orders the results from worst to best. Those in between are the game's half points.
static int grade(const listed_game *each) {
    enum { FORFEIT = -1, DRAW = 1, WIN_BY_FORFEIT = 3 };
    if (each->outcome.faults_draw)
        return DRAW;
    if (each->outcome.faults[each->seat])
        return FORFEIT;
    if (each->outcome.faults[1 - each->seat])
        return WIN_BY_FORFEIT;
    return outcome_half_points(&each->outcome, each->seat);
}

static int heaviest_loss_first(const void *left, const void *right) {
    const listed_game *a = left;
    const listed_game *b = right;
    if (a->is_own != b->is_own)
        return a->is_own ? -1 : 1;
    if (grade(a) != grade(b))
        return grade(a) - grade(b);
    if (a->margin != b->margin)
        return a->margin < b->margin ? -1 : 1;
    int by_path = strcmp(a->origin.path, b->origin.path);
    if (by_path != 0)
        return by_path;
    return (a->origin.id > b->origin.id) - (a->origin.id < b->origin.id);
}

// The time of one move, and the change that it made, say nothing of how a game ended.
static bool is_worth_listing(const timeline_number *number) {
    return number->kind != NUMBER_OF_MOVE && number->kind != NUMBER_OF_CHANGE;
}

static void take_last_numbers(listed_game *self, const record *source) {
    timeline line;
    timeline_init(&line, source);
    self->steps = record_length(source);
    self->lacks_stats = source->bots[self->seat].warnings[WARNING_STAT][0] != '\0';
    self->last = xcalloc((size_t)line.counts[self->seat], sizeof *self->last);
    for (int i = 0; i < line.counts[self->seat]; i++) {
        const timeline_number *number = &line.numbers[self->seat][i];
        double value = timeline_latest(number, line.length - 1);
        if (!is_worth_listing(number) || isnan(value))
            continue;
        self->last[self->last_count++] = (last_number){xstrdup(number->name), value};
        self->game_count += i < line.game_count;
    }
    timeline_destroy(&line);
}

// The second reading, which meets the games in the same order as the first did.
typedef struct {
    game_listing *listing;
    listed_game **wanted; // by place; NULL for a game whose replay is not needed
    int place;
} rereading;

static bool read_replay(void *context, int part, const history_entry *entry, failure *why) {
    rereading *self = context;
    if (side_of(self->listing, entry) == NO_SEAT || self->place == self->listing->count)
        return true;
    listed_game *wanted = self->wanted[self->place++];
    if (!wanted || !entry->is_whole)
        return true;
    record source;
    bool ok = results_record(&self->listing->pooled, entry, NULL, &source, why);
    if (ok)
        take_last_numbers(wanted, &source);
    record_destroy(&source);
    return ok;
}

static bool read_replays(game_listing *self, int most, failure *why) {
    rereading again = {self, .wanted = xcalloc((size_t)self->count, sizeof(listed_game *))};
    for (int i = 0; i < self->count && i < most; i++)
        again.wanted[self->games[i].place] = &self->games[i];
    bool ok = results_visit(&self->pooled, read_replay, &again, why);
    free(again.wanted);
    return ok;
}

bool game_listing_take(game_listing *self, int most, failure *why) {
    if (!results_visit(&self->pooled, add_game, self, why))
        return false;
    if (self->count == 0)
        return true;
    qsort(self->games, (size_t)self->count, sizeof *self->games, heaviest_loss_first);
    return read_replays(self, most, why);
}

void game_listing_destroy(game_listing *self) {
    results_destroy(&self->pooled);
    for (int i = 0; i < self->count; i++) {
        for (int number = 0; number < self->games[i].last_count; number++)
            free(self->games[i].last[number].name);
        free(self->games[i].last);
    }
    free(self->games);
    *self = (game_listing){0};
}
