#include "referee/compare/reasons.h"

#include "referee/run/history.h"
#include "replays/replay.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    bookmark place;
    fixture fixture;
    game_outcome outcome;
    record played;
    priced_move (*moves)[SEATS]; // by step; NULL if the game was forfeited
} priced_game;

// A seat of a game, and the version that had it.
typedef struct {
    const priced_game *priced;
    int seat;
    int version;
} version_seat;

// What the deal that is being read has come to.
typedef struct {
    double parts[REASON_PARTS];
    double by_opponents[REASON_PARTS];
} deal_gains;

typedef struct {
    reasons *found;
    const plan *plan;
    const analyst *study;
    int64_t games_left; // the run may have grown since it was counted
    contrast deals;     // says where a deal ends, and whether it counts
    deal_gains open;
    grouped_mean parts[REASON_PARTS];
    priced_game waiting[SEATS]; // for their twins
} splitter;

double reasons_for_leader(const reasons *self, double gain) {
    return self->leader == NEW ? gain : -gain;
}

// Categories are static strings, so their addresses tell them apart.
static part_change *change_for(reasons *self, int part, const char *category, int round) {
    for (int i = 0; i < self->change_count; i++) {
        part_change *each = &self->changes[i];
        if (each->part == part && each->category == category && each->round == round)
            return each;
    }
    self->changes = array_extend(self->changes, self->change_count, sizeof *self->changes);
    part_change *added = &self->changes[self->change_count++];
    *added = (part_change){.part = part, .category = category, .round = round};
    return added;
}

// Examples are kept with the category, or with the round if there is none.
static part_change *home_of(reasons *self, int part, const char *category, int round) {
    return change_for(self, part, category, category ? 0 : round);
}

static void add_change(reasons *self, int part, const char *category, int round, double gain) {
    change_for(self, part, NULL, round)->open_gain += gain;
    if (category)
        change_for(self, part, category, 0)->open_gain += gain;
}

static void add_moves(splitter *self, version_seat side) {
    const priced_game *priced = side.priced;
    bool is_head_to_head = contrast_is_head_to_head(self->plan);
    double sign = side.version == NEW ? 1 : -1;
    for (int step = 1; step < priced->played.step_count; step++) {
        const priced_move *move = &priced->moves[step][side.seat];
        bool is_joint = self->study->part->move_kinds[move->part].is_joint;
        // Head to head, both versions are added from one game, and a joint gain would count twice.
        double gain = sign * move->gain * (is_joint && is_head_to_head ? 0.5 : 1);
        self->open.parts[move->part] += gain;
        add_change(self->found, move->part, move->category, priced->played.steps[step].round, gain);
        if (is_joint || is_head_to_head)
            continue;
        const priced_move *reply = &priced->moves[step][1 - side.seat];
        self->open.parts[reply->part] -= sign * reply->gain;
        self->open.by_opponents[reply->part] -= sign * reply->gain;
    }
}

static void show_forfeit(reason_example *example, version_seat side, double weight) {
    const record *played = &side.priced->played;
    const record_fault *fault = &played->bots[side.seat].fault;
    *example = (reason_example){weight, FORFEIT_PART, fault->round, .seat = side.seat};
    example_move *shown = &example->of[side.version];
    *shown = (example_move){side.priced->place, played->step_count, .gain = -weight};
    phrase_set(&shown->move, "forfeits: %s", fault_kind_names[fault->kind]);
}

// `loser` is the version that fared worse, by its own forfeit or by one of the other's opponent.
static void add_forfeit(splitter *self, version_seat loser, double gain) {
    const record_fault *fault = &loser.priced->played.bots[loser.seat].fault;
    self->open.parts[FORFEIT_PART] += gain;
    if (!fault->kind) {
        self->open.by_opponents[FORFEIT_PART] += gain;
        return;
    }
    const char *kind = fault_kind_names[fault->kind];
    add_change(self->found, FORFEIT_PART, kind, fault->round, gain);
    reason_example *example = &home_of(self->found, FORFEIT_PART, kind, fault->round)->lone;
    if (loser.version != self->found->leader && example->weight == 0)
        show_forfeit(example, loser, fabs(gain));
}

static void add_pair(splitter *self, version_seat newer, version_seat older) {
    double gain =
        contrast_margin_gain(self->plan, (played_seat){&newer.priced->outcome, newer.seat},
                             (played_seat){&older.priced->outcome, older.seat});
    if (newer.priced->moves && older.priced->moves) {
        add_moves(self, newer);
        add_moves(self, older);
    } else if (gain != 0) {
        add_forfeit(self, gain < 0 ? newer : older, gain);
    }
}

