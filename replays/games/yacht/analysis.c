#include "replays/games/yacht/analysis.h"

#include "replays/games/yacht/solver/values.h"

#include <math.h>

typedef struct {
    const solver_table *table;
    analysis *result;
    // For each seat, the value of what it holds now and the put that would realise it.
    double value[SEATS];
    yacht_put best_put[SEATS];
} valuation;

static double side(int seat) {
    return seat == 0 ? 1 : -1;
}

static void analyse_auction(valuation *self, const yacht_game *before, const yacht_game *after,
                            analysed_step *step) {
    const yacht_roll *roll = &before->rolls[yacht_step_round(before->played) - 1];
    double stake = 0, swing = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        double with[YACHT_GROUPS];
        yacht_put puts[YACHT_GROUPS] = {{0}};
        for (int group = 0; group < YACHT_GROUPS; group++)
            with[group] = solver_group_value(self->table, &before->players[seat],
                                             roll->groups[group], &puts[group]);
        double mean = (with[0] + with[1]) / 2;
        int got = after->got[seat],
            gained = after->players[seat].balance - before->players[seat].balance;
        step->luck += side(seat) * (mean - self->value[seat]);
        swing += side(seat) * (with[got] - mean + gained);
        stake += with[YACHT_GROUP_A] - with[YACHT_GROUP_B];
        self->value[seat] = with[got];
        self->best_put[seat] = puts[got];
    }
    *(yacht_bids_tie(after->bids) ? &step->luck : &self->result->auction) += swing;
    self->result->luck += step->luck;

    // The best reply just outbids a low bid and just underbids a high one.
    for (int seat = 0; seat < SEATS; seat++) {
        yacht_bid bid = after->bids[seat];
        double worth = (bid.group == YACHT_GROUP_A ? stake : -stake) / 2;
        step->of[seat].loss = fabs(worth - 2.0 * bid.amount);
        step->of[seat].best_bid = solver_bid_for_stake(stake);
        self->result->bid_loss[seat] += step->of[seat].loss;
    }
}

static void analyse_puts(valuation *self, const yacht_game *before, const yacht_game *after,
                         analysed_step *step) {
    for (int seat = 0; seat < SEATS; seat++) {
        const yacht_player *player = &before->players[seat];
        yacht_put put = after->puts[seat];
        bool forced = player->held == YACHT_DICE;
        double loss = forced ? 0 : self->value[seat] - solver_put_value(self->table, player, put);
        step->of[seat].loss = loss;
        step->of[seat].best_put = loss > 0 ? self->best_put[seat] : put;
        self->result->put_loss[seat] += loss;
        self->value[seat] = solver_value(self->table, &after->players[seat]);
    }
}

void analyse(const solver_table *table, const record *source, analysis *result) {
    *result = (analysis){0};
    yacht_story_tell(&result->story, source);
    // Both seats start with the same value, and only the difference matters.
    valuation self = {.table = table, .result = result};
    for (int i = 0; i < result->story.steps; i++) {
        const yacht_game *before = &result->story.at[i], *after = before + 1;
        (yacht_step_is_auction(i) ? analyse_auction : analyse_puts)(&self, before, after,
                                                                    &result->steps[i]);
        result->margin = result->steps[i].expected_margin = yacht_player_total(&after->players[0]) -
                                                            yacht_player_total(&after->players[1]) +
                                                            self.value[0] - self.value[1];
    }
}

game_move analysis_played(const analysis *self, int step, int seat) {
    const yacht_game *after = &self->story.at[step + 1];
    return yacht_step_is_auction(step) ? yacht_bid_format(after->bids[seat])
                                       : yacht_put_format(after->puts[seat]);
}

game_move analysis_best(const analysis *self, int step, int seat) {
    const decision *made = &self->steps[step].of[seat];
    return yacht_step_is_auction(step) ? yacht_bid_format(made->best_bid)
                                       : yacht_put_format(made->best_put);
}

static void write_pair(json_node parent, const char *key, const double values[SEATS]) {
    json_node pair = json_add_array(parent, key);
    for (int seat = 0; seat < SEATS; seat++)
        json_add_rounded(pair, NULL, values[seat], 0);
}

void analysis_write(const analysis *self, json_node parent) {
    json_add_rounded(parent, "margin", self->margin, 0);
    json_add_rounded(parent, "luck", self->luck, 0);
    json_add_rounded(parent, "auction", self->auction, 0);
    write_pair(parent, "put_loss", self->put_loss);
    write_pair(parent, "bid_loss", self->bid_loss);
    json_node decisions = json_add_array(parent, "decisions");
    for (int step = 0; step < self->story.steps; step++) {
        for (int seat = 0; seat < SEATS; seat++) {
            json_node node = json_add_object(decisions, NULL);
            json_add_int(node, "round", yacht_step_round(step));
            json_add_string(node, "seat", seat_names[seat]);
            json_add_string(node, "kind", yacht_step_is_auction(step) ? "bid" : "put");
            json_add_string(node, "played", analysis_played(self, step, seat).text);
            json_add_string(node, "best", analysis_best(self, step, seat).text);
            json_add_rounded(node, "loss", self->steps[step].of[seat].loss, 0);
        }
    }
}
