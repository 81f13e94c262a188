// Bids the difference in pips on the larger group, and takes the most points on offer now.
#include "bots/settings.h"
#include "bots/yacht/strategy.h"

#include <stdlib.h>

static yacht_bid bid(void *context, const yacht_view *view, rng *random) {
    int difference = yacht_pips(view->groups[0]) - yacht_pips(view->groups[1]);
    return (yacht_bid){difference > 0 ? YACHT_GROUP_A : YACHT_GROUP_B,
                       YACHT_PIP_POINTS * abs(difference)};
}

static double points_now(void *context, const yacht_player *player, yacht_category category,
                         const yacht_split *split) {
    return yacht_points(category, split->spent);
}

static yacht_put put(void *context, const yacht_view *view, rng *random) {
    double points;
    return yacht_best_put(&view->me, points_now, NULL, &points);
}

int main(int argc, char **argv) {
    if (!bot_read_settings(argc, argv, NULL, 0))
        return BOT_BAD_USAGE;
    return yacht_strategy_run(&(yacht_strategy){.bid = bid, .put = put});
}
