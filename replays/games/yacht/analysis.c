#include "replays/games/yacht/analysis.h"

#include "replays/games/yacht/solver/values.h"

#include <math.h>

enum { MISTAKE_LOSS = 15000, BLUNDER_LOSS = 25000 };

const char *const move_grade_names[GRADES] = {"best", "slip", "mistake", "blunder"};
const char *const move_grade_marks[GRADES] = {"", "", "?", "??"};

// It goes by the whole points that are shown.
move_grade analysis_grade(double loss) {
    if (round(loss) >= BLUNDER_LOSS)
        return GRADE_BLUNDER;
    if (round(loss) >= MISTAKE_LOSS)
        return GRADE_MISTAKE;
    return loss > ANALYSIS_TOLERANCE ? GRADE_SLIP : GRADE_BEST;
}

typedef struct {
    const solver_table *table;
    analysis *result;
    // For each seat, the value of what it holds now and the put that would realise it.
    double value[SEATS];
    yacht_put best_put[SEATS];
} valuation;

// Turns a seat's gain into seat a's.
static double side(int seat) {
    return seat == 0 ? 1 : -1;
}

// A bid's loss is against the best reply, which just outbids a low bid and underbids a high one.
static double bid_loss(yacht_bid bid, int better, double stake) {
    double worth = (bid.group == better ? stake : -stake) / 2;
    return fabs(worth - 2.0 * bid.amount);
}

static void price_bids(valuation *self, const yacht_bid bids[SEATS], double stake,
                       analysed_step *step) {
    for (int seat = 0; seat < SEATS; seat++) {
        yacht_bid best = solver_bid_for_stake(stake);
        step->of[seat].loss = bid_loss(bids[seat], best.group, step->stake);
        step->of[seat].best_bid = best;
        self->result->bid_loss[seat] += step->of[seat].loss;
    }
}

// Splits what happened in an auction into the luck of the roll and the outcome of the bids.
static void analyse_auction(valuation *self, const yacht_game *before, const yacht_game *after,
                            analysed_step *step) {
    const yacht_roll *roll = &before->rolls[yacht_step_round(before->played) - 1];
    double stake = 0; // how much more group A is worth than B, to both seats together
    double swing = 0; // what seat a gained over an even chance of either group
    for (int seat = 0; seat < SEATS; seat++) {
        int got = after->got[seat];
        double with[YACHT_GROUPS];
        for (int group = 0; group < YACHT_GROUPS; group++)
            with[group] =
                solver_group_value(self->table, &before->players[seat], roll->groups[group],
                                   group == got ? &self->best_put[seat] : NULL);
        double mean = (with[0] + with[1]) / 2;
        int gained = after->players[seat].balance - before->players[seat].balance;
        step->luck += side(seat) * (mean - self->value[seat]);
        swing += side(seat) * (with[got] - mean + gained);
        stake += with[YACHT_GROUP_A] - with[YACHT_GROUP_B];
        self->value[seat] = with[got];
    }
    if (yacht_bids_tie(after->bids))
        step->luck += swing; // The tie bit settled it, and that is chance.
    else
        step->auction += swing;
    step->stake = fabs(stake);
    self->result->auction += step->auction;
    self->result->luck += step->luck;
    price_bids(self, after->bids, stake, step);
}

static void analyse_puts(valuation *self, const yacht_game *before, const yacht_game *after,
                         analysed_step *step) {
    for (int seat = 0; seat < SEATS; seat++) {
        const yacht_player *player = &before->players[seat];
        yacht_put put = after->puts[seat];
        bool forced = player->held == YACHT_DICE;
        int scored = yacht_player_total(&after->players[seat]) - yacht_player_total(player);
        double to_come = solver_value(self->table, &after->players[seat]);
        double loss = forced ? 0 : self->value[seat] - (scored + to_come);
        step->of[seat].loss = loss;
        step->of[seat].best_put = loss > 0 ? self->best_put[seat] : put;
        self->result->put_loss[seat] += loss;
        self->value[seat] = to_come;
    }
}

