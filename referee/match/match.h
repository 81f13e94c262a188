// One game: drives its rules over two processes, and records what happens.
#pragma once

#include "referee/match/terms.h"
#include "referee/process/supervisor.h"

// A bot's fault is a result. Failure means that a bot cannot start or that the referee cannot go
// on; if a bot cannot start, it `may_pass`. An empty deal is dealt from the seed. Either way,
// follow with record_destroy.
bool match_play(supervisor *overseer, const match_terms *terms, const match_order *order,
                const char *deal, const contender bots[SEATS], record *result, failure *why);

// Sends one seat's bot the lines that it got in a game that has been played. The `echo` is a record
// of as many steps as it makes the same moves in, and of its fault if it has one. It is not traced.
bool match_rehearse(supervisor *overseer, const match_terms *terms, const record *model, int seat,
                    const contender bots[SEATS], record *echo, failure *why);
