#include "replays/games/yacht/analysis_data.h"

#include <math.h>

static void write_pair(json_node parent, const char *key, const double values[SEATS]) {
    json_node pair = json_add_array(parent, key);
    for (int seat = 0; seat < SEATS; seat++)
        json_add_rounded(pair, NULL, values[seat], 0);
}

static void write_takeovers(const analysis *self, const record *source, json_node list) {
    for (int seat = 0; seat < SEATS; seat++) {
        const record_takeover *takeover = &source->bots[seat].takeover;
        if (!takeover->by)
            continue;
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "seat", seat_names[seat]);
        json_add_string(node, "by", takeover->by);
        json_add_int(node, "round", record_step_round(source, takeover->step));
        json_add_rounded(node, "put_loss", analysis_stand_in_loss(self, source, seat, false), 0);
        json_add_rounded(node, "bid_loss", analysis_stand_in_loss(self, source, seat, true), 0);
    }
}

static void write_best_moves(const analysis *self, int step, int seat, json_node list) {
    ranked_move best[BEST_MOVES];
    int count = analysis_best_moves(self, step, seat, best);
    for (int i = 0; i < count; i++) {
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "move", best[i].move.text);
        json_add_rounded(node, "loss", best[i].loss, 0);
    }
}

void analysis_write(const analysis *self, const record *source, move_choice shown,
                    json_node parent) {
    json_add_rounded(parent, "margin", self->margin, 0);
    json_add_rounded(parent, "luck", self->luck, 0);
    json_add_rounded(parent, "auction", self->auction, 0);
    write_pair(parent, "put_loss", self->put_loss);
    write_pair(parent, "bid_loss", self->bid_loss);
    write_takeovers(self, source, json_add_array(parent, "takeovers"));
    json_node decisions = json_add_array(parent, "decisions");
    for (int step = 0; step < self->story.steps; step++) {
        for (int seat = 0; seat < SEATS; seat++) {
            if (!move_is_chosen(shown, source, step + 1, seat))
                continue;
            json_node node = json_add_object(decisions, NULL);
            json_add_int(node, "round", yacht_step_round(step));
            json_add_string(node, "seat", seat_names[seat]);
            json_add_string(node, "bot", record_mover(source, step + 1, seat));
            json_add_string(node, "kind", yacht_step_is_auction(step) ? "bid" : "put");
            json_add_string(node, "played", analysis_played(self, step, seat).text);
            json_add_string(node, "best", analysis_best(self, step, seat).text);
            double loss = self->steps[step].of[seat].loss;
            json_add_rounded(node, "loss", loss, 0);
            json_add_string(node, "grade", move_grade_names[analysis_grade(loss)]);
            if (shown.round)
                write_best_moves(self, step, seat, json_add_array(node, "best_moves"));
        }
    }
}

static void add_player_csv(const yacht_player *player, buffer *row) {
    yacht_player_describe(player, row);
    buffer_add_char(row, ',');
    const char *gap = "";
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        if (yacht_player_has_used(player, category))
            continue;
        buffer_add_text(row, gap);
        buffer_add_text(row, yacht_category_names[category]);
        gap = " ";
    }
    buffer_format(row, ",%d,%d,", yacht_player_upper(player), yacht_player_total(player));
}

void analysis_add_csv(const analysis *self, int step, int seat, buffer *row) {
    const yacht_game *before = &self->story.at[step];
    bool is_bid = yacht_step_is_auction(step);
    if (is_bid) {
        const yacht_dice *groups = before->rolls[yacht_step_round(step) - 1].groups;
        buffer_format(row, "bid,%s,%s,", yacht_dice_format(groups[YACHT_GROUP_A]).text,
                      yacht_dice_format(groups[YACHT_GROUP_B]).text);
    } else {
        buffer_add_text(row, "put,,,");
    }
    add_player_csv(&before->players[seat], row);
    add_player_csv(&before->players[1 - seat], row);
    if (is_bid)
        buffer_format(row, "%lld", llround(self->steps[step].stake));
    double loss = self->steps[step].of[seat].loss;
    buffer_format(row, ",%s,%s,%lld,%s", analysis_played(self, step, seat).text,
                  analysis_best(self, step, seat).text, llround(loss),
                  move_grade_names[analysis_grade(loss)]);
}

static void write_bids(const bot_profile *self, json_node node) {
    double bids = (double)self->bids[0];
    json_add_rounded(node, "named_a", (double)self->named[YACHT_GROUP_A] / bids, 4);
    json_add_rounded(node, "named_b", (double)self->named[YACHT_GROUP_B] / bids, 4);
    json_add_rounded(node, "wrong_group", (double)self->errors[BID_WRONG_GROUP].count / bids, 4);
    json_add_rounded(node, "over", (double)self->errors[BID_OVER].count / bids, 4);
    json_add_rounded(node, "under", (double)self->errors[BID_UNDER].count / bids, 4);
    json_add_rounded(node, "mean_amount", self->amount[0] / bids, 0);
    json_add_rounded(node, "mean_best_amount", self->best_amount[0] / bids, 0);
}

static void write_blunder(const blunder *move, json_node node) {
    buffer command = {0};
    blunder_command(move, &command);
    json_add_rounded(node, "loss", move->loss, 0);
    json_add_int(node, "round", move->round);
    json_add_string(node, "seat", seat_names[move->seat]);
    json_add_string(node, "hand", move->hand.text);
    json_add_string(node, "played", move->played.text);
    json_add_string(node, "best", move->best.text);
    json_add_string(node, "path", move->path);
    if (move->id)
        json_add_int(node, "id", move->id);
    json_add_string(node, "command", buffer_text(&command));
    buffer_destroy(&command);
}

