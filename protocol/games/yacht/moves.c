#include "protocol/games/yacht/moves.h"

#include <assert.h>
#include <string.h>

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

void yacht_join_words(phrase *line, const char *first, const char *second, const char *third) {
    phrase_clear(line);
    phrase_add_text(line, first);
    phrase_add_text(line, " ");
    phrase_add_text(line, second);
    phrase_add_text(line, " ");
    phrase_add_text(line, third);
}

static game_move spell(const char *keyword, const char *choice, const char *value) {
    phrase line;
    yacht_join_words(&line, keyword, choice, value);
    game_move move;
    assert(line.length < sizeof move.text);
    memcpy(move.text, line.text, sizeof move.text);
    return move;
}

game_move yacht_bid_format(yacht_bid bid) {
    return spell("BID", yacht_group_names[bid.group], format_int(bid.amount).text);
}

game_move yacht_put_format(yacht_put put) {
    return spell("PUT", yacht_category_names[put.category], yacht_dice_format(put.dice).text);
}

int yacht_bid_clamp(double amount) {
    if (amount >= YACHT_BID_MAX)
        return YACHT_BID_MAX;
    return amount > 0 ? (int)(amount + 0.5) : 0;
}
