// A copy is held to a real start in three ways. Its original must have learnt nothing by chance
// while it started (see process/preload/). Some games are played by a real start, and a copy is
// then sent the same lines and must give the same replies. And a game in which the copy came near a
// limit that only a real start can be judged by is played again.
#include "referee/match/warm.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    IDLE_GAMES = 1000,   // after which an original makes way for another
    RENEWAL_SHARE = 100, // play takes this many times as long as new originals and their audits
    MEMORY_SHARE = 4,    // of what a core has, the originals get one part in so many
};

// What the parts of warm_play share.
typedef struct {
    warm_shelf *shelf;
    supervisor *overseer;
    const match_terms *terms;
    const match_order *order;
    contender *bots;
    warm_finding *findings;
} warm_game;

static bool is_due_for_renewal(const warm_place *place) {
    return place->copies > RENEWAL_SHARE &&
           place->played_us >
               RENEWAL_SHARE * (2 * place->kept.cost.wall_us + place->played_us / place->copies);
}

static warm_place *find_place(warm_shelf *self, int key) {
    for (warm_place *place = self->places; place < self->places + ORIGINALS_MAX; place++)
        if (place->kept.system && place->key == key)
            return place;
    return NULL;
}

// In a large field, those who came first keep their places: to take turns would cost a start each.
static warm_place *free_place(warm_game *self) {
    warm_place *places = self->shelf->places, *found = NULL;
    int64_t held_kb = 0;
    for (warm_place *place = places; place < places + ORIGINALS_MAX; place++) {
        if (self->shelf->games - place->last_game > IDLE_GAMES)
            original_end(&place->kept, self->overseer);
        if (place->kept.system)
            held_kb += place->kept.peak_kb;
        else
            found = place;
    }
    return held_kb < original_memory_kb() / platform_cores() / MEMORY_SHARE ? found : NULL;
}

static void take_objection(warm_game *self, int seat, bot_original *source) {
    set_message(self->findings[seat].objection, "%s", source->objection.text);
    original_end(source, self->overseer);
}

// A greeting that is the same in every game is part of the start.
static bool start_original(warm_game *self, const contender *bot, bot_original *kept) {
    buffer greeting = {0};
    if (!self->terms->rules->greet)
        game_tell(&(game){.rules = self->terms->rules}, 0, &greeting);
    original_terms terms = {
        self->shelf->library, {buffer_text(&greeting), (int)greeting.length}, bot->time.ready_ms};
    bool ok = !greeting.failed && original_start(kept, self->overseer, &bot->launch, &terms);
    buffer_destroy(&greeting);
    return ok;
}

// The place of the seat's original, which is started if need be; or NULL.
static warm_place *provide(warm_game *self, int seat) {
    int key = self->order->warm[seat].key;
    warm_place *place = find_place(self->shelf, key);
    if (!place && (place = free_place(self))) {
        *place = (warm_place){.key = key};
        if (!start_original(self, &self->bots[seat], &place->kept)) {
            take_objection(self, seat, &place->kept);
            return NULL;
        }
    }
    if (place)
        place->last_game = self->shelf->games;
    return place;
}

// Why only a real start can be judged, or NULL.
static const char *doubt_about(const bot_original *source, const record *played, int seat) {
    const record_bot *copy = &played->bots[seat];
    if (limit_is_near((double)copy->charged.ready_us / 1000, copy->time.ready_ms))
        return "it comes close to its time limit for READY";
    if (limit_is_near((double)(copy->peak_kb + source->unseen_kb) / KIB, played->limits.memory_mb))
        return "it comes close to its memory limit";
    if (played->step_count == 0 && copy->fault.kind)
        return "it fails to answer READY";
    // A copy pays in its moves for each page of the original's that it writes to.
    if (copy->fault.kind == FAULT_TIMEOUT || copy->warnings[WARNING_TIME][0])
        return "it comes close to its time limit in play, where a copy can be slower";
    return NULL;
}

// Returns whether the copy's game can stand.
static bool check_copy(warm_game *self, int seat, const record *played) {
    contender *bot = &self->bots[seat];
    bot_original *source = bot->source;
    if (!source)
        return true;
    const char *doubt = source->has_failed ? NULL : doubt_about(source, played, seat);
    if (doubt && source->objection.length == 0)
        phrase_set(&source->objection, "%s", doubt);
    if (source->objection.length == 0 && !source->has_failed)
        return true;
    take_objection(self, seat, source);
    bot->source = NULL;
    return false;
}

static bool audit(warm_game *self, int seat, const record *played, failure *why) {
    warm_place *place = provide(self, seat);
    if (!place)
        return true;
    warm_finding *finding = &self->findings[seat];
    fault_kind fault = played->bots[seat].fault.kind;
    record echo;
    self->bots[seat].source = &place->kept;
    bool ok = match_rehearse(self->overseer, self->terms, played, seat, self->bots, &echo, why);
    if (ok && !self->overseer->cancelled && check_copy(self, seat, &echo)) {
        finding->differed =
            echo.step_count < played->step_count || echo.bots[seat].fault.kind != fault;
        finding->was_alike = !finding->differed && (played->step_count > 1 || fault);
    }
    if (finding->differed) {
        phrase_set(&place->kept.objection, "it played game %" PRId64 " differently as a copy",
                   played->id);
        take_objection(self, seat, &place->kept);
    }
    record_destroy(&echo);
    return ok;
}

// Returns whether a real start is to play, and a copy to be held against it.
static bool wants_audit(warm_game *self, int seat) {
    const warm_order *wish = &self->order->warm[seat];
    warm_place *place = wish->kind == WARM_COPY ? find_place(self->shelf, wish->key) : NULL;
    if (!place || !is_due_for_renewal(place))
        return wish->kind == WARM_AUDIT;
    original_end(&place->kept, self->overseer);
    return true;
}

bool warm_play(warm_shelf *shelf, supervisor *overseer, const match_terms *terms,
               const match_order *order, const char *deal, contender bots[SEATS], record *result,
               warm_finding findings[SEATS], failure *why) {
    warm_game self = {shelf, overseer, terms, order, bots, findings};
    warm_place *places[SEATS] = {NULL, NULL};
    bool audits[SEATS];
    shelf->games++;
    for (int seat = 0; seat < SEATS; seat++) {
        findings[seat] = (warm_finding){0};
        audits[seat] = shelf->library && wants_audit(&self, seat);
        if (shelf->library && order->warm[seat].kind == WARM_COPY && !audits[seat])
            places[seat] = provide(&self, seat);
        bots[seat].source = places[seat] ? &places[seat]->kept : NULL;
    }
    int64_t began_us = clock_now_us();
    bool ok = match_play(overseer, terms, order, deal, bots, result, why);
    while (ok && check_copy(&self, 0, result) + check_copy(&self, 1, result) < SEATS) {
        record_destroy(result);
        ok = match_play(overseer, terms, order, deal, bots, result, why);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        if ((findings[seat].was_copied = bots[seat].source && places[seat])) {
            places[seat]->copies++;
            places[seat]->played_us += clock_now_us() - began_us;
        }
    }
    for (int seat = 0; ok && !overseer->cancelled && seat < SEATS; seat++)
        ok = !audits[seat] || audit(&self, seat, result, why);
    return ok;
}

void warm_shelf_destroy(warm_shelf *self, supervisor *overseer) {
    for (int i = 0; i < ORIGINALS_MAX; i++)
        original_end(&self->places[i].kept, overseer);
    free(self->library);
}
