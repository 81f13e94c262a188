// The next game is the one that narrows the ladder most. A game that is won with a chance of p
// teaches in proportion to p(1 - p), and teaches more the greater the doubt about the gap between
// its two players. So the pair with the largest product of the two is chosen, with some favour for
// the top of the ladder and for the newest player.
//
// The doubt about a gap is its variance, given all games so far. It is large for a new player, and
// also for two old ones whom only one-sided games connect, however many those are. Each game that
// is chosen lessens it at once, so games that run together are spread over the ladder.
//
// The choice depends on earlier results alone. It therefore drops out of the likelihood.
#include "referee/stats/matchmaker.h"

#include "referee/stats/triangle.h"
#include "support/system/memory.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_INTEREST 0.25    // in a player far down, where that in the leader is 1
#define CHALLENGE_SHARE 0.25   // of the newest player's games, against the best before it
enum { CHALLENGE_DEALS = 32 }; // enough to show a wide gap
enum { REFIT_SHARE = 8 };      // of a player's games, after which its strength is out of date
enum { SHORTLIST_MAX = 48 };   // The work goes with the cube of this.

typedef struct {
    int player;
    double interest;  // 0 if it does not play
    double precision; // of its strength, if all others were known
} candidate;

// The players among whom games are chosen until the next fit. In a large league these are the ones
// that need games most, and the strengths of the rest are taken as known.
struct shortlist {
    int count;
    candidate at[SHORTLIST_MAX];
    double lessons[SHORTLIST_MAX][SHORTLIST_MAX];    // what one more game of a pair would teach
    double covariance[SHORTLIST_MAX][SHORTLIST_MAX]; // of the strengths
};

void matchmaker_init(matchmaker *self, int players, int games_per_deal, uint64_t seed) {
    *self = (matchmaker){
        .games_per_deal = games_per_deal,
        .plays = xcalloc((size_t)players, sizeof *self->plays),
        .players = players,
        .dice = {seed},
        .strengths = xcalloc((size_t)players, sizeof *self->strengths),
        .games = xcalloc((size_t)players, sizeof *self->games),
        .next_deals = xcalloc((size_t)players, sizeof *self->next_deals),
        .pair_numbers = xcalloc(triangle_size(players), sizeof *self->pair_numbers),
        .pairs = xcalloc(triangle_size(players), sizeof *self->pairs),
        .bookings = xcalloc(triangle_size(players), sizeof *self->bookings),
        .played_at_fit = xcalloc((size_t)players, sizeof *self->played_at_fit),
        .shortlist = xcalloc(1, sizeof *self->shortlist),
    };
}

void matchmaker_destroy(matchmaker *self) {
    free(self->plays);
    free(self->strengths);
    free(self->games);
    free(self->next_deals);
    free(self->pair_numbers);
    free(self->pairs);
    free(self->bookings);
    free(self->played_at_fit);
    free(self->shortlist);
    *self = (matchmaker){0};
}

static int pair_of(matchmaker *self, int first, int second) {
    int *number = &self->pair_numbers[triangle_index(first, second)];
    if (*number == 0) {
        self->pairs[self->pair_count] = (rating_pair){.players = {first, second}};
        *number = ++self->pair_count;
    }
    return *number - 1;
}

void matchmaker_book(matchmaker *self, meeting game) {
    booking *booked = &self->bookings[pair_of(self, game.players[0], game.players[1])];
    if (game.deal >= booked->next_deal)
        booked->next_deal = game.deal + 1;
    booked->games++;
    for (int side = 0; side < 2; side++) {
        int player = game.players[side];
        self->games[player]++;
        if (game.deal >= self->next_deals[player])
            self->next_deals[player] = game.deal + 1;
    }
    self->unfitted++;
}

void matchmaker_learn(matchmaker *self, int first, int second, double share) {
    rating_pair *pair = &self->pairs[pair_of(self, first, second)];
    int side = pair->players[0] == first ? 0 : 1;
    pair->wins[side] += share;
    pair->wins[1 - side] += 1 - share;
}

static double lead(const matchmaker *self, int player, int other) {
    return self->strengths[player] - self->strengths[other];
}

