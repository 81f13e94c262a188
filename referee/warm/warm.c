#include "referee/warm/warm.h"

#include "referee/bot/command.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    IDLE_GAMES = 1000,   // after which an original makes way for another
    RENEWAL_SHARE = 100, // play takes this many times as long as the starts of new originals
    MEMORY_SHARE = 4,    // of what a core has, the originals get one part in so many
};

typedef struct {
    warm_originals *originals;
    warm_game *asked;
    contender bots[SEATS];
    warm_slot *copied[SEATS]; // of which a copy plays in the seat; NULL for a real start
    int wait_statuses[SEATS];
    int64_t start_cpu_us[SEATS];
} warm_match;

char *warm_find_library(void) {
    return command_find_own_file(".", REF_BOTS_FROM_BIN, ORIGINAL_LIBRARY);
}

void warm_originals_init(warm_originals *self) {
    *self = (warm_originals){.library = warm_find_library()};
}

void warm_originals_destroy(warm_originals *self, supervisor *overseer) {
    for (int i = 0; i < ORIGINALS_MAX; i++)
        original_end(&self->slots[i].original, overseer);
    free(self->library);
}

static warm_slot *find_slot(warm_originals *self, int key) {
    for (int i = 0; i < ORIGINALS_MAX; i++)
        if (self->slots[i].original.system && self->slots[i].key == key)
            return &self->slots[i];
    return NULL;
}

// In a large field, those who came first keep their slots: to take turns would cost a start each.
static warm_slot *find_free_slot(warm_originals *self, supervisor *overseer) {
    warm_slot *found = NULL;
    int64_t held_kb = 0;
    for (int i = 0; i < ORIGINALS_MAX; i++) {
        warm_slot *slot = &self->slots[i];
        if (self->games - slot->last_game > IDLE_GAMES)
            original_end(&slot->original, overseer);
        if (slot->original.system)
            held_kb += slot->original.peak_kb;
        else
            found = slot;
    }
    int64_t allowed_kb = original_memory_kb() / platform_cores() / MEMORY_SHARE;
    return held_kb < allowed_kb ? found : NULL;
}

// Reports the objection, if there is one, and leaves the seat to real starts.
static void drop_original(warm_match *self, int seat, warm_slot *slot) {
    set_message(self->asked->findings[seat].objection, "%s", slot->original.objection.text);
    original_end(&slot->original, self->asked->overseer);
    self->copied[seat] = NULL;
}

// A greeting that is the same in every game is part of the start.
static bool start_original(warm_match *self, int seat, bot_original *original) {
    const contender *bot = &self->bots[seat];
    const game_rules *rules = self->asked->terms->rules;
    buffer greeting = {0};
    if (!rules->greet)
        game_tell(&(game){.rules = rules}, 0, &greeting);
    original_terms terms = {.library = self->originals->library,
                            .greeting = {buffer_text(&greeting), (int)greeting.length},
                            .ready_ms = bot->time.ready_ms};
    launch how = bot->launch;
    if (how.dynamic_program)
        how.program = how.dynamic_program;
    bool ok = original_start(original, self->asked->overseer, &how, &terms);
    buffer_destroy(&greeting);
    return ok;
}

// Returns the slot of the seat's original, which is started if need be; or NULL.
static warm_slot *provide_original(warm_match *self, int seat) {
    int key = self->asked->orders[seat].key;
    warm_slot *slot = find_slot(self->originals, key);
    if (!slot) {
        slot = find_free_slot(self->originals, self->asked->overseer);
        if (!slot)
            return NULL;
        *slot = (warm_slot){.key = key};
        if (!start_original(self, seat, &slot->original)) {
            drop_original(self, seat, slot);
            return NULL;
        }
    }
    slot->last_game = self->originals->games;
    return slot;
}

// If an original gives no copy, it is dropped, and nothing is left running.
static bool start_copies(warm_match *self) {
    supervisor *overseer = self->asked->overseer;
    for (int seat = 0; seat < SEATS; seat++) {
        warm_slot *slot = self->copied[seat];
        self->bots[seat].is_copy = slot != NULL;
        if (slot && !original_copy(&slot->original, overseer, &overseer->children[seat])) {
            supervisor_end_children(overseer);
            supervisor_reset(overseer);
            drop_original(self, seat, slot);
            return false;
        }
    }
    return true;
}

// Returns why only a real start can be judged, or NULL.
static const char *doubt_about(const bot_original *original, const record *played, int seat) {
    const record_bot *copy = &played->bots[seat];
    double peak_mb = (double)(copy->peak_kb + original->unseen_kb) / KIB;
    if (limit_is_near((double)copy->charged.ready_us / 1000, copy->time.ready_ms))
        return "it comes close to its time limit for READY";
    if (limit_is_near(peak_mb, played->limits.memory_mb))
        return "it comes close to its memory limit";
    if (played->step_count == 0 && copy->fault.kind)
        return "it fails to answer READY";
    // A copy pays in its moves for each page of the original's that it writes to.
    if (copy->fault.kind == FAULT_TIMEOUT || copy->warnings[WARNING_TIME][0])
        return "it comes close to its time limit in play, where a copy can be slower";
    return NULL;
}

// Returns whether the seat's part in the game can stand. If not, its original is dropped.
static bool check_copy(warm_match *self, int seat, const record *played) {
    warm_slot *slot = self->copied[seat];
    if (!slot)
        return true;
    const char *objection = original_objection_of_copy(self->wait_statuses[seat]);
    if (!objection)
        objection = doubt_about(&slot->original, played, seat);
    if (!objection)
        return true;
    phrase_set(&slot->original.objection, "%s", objection);
    drop_original(self, seat, slot);
    return false;
}

