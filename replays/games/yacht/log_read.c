#include "protocol/games/yacht/rules.h"
#include "replays/games/yacht/log.h"
#include "replays/logs/reader.h"

#include <string.h>

// Malformed lines are left for the second pass to report.
static void gather_deal(log_reader *self) {
    yacht_roll rolls[YACHT_AUCTIONS];
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        rolls[i] = (yacht_roll){.tie_winner = NO_SEAT};
    yacht_bid bids[SEATS] = {{0}};
    int seen = 0;
    for (int i = 0; i < self->count; i++) {
        words line = words_of(self->lines[i].text);
        int seat = word_find(line.at[1], seat_order_names, SEATS);
        if (words_match(&line, "ROLL", 3) && seen < YACHT_AUCTIONS) {
            yacht_roll roll = {.tie_winner = NO_SEAT};
            if (yacht_dice_parse(line.at[1], &roll.groups[0]) &&
                yacht_dice_parse(line.at[2], &roll.groups[1]))
                rolls[seen++] = roll;
        } else if (words_match(&line, "BID", 4) && seat >= 0) {
            yacht_bid bid;
            if (yacht_bid_parse(line.at + 2, &bid))
                bids[seat] = bid;
            if (seat == 1 && seen > 0 && yacht_bids_tie(bids))
                rolls[seen - 1].tie_winner = 0;
        } else if (words_match(&line, "GET", 3) && seat == 0 && seen > 0 && yacht_bids_tie(bids)) {
            rolls[seen - 1].tie_winner = !word_is(line.at[2], yacht_group_names[bids[0].group]);
        }
    }
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        yacht_roll_format(&rolls[i], &self->target->deal);
}

static bool read_opening(log_reader *self, int step) {
    phrase form;
    words line;
    bool auction = yacht_step_is_auction(step);
    phrase_set(&form, "ROUND %d", yacht_step_round(step));
    if ((auction || step == YACHT_STEPS - 1) && !log_expect(self, form.text, &line))
        return false;
    if (!auction)
        return true;
    yacht_dice dice;
    return log_expect(self, "ROLL <dice> <dice>", &line) &&
           ((yacht_dice_parse(line.at[1], &dice) && yacht_dice_parse(line.at[2], &dice)) ||
            log_reject(self, "each group must be five digits from 1 to 6"));
}

static bool read_move(log_reader *self, bool auction, int seat, buffer *move) {
    phrase form, reply;
    words line;
    phrase_set(&form, auction ? "BID %s <group> <amount>" : "PUT %s <category> <dice>",
               seat_order_names[seat]);
    if (!log_expect(self, form.text, &line))
        return false;
    phrase_set(&reply, "%.3s %s", line.at[0].text, line.at[2].text);
    return log_judge(self, seat, reply.text, move);
}

static bool read_step(log_reader *self, int step) {
    bool auction = yacht_step_is_auction(step);
    buffer moves[SEATS] = {{0}};
    bool ok = read_move(self, auction, 0, &moves[0]) && read_move(self, auction, 1, &moves[1]) &&
              log_play(self, (const char *[]){moves[0].data, moves[1].data}, NULL);
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
    if (!ok)
        return false;
    for (int seat = 0; auction && seat < SEATS; seat++) {
        phrase form;
        words line;
        phrase_set(&form, "GET %s <group>", seat_order_names[seat]);
        if (!log_expect(self, form.text, &line))
            return false;
        const char *got = yacht_group_names[yacht_state(&self->target->position)->got[seat]];
        if (!word_is(line.at[2], got))
            return log_dispute(self, "round %d: the bids give %s group %s", yacht_step_round(step),
                               seat_order_names[seat], got);
    }
    return true;
}

static bool read_forfeit(log_reader *self) {
    if (!log_read_forfeit(self))
        return false;
    const record *target = self->target;
    for (int seat = 0; seat < SEATS; seat++)
        if (yacht_state(&target->position)->players[seat].used == 0 &&
            strcmp(target->bots[seat].fault.cause, "category-used") == 0)
            return log_dispute(self, "RULE ALREADY USED cannot happen at this point of the game");
    return true;
}

static bool read_game(log_reader *self) {
    gather_deal(self);
    if (!record_start(self->target, self->why))
        return false;
    if (log_was_interrupted(self))
        return true;
    if (log_next_is(self, "ABORT"))
        return read_forfeit(self);
    if (!log_play_greeting(self))
        return false;
    for (int step = 0; step < YACHT_STEPS; step++) {
        if (log_was_interrupted(self))
            return true;
        if (!read_opening(self, step))
            return false;
        if (log_was_interrupted(self))
            return true;
        if (log_next_is(self, "ABORT"))
            return read_forfeit(self);
        if (!read_step(self, step))
            return false;
    }
    return log_read_scores(self);
}

bool yacht_log_parse(text_file *text, record *target, failure *why) {
    return log_read(&yacht_dialect, read_game, text, target, why);
}
