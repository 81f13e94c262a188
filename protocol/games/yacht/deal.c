#include "protocol/games/yacht/deal.h"

#include "protocol/games/yacht/moves.h"
#include "support/system/rng.h"

void yacht_roll_format(const yacht_roll *self, buffer *deal) {
    phrase row;
    yacht_join_words(&row, yacht_dice_format(self->groups[0]).text,
                     yacht_dice_format(self->groups[1]).text,
                     self->tie_winner == NO_SEAT ? "?" : format_int(self->tie_winner).text);
    buffer_add(deal, row.text, row.length);
    buffer_add_char(deal, '\n');
}

bool yacht_roll_parse(const words *row, yacht_roll *roll, phrase *problem) {
    *roll = (yacht_roll){.tie_winner = NO_SEAT};
    if (row->count != 3) {
        phrase_set(problem,
                   "expected two groups and a tie bit, as in 35561 15336 0, but found %d %s",
                   row->count, row->count == 1 ? "value" : "values");
        return false;
    }
    for (int group = 0; group < YACHT_GROUPS; group++) {
        word text = row->at[group];
        if (!word_is(text, "?????") && !yacht_dice_parse(text, &roll->groups[group])) {
            phrase_set(problem, "group %s must be five digits from 1 to 6, not '%.*s'",
                       yacht_group_names[group], text.length, text.text);
            return false;
        }
    }
    word bit = row->at[2];
    if (!word_is(bit, "?") && !word_to_int_within(bit, 0, 1, &roll->tie_winner)) {
        phrase_set(problem, "the tie bit must be 0 or 1, not '%.*s'", bit.length, bit.text);
        return false;
    }
    return true;
}

bool yacht_roll_is_known(const yacht_roll *self) {
    return self->groups[0].face[0] && self->groups[1].face[0];
}

typedef yacht_dice dice_maker(rng *random);

static yacht_dice roll_between(rng *random, int low, int high) {
    yacht_dice dice;
    for (int i = 0; i < YACHT_DICE; i++)
        dice.face[i] = (uint8_t)(low + rng_below(random, high - low + 1));
    return dice;
}

static yacht_dice roll_fair(rng *random) {
    return roll_between(random, 1, YACHT_FACES);
}

static yacht_dice roll_alike(rng *random) {
    int face = 1 + rng_below(random, YACHT_FACES);
    return roll_between(random, face, face);
}

static yacht_dice roll_straight(rng *random) {
    int low = 1 + rng_below(random, 2);
    int turn = rng_below(random, YACHT_DICE);
    yacht_dice dice;
    for (int i = 0; i < YACHT_DICE; i++)
        dice.face[i] = (uint8_t)(low + (i + turn) % YACHT_DICE);
    return dice;
}

static yacht_dice roll_ones(rng *random) {
    return roll_between(random, 1, 1);
}

static yacht_dice roll_sixes(rng *random) {
    return roll_between(random, 6, 6);
}

static yacht_dice roll_low(rng *random) {
    return roll_between(random, 1, 2);
}

static void deal_with(dice_maker *make, bool equal_groups, uint64_t seed, buffer *deal) {
    rng random = {seed};
    for (int i = 0; i < YACHT_AUCTIONS; i++) {
        yacht_roll roll;
        roll.groups[0] = make(&random);
        roll.groups[1] = equal_groups ? roll.groups[0] : make(&random);
        roll.tie_winner = rng_below(&random, SEATS);
        yacht_roll_format(&roll, deal);
    }
}

void yacht_deal(uint64_t seed, buffer *deal) {
    deal_with(roll_fair, false, seed, deal);
}

const char *yacht_awkward_deal(int kind, uint64_t seed, buffer *deal) {
    static const struct {
        const char *name;
        dice_maker *make;
        bool equal_groups;
    } kinds[] = {
        {"five alike in every group", roll_alike, false},
        {"straights only", roll_straight, false},
        {"ones only", roll_ones, false},
        {"sixes only", roll_sixes, false},
        {"ones and twos only", roll_low, false},
        {"equal groups", roll_fair, true},
    };
    if (kind >= COUNT_OF(kinds))
        return NULL;
    deal_with(kinds[kind].make, kinds[kind].equal_groups, seed, deal);
    return kinds[kind].name;
}
