// Yacht Auction and its parts.
#pragma once

#include "replays/descriptor.h"

extern const game_descriptor yacht_descriptor;

extern const replay_layout yacht_layout;
extern const game_log yacht_log;
extern const game_analysis yacht_analysis;
extern const game_board yacht_board;
extern const game_text yacht_text;
