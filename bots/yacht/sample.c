// Plays exactly as the contest's sample bot does.
#include "bots/yacht/strategy.h"

#include <string.h>

static yacht_bid bid(void *context, const yacht_view *view, rng *random) {
    int lead = yacht_player_total(&view->me) - yacht_player_total(&view->opponent);
    int tenth = lead / 10;
    bool a_is_larger = yacht_pips(view->groups[0]) > yacht_pips(view->groups[1]);
    return (yacht_bid){a_is_larger ? YACHT_GROUP_A : YACHT_GROUP_B, yacht_bid_clamp(tenth)};
}

static yacht_put put(void *context, const yacht_view *view, rng *random) {
    yacht_put choice = {YACHT_ONE, {{0}}};
    while (yacht_player_has_used(&view->me, choice.category))
        choice.category++;
    memcpy(choice.dice.face, view->me.hand, YACHT_DICE);
    return choice;
}

// Arguments are ignored: contest configs pass the sample a label such as P1.
int main(void) {
    return yacht_strategy_run(&(yacht_strategy){.bid = bid, .put = put});
}
