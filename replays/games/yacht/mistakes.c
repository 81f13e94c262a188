#include "replays/games/yacht/mistakes.h"

#include "replays/sides.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/system/rng.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The tie bits are left out, as a log shows only those that were needed.
static uint64_t deal_checksum(const analysis *result) {
    uint64_t checksum = 0;
    for (int i = 0; i < YACHT_AUCTIONS; i++) {
        const yacht_roll *roll = &result->story.at[0].rolls[i];
        checksum = rng_absorb(checksum, roll->groups, sizeof roll->groups);
    }
    return checksum;
}

static blunder blunder_at(const analysed_seat *of, int step) {
    return (blunder){
        .loss = of->result->steps[step].of[of->seat].loss,
        .round = yacht_step_round(step),
        .seat = of->seat,
        .deal = deal_checksum(of->result),
        .hand = analysis_hand(of->result, step, of->seat),
        .played = analysis_played(of->result, step, of->seat),
        .best = analysis_best(of->result, step, of->seat),
        .flag = sides_flag(of->source),
        .path = xstrdup(of->path),
        .id = of->id,
    };
}

void blunder_command(const blunder *self, buffer *command) {
    buffer_format(command, "ref analyze %s%s", self->flag, path_guard(self->path));
    escape_shell(command, self->path);
    if (self->id)
        buffer_format(command, " --id %" PRId64, self->id);
    buffer_format(command, " --round %d", self->round);
}

static bool is_same_move(const blunder *a, const blunder *b) {
    return a->deal == b->deal && a->round == b->round &&
           strcmp(a->played.text, b->played.text) == 0;
}

// The place that the move would take over: that of the same move, or else a free one or the last.
static int place_to_fill(const blunder_list *self, const blunder *move) {
    for (int i = 0; i < self->count; i++)
        if (is_same_move(&self->at[i], move))
            return i;
    return self->count < BLUNDERS_KEPT ? self->count : BLUNDERS_KEPT - 1;
}

void blunder_list_add(blunder_list *self, const analysed_seat *of, int step) {
    double loss = of->result->steps[step].of[of->seat].loss;
    if (loss <= ANALYSIS_TOLERANCE || loss <= self->at[BLUNDERS_KEPT - 1].loss)
        return;
    blunder move = blunder_at(of, step);
    int place = place_to_fill(self, &move);
    if (loss <= self->at[place].loss) {
        free(move.path);
        return;
    }
    if (place == self->count)
        self->count++;
    free(self->at[place].path);
    while (place > 0 && loss > self->at[place - 1].loss) {
        self->at[place] = self->at[place - 1];
        place--;
    }
    self->at[place] = move;
}

void blunder_list_destroy(blunder_list *self) {
    for (int i = 0; i < self->count; i++)
        free(self->at[i].path);
    *self = (blunder_list){0};
}

int bid_error_of(yacht_bid bid, const decision *made) {
    yacht_bid best = made->best_bid;
    if (made->loss <= ANALYSIS_TOLERANCE)
        return BID_ERRORS;
    if (bid.group != best.group && best.amount > 0)
        return BID_WRONG_GROUP;
    if (bid.amount > 1.1 * best.amount)
        return BID_OVER;
    if (bid.amount < 0.9 * best.amount)
        return BID_UNDER;
    return BID_ERRORS;
}

static mistake_kind *find_or_add(mistake_kinds *self, int bid_error, yacht_category played,
                                 yacht_category best) {
    for (int i = 0; i < self->count; i++) {
        mistake_kind *each = &self->at[i];
        if (each->bid_error == bid_error && each->played == played && each->best == best)
            return each;
    }
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    mistake_kind *added = &self->at[self->count++];
    *added = (mistake_kind){.bid_error = bid_error, .played = played, .best = best};
    return added;
}

static void count_move(mistake_kind *self, const analysed_seat *of, int step, int64_t game_number,
                       double cost) {
    self->moves++;
    self->games += game_number != self->last_game;
    self->last_game = game_number;
    self->cost += cost;
    self->cost_squares += cost * cost;
    if (cost <= self->example_cost)
        return;
    free(self->example.path);
    self->example = blunder_at(of, step);
    self->example_cost = cost;
}

void mistake_kinds_add(mistake_kinds *self, const analysed_seat *of, int step,
                       int64_t game_number) {
    const analysed_step *priced = &of->result->steps[step];
    const decision *made = &priced->of[of->seat];
    const yacht_game *after = &of->result->story.at[step + 1];
    if (made->loss <= ANALYSIS_TOLERANCE)
        return;
    if (!yacht_step_is_auction(step)) {
        mistake_kind *kind =
            find_or_add(self, BID_ERRORS, after->puts[of->seat].category, made->best_put.category);
        count_move(kind, of, step, game_number, made->loss);
        return;
    }
    int error = bid_error_of(after->bids[of->seat], made);
    double cost = of->seat == 0 ? -priced->auction : priced->auction;
    if (error != BID_ERRORS)
        count_move(find_or_add(self, error, YACHT_ONE, YACHT_ONE), of, step, game_number, cost);
}

void mistake_kinds_destroy(mistake_kinds *self) {
    for (int i = 0; i < self->count; i++)
        free(self->at[i].example.path);
    free(self->at);
    *self = (mistake_kinds){0};
}

// Chance alone seldom takes a sum further from 0 than twice the root of its squares.
bool is_real_cost(double sum, double sum_of_squares) {
    return sum > 0 && sum >= 2 * sqrt(sum_of_squares);
}

int mistake_kinds_rank(const mistake_kinds *self, const mistake_kind *ranked[MISTAKE_KINDS_MAX]) {
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        const mistake_kind *kind = &self->at[i];
        if (kind->bid_error != BID_ERRORS && !is_real_cost(kind->cost, kind->cost_squares))
            continue;
        int place = count++;
        while (place > 0 && kind->cost > ranked[place - 1]->cost) {
            ranked[place] = ranked[place - 1];
            place--;
        }
        ranked[place] = kind;
    }
    return count;
}

phrase mistake_kind_describe(const mistake_kind *self, int64_t games) {
    static const char *const bid_errors[BID_ERRORS] = {"bid on the worse group", "bid too much",
                                                       "bid too little"};
    const char *played = yacht_category_names[self->played];
    phrase text;
    if (self->bid_error != BID_ERRORS)
        phrase_set(&text, "%s", bid_errors[self->bid_error]);
    else if (self->played == self->best)
        phrase_set(&text, "played %s with the wrong dice", played);
    else
        phrase_set(&text, "played %s where %s was best", played, yacht_category_names[self->best]);
    double percent = 100 * (double)self->games / (double)games;
    if (percent < 1)
        phrase_add(&text, ", in under 1%% of games");
    else
        phrase_add(&text, ", in %.0f%% of games", round(percent));
    phrase_add(&text, ", costing %.0f a game", round(self->cost / (double)games));
    return text;
}

phrase mistake_kind_example(const mistake_kind *self) {
    const blunder *move = &self->example;
    phrase text;
    phrase_set(&text, "held %s, ", move->hand.text[0] ? move->hand.text : "nothing");
    // A put ends with its dice, and a bid has its group and amount after the first word.
    if (self->bid_error == BID_ERRORS)
        phrase_add(&text, "put%s, best%s", strrchr(move->played.text, ' '),
                   strrchr(move->best.text, ' '));
    else
        phrase_add(&text, "bid%s, best%s", strchr(move->played.text, ' '),
                   strchr(move->best.text, ' '));
    return text;
}
