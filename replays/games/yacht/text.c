// Yacht Auction's rounds and scorecard in the terminal.
#include "protocol/games/yacht/rules.h"
#include "replays/games/yacht/descriptor.h"

static void print_heading(const terminal *out, const record *source, int round) {
    if (round < 1 || round > YACHT_AUCTIONS)
        return;
    const yacht_dice *groups = yacht_state(&source->position)->rolls[round - 1].groups;
    term_print(out, PLAIN, "   A %s   B %s", yacht_dice_format(groups[0]).text,
               yacht_dice_format(groups[1]).text);
}

static void print_move(const terminal *out, const game *position, int seat) {
    const yacht_game *after = yacht_state(position);
    const yacht_player *player = &after->players[seat];
    phrase move;
    buffer hand = {0};
    if (yacht_step_is_auction(after->played - 1)) {
        yacht_bid bid = after->bids[seat];
        phrase_set(&move, "bids %s %-6d gets %s", yacht_group_names[bid.group], bid.amount,
                   yacht_group_names[after->got[seat]]);
        term_print(out, PLAIN, "%-26s%+7d", move.text,
                   after->got[seat] == bid.group ? -bid.amount : bid.amount);
    } else {
        yacht_put put = after->puts[seat];
        phrase_set(&move, "puts %s %s", yacht_category_names[put.category],
                   yacht_dice_format(put.dice).text);
        term_print(out, PLAIN, "%-26s%+7d", move.text, player->points[put.category]);
    }
    yacht_player_describe(player, &hand);
    term_print(out, BOLD, " = %-8d ", yacht_player_total(player));
    term_print(out, PLAIN, "%-20s", buffer_text(&hand));
    buffer_destroy(&hand);
}

static void add_row(grid *card, text_style style, const char *label,
                    const yacht_player players[SEATS], int (*value)(const yacht_player *)) {
    grid_add(card, style, "%s", label);
    for (int seat = 0; seat < SEATS; seat++)
        grid_add(card, style, "%d", value(&players[seat]));
}

static int balance(const yacht_player *player) {
    return player->balance;
}

static void add_card_rows(grid *card, const game *position) {
    const yacht_player *players = yacht_state(position)->players;
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        grid_add(card, PLAIN, "%s", yacht_category_names[category]);
        for (int seat = 0; seat < SEATS; seat++) {
            int points = players[seat].points[category];
            if (yacht_player_has_used(&players[seat], category))
                grid_add(card, points ? PLAIN : DIM, "%d", points);
            else
                grid_add(card, DIM, "-");
        }
        if (category == YACHT_SIX) {
            add_row(card, DIM, "  upper sum", players, yacht_player_upper);
            add_row(card, PLAIN, "  bonus", players, yacht_player_bonus);
        }
    }
    add_row(card, PLAIN, "auction balance", players, balance);
}

const game_text yacht_text = {print_heading, print_move, add_card_rows, NULL};
