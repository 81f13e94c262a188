// What the contest's games of alternate moves with a time bank say alike.
#pragma once

#include "protocol/game.h"

// READY FIRST or READY SECOND; fits game_rules.greet.
void turns_greet(const void *state, int seat, buffer *lines);
// `played` counts the moves of both seats. Each move is a round.
game_turn turns_next(int played, bool is_over);
// The request for a move.
void turns_ask(int seat, const game_times *times, buffer *lines);

// For bots: the seat that the message greets, or NO_SEAT.
int turns_greeted_seat(const words *message);
// Fits bot.tells_time.
bool turns_tell_time(const words *message);
