#include "protocol/games/yacht/moves.h"

const char *const yacht_group_names[YACHT_GROUPS] = {"A", "B"};

bool yacht_bid_parse(const word pair[2], yacht_bid *bid) {
    bid->group = word_find(pair[0], yacht_group_names, YACHT_GROUPS);
    return bid->group >= 0 && word_to_int(pair[1], &bid->amount);
}

bool yacht_put_parse(const word pair[2], yacht_put *put) {
    int category = word_find(pair[0], yacht_category_names, YACHT_CATEGORIES);
    if (category < 0)
        return false;
    put->category = (yacht_category)category;
    return yacht_dice_parse(pair[1], &put->dice);
}

game_move yacht_bid_format(yacht_bid bid) {
    game_move move;
    format_into(move.text, sizeof move.text, "BID %s %d", yacht_group_names[bid.group], bid.amount);
    return move;
}

game_move yacht_put_format(yacht_put put) {
    game_move move;
    format_into(move.text, sizeof move.text, "PUT %s %s", yacht_category_names[put.category],
                yacht_dice_format(put.dice).text);
    return move;
}

int yacht_bid_clamp(double amount) {
    if (amount >= YACHT_BID_MAX)
        return YACHT_BID_MAX;
    return amount > 0 ? (int)(amount + 0.5) : 0;
}