void analyse(const solver_table *table, const record *source, analysis *result) {
    *result = (analysis){.table = table};
    yacht_story_tell(&result->story, source);
    // Both seats start with the same value, and only the difference matters.
    valuation self = {.table = table, .result = result};
    for (int i = 0; i < result->story.steps; i++) {
        const yacht_game *before = &result->story.at[i];
        const yacht_game *after = &result->story.at[i + 1];
        analysed_step *step = &result->steps[i];
        if (yacht_step_is_auction(i))
            analyse_auction(&self, before, after, step);
        else
            analyse_puts(&self, before, after, step);
        int lead = yacht_player_total(&after->players[0]) - yacht_player_total(&after->players[1]);
        step->expected_margin = lead + self.value[0] - self.value[1];
        result->margin = step->expected_margin;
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

static bool is_same_put(yacht_put a, yacht_put b) {
    return a.category == b.category &&
           solver_hand_of(a.dice.face, YACHT_DICE) == solver_hand_of(b.dice.face, YACHT_DICE);
}

// Returns the new count. Of equal moves, the earlier stays ahead.
static int keep_if_best(ranked_move best[BEST_MOVES], int count, ranked_move candidate) {
    int place = count;
    while (place > 0 && candidate.loss < best[place - 1].loss) {
        if (place < BEST_MOVES)
            best[place] = best[place - 1];
        place--;
    }
    if (place < BEST_MOVES)
        best[place] = candidate;
    return count < BEST_MOVES ? count + 1 : count;
}

static int best_puts(const analysis *self, int step, int seat, ranked_move best[BEST_MOVES]) {
    const yacht_player *player = &self->story.at[step].players[seat];
    yacht_put first = self->steps[step].of[seat].best_put;
    double most = solver_put_value(self->table, player, first);
    yacht_split splits[YACHT_SPLITS_MAX];
    int split_count = yacht_player_splits(player, splits);
    int count = keep_if_best(best, 0, (ranked_move){yacht_put_format(first), 0});
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        for (int i = 0; i < split_count; i++) {
            yacht_put put = {category, splits[i].spent};
            if (yacht_player_has_used(player, category) || is_same_put(put, first))
                continue;
            double loss = most - solver_put_value(self->table, player, put);
            count = keep_if_best(best, count, (ranked_move){yacht_put_format(put), loss});
        }
    }
    return count;
}

static int best_bids(const analysis *self, int step, int seat, ranked_move best[BEST_MOVES]) {
    yacht_bid first = self->steps[step].of[seat].best_bid;
    const yacht_bid others[] = {
        {first.group, yacht_bid_clamp(first.amount - BID_SPACING)},
        {first.group, yacht_bid_clamp(first.amount + BID_SPACING)},
        {first.group == YACHT_GROUP_A ? YACHT_GROUP_B : YACHT_GROUP_A, 0},
    };
    int count = keep_if_best(best, 0, (ranked_move){yacht_bid_format(first), 0});
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (others[i].group == first.group && others[i].amount == first.amount)
            continue;
        double loss = bid_loss(others[i], first.group, self->steps[step].stake);
        count = keep_if_best(best, count, (ranked_move){yacht_bid_format(others[i]), loss});
    }
    return count;
}

int analysis_best_moves(const analysis *self, int step, int seat, ranked_move best[BEST_MOVES]) {
    if (yacht_step_is_auction(step))
        return best_bids(self, step, seat, best);
    return best_puts(self, step, seat, best);
}

hand_text analysis_hand(const analysis *self, int step, int seat) {
    const yacht_player *player = &self->story.at[step].players[seat];
    hand_text hand = {{0}};
    int length = 0;
    for (int face = 1; face <= YACHT_FACES; face++)
        for (int i = 0; i < player->held; i++)
            if (player->hand[i] == face)
                hand.text[length++] = (char)('0' + face);
    return hand;
}

double analysis_stand_in_loss(const analysis *self, const record *source, int seat, bool on_bids) {
    double loss = 0;
    for (int step = 0; step < self->story.steps; step++)
        if (record_stand_in(source, step + 1, seat) && yacht_step_is_auction(step) == on_bids)
            loss += self->steps[step].of[seat].loss;
    return loss;
}
