#include "replays/games/yacht/solver/values.h"

#include <assert.h>

enum { VALUES_PER_CACHE_LINE = 64 / sizeof(uint16_t) };

// A scorecard as far as the future cares.
typedef struct {
    unsigned card;
    int upper;
} position;

static position position_of(const yacht_player *player) {
    return (position){player->used, yacht_player_upper(player) / YACHT_PIP_POINTS};
}

static int find_five(const solver_table *table, solver_hand hand) {
    return solver_hand_find(hand, table->fives.hand, SOLVER_FIVES);
}

static double value_holding(const solver_table *table, position at, solver_hand held) {
    if (at.card == SOLVER_FULL_CARD)
        return 0;
    solver_span span = solver_layout_span(&table->layout, at.card);
    const uint16_t *row = table->values + solver_span_row(span, at.upper);
    if (held)
        return SOLVER_STEP * row[find_five(table, held)];

    int sum = 0; // before the first roll
    for (int i = 0; i < SOLVER_FIVES; i++)
        sum += table->fives.rolls[i] * row[i];
    return SOLVER_STEP * (double)sum / SOLVER_ROLLS;
}

// The bonus, if adding `gain` to the upper sum is what earns it.
static int bonus_earned(position at, int gain) {
    return solver_bonus(at.upper + gain) - solver_bonus(at.upper);
}

static double put_value(const solver_table *table, position at, solver_hand held, yacht_put put) {
    solver_hand spent = solver_hand_of(put.dice.face, YACHT_DICE);
    assert(solver_hand_contains(held, spent) && !(at.card >> put.category & 1));
    int thousands = table->fives.thousands[put.category][find_five(table, spent)];
    int gain = yacht_is_upper(put.category) ? thousands : 0;
    position after = {at.card | 1U << put.category, at.upper + gain};
    return YACHT_PIP_POINTS * thousands + bonus_earned(at, gain) +
           value_holding(table, after, held - spent);
}

// The different fives within ten dice, sorted. What each leaves over is in the list too, and the
// larger the one the smaller the other: to spend the i-th is to keep the i-th from the end.
typedef struct {
    int count;
    uint8_t five[SOLVER_FIVES];
} split_list;

static void list_splits(split_list *splits, const solver_fives *fives, solver_hand ten) {
    int count = 0;
    for (int part = 0; part < FIVES_SET_PARTS; part++) {
        uint64_t within = UINT64_MAX;
        for (int face = 1; face <= YACHT_FACES; face++)
            within &= fives->with_at_most[face - 1][solver_hand_count(ten, face)][part];
        for (; within; within &= within - 1)
            splits->five[count++] = (uint8_t)(64 * part + __builtin_ctzll(within));
    }
    splits->count = count;
}

// Where a put in one category leads, by what it adds to the upper sum.
typedef struct {
    const uint16_t *row[YACHT_DICE * YACHT_FACES + 1];
    int bonus[YACHT_DICE * YACHT_FACES + 1];
} outcomes;

// Also starts to fetch the rows: waiting for memory is most of the cost of a search.
static void find_outcomes(outcomes *found, const solver_table *table, position at,
                          yacht_category category, solver_hand ten) {
    solver_span span = solver_layout_span(&table->layout, at.card | 1U << category);
    int face = (int)category + 1;
    int most = yacht_is_upper(category) ? solver_hand_count(ten, face) : 0;
    for (int count = 0; count <= most && count <= YACHT_DICE; count++) {
        int gain = count * face;
        found->row[gain] = table->values + solver_span_row(span, at.upper + gain);
        found->bonus[gain] = bonus_earned(at, gain);
        for (int kept = 0; kept < SOLVER_FIVES; kept += VALUES_PER_CACHE_LINE)
            __builtin_prefetch(&found->row[gain][kept]);
    }
}

// A put's value in the high bits, then a byte each for its category and its dice, so that finding
// the best put takes a maximum and no branch.
typedef int64_t rated_put;