static void write_rounds(const bot_profile *self, json_node list) {
    double games = (double)self->games;
    for (int round = 1; round <= YACHT_ROUNDS; round++) {
        json_node item = json_add_object(list, NULL);
        json_add_int(item, "round", round);
        json_add_rounded(item, "put_loss", self->put_loss[round] / games, 0);
        json_add_rounded(item, "bid_loss", self->bid_loss[round] / games, 0);
        json_add_rounded(item, "bid", profile_mean_bid(self, round), 0);
        json_add_rounded(item, "best_bid", profile_mean_best_bid(self, round), 0);
    }
}

static void write_kind(const mistake_kind *kind, int64_t games, json_node node) {
    static const char *const bid_errors[BID_ERRORS] = {"wrong_group", "over", "under"};
    bool is_put = kind->bid_error == BID_ERRORS;
    json_add_string(node, "kind", is_put ? "put" : "bid");
    json_add_string(node, "played", is_put ? yacht_category_names[kind->played] : NULL);
    json_add_string(node, "best", is_put ? yacht_category_names[kind->best] : NULL);
    json_add_string(node, "error", is_put ? NULL : bid_errors[kind->bid_error]);
    json_add_int(node, "moves", kind->moves);
    json_add_rounded(node, "share_of_games", (double)kind->games / (double)games, 4);
    json_add_rounded(node, "cost", round(kind->cost / (double)games), 0);
    json_add_string(node, "text", mistake_kind_describe(kind, games).text);
    json_node example = json_add_object(node, "example");
    write_blunder(&kind->example, example);
    json_add_string(example, "text", mistake_kind_example(kind).text);
}

void profile_write_kinds(const bot_profile *self, int most, json_node node) {
    const mistake_kind *ranked[MISTAKE_KINDS_MAX];
    int count = mistake_kinds_rank(&self->kinds, ranked);
    json_node list = json_add_array(node, "mistake_kinds");
    for (int i = 0; i < count && i < most; i++)
        write_kind(ranked[i], self->games, json_add_object(list, NULL));
}

static void write_categories(const bot_profile *self, json_node list) {
    double games = (double)self->games;
    for (int category = 0; category < YACHT_CATEGORIES; category++) {
        const category_profile *sums = &self->categories[category];
        json_node item = json_add_object(list, NULL);
        json_add_string(item, "category", yacht_category_names[category]);
        json_add_rounded(item, "points", sums->points / games, 0);
        json_add_rounded(item, "loss", sums->loss / games, 0);
        json_add_rounded(item, "zeroed", (double)sums->zeroed / games, 4);
    }
}

void profile_write(const bot_profile *self, json_node node) {
    double games = (double)self->games;
    json_add_string(node, "name", self->name);
    json_add_int(node, "games", self->games);
    json_add_int(node, "shared_games", self->is_partial ? self->games : 0);
    json_add_rounded(node, "put_loss", self->put_loss[0] / games, 0);
    json_add_rounded(node, "bid_loss", self->bid_loss[0] / games, 0);
    json_add_rounded(node, "bonus_rate", profile_bonus_rate(self), 4);
    write_bids(self, json_add_object(node, "bids"));

    phrase findings[ADVICE_MAX];
    json_node list = json_add_array(node, "findings");
    int count = profile_advise(self, findings);
    for (int i = 0; i < count; i++)
        json_add_string(list, NULL, findings[i].text);

    write_rounds(self, json_add_array(node, "rounds"));
    write_categories(self, json_add_array(node, "categories"));
}

static void write_blunders(const blunder_list *worst, json_node list) {
    for (int i = 0; i < worst->count; i++)
        write_blunder(&worst->at[i], json_add_object(list, NULL));
}

void profile_write_worst(const bot_profile *self, json_node node) {
    write_blunders(&self->worst[WORST_MOVES], json_add_array(node, "worst"));
    write_blunders(&self->worst[WORST_PUTS], json_add_array(node, "worst_puts"));
    write_blunders(&self->worst[WORST_BIDS], json_add_array(node, "worst_bids"));
}

static void write_spread(bid_list *bids, json_node node) {
    bid_spread spread = bid_list_spread(bids);
    json_add_int(node, "bids", bids->count);
    json_add_rounded(node, "median", spread.median, 1);
    json_add_rounded(node, "p90", spread.ninetieth, 0);
    json_add_rounded(node, "share_0", spread.shares[0], 4);
    json_add_rounded(node, "share_1", spread.shares[1], 4);
}

void bid_census_write(bid_census *self, json_node node) {
    json_node list = json_add_array(node, "by_round");
    for (int round = 1; round <= YACHT_AUCTIONS; round++) {
        json_node item = json_add_object(list, NULL);
        json_add_int(item, "round", round);
        write_spread(&self->by_round[round - 1], item);
    }
    list = json_add_array(node, "by_stake");
    for (int band = 0; band < STAKE_BANDS; band++) {
        json_node item = json_add_object(list, NULL);
        json_add_int(item, "from", stake_band_starts[band]);
        json_add_rounded(item, "below",
                         band + 1 < STAKE_BANDS ? (double)stake_band_starts[band + 1] : NAN, 0);
        write_spread(&self->by_stake[band], item);
    }
}
