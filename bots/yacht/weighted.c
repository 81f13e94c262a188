// The kind of bot that teams write: rules of thumb with weights to tune, and no look ahead.
//
// A put is worth its points, less what its category usually brings, plus something for the dice
// that it keeps. A group is worth the best put that it allows.
#include "bots/settings.h"
#include "bots/yacht/strategy.h"

#include <math.h>

enum { PAR_DICE = 3 }; // three of each face make the bonus exactly

// What each lower category usually brings a good player, in points.
static const int lower_par[YACHT_CATEGORIES] = {
    [YACHT_CHOICE] = 23000,         [YACHT_FOUR_OF_A_KIND] = 22000, [YACHT_FULL_HOUSE] = 22000,
    [YACHT_SMALL_STRAIGHT] = 15000, [YACHT_LARGE_STRAIGHT] = 26000, [YACHT_YACHT] = 30000,
};

typedef struct {
    double share;
    double rival;
    double patience;
    double upper;
    double face[YACHT_FACES];
    double count[YACHT_DICE];
} weights;

static double kept_worth(const weights *self, yacht_dice kept) {
    int alike[YACHT_FACES + 1] = {0};
    for (int i = 0; i < YACHT_DICE; i++)
        alike[kept.face[i]]++;
    double worth = 0;
    for (int face = 1; face <= YACHT_FACES; face++)
        if (alike[face] > 0)
            worth += alike[face] * self->face[face - 1] + self->count[alike[face] - 1];
    return worth;
}

static double put_worth(void *context, const yacht_player *player, yacht_category category,
                        const yacht_split *split) {
    const weights *self = context;
    bool is_upper = yacht_is_upper(category);
    int par = is_upper ? PAR_DICE * YACHT_PIP_POINTS * ((int)category + 1) : lower_par[category];
    double gain = yacht_points(category, split->spent) - self->patience * par;
    return (is_upper ? self->upper : 1) * gain + kept_worth(self, split->kept);
}

static double group_worth(weights *self, yacht_player player, yacht_dice group) {
    if (player.held == 0)
        return kept_worth(self, group);
    double worth;
    yacht_player_take(&player, group, (yacht_bid){0}, YACHT_GROUP_A);
    yacht_best_put(&player, put_worth, self, &worth);
    return worth;
}

static double preference_for_a(weights *self, const yacht_player *player,
                               const yacht_dice groups[YACHT_GROUPS]) {
    return group_worth(self, *player, groups[YACHT_GROUP_A]) -
           group_worth(self, *player, groups[YACHT_GROUP_B]);
}

static yacht_bid bid(void *context, const yacht_view *view, rng *random) {
    weights *self = context;
    double stake = preference_for_a(self, &view->me, view->groups) +
                   self->rival * preference_for_a(self, &view->opponent, view->groups);
    return (yacht_bid){stake > 0 ? YACHT_GROUP_A : YACHT_GROUP_B,
                       yacht_bid_clamp(self->share * fabs(stake))};
}

static yacht_put put(void *context, const yacht_view *view, rng *random) {
    double worth;
    return yacht_best_put(&view->me, put_worth, context, &worth);
}

int main(int argc, char **argv) {
    weights self = {
        .share = 0.15,
        .rival = 1,
        .patience = 1,
        .upper = 3,
        .face = {0, 500, 1000, 1500, 2000, 2500},
        .count = {0, 200, 2000, 6000, 16000},
    };
    const bot_setting settings[] = {
        {"share", &self.share,
         .help = "bids this share of the difference in value between the groups"},
        {"rival", &self.rival, .help = "how much the groups' value for the opponent counts"},
        {"patience", &self.patience,
         .help = "how much a category's usual points count against using it"},
        {"upper", &self.upper, .help = "multiplies points in ONE to SIX, for the bonus"},
        {"face1", &self.face[0], .help = "points for each 1 kept"},
        {"face2", &self.face[1], .help = "points for each 2 kept"},
        {"face3", &self.face[2], .help = "points for each 3 kept"},
        {"face4", &self.face[3], .help = "points for each 4 kept"},
        {"face5", &self.face[4], .help = "points for each 5 kept"},
        {"face6", &self.face[5], .help = "points for each 6 kept"},
        {"count1", &self.count[0], .help = "points for each single die kept"},
        {"count2", &self.count[1], .help = "points for each pair kept"},
        {"count3", &self.count[2], .help = "points for keeping three alike"},
        {"count4", &self.count[3], .help = "points for keeping four alike"},
        {"count5", &self.count[4], .help = "points for keeping five alike"},
    };
    if (!bot_read_settings(argc, argv, settings, COUNT_OF(settings)))
        return BOT_BAD_USAGE;
    return yacht_strategy_run(&(yacht_strategy){.context = &self, .bid = bid, .put = put});
}
