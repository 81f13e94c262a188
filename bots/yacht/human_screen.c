#include "bots/yacht/human_screen.h"

yacht_put screen_suggested_put(const yacht_player *player, yacht_category category) {
    yacht_split splits[YACHT_SPLITS_MAX];
    int best = yacht_player_splits(player, splits) - 1;
    for (int i = best - 1; i >= 0; i--)
        if (yacht_points(category, splits[i].spent) > yacht_points(category, splits[best].spent))
            best = i;
    return (yacht_put){category, splits[best].spent};
}

static void show_card(FILE *screen, const yacht_view *view, bool with_offers) {
    const yacht_player *players[SEATS] = {&view->me, &view->opponent};
    fprintf(screen, "%-19s%9s%9s%s\n", "", "you", "opponent", with_offers ? "   on offer" : "");
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        fprintf(screen, "%2d %-16s", category + 1, yacht_category_names[category]);
        for (int i = 0; i < SEATS; i++) {
            if (yacht_player_has_used(players[i], category))
                fprintf(screen, "%9d", players[i]->points[category]);
            else
                fprintf(screen, "%9s", "-");
        }
        if (with_offers && !yacht_player_has_used(&view->me, category)) {
            yacht_dice dice = screen_suggested_put(&view->me, category).dice;
            fprintf(screen, "%8d with %s", yacht_points(category, dice),
                    yacht_dice_format(dice).text);
        }
        fputc('\n', screen);
        if (category == YACHT_SIX)
            fprintf(screen, "   %-16s%9d%9d\n", "bonus at 63000", yacht_player_upper(players[0]),
                    yacht_player_upper(players[1]));
    }
    fprintf(screen, "   %-16s%9d%9d\n", "auction balance", players[0]->balance,
            players[1]->balance);
    fprintf(screen, "   %-16s%9d%9d\n", "total", yacht_player_total(players[0]),
            yacht_player_total(players[1]));
    for (int i = SEATS - 1; i >= 0; i--) {
        buffer hand = {0};
        yacht_player_describe(players[i], &hand);
        fprintf(screen, "%-19s%s\n", i ? "The opponent holds" : "You hold",
                hand.length ? hand.data : "nothing");
        buffer_destroy(&hand);
    }
}

static int puts_made(const yacht_view *view) {
    return __builtin_popcount(view->me.used);
}

static void show_last_auction(FILE *screen, const yacht_view *view) {
    fprintf(screen, "The opponent bid %d on %s. You got %s, and %s %d.\n",
            view->opponent_bid.amount, yacht_group_names[view->opponent_bid.group],
            yacht_group_names[view->got], view->got == view->my_bid.group ? "paid" : "gained",
            view->my_bid.amount);
}

void screen_show_auction(FILE *screen, const yacht_view *view) {
    int round = view->me.held ? puts_made(view) + 2 : 1;
    if (round == 2)
        show_last_auction(screen, view);
    fprintf(screen, "\nRound %d of 13: auction\n", round);
    show_card(screen, view, false);
    fprintf(screen, "%-19sA %s   B %s\nName a group and an amount, as in A 500.\n", "On the table",
            yacht_dice_format(view->groups[0]).text, yacht_dice_format(view->groups[1]).text);
}

void screen_show_scoring(FILE *screen, const yacht_view *view) {
    if (view->me.held == YACHT_HAND_MAX)
        show_last_auction(screen, view);
    fprintf(screen, "\nRound %d of 13: scoring\n", puts_made(view) + 2);
    show_card(screen, view, true);
    fputs("Name a category, as in CHOICE or 7, then five dice (or none, to use the dice shown).\n",
          screen);
}
