#include "referee/store/swiss.h"

#include "referee/stats/triangle.h"

#include <stdlib.h>

enum { BYE = -1, UNPAIRED = -2 };

static bool pairs_before(const swiss *self, int a, int b) {
    int64_t lead = self->player[a].total - self->player[b].total;
    return lead > 0 || (lead == 0 && a > b);
}

// By insertion, since the order changes little from round to round.
static void sort_players(swiss *self) {
    for (int i = 1; i < self->players; i++) {
        int player = self->order[i], place = i;
        for (; place > 0 && pairs_before(self, player, self->order[place - 1]); place--)
            self->order[place] = self->order[place - 1];
        self->order[place] = player;
    }
}

// The lowest placed of those with the fewest byes.
static void give_bye(swiss *self) {
    int chosen = self->order[self->players - 1];
    for (int i = self->players - 2; i >= 0; i--)
        if (self->player[self->order[i]].byes < self->player[chosen].byes)
            chosen = self->order[i];
    self->player[chosen].opponent = BYE;
}

static int choose_opponent(const swiss *self, int place) {
    int rematch = UNPAIRED;
    for (int i = place + 1; i < self->players; i++) {
        int other = self->order[i];
        if (self->player[other].opponent != UNPAIRED)
            continue;
        if (self->meetings[triangle_index(self->order[place], other)] == 0)
            return other;
        if (rematch == UNPAIRED)
            rematch = other;
    }
    return rematch;
}

static void pair_round(swiss *self) {
    self->round++;
    sort_players(self);
    for (int i = 0; i < self->players; i++)
        self->player[i].opponent = UNPAIRED;
    if (self->players % 2 != 0)
        give_bye(self);
    for (int place = 0, paired = 0; place < self->players; place++) {
        int player = self->order[place];
        if (self->player[player].opponent != UNPAIRED)
            continue;
        int other = choose_opponent(self, place);
        self->player[player].opponent = other;
        self->player[other].opponent = player;
        self->pairs[paired][0] = player < other ? player : other;
        self->pairs[paired++][1] = player < other ? other : player;
    }
}

bool swiss_init(swiss *self, int players, int64_t bye_score) {
    size_t count = (size_t)players;
    *self = (swiss){
        .players = players,
        .bye_score = bye_score,
        .player = calloc(count, sizeof *self->player),
        .meetings = calloc(triangle_size(players), sizeof *self->meetings),
        .pairs = calloc(count / 2, sizeof *self->pairs),
        .order = calloc(count, sizeof *self->order),
    };
    if (!self->player || !self->meetings || !self->pairs || !self->order)
        return false;
    for (int i = 0; i < players; i++)
        self->order[i] = players - 1 - i;
    pair_round(self);
    return true;
}

void swiss_destroy(swiss *self) {
    free(self->player);
    free(self->meetings);
    free(self->pairs);
    free(self->order);
    *self = (swiss){0};
}

void swiss_next_round(swiss *self) {
    for (int i = 0; i < self->players; i++) {
        swiss_player *player = &self->player[i];
        if (player->opponent == BYE) {
            player->byes++;
            player->total += self->bye_score;
        } else {
            int64_t against = self->player[player->opponent].in_round;
            player->total += player->in_round;
            player->rounds_won += player->in_round > against;
            player->opponents_running += against;
            if (i < player->opponent)
                self->meetings[triangle_index(i, player->opponent)]++;
        }
        player->own_running_sum += player->total;
        player->opponents_running_sum += player->opponents_running;
    }
    for (int i = 0; i < self->players; i++)
        self->player[i].in_round = 0;
    pair_round(self);
}

void swiss_tie_breaks(const swiss *self, int player, double tie_breaks[SWISS_TIE_BREAKS]) {
    const swiss_player *own = &self->player[player];
    int64_t opponents_totals = 0;
    for (int other = 0; other < self->players; other++)
        opponents_totals +=
            self->meetings[triangle_index(player, other)] * self->player[other].total;
    tie_breaks[0] = own->rounds_won;
    tie_breaks[1] = (double)opponents_totals / 2;
    tie_breaks[2] = (double)own->own_running_sum / 2;
    tie_breaks[3] = (double)own->opponents_running_sum / 2;
}
