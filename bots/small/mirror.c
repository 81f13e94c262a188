#include "bots/small/mirror.h"

#include <stdlib.h>

bool mirror_init(mirror *self, const small_player *player) {
    *self = (mirror){.player = player};
    if (player->memory_size == 0)
        return true;
    self->memory = calloc(1, player->memory_size);
    return self->memory != NULL;
}

void mirror_destroy(mirror *self) {
    free(self->memory);
}

// The text of a line from one of its words to the end.
static phrase text_from(const words *line, int first) {
    phrase text = {0};
    for (int i = first; i < line->count && i < WORDS_MAX; i++)
        phrase_add(&text, "%.*s ", line->at[i].length, line->at[i].text);
    return text;
}

static bool is_under_way(const mirror *self) {
    return self->copy.step > 0 && !game_is_over(&self->copy);
}

static int seat_to_move(const mirror *self) {
    return game_next_turn(&self->copy).asks[0] ? 0 : 1;
}

static bool start(mirror *self, phrase deal) {
    const game_move ready[SEATS] = {{"OK"}, {"OK"}};
    phrase problem;
    return self->copy.step == 0 &&
           game_start(&self->copy, self->player->rules, deal.text, &problem) &&
           game_play(&self->copy, ready, &problem);
}

// Where both seats move at once they do not affect each other, so one reply can serve for both.
static bool play(mirror *self, phrase reply) {
    if (!is_under_way(self))
        return false;
    game_verdict verdict;
    game_judge(&self->copy, seat_to_move(self), reply.text, reply.length, &verdict);
    phrase problem;
    return verdict.kind == FAULT_NONE &&
           game_play(&self->copy, (game_move[SEATS]){verdict.move, verdict.move}, &problem);
}

static bot_hearing hear(void *state, const words *message) {
    mirror *self = state;
    if (word_is(message->at[0], "START"))
        return start(self, text_from(message, 1)) ? BOT_NOTED : BOT_CONFUSED;
    if (word_is(message->at[0], "OTHER"))
        return play(self, text_from(message, 1)) ? BOT_NOTED : BOT_CONFUSED;
    return words_match(message, "TURN", 1) && is_under_way(self) ? BOT_ASKED : BOT_CONFUSED;
}

static game_move choose(void *state, rng *random) {
    const mirror *self = state;
    small_view view = {self->copy.state, seat_to_move(self), self->memory, random};
    return self->player->choose(&view);
}

static bool commit(void *state, const words *reply) {
    return play(state, text_from(reply, 0));
}

bot mirror_bot(mirror *self, uint64_t seed) {
    return (bot){self, seed, hear, choose, commit};
}
