#include "referee/analyze/overview.h"

#include "referee/results/standings.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>

// `found` is NULL for a game that was not analysed.
static void enter(ledger *self, const history_entry *entry, const assessment *found, int seat,
                  double tolerance) {
    int64_t deal = (int64_t)fixture_deal_key(&entry->fixture);
    const int64_t *scores = entry->outcome.scores;
    track_record_add(&self->record, &entry->outcome, seat);
    if (!found)
        return;
    for (int part = 0; part < MARGIN_PARTS; part++) {
        grouped_add(&self->parts[part], deal, found->parts[seat][part]);
        self->has_gained[part] |= found->parts[seat][part] > tolerance;
    }
    grouped_add(&self->parts[MARGIN_ITSELF], deal, (double)(scores[seat] - scores[1 - seat]));
}

static void enter_for_both(overview *self, const history_entry *entry, const assessment *found) {
    double tolerance = self->study->part->tolerance;
    for (int seat = 0; seat < SEATS; seat++) {
        ledger *of = self->bots[entry->fixture.bots[seat]].of;
        enter(&of[seat], entry, found, seat, tolerance);
        enter(&of[BOTH_SEATS], entry, found, seat, tolerance);
    }
}

// Here and below, `source` is NULL if the game's replay was not kept.
static void count_game(overview *self, const history_entry *entry, const record *source) {
    if (!source) {
        self->short_lines++;
        return;
    }
    for (int seat = 0; seat < SEATS; seat++)
        self->taken_over += record_is_shared(source, seat);
    // A forfeit has no price, but its numbers and times count as those of any other game do.
    if (entry->outcome.status == STATUS_FINISHED || !self->study->part)
        self->analysed++;
    else
        self->passed_over++;
}

static void add_to_ledgers(overview *self, int part, const history_entry *entry,
                           const record *source) {
    if (!source || entry->outcome.status != STATUS_FINISHED) {
        enter_for_both(self, entry, NULL);
        return;
    }
    const analyst *study = self->study;
    game_origin origin = results_origin(self->pooled, part, entry);
    assessment found = study->part->assess(study->state, source);
    study->part->add_to_profiles(study->state, source, origin.path, origin.id);
    enter_for_both(self, entry, &found);
}

static bool add_game(void *context, int part, const history_entry *entry, failure *why) {
    overview *self = context;
    int seat = viewpoint_seat(&self->side, entry);
    bool is_solved = self->study->part != NULL;
    if (seat == NO_SEAT && !is_solved)
        return true;
    record source;
    record_init(&source, NULL);
    bool ok = !entry->is_whole || results_record(self->pooled, entry, self->study, &source, why);
    const record *kept = entry->is_whole ? &source : NULL;
    if (ok)
        count_game(self, entry, kept);
    if (ok && is_solved)
        add_to_ledgers(self, part, entry, kept);
    if (ok && seat != NO_SEAT)
        breakdown_add(&self->own, self->pooled, part, entry, kept, seat);
    record_destroy(&source);
    return ok;
}

static int64_t weight(const overview *self, int bot) {
    return bot == self->side.bot ? INT64_MAX : self->bots[bot].of[BOTH_SEATS].record.games;
}

// An insertion sort, which leaves bots of equal weight in the roster's order.
static void order_bots(overview *self, int count) {
    for (int bot = 0; bot < count; bot++) {
        int place = bot;
        while (place > 0 && weight(self, bot) > weight(self, self->order[place - 1])) {
            self->order[place] = self->order[place - 1];
            place--;
        }
        self->order[place] = bot;
    }
}

// The margins are those of the standings, which may count games that cannot be analysed.
static void settle_margins(overview *self) {
    standings ranking;
    standings_init_read(&ranking, self->pooled);
    self->counts_forfeits = ranking.counts_forfeits && ranking.tally->forfeits > 0;
    self->margins_differ = self->counts_forfeits;
    for (int bot = 0; bot < ranking.count; bot++) {
        const standing *row = standings_row(&ranking, bot);
        const grouped_mean *analysed = &self->bots[bot].of[BOTH_SEATS].parts[MARGIN_ITSELF];
        estimate margin = row->mean[MEASURE_MARGIN];
        self->bots[bot].margin = margin;
        self->margins_differ |= analysed->count != row->tally->mean[MEASURE_MARGIN].count;
        self->margins_differ |= fabs(grouped_estimate(analysed).value - margin.value) >= 0.5;
    }
    standings_destroy(&ranking);
}

bool overview_take(overview *self, int round, failure *why) {
    int count = self->pooled->setup->field.count;
    self->bots = xcalloc((size_t)count, sizeof *self->bots);
    self->order = xcalloc((size_t)count, sizeof *self->order);
    self->passed_over = self->pooled->interrupted;
    self->short_lines = self->pooled->walk.short_lines;
    if (self->study->part)
        self->study->part->focus(self->study->state, (move_choice){round, self->side.name});
    if (!results_visit(self->pooled, add_game, self, why))
        return false;
    breakdown_settle(&self->own, self->pooled->setup->rules);
    order_bots(self, count);
    if (self->study->part)
        settle_margins(self);
    return true;
}

void overview_destroy(overview *self) {
    breakdown_destroy(&self->own);
    free(self->bots);
    free(self->order);
}

estimate overview_mean(const overview *self, int bot, int seat, int part) {
    if (seat == BOTH_SEATS && part == MARGIN_ITSELF)
        return self->bots[bot].margin;
    if (part == MARGIN_ITSELF && self->margins_differ)
        return (estimate){NAN, NAN, NAN};
    return grouped_estimate(&self->bots[bot].of[seat].parts[part]);
}

int overview_leak(const overview *self, int bot) {
    const ledger *all = &self->bots[bot].of[BOTH_SEATS];
    const grouped_mean *parts = all->parts;
    if (parts[0].count < ADVICE_GAMES_MIN)
        return -1;
    int worst = -1;
    double most = self->study->part->tolerance;
    for (int part = 1; part < MARGIN_PARTS; part++) {
        estimate mean = grouped_estimate(&parts[part]);
        // A part that never gains, such as a bot's own mistakes, is a loss however much it varies.
        bool is_loss = mean.high < 0 || !all->has_gained[part];
        if (is_loss && -mean.value > most) {
            most = -mean.value;
            worst = part;
        }
    }
    return worst;
}
