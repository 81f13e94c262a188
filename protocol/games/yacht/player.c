#include "protocol/games/yacht/player.h"

#include <assert.h>
#include <string.h>

// A byte for each face. Counting in one number is much quicker than counting in an array.
typedef uint64_t face_counts;

static face_counts one_die(int face) {
    return UINT64_C(1) << 8 * face;
}

static int count_of(face_counts counts, int face) {
    return (int)(counts >> 8 * face & 0xFF);
}

static face_counts count_faces(const uint8_t *faces, int count) {
    face_counts counts = 0;
    for (int i = 0; i < count; i++)
        counts += one_die(faces[i]);
    return counts;
}

void yacht_player_take(yacht_player *self, yacht_dice dice, yacht_bid bid, int got) {
    assert(self->held + YACHT_DICE <= YACHT_HAND_MAX);
    memcpy(self->hand + self->held, dice.face, YACHT_DICE);
    self->held += YACHT_DICE;
    self->balance += got == bid.group ? -bid.amount : bid.amount;
}

void yacht_player_put(yacht_player *self, yacht_put put) {
    face_counts owed = count_faces(put.dice.face, YACHT_DICE);
    int held = self->held;
    int kept = 0;
    for (int i = 0; i < held; i++) {
        uint8_t face = self->hand[i];
        bool is_spent = count_of(owed, face) > 0;
        self->hand[kept] = face;
        kept += !is_spent; // A branch here would be unpredictable.
        owed -= is_spent * one_die(face);
    }
    assert(kept == held - YACHT_DICE);
    self->held = kept;
    self->used |= 1U << put.category;
    self->points[put.category] = yacht_points(put.category, put.dice);
}

bool yacht_player_judge_put(const yacht_player *self, yacht_put put, game_verdict *verdict) {
    static const char *const how_many[] = {"no", "a", "two", "three", "four", "five"};
    if (yacht_player_has_used(self, put.category)) {
        phrase_add(verdict_fault(verdict, FAULT_ILLEGAL_MOVE, "category-used"),
                   "%s has already been used", yacht_category_names[put.category]);
        return false;
    }
    face_counts held = count_faces(self->hand, self->held);
    face_counts needed = count_faces(put.dice.face, YACHT_DICE);
    for (int face = 1; face <= YACHT_FACES; face++) {
        if (count_of(needed, face) > count_of(held, face)) {
            phrase_add(verdict_fault(verdict, FAULT_ILLEGAL_MOVE, "missing-dice"),
                       "the move needs %s %d%s", how_many[count_of(needed, face)], face,
                       count_of(needed, face) > 1 ? "s" : "");
            return false;
        }
    }
    return true;
}

int yacht_player_upper(const yacht_player *self) {
    int sum = 0;
    for (int category = YACHT_ONE; category <= YACHT_SIX; category++)
        sum += self->points[category];
    return sum;
}

int yacht_player_bonus(const yacht_player *self) {
    return yacht_player_upper(self) >= YACHT_BONUS_THRESHOLD ? YACHT_BONUS : 0;
}

int yacht_player_total(const yacht_player *self) {
    int total = yacht_player_bonus(self) + self->balance;
    for (int category = 0; category < YACHT_CATEGORIES; category++)
        total += self->points[category];
    return total;
}

void yacht_player_describe(const yacht_player *self, buffer *hand) {
    face_counts held = count_faces(self->hand, self->held);
    const char *gap = "";
    for (int face = 1; face <= YACHT_FACES; face++) {
        for (int i = 0; i < count_of(held, face); i++) {
            buffer_add_text(hand, gap);
            buffer_add_char(hand, (char)('0' + face));
            gap = " ";
        }
    }
}

typedef struct {
    face_counts held;
    yacht_split partial;
    yacht_split *next;
} split_search;

// Deals the dice of `face` and above to the two sides, which have `spent` and `kept` so far.
static void extend_split(split_search *search, int face, int spent, int kept) {
    if (face > YACHT_FACES) {
        if (spent == YACHT_DICE)
            *search->next++ = search->partial;
        return;
    }
    int count = count_of(search->held, face);
    for (int spend = 0; spend <= count && spent + spend <= YACHT_DICE; spend++) {
        int keep = count - spend;
        if (kept + keep > YACHT_DICE)
            continue;
        for (int i = 0; i < spend; i++)
            search->partial.spent.face[spent + i] = (uint8_t)face;
        for (int i = 0; i < keep; i++)
            search->partial.kept.face[kept + i] = (uint8_t)face;
        extend_split(search, face + 1, spent + spend, kept + keep);
    }
}

int yacht_player_splits(const yacht_player *self, yacht_split splits[YACHT_SPLITS_MAX]) {
    split_search search = {.held = count_faces(self->hand, self->held), .next = splits};
    extend_split(&search, 1, 0, 0);
    int count = (int)(search.next - splits);
    if (self->held == YACHT_DICE)
        splits[0].kept = (yacht_dice){0};
    return count;
}
