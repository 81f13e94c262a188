#include "referee/serve/query.h"

#include "referee/serve/keys.h"

#include <string.h>

bool query_number(const http_request *request, const char *name, int64_t most, int64_t *value,
                  failure *why) {
    phrase text;
    http_query(request, name, &text);
    if (text.length == 0)
        return true;
    uint64_t number;
    if (!parse_u64(text.text, &number) || number > (uint64_t)most)
        return fail(why, "the address has a wrong number for '%s'", name);
    *value = (int64_t)number;
    return true;
}

bool query_int(const http_request *request, const char *name, int most, int *value, failure *why) {
    int64_t wide = *value;
    bool ok = query_number(request, name, most, &wide, why);
    *value = (int)wide;
    return ok;
}

static bool query_choice(const http_request *request, const char *name, const char *const choices[],
                         int count, int *value, failure *why) {
    phrase text;
    http_query(request, name, &text);
    if (text.length == 0)
        return true;
    for (int i = 0; i < count; i++) {
        if (strcmp(text.text, choices[i]) == 0) {
            *value = i;
            return true;
        }
    }
    return fail(why, "the address has a wrong word for '%s'", name);
}

static bool query_bot(const http_request *request, const char *name, const results *source,
                      int *bot, failure *why) {
    int64_t key = -1;
    if (!query_number(request, name, JSON_INT_MAX, &key, why))
        return false;
    if (key < 0)
        return true;
    *bot = key_find_bot(source, key);
    return *bot >= 0 || fail(why, "there is no such bot in this report any more");
}

bool query_games(const http_request *request, const results *source, game_query *query,
                 failure *why) {
    pairing_filter filter = {.is_on = true, ANY_BOT, ANY_BOT, NO_SEAT};
    int only = ONLY_KINDS;
    int order = BY_NUMBER;
    int is_reversed = 0;
    if (!query_bot(request, "bot", source, &filter.bot, why) ||
        !query_bot(request, "opponent", source, &filter.opponent, why) ||
        !query_choice(request, "seat", seat_names, SEATS, &filter.seat, why) ||
        !query_choice(request, "only", game_filter_names, ONLY_KINDS, &only, why) ||
        !query_choice(request, "order", game_order_names, GAME_ORDERS, &order, why) ||
        !query_int(request, "reversed", 1, &is_reversed, why))
        return false;
    *query = (game_query){source, filter, (game_filter)only, (game_order)order, is_reversed};
    return true;
}
