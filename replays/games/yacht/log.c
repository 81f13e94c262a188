// Yacht Auction in the log format of the contest's tool and server: its dialect, then reading, and
// then writing.
#include "protocol/games/yacht/rules.h"
#include "replays/games/yacht/descriptor.h"
#include "replays/games/yacht/story.h"
#include "replays/logs/reader.h"
#include "replays/logs/writer.h"

#include <string.h>

enum { LOG_AT_BID = LOG_AT_MOVE, LOG_AT_PUT = 2 * LOG_AT_MOVE };

static const log_dialect dialect; // It is defined after the functions that it lists.

static const log_reason reasons[] = {
    {"TLE", LOG_ANYWHERE, FAULT_TIMEOUT, "timeout",
     "no reply in time, or a crash: the contest's tool logs both as TLE"},
    {"RUNTIME ERROR", LOG_ANYWHERE, FAULT_CRASH, "crash", "the bot ended before it replied"},
    {"RULE ALREADY USED", LOG_AT_PUT, FAULT_ILLEGAL_MOVE, "category-used",
     "the category had already been used"},
    {"NO SUCH DICE", LOG_AT_PUT, FAULT_ILLEGAL_MOVE, "missing-dice",
     "the dice were not in the hand"},
    {"INVALID READY MESSAGE", LOG_AT_READY, FAULT_BAD_REPLY, "bad-ready", "expected OK"},
    {"BID PARSE FAILED", LOG_AT_BID, FAULT_BAD_REPLY, "bad-bid", "the reply was not a valid bid"},
    {"PUT PARSE FAILED", LOG_AT_PUT, FAULT_BAD_REPLY, "bad-put", "the reply was not a valid put"},
    {0},
};

static int phase_of(const game *position) {
    return yacht_step_is_auction(yacht_state(position)->played) ? LOG_AT_BID : LOG_AT_PUT;
}

// The tool checks both seats for time and form before it checks either for legality.
static int blame_of_both(const record *source) {
    bool first_is_illegal = log_reason_for(&dialect, source, 0)->kind == FAULT_ILLEGAL_MOVE;
    bool second_is_illegal = log_reason_for(&dialect, source, 1)->kind == FAULT_ILLEGAL_MOVE;
    return first_is_illegal && !second_is_illegal ? 1 : 0;
}

static bool ends_step(const words *line, int step) {
    if (word_is(line->at[0], "ROUND"))
        return step == 0;
    bool is_get_or_put = word_is(line->at[0], "GET") || word_is(line->at[0], "PUT");
    return is_get_or_put && word_is(line->at[1], seat_order_names[1]) && step < YACHT_STEPS;
}

static const log_dialect dialect = {
    .rules = &yacht_rules,
    .seat_names = seat_order_names,
    .lines_max = 128, // a whole game has 100
    .ends_step = ends_step,
    .reasons = reasons,
    .phase_of = phase_of,
    .blame_of_both = blame_of_both,
};

static bool begins_with(const char *line) {
    words parts = words_of(line);
    return word_is(parts.at[0], "[FIRST") ||
           (words_match(&parts, "ROUND", 2) && word_is(parts.at[1], "1"));
}

static bool is_move(const words *line) {
    bool is_bid_or_put = words_match(line, "BID", 4) || words_match(line, "PUT", 4);
    return is_bid_or_put && word_find(line->at[1], seat_order_names, SEATS) >= 0;
}

static const char *doubt(const record *source, int seat) {
    fault_kind kind = source->bots[seat].fault.kind;
    if (kind == FAULT_ILLEGAL_MOVE && seat == 1)
        return "the log does not show the move, and the first version of the contest's tool blames "
               "SECOND for FIRST's illegal put";
    if (kind == FAULT_TIMEOUT)
        return "the log has no times, and the contest's tool logs a crash as TLE too";
    return log_lacks_reply(source, seat);
}

// The deal, as far as the lines so far have revealed it.
typedef struct {
    yacht_roll rolls[YACHT_AUCTIONS];
    int count;
    yacht_bid bids[SEATS]; // the latest of each seat
} revealed_deal;

static void note_roll(revealed_deal *deal, const words *line) {
    yacht_roll roll = {.tie_winner = NO_SEAT};
    bool is_sound = yacht_dice_parse(line->at[1], &roll.groups[0]) &&
                    yacht_dice_parse(line->at[2], &roll.groups[1]);
    if (is_sound && deal->count < YACHT_AUCTIONS)
        deal->rolls[deal->count++] = roll;
}

// A tie bit shows only when the bids tie.
static void note_tie_winner(revealed_deal *deal, int winner) {
    if (deal->count > 0 && yacht_bids_tie(deal->bids))
        deal->rolls[deal->count - 1].tie_winner = winner;
}

