#include "replays/games/yacht/solver/values.h"

#include <assert.h>

enum { VALUES_PER_CACHE_LINE = 64 / sizeof(uint16_t) };

static_assert(YACHT_PIP_POINTS % SOLVER_STEP == 0 && YACHT_BONUS % SOLVER_STEP == 0,
              "points are whole numbers of the table's units");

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

// Where a put in one category leads. Values are in the table's units here.
typedef struct {
    const uint8_t *thousands; // for each five that is spent
    // By those thousands, in an upper category. A lower one has just the first row.
    const uint16_t *row[YACHT_DICE * YACHT_FACES + 1];
    int earned[YACHT_DICE * YACHT_FACES + 1];
} outcomes;

// Also starts to fetch the rows, which are seldom in the processor's cache.
static void find_outcomes(outcomes *found, const solver_table *table, position at,
                          yacht_category category, solver_hand ten) {
    solver_span span = solver_layout_span(&table->layout, at.card | 1U << category);
    found->thousands = table->fives.thousands[category];
    int face = (int)category + 1;
    int most = yacht_is_upper(category) ? solver_hand_count(ten, face) : 0;
    for (int count = 0; count <= most && count <= YACHT_DICE; count++) {
        int gain = count * face;
        found->row[gain] = table->values + solver_span_row(span, at.upper + gain);
        found->earned[gain] = (YACHT_PIP_POINTS * gain + bonus_earned(at, gain)) / SOLVER_STEP;
#pragma GCC unroll 8
        for (int kept = 0; kept < SOLVER_FIVES; kept += VALUES_PER_CACHE_LINE)
            __builtin_prefetch(&found->row[gain][kept]);
    }
}

// This and the next are inline, so that upper and lower categories each get a loop of their own.
static inline int split_value(const outcomes *after, bool is_upper, size_t spent, size_t kept) {
    size_t thousands = after->thousands[spent];
    if (is_upper)
        return after->earned[thousands] + after->row[thousands][kept];
    return YACHT_PIP_POINTS / SOLVER_STEP * (int)thousands + after->row[0][kept];
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// Most of the time of an analysis is spent in this loop. It tries each split both ways round.
static inline int best_value(const outcomes *after, bool is_upper, const split_list *splits) {
    int best_one_way = 0;
    int best_other_way = 0;
    const uint8_t *first = splits->five;
    const uint8_t *last = splits->five + splits->count;
    for (; first < last; first++) {
        last--;
        best_one_way = larger(best_one_way, split_value(after, is_upper, *first, *last));
        best_other_way = larger(best_other_way, split_value(after, is_upper, *last, *first));
    }
    return larger(best_one_way, best_other_way);
}

// The last five in the list with which a put has this value.
static int find_spent(const outcomes *after, bool is_upper, const split_list *splits, int value) {
    const uint8_t *kept = splits->five;
    const uint8_t *spent = splits->five + splits->count - 1;
    for (; split_value(after, is_upper, *spent, *kept) != value; kept++)
        spent--;
    return *spent;
}

// Of equal puts, it takes the one with the last category.
static double best_of_ten(const solver_table *table, position at, solver_hand ten, yacht_put *put) {
    assert(solver_hand_size(ten) == YACHT_HAND_MAX && at.card != SOLVER_FULL_CARD);
    unsigned unused = SOLVER_FULL_CARD & ~at.card;
    outcomes after[YACHT_CATEGORIES];
    for (unsigned left = unused; left; left &= left - 1) {
        yacht_category category = (yacht_category)__builtin_ctz(left);
        find_outcomes(&after[category], table, at, category, ten);
    }

    split_list splits;
    list_splits(&splits, &table->fives, ten);
    int best = 0; // The category is in its lowest digit, so that a maximum finds both.
    for (unsigned left = unused; left; left &= left - 1) {
        yacht_category category = (yacht_category)__builtin_ctz(left);
        int value = yacht_is_upper(category) ? best_value(&after[category], true, &splits)
                                             : best_value(&after[category], false, &splits);
        best = larger(best, value * YACHT_CATEGORIES + (int)category);
    }
    int value = best / YACHT_CATEGORIES;
    if (put) {
        put->category = (yacht_category)(best % YACHT_CATEGORIES);
        int spent =
            find_spent(&after[put->category], yacht_is_upper(put->category), &splits, value);
        put->dice = solver_hand_dice(table->fives.hand[spent]);
    }
    return SOLVER_STEP * value;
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
