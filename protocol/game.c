#include "protocol/game.h"

#include <string.h>

const char *const fault_kind_names[FAULT_KINDS] = {
    "none", "timeout", "crash", "bad-reply", "illegal-move", "memory", "flood",
};
const char *const seat_names[SEATS] = {"a", "b"};

bool game_start(game *self, const game_rules *rules, const char *deal, phrase *problem) {
    *self = (game){.rules = rules};
    for (int row = 0; row < rules->deal_rows; row++) {
        size_t length = strcspn(deal, "\n");
        words line = words_split(deal, length);
        if (!rules->take_deal_row(self->state, row, &line, problem))
            return false;
        deal += length + (deal[length] == '\n');
    }
    return true;
}

game_turn game_next_turn(const game *self) {
    if (self->step == 0)
        return (game_turn){.round = 0, .asks = {true, true}};
    return self->rules->turn(self->state);
}

bool game_is_over(const game *self) {
    game_turn turn = game_next_turn(self);
    return !turn.asks[0] && !turn.asks[1];
}

void game_tell(const game *self, int seat, phrase *lines) {
    if (self->step == 0)
        phrase_add(lines, "READY\n");
    else
        self->rules->tell(self->state, seat, lines);
}

void game_judge(const game *self, int seat, const char *reply, size_t length,
                game_verdict *verdict) {
    verdict->kind = FAULT_NONE;
    words line = words_split(reply, length);
    if (self->step > 0)
        self->rules->judge(self->state, seat, &line, verdict);
    else if (words_match(&line, "OK", 1))
        verdict->move = (game_move){"OK"};
    else
        phrase_add(verdict_fault(verdict, FAULT_BAD_REPLY, "bad-ready"), "expected OK");
}

bool game_play(game *self, const game_move moves[SEATS], phrase *problem) {
    words lines[SEATS] = {words_of(moves[0].text), words_of(moves[1].text)};
    if (self->step > 0 && !self->rules->play(self->state, lines, problem))
        return false;
    self->step++;
    return true;
}

int64_t game_score(const game *self, int seat) {
    return self->rules->score(self->state, seat);
}

void game_describe(const game *self, int seat, phrase *holdings) {
    phrase_clear(holdings);
    self->rules->describe(self->state, seat, holdings);
}

void game_deal(const game_rules *rules, uint64_t seed, phrase *deal) {
    phrase_clear(deal);
    rules->deal(seed, deal);
}

bool game_complete_deal(const game_rules *rules, uint64_t seed, phrase *deal) {
    if (!strchr(deal->text, DEAL_UNKNOWN))
        return false;
    phrase filler;
    game_deal(rules, seed, &filler);
    for (size_t i = 0; i < deal->length && i < filler.length; i++)
        if (deal->text[i] == DEAL_UNKNOWN)
            deal->text[i] = filler.text[i];
    return true;
}

phrase *verdict_fault(game_verdict *self, fault_kind kind, const char *cause) {
    self->kind = kind;
    self->cause = cause;
    phrase_clear(&self->detail);
    return &self->detail;
}