static void show_move(const splitter *self, reason_example *example, version_seat side, int step) {
    const record *played = &side.priced->played;
    const priced_move *move = &side.priced->moves[step][side.seat];
    move_story story = analyst_tell(self->study, played, step, side.seat);
    example->part = move->part;
    example->round = played->steps[step].round;
    example->seat = side.seat;
    example->setting = story.setting;
    example->of[side.version] =
        (example_move){side.priced->place, step, move->gain, story.played, story.best};
}

static part_change *home_of_move(splitter *self, version_seat side, int step) {
    const priced_move *move = &side.priced->moves[step][side.seat];
    return home_of(self->found, move->part, move->category, side.priced->played.steps[step].round);
}

static bool beats(const splitter *self, double weight, const reason_example *example) {
    return weight > self->study->part->tolerance && weight > example->weight;
}

static void seek_lone_examples(splitter *self, version_seat trailer) {
    for (int step = 1; step < trailer.priced->played.step_count; step++) {
        const priced_move *move = &trailer.priced->moves[step][trailer.seat];
        reason_example *example = &home_of_move(self, trailer, step)->lone;
        // The best move may lose too, if it is a joint one, but it is no example of a mistake.
        if (move->loss <= self->study->part->tolerance || !beats(self, -move->gain, example))
            continue;
        example->weight = -move->gain;
        show_move(self, example, trailer, step);
    }
}

static void seek_shared_examples(splitter *self, version_seat leader, version_seat trailer) {
    int steps = leader.priced->played.step_count;
    for (int step = 1; step < steps && step < trailer.priced->played.step_count; step++) {
        const priced_move *better = &leader.priced->moves[step][leader.seat];
        const priced_move *worse = &trailer.priced->moves[step][trailer.seat];
        if (better->position != worse->position)
            continue;
        reason_part *part = &self->found->parts[worse->part];
        part->shared++;
        if (better->loss == worse->loss)
            continue;
        part->unlike++;
        reason_example *example = &home_of_move(self, trailer, step)->shared;
        if (!beats(self, better->gain - worse->gain, example))
            continue;
        example->weight = better->gain - worse->gain;
        show_move(self, example, leader, step);
        show_move(self, example, trailer, step);
    }
}

static version_seat seat_in(const priced_game *priced, int seat) {
    return (version_seat){priced, seat, priced->fixture.bots[seat]};
}

static void compare_twins(splitter *self, const priced_game *first, const priced_game *second) {
    if (!first->moves || !second->moves)
        return;
    for (int seat = 0; seat < SEATS; seat++) {
        int version = first->fixture.bots[seat];
        if (version == self->found->leader)
            seek_shared_examples(self, seat_in(first, seat), seat_in(second, seat));
        else if (version < VERSIONS)
            seek_shared_examples(self, seat_in(second, seat), seat_in(first, seat));
    }
}

static void close_deal(splitter *self) {
    reasons *found = self->found;
    const contrast_deal *deal = &self->deals.closed;
    // The first part takes what is left, so that the table's rounding cannot spoil the sum.
    self->open.parts[0] = deal->margin;
    for (int part = 1; part < REASON_PARTS; part++)
        self->open.parts[0] -= self->open.parts[part];
    for (int part = 0; deal->is_telling && part < REASON_PARTS; part++) {
        grouped_add(&self->parts[part], self->deals.deals, self->open.parts[part] / deal->parts);
        found->parts[part].by_opponents += self->open.by_opponents[part] / deal->parts;
    }
    for (int i = 0; i < found->change_count; i++) {
        found->changes[i].gain += found->changes[i].open_gain / deal->parts;
        found->changes[i].open_gain = 0;
    }
    self->open = (deal_gains){0};
}

static void price_moves(const analyst *study, priced_game *priced) {
    study->part->assess(study->state, &priced->played);
    priced->moves = xcalloc((size_t)priced->played.step_count, sizeof *priced->moves);
    for (int step = 1; step < priced->played.step_count; step++)
        for (int seat = 0; seat < SEATS; seat++)
            priced->moves[step][seat] = study->part->price(study->state, step, seat);
}

static void priced_game_destroy(priced_game *self) {
    record_destroy(&self->played);
    free(self->moves);
    *self = (priced_game){0};
}