static void note_line(revealed_deal *deal, const words *line) {
    int seat = word_find(line->at[1], seat_order_names, SEATS);
    if (words_match(line, "ROLL", 3)) {
        note_roll(deal, line);
    } else if (words_match(line, "BID", 4) && seat >= 0) {
        yacht_bid bid;
        if (yacht_bid_parse(line->at + 2, &bid))
            deal->bids[seat] = bid;
        if (seat == 1) // Any bit lets the bids be played, so that a missing GET line is reported.
            note_tie_winner(deal, 0);
    } else if (words_match(line, "GET", 3) && seat == 0) {
        bool got_its_choice = word_is(line->at[2], yacht_group_names[deal->bids[0].group]);
        note_tie_winner(deal, got_its_choice ? 0 : 1);
    }
}

// Malformed lines are left for the second pass to report.
static void gather_deal(log_reader *self) {
    revealed_deal deal = {0};
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        deal.rolls[i].tie_winner = NO_SEAT;
    for (int i = 0; i < self->count; i++) {
        words line = words_of(self->lines[i].text);
        note_line(&deal, &line);
    }
    for (int i = 0; i < YACHT_AUCTIONS; i++)
        yacht_roll_format(&deal.rolls[i], &self->target->deal);
}

// Takes the ROUND and ROLL lines that come before a step, if it has them.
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
    if (!log_expect(self, "ROLL <dice> <dice>", &line))
        return false;
    if (!yacht_dice_parse(line.at[1], &dice) || !yacht_dice_parse(line.at[2], &dice))
        return log_reject(self, "each group must be five digits from 1 to 6");
    return true;
}

static bool read_move(log_reader *self, bool auction, int seat, buffer *move) {
    phrase form, reply;
    words line;
    phrase_set(&form, auction ? "BID %s <group> <amount>" : "PUT %s <category> <dice>",
               seat_order_names[seat]);
    if (!log_expect(self, form.text, &line))
        return false;
    // The reply is the line without the seat's name.
    phrase_set(&reply, "%.3s %s", line.at[0].text, line.at[2].text);
    return log_judge(self, seat, reply.text, move);
}

static bool play_moves(log_reader *self, bool auction, buffer moves[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!read_move(self, auction, seat, &moves[seat]))
            return false;
    return log_play(self, (const char *[]){moves[0].data, moves[1].data}, NULL);
}

static bool check_groups_got(log_reader *self, int step) {
    for (int seat = 0; seat < SEATS; seat++) {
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

static bool read_step(log_reader *self, int step) {
    bool auction = yacht_step_is_auction(step);
    buffer moves[SEATS] = {{0}};
    bool ok = play_moves(self, auction, moves);
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
    if (ok && auction)
        return check_groups_got(self, step);
    return ok;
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

static bool parse(text_file *text, record *target, failure *why) {
    return log_read(&dialect, read_game, text, target, why);
}

static void write_opening(const yacht_game *before, buffer *out) {
    int step = before->played;
    int round = yacht_step_round(step);
    if (step == YACHT_STEPS - 1)
        buffer_format(out, "ROUND %d\n", round);
    if (yacht_step_is_auction(step) && yacht_roll_is_known(&before->rolls[round - 1])) {
        const yacht_dice *groups = before->rolls[round - 1].groups;
        buffer_format(out, "ROUND %d\nROLL %s %s\n", round, yacht_dice_format(groups[0]).text,
                      yacht_dice_format(groups[1]).text);
    }
}

static void write_moves(const record *source, int step, const yacht_game *after, buffer *out) {
    for (int seat = 0; seat < SEATS; seat++) // "BID A 5" is logged as "BID FIRST A 5"
        buffer_format(out, "%.3s %s%s\n", record_move(source, step, seat), seat_order_names[seat],
                      record_move(source, step, seat) + 3);
    if (!yacht_step_is_auction(after->played - 1))
        return;
    for (int seat = 0; seat < SEATS; seat++)
        buffer_format(out, "GET %s %s\n", seat_order_names[seat],
                      yacht_group_names[after->got[seat]]);
}

static void write_log(const record *source, buffer *out) {
    log_write_headers(&dialect, source, out);
    yacht_story story;
    yacht_story_tell(&story, source);
    log_write_remarks(&dialect, source, 0, out);
    for (int step = 0; step < source->step_count; step++) {
        if (step < YACHT_STEPS)
            write_opening(&story.at[step], out);
        log_write_remarks(&dialect, source, step + 1, out);
        if (step < story.steps)
            write_moves(source, step + 1, &story.at[step + 1], out);
    }
    log_write_ending(&dialect, source, !log_is_from_server(source), out);
}

const game_log yacht_log = {begins_with, is_move, parse, write_log, doubt};
