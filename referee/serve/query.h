// Reads the values that follow the "?" of an address on the site.
#pragma once

#include "referee/serve/game_table.h"
#include "referee/serve/http.h"

// These leave `value` as it is if the query has none.
bool query_number(const http_request *request, const char *name, int64_t most, int64_t *value,
                  failure *why);
bool query_int(const http_request *request, const char *name, int most, int *value, failure *why);

// Which of a report's games are wanted, and in what order.
bool query_games(const http_request *request, const results *source, game_query *query,
                 failure *why);