// A game that must wait for its twin is taken over, and left empty.
static void add_game(splitter *self, priced_game *priced) {
    if (priced->outcome.status == STATUS_FINISHED)
        price_moves(self->study, priced);
    for (int seat = 0; priced->moves && seat < SEATS; seat++)
        if (priced->fixture.bots[seat] == 1 - self->found->leader)
            seek_lone_examples(self, seat_in(priced, seat));

    bool is_second;
    int place = contrast_twin_place(self->plan, &priced->fixture, &is_second);
    int seat = contrast_seat_of_version(&priced->fixture);
    if (contrast_is_head_to_head(self->plan))
        add_pair(self, seat_in(priced, seat), seat_in(priced, 1 - seat));
    else if (is_second)
        add_pair(self, seat_in(&self->waiting[place], seat), seat_in(priced, seat));

    int64_t deals_before = self->deals.deals;
    contrast_add(&self->deals, self->plan, &priced->fixture, &priced->outcome);
    if (self->deals.deals > deals_before)
        close_deal(self);

    if (place != NO_TWIN && is_second) {
        compare_twins(self, &self->waiting[place], priced);
    } else if (place != NO_TWIN) {
        priced_game_destroy(&self->waiting[place]);
        self->waiting[place] = *priced;
        *priced = (priced_game){0};
    }
}

static bool read_game(void *context, const history_entry *entry, failure *why) {
    splitter *self = context;
    if (self->games_left == 0)
        return true;
    self->games_left--;
    priced_game priced = {bookmark_of(entry, 0), entry->fixture, .outcome = entry->outcome};
    bool ok = history_record(entry, self->study, &priced.played, why);
    if (ok)
        add_game(self, &priced);
    priced_game_destroy(&priced);
    return ok;
}

// An insertion sort, which leaves equal changes in the order in which they were met.
static void rank_changes(reasons *self) {
    for (int i = 1; i < self->change_count; i++) {
        part_change moved = self->changes[i];
        int place = i;
        while (place > 0 &&
               reasons_for_leader(self, moved.gain - self->changes[place - 1].gain) > 0) {
            self->changes[place] = self->changes[place - 1];
            place--;
        }
        self->changes[place] = moved;
    }
}

static int find_main_part(const reasons *self) {
    int main_part = NO_PART;
    double most = 0.5; // less would be shown as 0
    for (int part = 0; part < REASON_PARTS; part++) {
        double gain = reasons_for_leader(self, self->parts[part].gain.value);
        if (gain > most) {
            most = gain;
            main_part = part;
        }
    }
    return main_part;
}

// The weightiest from the changes that are named, or failing that the first from any other.
static const reason_example *find_example(const reasons *self, int part, bool is_shared) {
    const reason_example *best = NULL;
    int seen[2] = {0}; // rounds, and categories
    for (int i = 0; i < self->change_count; i++) {
        const part_change *change = &self->changes[i];
        const reason_example *example = is_shared ? &change->shared : &change->lone;
        if (change->part != part)
            continue;
        bool is_named = seen[change->category != NULL]++ < CHANGES_NAMED;
        if (example->weight > 0 && (!best || (is_named && example->weight > best->weight)))
            best = example;
    }
    return best;
}

static const reason_example *choose_example(const reasons *self) {
    const reason_example *shared = find_example(self, self->main_part, true);
    return shared ? shared : find_example(self, self->main_part, false);
}

static void sum_up(splitter *self, double heavy_loss) {
    const move_kind forfeits = {"forfeits", "forfeits_interval", .is_joint = false};
    reasons *found = self->found;
    double deals = (double)self->deals.margin.count;
    for (int part = 0; part < REASON_PARTS; part++) {
        reason_part *each = &found->parts[part];
        each->kind = part == FORFEIT_PART ? forfeits : self->study->part->move_kinds[part];
        each->gain = verdict_margin(&self->parts[part], true, heavy_loss);
        each->by_opponents /= deals;
    }
    for (int i = 0; i < found->change_count; i++)
        found->changes[i].gain /= deals;
    rank_changes(found);
    found->main_part = find_main_part(found);
    if (found->main_part != NO_PART)
        found->example = choose_example(found);
    found->is_found = true;
}

static int leader_of(const bot_verdict *result) {
    if (result->kind == VERDICT_BETTER || result->kind == VERDICT_WORSE)
        return result->kind == VERDICT_BETTER ? NEW : OLD;
    return result->margin.value < 0 ? OLD : NEW;
}

bool reasons_find(reasons *self, const tally *sums, const char *folder, const analyst *study,
                  progress *line, failure *why) {
    bot_verdict result = verdict_on_comparison(sums);
    *self = (reasons){.leader = leader_of(&result)};
    if (!study->part || !sums->plan->luck || isnan(result.margin.value))
        return true;
    splitter state = {self, sums->plan, study, .games_left = sums->games};
    history past = {.shown = progress_begin(line, "analysing games")};
    bool ok = history_read_run(&past, folder, sums->plan,
                               &(history_visitor){&state, .visit = read_game}, why);
    progress_clear(line);
    if (ok)
        sum_up(&state, tally_heavy_loss(sums));
    for (int place = 0; place < SEATS; place++)
        priced_game_destroy(&state.waiting[place]);
    return ok;
}

void reasons_destroy(reasons *self) {
    free(self->changes);
    *self = (reasons){0};
}