// Inline, so that the lower categories get a loop of their own, in which the row never changes.
static inline rated_put best_split(const uint8_t *thousands, bool is_upper, const outcomes *after,
                                   const split_list *splits) {
    rated_put best = 0;
    for (int i = 0; i < splits->count; i++) {
        int spent = splits->five[i];
        int kept = splits->five[splits->count - 1 - i];
        int gain = is_upper ? thousands[spent] : 0;
        int value = YACHT_PIP_POINTS * thousands[spent] + after->bonus[gain] +
                    SOLVER_STEP * after->row[gain][kept];
        rated_put rated = (rated_put)value << 16 | spent;
        best = rated > best ? rated : best;
    }
    return best;
}

static rated_put best_in_category(const solver_fives *fives, yacht_category category,
                                  const outcomes *after, const split_list *splits) {
    rated_put best = yacht_is_upper(category)
                         ? best_split(fives->thousands[category], true, after, splits)
                         : best_split(fives->thousands[category], false, after, splits);
    return best | category << 8;
}

static double best_of_ten(const solver_table *table, position at, solver_hand ten, yacht_put *put) {
    assert(solver_hand_size(ten) == YACHT_HAND_MAX && at.card != SOLVER_FULL_CARD);
    yacht_category unused[YACHT_CATEGORIES];
    outcomes after[YACHT_CATEGORIES];
    int count = 0;
    for (unsigned left = SOLVER_FULL_CARD & ~at.card; left; left &= left - 1) {
        unused[count] = (yacht_category)__builtin_ctz(left);
        find_outcomes(&after[count], table, at, unused[count], ten);
        count++;
    }

    split_list splits;
    list_splits(&splits, &table->fives, ten);
    rated_put best = 0;
    for (int i = 0; i < count; i++) {
        rated_put rated = best_in_category(&table->fives, unused[i], &after[i], &splits);
        best = rated > best ? rated : best;
    }
    if (put)
        *put = (yacht_put){(yacht_category)(best >> 8 & 0xFF),
                           solver_hand_dice(table->fives.hand[best & 0xFF])};
    return (double)(best >> 16);
}

double solver_value(const solver_table *table, const yacht_player *player) {
    return value_holding(table, position_of(player), solver_hand_of(player->hand, player->held));
}

double solver_put_value(const solver_table *table, const yacht_player *player, yacht_put put) {
    return put_value(table, position_of(player), solver_hand_of(player->hand, player->held), put);
}

double solver_best_put(const solver_table *table, const yacht_player *player, yacht_put *best) {
    position at = position_of(player);
    solver_hand held = solver_hand_of(player->hand, player->held);
    if (player->held == YACHT_HAND_MAX)
        return best_of_ten(table, at, held, best);
    assert(__builtin_popcount(at.card) == YACHT_CATEGORIES - 1);
    *best = (yacht_put){(yacht_category)__builtin_ctz(~at.card), solver_hand_dice(held)};
    return put_value(table, at, held, *best);
}

double solver_group_value(const solver_table *table, const yacht_player *player, yacht_dice group,
                          yacht_put *best) {
    position at = position_of(player);
    solver_hand held =
        solver_hand_of(player->hand, player->held) + solver_hand_of(group.face, YACHT_DICE);
    return player->held == 0 ? value_holding(table, at, held) : best_of_ten(table, at, held, best);
}

static double preference_for_a(const solver_table *table, const yacht_player *player,
                               const yacht_dice groups[YACHT_GROUPS]) {
    return solver_group_value(table, player, groups[YACHT_GROUP_A], NULL) -
           solver_group_value(table, player, groups[YACHT_GROUP_B], NULL);
}

yacht_bid solver_best_bid(const solver_table *table, const yacht_player *me,
                          const yacht_player *opponent, const yacht_dice groups[YACHT_GROUPS]) {
    return solver_bid_for_stake(preference_for_a(table, me, groups) +
                                preference_for_a(table, opponent, groups));
}

// If both bid x, the winner pays x and the loser collects x, so the margins after winning and
// after losing differ by the stake less 4x. A quarter of the stake makes them equal.
yacht_bid solver_bid_for_stake(double stake) {
    if (stake > 0)
        return (yacht_bid){YACHT_GROUP_A, yacht_bid_clamp(stake / 4)};
    return (yacht_bid){YACHT_GROUP_B, yacht_bid_clamp(-stake / 4)};
}