// Each further try has one copy fewer, so there are at most three.
static bool play_until_it_stands(warm_match *self, record *result, failure *why) {
    const warm_game *asked = self->asked;
    for (;;) {
        if (!start_copies(self))
            continue;
        if (!match_play(asked->overseer, asked->terms, asked->order, asked->deal, self->bots,
                        result, why))
            return false;
        bool first_stands = check_copy(self, 0, result);
        bool second_stands = check_copy(self, 1, result);
        if (first_stands && second_stands)
            return true;
        record_destroy(result);
    }
}

static void compare_echo(warm_match *self, int seat, const record *played, const record *echo) {
    warm_finding *finding = &self->asked->findings[seat];
    fault_kind fault = played->bots[seat].fault.kind;
    finding->differed =
        echo->step_count < played->step_count || echo->bots[seat].fault.kind != fault;
    if (!finding->differed) {
        // A game that the opponent cut short shows too little.
        finding->was_alike = fault != FAULT_NONE || played->bots[1 - seat].fault.kind == FAULT_NONE;
        return;
    }
    warm_slot *slot = self->copied[seat];
    phrase_set(&slot->original.objection, "it played game %" PRId64 " differently with --warm",
               played->id);
    drop_original(self, seat, slot);
}

static void note_copys_costs(warm_match *self, int seat, const record *echo, int64_t fork_us) {
    game_costs *costs = &self->asked->findings[seat].costs;
    start_cost start = self->copied[seat]->original.cost;
    costs->asleep_us = start.wall_us - start.cpu_us;
    costs->copy_us = echo->bots[seat].cpu_us - start.cpu_us; // It is charged with that start.
    costs->fork_us = fork_us;
}

// Takes a copy through the game that a real start has just played.
static bool repeat_as_copy(warm_match *self, int seat, const record *played, failure *why) {
    supervisor *overseer = self->asked->overseer;
    self->copied[1 - seat] = NULL;
    self->copied[seat] = provide_original(self, seat);
    int64_t began_us = clock_now_us();
    if (!self->copied[seat] || !start_copies(self))
        return true;
    int64_t fork_us = clock_now_us() - began_us;
    record echo;
    bool ok = match_rehearse(overseer, self->asked->terms, played, seat, self->bots, &echo, why);
    if (ok && !overseer->cancelled && check_copy(self, seat, &echo)) {
        note_copys_costs(self, seat, &echo, fork_us);
        compare_echo(self, seat, played, &echo);
    }
    record_destroy(&echo);
    return ok;
}

// An original fixes whatever chance its start held. So it is replaced as often as that costs
// little, and over a long run chance that is too rare for the checks still gets its share.
static bool is_due_for_renewal(const warm_slot *slot) {
    // The start may have needed a twin.
    int64_t renewal_us = 2 * slot->original.cost.wall_us;
    return slot->copies > RENEWAL_SHARE && slot->played_us > RENEWAL_SHARE * renewal_us;
}

// Chooses between a copy and a real start. Returns whether a check is to follow the game.
static bool prepare_seat(warm_match *self, int seat) {
    warm_order order = self->asked->orders[seat];
    self->asked->findings[seat] = (warm_finding){0};
    self->bots[seat] = self->asked->bots[seat];
    self->bots[seat].wait_status = &self->wait_statuses[seat];
    if (order.kind == WARM_NEVER || !self->originals->library)
        return false;
    if (order.kind != WARM_COPY) {
        self->bots[seat].start_cpu_us = &self->start_cpu_us[seat];
        return order.kind == WARM_CHECK;
    }

    warm_slot *slot = find_slot(self->originals, order.key);
    if (slot && is_due_for_renewal(slot))
        original_end(&slot->original, self->asked->overseer);
    self->copied[seat] = provide_original(self, seat);
    return false;
}

static void count_copies(warm_match *self, int64_t played_us) {
    for (int seat = 0; seat < SEATS; seat++) {
        warm_slot *slot = self->copied[seat];
        if (!slot)
            continue;
        slot->copies++;
        slot->played_us += played_us;
    }
}

// Notes what the real starts have taken, where that is asked. A check's copy is not asked.
static void note_real_costs(warm_match *self, const record *played) {
    for (int seat = 0; seat < SEATS; seat++) {
        bool is_asked = self->bots[seat].start_cpu_us != NULL;
        self->bots[seat].start_cpu_us = NULL;
        if (!is_asked || played->step_count == 0)
            continue;
        // A start may sleep. And a quick one may be over before the clock for READY runs.
        const record_bot *bot = &played->bots[seat];
        game_costs *costs = &self->asked->findings[seat].costs;
        costs->ready_us = bot->charged.ready_us;
        if (costs->ready_us < self->start_cpu_us[seat])
            costs->ready_us = self->start_cpu_us[seat];
        costs->real_us = bot->cpu_us;
    }
}

bool warm_play(warm_originals *originals, warm_game *asked, record *result, failure *why) {
    warm_match self = {.originals = originals, .asked = asked};
    originals->games++;
    bool wants_check[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        wants_check[seat] = prepare_seat(&self, seat);

    int64_t began_us = clock_now_us();
    if (!play_until_it_stands(&self, result, why))
        return false;
    count_copies(&self, clock_now_us() - began_us);
    note_real_costs(&self, result);

    for (int seat = 0; seat < SEATS && !asked->overseer->cancelled; seat++)
        if (wants_check[seat] && !repeat_as_copy(&self, seat, result, why))
            return false;
    return true;
}
