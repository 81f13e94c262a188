// What a bot should mend, by what it really cost. A bid that a perfect opponent would punish may do
// well against those that it meets, so a way of bidding counts only if its auctions lost points.
// The right bid never loses any.
#include "replays/games/yacht/profile.h"

#include <math.h>

enum { COST_MIN = 1000 }; // points a game

typedef struct {
    phrase *at;
    double costs[ADVICE_MAX];
    int count;
} ranking;

// Makes room for a piece of advice, in order of cost. Returns where to write it.
static phrase *rank(ranking *self, double cost) {
    int place = self->count++;
    while (place > 0 && cost > self->costs[place - 1]) {
        self->at[place] = self->at[place - 1];
        self->costs[place] = self->costs[place - 1];
        place--;
    }
    self->costs[place] = cost;
    return &self->at[place];
}

static void advise_on_puts(const bot_profile *bot, ranking *advice) {
    double games = (double)bot->games;
    double cost = bot->put_loss[0] / games;
    if (cost < COST_MIN)
        return;
    int category = 0;
    int worst_round = 1;
    for (int i = 1; i < YACHT_CATEGORIES; i++)
        if (bot->categories[i].loss > bot->categories[category].loss)
            category = i;
    for (int i = 2; i <= YACHT_ROUNDS; i++)
        if (bot->put_loss[i] > bot->put_loss[worst_round])
            worst_round = i;
    phrase_set(rank(advice, cost),
               "loses %.0f a game on puts: most in %s (%.0f), and in round %d (%.0f)", round(cost),
               yacht_category_names[category], round(bot->categories[category].loss / games),
               worst_round, round(bot->put_loss[worst_round] / games));
}

static void advise_on_bids(const bot_profile *bot, int kind, ranking *advice) {
    const bid_error *error = &bot->errors[kind];
    double cost = -error->gain / (double)bot->games;
    if (cost < COST_MIN || !is_real_cost(-error->gain, error->gain_squares))
        return;
    phrase *text = rank(advice, cost);
    const char *habit = kind == BID_OVER ? "overbids" : "underbids";
    if (kind == BID_WRONG_GROUP)
        phrase_set(text, "bids on the worse group");
    else if (error->amount > 0 && error->best_amount > 0)
        phrase_set(text, "%s: it offers %.2f times the right amount", habit,
                   error->amount / error->best_amount);
    else
        phrase_set(text, "%s: it offers %s", habit,
                   error->amount > 0 ? "points when the best bid is 0" : "nothing");
    phrase_add(text, " in %.0f%% of auctions, which costs %.0f a game",
               round(100 * (double)error->count / (double)bot->bids[0]), round(cost));
}

// These have no price of their own, but point to a bug.
static void note_signs(const bot_profile *bot, ranking *advice) {
    int favourite =
        bot->named[YACHT_GROUP_B] > bot->named[YACHT_GROUP_A] ? YACHT_GROUP_B : YACHT_GROUP_A;
    double bias = (double)bot->named[favourite] / (double)bot->bids[0];
    if (bot->bids[0] >= ADVICE_GAMES_MIN * YACHT_AUCTIONS && bias >= 0.85)
        phrase_set(rank(advice, 0), "%s names group %s (%.0f%% of its bids), whatever the dice",
                   bias == 1 ? "always" : "nearly always", yacht_group_names[favourite],
                   round(100 * bias));
    // The bonus is worth a word if it comes in fewer than half of the games, by more than chance.
    double bonus = profile_bonus_rate(bot);
    double games = (double)bot->games;
    if (advice->count == ADVICE_MAX || bot->is_partial || bonus >= 0.5 - 1 / sqrt(games))
        return;
    if (bonus == 0)
        phrase_set(rank(advice, 0), "never earns the bonus");
    else
        phrase_set(rank(advice, 0), "earns the bonus in only %.0f%% of games", round(100 * bonus));
}

int profile_advise(const bot_profile *self, phrase advice[ADVICE_MAX]) {
    if (self->games < ADVICE_GAMES_MIN)
        return 0;
    ranking ranked = {.at = advice};
    advise_on_puts(self, &ranked);
    for (int kind = 0; kind < BID_ERRORS; kind++)
        advise_on_bids(self, kind, &ranked);
    note_signs(self, &ranked);
    return ranked.count;
}
