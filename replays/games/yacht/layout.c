// Yacht Auction in a JSON replay: one object a round, with its bids and puts spelled out.
#include "replays/games/yacht/descriptor.h"
#include "replays/games/yacht/story.h"

#include <string.h>

static void write_roll(json_node deal, const yacht_roll *roll) {
    json_node row = json_add_object(deal, NULL);
    for (int group = 0; group < YACHT_GROUPS; group++) {
        yacht_dice_text dice = yacht_dice_format(roll->groups[group]);
        json_add_string(row, yacht_group_names[group],
                        roll->groups[group].face[0] ? dice.text : NULL);
    }
    if (roll->tie_winner == NO_SEAT)
        json_add_null(row, "tie");
    else
        json_add_int(row, "tie", roll->tie_winner);
}

static void write_move(json_node move, const yacht_game *after, bool auction, int seat) {
    if (auction) {
        json_add_string(move, "group", yacht_group_names[after->bids[seat].group]);
        json_add_int(move, "amount", after->bids[seat].amount);
        json_add_string(move, "got", yacht_group_names[after->got[seat]]);
    } else {
        yacht_put put = after->puts[seat];
        json_add_string(move, "category", yacht_category_names[put.category]);
        json_add_string(move, "dice", yacht_dice_format(put.dice).text);
        json_add_int(move, "points", after->players[seat].points[put.category]);
    }
}

static void write_game(const record *source, json_node deal, json_node rounds) {
    yacht_story story;
    yacht_story_tell(&story, source);
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        write_roll(deal, &story.at[0].rolls[i]);

    json_node round = {0};
    for (int step = 0; step < story.steps; step++) {
        if (step == 0 || yacht_step_round(step) != yacht_step_round(step - 1)) {
            round = json_add_object(rounds, NULL);
            json_add_int(round, "round", yacht_step_round(step));
        }
        bool auction = yacht_step_is_auction(step);
        json_node moves = json_add_array(round, auction ? "bids" : "puts");
        for (int seat = 0; seat < SEATS; seat++) {
            json_node move = json_add_object(moves, NULL);
            write_move(move, &story.at[step + 1], auction, seat);
            layout_write_ms(move, "ms", source->steps[step + 1].wall_us[seat]);
        }
    }
}

static void read_deal_row(json_in *in, const cJSON *row, buffer *line) {
    for (int group = 0; group < YACHT_GROUPS; group++) {
        const cJSON *dice = json_get(in, row, yacht_group_names[group]);
        buffer_add_text(line, cJSON_IsNull(dice) ? "?????" : json_string(in, dice));
        buffer_add_char(line, ' ');
    }
    const cJSON *tie = json_get(in, row, "tie");
    buffer_add_text(line, cJSON_IsNull(tie) ? "?" : format_int(json_int(in, tie, 0, 1)).text);
}

static void read_reply(json_in *in, const cJSON *move, bool auction, phrase *reply) {
    if (auction) {
        const char *group = json_string(in, json_get(in, move, "group"));
        int amount = (int)json_int(in, json_get(in, move, "amount"), INT32_MIN, INT32_MAX);
        yacht_join_words(reply, "BID", group, format_int(amount).text);
    } else {
        const char *category = json_string(in, json_get(in, move, "category"));
        const char *dice = json_string(in, json_get(in, move, "dice"));
        yacht_join_words(reply, "PUT", category, dice);
    }
}

// Holds what the file says that a move brought against what it did bring.
static void check_effect(json_in *in, const cJSON *move, const yacht_game *after, bool auction,
                         int seat) {
    const cJSON *claim = json_get(in, move, auction ? "got" : "points");
    int round = yacht_step_round(after->played - 1);
    if (auction) {
        const char *got = yacht_group_names[after->got[seat]];
        if (strcmp(json_string(in, claim), got) != 0)
            json_dispute(in, claim, "round %d: the bids give seat %s group %s", round,
                         seat_names[seat], got);
    } else {
        int points = after->players[seat].points[after->puts[seat].category];
        int claimed = (int)json_int(in, claim, INT32_MIN, INT32_MAX);
        if (claimed != points)
            json_dispute(in, claim, "round %d: seat %s's put scores %d points, not %d", round,
                         seat_names[seat], points, claimed);
    }
}

static void read_step(json_in *in, const cJSON *list, bool auction, record *target) {
    const cJSON *moves[SEATS];
    phrase replies[SEATS];
    int64_t wall_us[SEATS];
    json_pair(in, list, moves);
    for (int seat = 0; seat < SEATS; seat++) {
        read_reply(in, moves[seat], auction, &replies[seat]);
        wall_us[seat] = layout_read_ms(in, json_find(in, moves[seat], "ms"));
    }
    const char *texts[SEATS] = {replies[0].text, replies[1].text};
    if (!layout_claim(in, list, target, texts, wall_us))
        return;
    for (int seat = 0; seat < SEATS; seat++)
        check_effect(in, moves[seat], yacht_state(&target->position), auction, seat);
}

static void read_round(json_in *in, const cJSON *round, record *target) {
    layout_check_round(in, round, target);
    const cJSON *bids = json_find(in, round, "bids");
    const cJSON *puts = json_find(in, round, "puts");
    if (!bids && !puts)
        json_reject(in, round, "a round needs \"bids\" or \"puts\"");
    if (bids)
        read_step(in, bids, true, target);
    if (puts)
        read_step(in, puts, false, target);
}

const replay_layout yacht_layout = {write_game, read_deal_row, read_round};