// What one game between the two adds to the precision of their gap.
static double lesson(const matchmaker *self, int player, int other) {
    double chance = rating_chance(-fabs(lead(self, player, other)));
    return chance * (1 - chance);
}

// The same, where a game between equals teaches 1.
static double closeness(const matchmaker *self, int player, int other) {
    return 4 * lesson(self, player, other);
}

// What all the games between the two have taught, or are going to.
static double lessons_so_far(const matchmaker *self, int player, int other) {
    int number = self->pair_numbers[triangle_index(player, other)];
    return number ? (double)self->bookings[number - 1].games * lesson(self, player, other) : 0;
}

// The strongest of the players who were added before `end`, or -1.
static int best_before(const matchmaker *self, int end) {
    int best = -1;
    for (int i = 0; i < end; i++)
        if (self->plays[i] && (best < 0 || lead(self, i, best) > 0))
            best = i;
    return best;
}

static int newest_player(const matchmaker *self) {
    int newest = self->players - 1;
    while (!self->plays[newest])
        newest--;
    return newest;
}

static int by_need(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    double need_of_a = a->interest / a->precision, need_of_b = b->interest / b->precision;
    if (need_of_a != need_of_b)
        return need_of_a < need_of_b ? 1 : -1;
    return a->player - b->player;
}

static void choose_shortlist(const matchmaker *self, struct shortlist *list) {
    candidate *all = xcalloc((size_t)self->players, sizeof *all);
    int leader = best_before(self, self->players);
    for (int i = 0; i < self->players; i++) {
        all[i] = (candidate){i, .precision = 1 / pow(LEAGUE_PRIOR_SPREAD, 2)};
        if (self->plays[i])
            all[i].interest = fmax(LEAST_INTEREST, closeness(self, i, leader));
    }
    all[newest_player(self)].interest = 1;
    for (int i = 0; i < self->pair_count; i++) {
        const int *pair = self->pairs[i].players;
        double taught = lessons_so_far(self, pair[0], pair[1]);
        all[pair[0]].precision += taught;
        all[pair[1]].precision += taught;
    }
    qsort(all, (size_t)self->players, sizeof *all, by_need);
    list->count = self->players < SHORTLIST_MAX ? self->players : SHORTLIST_MAX;
    for (int i = 0; i < list->count; i++)
        list->at[i] = all[i];
    free(all);
}

// The covariance is the inverse of the matrix of precisions.
static void measure_doubt(const matchmaker *self, struct shortlist *list) {
    double *precisions = xcalloc(triangle_size(list->count), sizeof *precisions);
    for (int i = 0; i < list->count; i++) {
        int player = list->at[i].player;
        precisions[triangle_index(i, i)] = list->at[i].precision;
        for (int j = 0; j < i; j++) {
            int other = list->at[j].player;
            precisions[triangle_index(i, j)] = -lessons_so_far(self, player, other);
            list->lessons[i][j] = list->lessons[j][i] = lesson(self, player, other);
        }
    }
    triangle_factor(precisions, list->count);
    for (int i = 0; i < list->count; i++) {
        for (int j = 0; j < list->count; j++)
            list->covariance[i][j] = i == j;
        triangle_solve(precisions, list->count, list->covariance[i]);
    }
    free(precisions);
}

// A fit is slow, so it waits until there are enough new games to change it, or other players.
static bool is_fit_due(const matchmaker *self) {
    int64_t fewest = INT64_MAX;
    for (int i = 0; i < self->players; i++) {
        if (self->plays[i] != self->played_at_fit[i])
            return true;
        if (self->plays[i] && self->games[i] < fewest)
            fewest = self->games[i];
    }
    return self->unfitted > fewest / REFIT_SHARE + self->players / REFIT_SHARE;
}

static void fit(matchmaker *self) {
    self->unfitted = 0;
    for (int i = 0; i < self->players; i++)
        self->played_at_fit[i] = self->plays[i];
    rating_evidence evidence = {.players = self->players,
                                .anchor = 0,
                                .pairs = self->pairs,
                                .pair_count = self->pair_count,
                                .prior_spread = LEAGUE_PRIOR_SPREAD,
                                .guess = self->strengths};
    rating_find_strengths(&evidence, self->strengths);
    choose_shortlist(self, self->shortlist);
    measure_doubt(self, self->shortlist);
}

