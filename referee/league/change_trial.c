#include "referee/league/change_trial.h"

#include "support/system/memory.h"

#include <stdlib.h>

// A change that is still open after so many deals is a small one. From then on it is played for
// only when no other is open, and the ladder gets most of the games.
enum { EARLY_DEALS = 100 };

// Games for the ladder, for each game of a round.
#define LADDER_GAMES_EARLY 0.25
#define LADDER_GAMES_LATE 3.0

void change_trial_init(change_trial *self, const results *past, matchmaker *chooser) {
    *self = (change_trial){
        .rules = past->rules,
        .chooser = chooser,
        .changes = changes_begin(chooser->players, past->members),
        .states = xcalloc((size_t)chooser->players, sizeof *self->states),
        .is_waiting = xcalloc((size_t)chooser->players, sizeof *self->is_waiting),
    };
    changes_add(self->changes, self->rules, past->games, past->game_count);
}

void change_trial_destroy(change_trial *self) {
    free(self->changes);
    free(self->results);
    free(self->states);
    free(self->is_waiting);
    *self = (change_trial){0};
}

// A verdict is slow to work out, and in a large league few changes gain a sample between two
// rounds.
static bool is_settled(change_trial *self, int version) {
    const change_sums *change = &self->changes[version];
    change_state *state = &self->states[version];
    if (state->samples != change->score.count) {
        state->samples = change->score.count;
        state->is_settled = change_verdict(change, self->rules, 0).kind != VERDICT_UNKNOWN;
    }
    return state->is_settled;
}

static bool is_open(change_trial *self, int version, int64_t most_deals) {
    const change_sums *change = &self->changes[version];
    const bool *plays = self->chooser->plays;
    if (change->before == NO_VERSION || !plays[version] || !plays[change->before])
        return false;
    // Where forfeits cancel, a round gives no sample.
    return change->score.count < most_deals && self->states[version].rounds < most_deals &&
           !is_settled(self, version);
}

// Calls the versions of each open change that has fewer deals than that. Returns if there are any.
static bool call_versions(change_trial *self, int64_t most_deals) {
    bool has_any = false;
    for (int version = 0; version < self->chooser->players; version++) {
        if (!is_open(self, version, most_deals))
            continue;
        self->is_waiting[version] = true;
        self->is_waiting[self->changes[version].before] = true;
        self->states[version].rounds++;
        has_any = true;
    }
    return has_any;
}

static void begin_round(change_trial *self) {
    bool is_early = call_versions(self, EARLY_DEALS);
    if (!is_early && !call_versions(self, INT64_MAX)) {
        self->ladder_games = self->chooser->players;
        return;
    }
    self->next.deal = matchmaker_new_deal(self->chooser, self->is_waiting);
    int host = matchmaker_draw_rival(self->chooser, self->is_waiting);
    self->host_seat = rng_below(&self->chooser->dice, SEATS);
    self->next.players[self->host_seat] = host;
    self->is_waiting[host] = false;
    for (int version = 0; version < self->chooser->players; version++)
        if (self->is_waiting[version])
            self->ladder_games += is_early ? LADDER_GAMES_EARLY : LADDER_GAMES_LATE;
}

// Takes the next version that is to meet the host, or returns NO_VERSION. The newest comes first.
static int take_waiting(change_trial *self) {
    const bool *plays = self->chooser->plays;
    for (int version = self->chooser->players - 1; version >= 0; version--) {
        bool was_waiting = self->is_waiting[version];
        self->is_waiting[version] = false;
        if (was_waiting && plays[version] && plays[self->next.players[self->host_seat]])
            return version;
    }
    return NO_VERSION;
}

meeting change_trial_next(change_trial *self) {
    int guest = take_waiting(self);
    if (guest == NO_VERSION && self->ladder_games < 1) {
        begin_round(self);
        guest = take_waiting(self);
    }
    if (guest == NO_VERSION) {
        self->ladder_games--;
        return matchmaker_next(self->chooser);
    }
    self->next.players[1 - self->host_seat] = guest;
    for (int i = 0; i < self->chooser->games_per_deal; i++)
        matchmaker_book(self->chooser, self->next);
    return self->next;
}

void change_trial_learn(change_trial *self, pooled_game result) {
    if (self->result_count > 0 && self->results[0].deal != result.deal) {
        changes_add(self->changes, self->rules, self->results, self->result_count);
        free(self->results);
        self->results = NULL;
        self->result_count = 0;
    }
    self->results = array_extend(self->results, self->result_count, sizeof *self->results);
    self->results[self->result_count++] = result;
}
