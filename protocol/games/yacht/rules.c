#include "protocol/games/yacht/rules.h"

#include <assert.h>

bool yacht_step_is_auction(int step) {
    return step == 0 || (step % 2 == 1 && step < YACHT_STEPS - 1);
}

int yacht_step_round(int step) {
    return step == 0 ? 1 : (step + 3) / 2;
}

bool yacht_bids_tie(const yacht_bid bids[SEATS]) {
    return bids[0].group == bids[1].group && bids[0].amount == bids[1].amount;
}

const yacht_game *yacht_state(const game *self) {
    assert(self->rules == &yacht_rules);
    return self->state;
}

static const yacht_roll *current_roll(const yacht_game *self) {
    return &self->rolls[yacht_step_round(self->played) - 1];
}

static bool take_deal_row(void *state, int row, const words *line, phrase *problem) {
    yacht_game *self = state;
    return yacht_roll_parse(line, &self->rolls[row], problem);
}

static game_turn turn(const void *state) {
    const yacht_game *self = state;
    bool playing = self->played < YACHT_STEPS;
    return (game_turn){yacht_step_round(self->played), {playing, playing}};
}

static void tell(const void *state, int seat, const game_times *times, buffer *lines) {
    const yacht_game *self = state;
    if (self->played > 0 && yacht_step_is_auction(self->played - 1)) {
        yacht_bid other = self->bids[1 - seat];
        buffer_format(lines, "GET %s %s %d\n", yacht_group_names[self->got[seat]],
                      yacht_group_names[other.group], other.amount);
    } else if (self->played > 0) {
        yacht_put other = self->puts[1 - seat];
        buffer_add_line(lines, "SET", yacht_category_names[other.category],
                        yacht_dice_format(other.dice).text, NULL);
    }

    if (yacht_step_is_auction(self->played)) {
        const yacht_dice *groups = current_roll(self)->groups;
        buffer_add_line(lines, "ROLL", yacht_dice_format(groups[0]).text,
                        yacht_dice_format(groups[1]).text, NULL);
    } else if (self->played < YACHT_STEPS) {
        buffer_add_text(lines, "SCORE\n");
    }
}

static void judge_bid(const words *reply, game_verdict *verdict, buffer *move) {
    yacht_bid bid;
    if (!words_match(reply, "BID", 3) || !yacht_bid_parse(reply->at + 1, &bid))
        phrase_add(verdict_fault(verdict, FAULT_BAD_REPLY, "bad-bid"),
                   "expected BID, then A or B, then a whole number");
    else if (bid.amount < 0 || bid.amount > YACHT_BID_MAX)
        phrase_add(verdict_fault(verdict, FAULT_ILLEGAL_MOVE, "bid-out-of-range"),
                   "a bid must be from 0 to %d", YACHT_BID_MAX);
    else
        buffer_add_text(move, yacht_bid_format(bid).text);
}

static void judge_put(const yacht_player *player, const words *reply, game_verdict *verdict,
                      buffer *move) {
    yacht_put put;
    if (!words_match(reply, "PUT", 3) || !yacht_put_parse(reply->at + 1, &put))
        phrase_add(verdict_fault(verdict, FAULT_BAD_REPLY, "bad-put"),
                   "expected PUT, then a category, then five dice in one word");
    else if (yacht_player_judge_put(player, put, verdict))
        buffer_add_text(move, yacht_put_format(put).text);
}

static void judge(const void *state, int seat, const words *reply, game_verdict *verdict,
                  buffer *move) {
    const yacht_game *self = state;
    if (yacht_step_is_auction(self->played))
        judge_bid(reply, verdict, move);
    else
        judge_put(&self->players[seat], reply, verdict, move);
}

static bool settle_auction(yacht_game *self, phrase *problem) {
    const yacht_roll *roll = current_roll(self);
    const yacht_bid *bids = self->bids;
    // With different groups named, either seat as the "winner" gives each its own.
    int winner = bids[1].amount > bids[0].amount ? 1 : 0;
    if (yacht_bids_tie(bids))
        winner = roll->tie_winner;
    if (!yacht_roll_is_known(roll) || winner == NO_SEAT) {
        phrase_set(problem, "the deal lacks this round's %s",
                   yacht_roll_is_known(roll) ? "tie bit" : "dice");
        return false;
    }
    self->got[winner] = bids[winner].group;
    self->got[1 - winner] = 1 - bids[winner].group;
    for (int seat = 0; seat < SEATS; seat++)
        yacht_player_take(&self->players[seat], roll->groups[self->got[seat]], bids[seat],
                          self->got[seat]);
    return true;
}

static bool play(void *state, const words moves[SEATS], phrase *problem) {
    yacht_game *self = state;
    if (yacht_step_is_auction(self->played)) {
        for (int seat = 0; seat < SEATS; seat++)
            yacht_bid_parse(moves[seat].at + 1, &self->bids[seat]);
        if (!settle_auction(self, problem))
            return false;
    } else {
        for (int seat = 0; seat < SEATS; seat++) {
            yacht_put_parse(moves[seat].at + 1, &self->puts[seat]);
            yacht_player_put(&self->players[seat], self->puts[seat]);
        }
    }
    self->played++;
    return true;
}

static int64_t score(const void *state, int seat) {
    const yacht_game *self = state;
    return yacht_player_total(&self->players[seat]);
}

static void describe(const void *state, int seat, buffer *holdings) {
    const yacht_game *self = state;
    yacht_player_describe(&self->players[seat], holdings);
}

const game_rules yacht_rules = {
    .name = "yacht",
    .state_size = sizeof(yacht_game),
    .time = {.ready_ms = 3000, .move_ms = 500},
    .seat_matters = false,
    .score_max = 12 * YACHT_BID_MAX + 500000, // every bid, and more than the best scorecard
    .score_unit = 1,
    .heavy_loss = 100000,
    .deal_rows = YACHT_AUCTIONS,
    .deal = yacht_deal,
    .awkward_deal = yacht_awkward_deal,
    .deal_columns = (const char *const[]){"A", "B", "tie", NULL},
    .take_deal_row = take_deal_row,
    .turn = turn,
    .tell = tell,
    .judge = judge,
    .play = play,
    .score = score,
    .describe = describe,
};