// This and the next two take places in the shortlist.
static double doubt_of_gap(const struct shortlist *list, int i, int j) {
    return list->covariance[i][i] + list->covariance[j][j] - 2 * list->covariance[i][j];
}

static double worth_of_game(const struct shortlist *list, int i, int j) {
    double interest = sqrt(list->at[i].interest * list->at[j].interest);
    return interest * list->lessons[i][j] * doubt_of_gap(list, i, j);
}

// This is the formula of Sherman and Morrison.
static void lessen_doubt(struct shortlist *list, int i, int j, int games) {
    double taught = games * list->lessons[i][j];
    double scale = taught / (1 + taught * doubt_of_gap(list, i, j));
    double with_gap[SHORTLIST_MAX]; // the covariance of each strength with the gap
    for (int k = 0; k < list->count; k++)
        with_gap[k] = list->covariance[k][i] - list->covariance[k][j];
    for (int row = 0; row < list->count; row++)
        for (int column = 0; column < list->count; column++)
            list->covariance[row][column] -= scale * with_gap[row] * with_gap[column];
}

// Those who play come first in the shortlist, so its first two can always meet.
static void find_best_game(const struct shortlist *list, int places[2]) {
    places[0] = 1;
    places[1] = 0;
    double most = 0;
    for (int i = 1; i < list->count; i++) {
        for (int j = 0; j < i; j++) {
            double worth = worth_of_game(list, i, j);
            if (worth <= most)
                continue;
            most = worth;
            places[0] = i;
            places[1] = j;
        }
    }
}

// Whether the newest player is better is told by its own games against the best before it.
static bool is_challenge_due(matchmaker *self, int newest, int champion) {
    const booking *booked = &self->bookings[pair_of(self, newest, champion)];
    bool is_early = booked->games < (int64_t)CHALLENGE_DEALS * self->games_per_deal;
    return rng_unit(&self->dice) <
           CHALLENGE_SHARE * (is_early ? 1 : pow(closeness(self, newest, champion), 2));
}

// Each player works through the same deals from the first, so all have those in common.
static meeting book_meeting(matchmaker *self, int player, int opponent) {
    int junior = self->games[opponent] < self->games[player] ? opponent : player;
    int64_t deal = self->games[junior] / self->games_per_deal;
    int64_t unplayed = self->bookings[pair_of(self, player, opponent)].next_deal;
    meeting chosen = {.deal = deal > unplayed ? deal : unplayed};
    int seat = rng_below(&self->dice, 2);
    chosen.players[seat] = player;
    chosen.players[1 - seat] = opponent;
    for (int i = 0; i < self->games_per_deal; i++)
        matchmaker_book(self, chosen);
    return chosen;
}

meeting matchmaker_next(matchmaker *self) {
    if (is_fit_due(self))
        fit(self);
    struct shortlist *list = self->shortlist;
    int places[2];
    find_best_game(list, places);
    int player = list->at[places[0]].player, opponent = list->at[places[1]].player;

    int newest = newest_player(self);
    int champion = best_before(self, newest);
    if ((player == newest || opponent == newest) && is_challenge_due(self, newest, champion))
        return book_meeting(self, newest, champion);
    lessen_doubt(list, places[0], places[1], self->games_per_deal);
    return book_meeting(self, player, opponent);
}

int64_t matchmaker_new_deal(const matchmaker *self, const bool players[]) {
    int64_t deal = 0;
    for (int i = 0; i < self->players; i++)
        if (players[i] && self->next_deals[i] > deal)
            deal = self->next_deals[i];
    return deal;
}

int matchmaker_draw_rival(matchmaker *self, const bool players[]) {
    int drawn = -1;
    double total = 0;
    for (int rival = 0; rival < self->players; rival++) {
        if (!players[rival])
            continue;
        double taught = 0;
        for (int other = 0; other < self->players; other++)
            taught += players[other] ? lesson(self, rival, other) : 0;
        // Each takes the place of the one drawn so far, with its share of the total so far.
        total += taught;
        if (drawn < 0 || rng_unit(&self->dice) * total < taught)
            drawn = rival;
    }
    return drawn;
}
