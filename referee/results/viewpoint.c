#include "referee/results/viewpoint.h"

#include "support/files/path.h"

const char *const game_filter_names[ONLY_KINDS] = {"wins", "losses", "forfeits"};

int viewpoint_busiest(const results *pooled) {
    int64_t games[ROSTER_MAX] = {0};
    int busiest = 0;
    for (int bot = 0; !pooled->sums->pooled && bot < pooled->setup->field.count; bot++)
        games[bot] = tally_game_count(&pooled->sums->bots[bot]);
    bool has_names = !pooled->keeps_nameless || pooled->nameless < pooled->part_count;
    for (int i = 0; i < pooled->game_count; i++) {
        const pooled_game *each = &pooled->games[i];
        const lone_game *lone = &pooled->parts[each->part].lone;
        if (has_names && lone->is_nameless)
            continue;
        for (int seat = 0; seat < SEATS; seat++)
            if (!lone->is_shared[seat])
                games[each->bots[seat]]++;
    }
    if (pooled->filter.is_on && pooled->filter.opponent != ANY_BOT)
        games[pooled->filter.opponent] = -1;
    for (int bot = 1; bot < pooled->setup->field.count; bot++)
        if (games[bot] > games[busiest])
            busiest = bot;
    return busiest;
}

// The last version of a league that is not retired and has played, or ANY_BOT.
static int newest_version(const results *pooled) {
    for (int bot = pooled->setup->field.count - 1; bot >= 0; bot--)
        if (!pooled->members[bot].is_retired && tally_game_count(&pooled->sums->bots[bot]) > 0)
            return bot;
    return ANY_BOT;
}

static int usual_side(const results *pooled) {
    const pairing_filter *filter = &pooled->filter;
    if (filter->is_on && filter->bot != ANY_BOT)
        return filter->bot;
    int own = pooled->claimed ? results_find_bot(pooled, SIDE_OWN) : ANY_BOT;
    if (results_are_about_first_bot(pooled))
        own = 0;
    else if (own == ANY_BOT && pooled->is_league)
        own = newest_version(pooled);
    bool is_opponent = filter->is_on && own == filter->opponent;
    return own == ANY_BOT || is_opponent ? viewpoint_busiest(pooled) : own;
}

bool viewpoint_init(viewpoint *self, const results *pooled, const char *name, game_filter only) {
    const roster *field = &pooled->setup->field;
    if (!name && pooled->keeps_nameless && pooled->nameless == pooled->part_count) {
        *self = (viewpoint){.bot = -1, .only = only};
        return true;
    }
    int bot = name ? results_find_bot(pooled, name) : usual_side(pooled);
    *self = (viewpoint){bot, name, .is_named = name != NULL, .only = only};
    if (bot < 0)
        return string_list_has(&pooled->stand_ins, name) ||
               string_list_has(&pooled->relieved, name);
    self->name = field->at[bot].name;
    return true;
}

bool game_filter_passes(game_filter only, const game_outcome *outcome, int seat) {
    int half_points = outcome_half_points(outcome, seat);
    switch (only) {
    case ONLY_WINS:
        return half_points == 2;
    case ONLY_LOSSES:
        return half_points == 0;
    case ONLY_FORFEITS:
        return outcome->faults[seat] != FAULT_NONE;
    default:
        return true;
    }
}

int viewpoint_seat(const viewpoint *self, const history_entry *entry) {
    for (int seat = 0; seat < SEATS; seat++)
        if (entry->fixture.bots[seat] == self->bot &&
            game_filter_passes(self->only, &entry->outcome, seat))
            return seat;
    return NO_SEAT;
}

int viewpoint_other_seat(const results *pooled, const history_entry *entry) {
    if (pooled->filter.is_on && pooled->filter.opponent != ANY_BOT)
        return entry->fixture.bots[0] == pooled->filter.opponent ? 1 : 0;
    return entry->outcome.winner == 0 ? 1 : 0;
}

void track_record_add(track_record *self, const game_outcome *outcome, int seat) {
    int half_points = outcome_half_points(outcome, seat);
    self->games++;
    self->wins += half_points == 2;
    self->draws += half_points == 1;
    self->losses += half_points == 0;
    self->forfeits += outcome->faults[seat] != FAULT_NONE;
}
