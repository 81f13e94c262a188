#include "tests/unit/unit.h"

#include "referee/stats/rating.h"
#include "referee/stats/triangle.h"
#include "support/system/memory.h"
#include "support/system/rng.h"

#include <stdlib.h>

static void ratings_have_the_known_answers(void **state) {
    estimate beta[3];
    const rating_pair three[] = {{{0, 1}, {2, 1}}, {{0, 2}, {1, 0}}};
    rating_fit(&(rating_evidence){3, 2, three, .pair_count = 2}, beta);
    assert_near(beta[0].value, 0.473034, 1e-6);
    assert_near(beta[1].value, -0.089136, 1e-6);
    assert_near(beta[2].value, 0, 0);

    const rating_pair two = {{0, 1}, {60, 40}};
    rating_fit(&(rating_evidence){2, -1, &two, .pair_count = 1}, beta);
    assert_near(beta[0].value, 0.198598, 1e-6);
    assert_near(beta[1].value, -0.198598, 1e-6);

    // After a huge sweep, the prior's pull balances the chance of one loss.
    const rating_pair sweep = {{0, 1}, {1e9, 0}};
    rating_fit(&(rating_evidence){2, 1, &sweep, .pair_count = 1}, beta);
    assert_near(beta[0].value, 1e9 / (1 + exp(beta[0].value)), 1e-4);

    assert_near(rating_shown(1), 1900, 1e-9);
    assert_near(rating_shown(-4), 300 / M_E, 1e-9);
    assert_near(rating_shown(4), 2700 + 400 * M_LN2, 1e-9);
}

enum { FIELD = 320 };

// How a made-up league chooses its games.
typedef struct {
    int deals;  // on each of which every player starts one game
    int reach;  // against one of so many who were added before it; 0 is one host for all
    int echoes; // how often each game is played, with the same result
} league_shape;

static int choose_opponent(league_shape shape, int player, int host, rng *dice) {
    if (shape.reach == 0)
        return host;
    return player - 1 - rng_below(dice, player < shape.reach ? player : shape.reach);
}

// The stronger players are added later. Returns the number of games.
static int play_league(league_shape shape, rating_pair games[], int deals[]) {
    rng dice = {7};
    int count = 0;
    for (int deal = 0; deal < shape.deals; deal++) {
        int host = rng_below(&dice, FIELD);
        for (int player = 1; player < FIELD; player++) {
            int opponent = choose_opponent(shape, player, host, &dice);
            if (opponent == player)
                continue;
            bool wins = rng_unit(&dice) < rating_chance(3.0 * (player - opponent) / FIELD);
            deals[count] = deal;
            games[count++] =
                (rating_pair){{player, opponent}, {wins * shape.echoes, !wins * shape.echoes}};
        }
    }
    return count;
}

// Returns how many pairs have met.
static int sum_by_pair(const rating_pair games[], int game_count, rating_pair pairs[]) {
    int *numbers = xcalloc(triangle_size(FIELD), sizeof *numbers);
    int count = 0;
    for (const rating_pair *game = games; game < games + game_count; game++) {
        int *number = &numbers[triangle_index(game->players[0], game->players[1])];
        if (*number == 0) {
            pairs[count] = (rating_pair){.players = {game->players[0], game->players[1]}};
            *number = ++count;
        }
        rating_pair *pair = &pairs[*number - 1];
        int side = pair->players[0] != game->players[0];
        pair->wins[side] += game->wins[0];
        pair->wins[1 - side] += game->wins[1];
    }
    free(numbers);
    return count;
}

// The variances are measured too only where games echo, since with few deals that is mostly noise.
static void fit_both_ways(league_shape shape, estimate exact[], estimate approximate[]) {
    rating_pair *games = xcalloc((size_t)shape.deals * FIELD, sizeof *games);
    int *deals = xcalloc((size_t)shape.deals * FIELD, sizeof *deals);
    rating_pair *pairs = xcalloc((size_t)shape.deals * FIELD, sizeof *pairs);
    int game_count = play_league(shape, games, deals);
    rating_evidence evidence = {FIELD, 0, pairs, sum_by_pair(games, game_count, pairs),
                                .prior_spread = LEAGUE_PRIOR_SPREAD};
    double strengths[FIELD];
    rating_find_strengths(&evidence, strengths);
    scatter luck;
    scatter_init(&luck, FIELD);
    for (int i = 0; i < game_count; i++) {
        int a = games[i].players[0], b = games[i].players[1];
        double expected = shape.echoes * rating_chance(strengths[a] - strengths[b]);
        scatter_add(&luck, (uint64_t)deals[i], a, b, games[i].wins[0] - expected);
    }
    evidence.by_deal = shape.echoes > 1 ? &luck : NULL;
    evidence.guess = strengths;
    rating_fit(&evidence, exact);
    evidence.approximates = true;
    rating_fit(&evidence, approximate);
    scatter_destroy(&luck);
    free(games);
    free(pairs);
    free(deals);
}

static void a_large_league_has_nearly_the_exact_intervals(void **state) {
    const league_shape shapes[] = {{2, 0, 1},      {20, 0, 1},  {3, FIELD, 1}, {20, 1, 1},
                                   {20, FIELD, 1}, {20, 10, 1}, {100, 0, 2}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        estimate exact[FIELD], approximate[FIELD];
        fit_both_ways(shapes[i], exact, approximate);
        double least = INFINITY, most = 0;
        for (int player = 1; player < FIELD; player++) {
            double ratio = (approximate[player].high - approximate[player].low) /
                           (exact[player].high - exact[player].low);
            int stronger = 0;
            for (int other = 0; other < FIELD; other++)
                stronger += other != player && exact[other].value >= exact[player].value;
            if (stronger < RATING_EXACT_LEADERS || player == FIELD - 1)
                assert_near(ratio, 1, 1e-4);
            assert_near(approximate[player].value, exact[player].value, 0);
            least = fmin(least, ratio);
            most = fmax(most, ratio);
        }
        print_message("%d deals, reach %d: %.3f to %.3f\n", shapes[i].deals, shapes[i].reach, least,
                      most);
        assert_near(least, 1, shapes[i].echoes > 1 ? 0.2 : 0.1);
        assert_near(most, 1, shapes[i].echoes > 1 ? 0.2 : 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratings_have_the_known_answers),
        cmocka_unit_test(a_large_league_has_nearly_the_exact_intervals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
