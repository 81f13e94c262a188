#include "protocol/games/stones/position.h"

#include <assert.h>

static uint32_t bit_of(int number) {
    return UINT32_C(1) << (number - 1);
}

stones_position stones_opening(stones_variant variant, int n) {
    return (stones_position){variant, variant == STONES_ERASE ? bit_of(n + 1) - 1 : (uint32_t)n};
}

static int largest_move(stones_position self) {
    if (self.variant == STONES_TAKE)
        return 3;
    return self.variant == STONES_DIVISOR ? (int)self.left / 2 : STONES_ERASE_MAX;
}

bool stones_allows(stones_position self, int move) {
    if (move < 1 || move > largest_move(self))
        return false;
    if (self.variant == STONES_TAKE)
        return move != 2 && move <= (int)self.left;
    if (self.variant == STONES_DIVISOR)
        return move != 1 && (int)self.left % move == 0;
    return self.left & bit_of(move);
}

stones_position stones_after(stones_position self, int move) {
    if (self.variant != STONES_ERASE)
        return (stones_position){self.variant, self.left - (uint32_t)move};
    for (int divisor = 1; divisor <= move; divisor++)
        if (move % divisor == 0)
            self.left &= ~bit_of(divisor);
    return self;
}

int stones_moves(stones_position self, int moves[STONES_MOVES_MAX]) {
    int count = 0;
    for (int move = 1; move <= largest_move(self); move++) {
        if (stones_allows(self, move)) {
            assert(count < STONES_MOVES_MAX);
            moves[count++] = move;
        }
    }
    return count;
}

bool stones_last_move_loses(stones_position self) {
    return self.variant == STONES_ERASE;
}
