// What the tests of games share: driving one step by step.
#pragma once

#include "tests/unit/unit.h"

#include "protocol/game.h"

#include <string.h>

// Destroyed at the end of their block.
#define scoped_game __attribute__((cleanup(game_destroy), unused)) game
#define scoped_buffer __attribute__((cleanup(buffer_destroy))) buffer

static inline buffer dealt(const game_rules *rules, uint64_t seed) {
    buffer deal = {0};
    rules->deal(seed, &deal);
    return deal;
}

// Plays one step. A seat that is not asked has NULL.
static inline void play_in(game *self, const char *a, const char *b, int64_t used_us) {
    const char *replies[SEATS] = {a, b};
    buffer moves[SEATS] = {{0}};
    for (int seat = 0; seat < SEATS; seat++) {
        const char *reply = replies[seat];
        assert_int_equal(game_next_turn(self).asks[seat], reply != NULL);
        if (reply)
            assert_int_equal(game_judge(self, seat, reply, strlen(reply), &moves[seat]).kind,
                             FAULT_NONE);
    }
    failure why;
    assert_true(game_play(self, (const char *[]){buffer_text(&moves[0]), buffer_text(&moves[1])},
                          (int64_t[]){used_us, used_us}, &why));
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
}

static inline void play(game *self, const char *a, const char *b) {
    play_in(self, a, b, UNMEASURED);
}

static inline game start(const game_rules *rules, const char *deal) {
    game self;
    failure why;
    if (!game_start(&self, rules, NULL, deal, &why))
        fail_msg("%s: %s", deal, why.message);
    play(&self, "OK", rules->wants_bare_ready ? "OK\r" : " OK\r");
    return self;
}

static inline void expect_refusal(const game_rules *rules, const char *deal, const char *reason) {
    scoped_game self;
    failure why;
    assert_false(game_start(&self, rules, NULL, deal, &why));
    if (!strstr(why.message, reason))
        fail_msg("%s: %s", deal, why.message);
}

static inline void expect_told(const game *self, int seat, const char *expected) {
    scoped_buffer lines = {0};
    game_tell(self, seat, &lines);
    assert_string_equal(buffer_text(&lines), expected);
}

static inline void expect_holdings(const game *self, int seat, const char *expected) {
    scoped_buffer holdings = {0};
    game_describe(self, seat, &holdings);
    assert_string_equal(buffer_text(&holdings), expected);
}
