#include "referee/warm/trust.h"

#include "referee/bot/version.h"
#include "support/system/system.h"

#include <math.h>
#include <stdlib.h>

enum { LONG_RUN_US = 20000000, NAMED_UNPAYING_MAX = 3 };
enum { OPEN_ENDED_GAMES = 1000 }; // that a bot is taken to have, where nobody knows

static void say(const play_setup *setup, const phrase *line) {
    if (setup->say)
        setup->say(setup->listener, line->text);
}

// Returns why no bot can be copied, or NULL.
static const char *find_obstacle(const play_setup *setup) {
    if (!original_is_possible)
        return "it needs Linux";
    if (setup->judge.command)
        return "the judge starts the bots";
    if (setup->limits.sandbox)
        return "a bot in a sandbox cannot be copied";
    char *library = warm_find_library();
    bool is_there = library != NULL;
    free(library);
    return is_there ? NULL : ORIGINAL_LIBRARY " is missing from this installation";
}

void trust_choose_warm(play_setup *setup, bool is_asked) {
    setup->is_warm = is_asked || (setup->is_warm && setup->warm_doubt.length == 0);
    const char *obstacle = setup->is_warm ? find_obstacle(setup) : NULL;
    if (!obstacle)
        return;
    setup->is_warm = false;
    phrase line;
    phrase_set(&line, "note: --warm has no effect: %s", obstacle);
    say(setup, &line);
}

bool trust_is_eager(void) {
    return system_variable("REF_WARM_ALWAYS", "")[0] != '\0';
}

void trust_refuse(warm_trust *self, int bot, const char *objection) {
    if (!self->setup->is_warm || self->bots[bot].is_refused)
        return;
    self->bots[bot].is_refused = true;
    phrase line;
    phrase_set(&line, "note: %s plays without --warm: %s", self->setup->field.at[bot].name,
               objection);
    say(self->setup, &line);
}

static version_trust *version_of(warm_trust *self, int bot) {
    if (self->bots[bot].version)
        return self->bots[bot].version;
    const bot_entry *field = self->setup->field.at;
    int first = 0;
    while (!version_equals(field[first].version, field[bot].version))
        first++;
    version_trust *version = &self->versions[first];
    if (self->records && version->outcome == COPIES_UNCHECKED)
        version->outcome = checks_recall(self->records, field[bot].version);
    self->bots[bot].version = version;
    version->bots++;
    return version;
}

static games_ahead games_of(const warm_trust *self, int bot, const version_trust *version) {
    games_ahead each = {INFINITY, INFINITY};
    if (self->games_left)
        each = self->games_left(self->context, bot);
    if (!isfinite(each.most))
        return (games_ahead){OPEN_ENDED_GAMES, OPEN_ENDED_GAMES};
    return (games_ahead){each.likely * version->bots, each.most * version->bots};
}

static payoff_answer judge_payoff(const warm_trust *self, int bot, const version_trust *version) {
    if (self->is_eager || version->has_copies)
        return PAYOFF_GAIN;
    payoff_prospect ahead = {
        .games = games_of(self, bot, version),
        .checks = version->outcome == COPIES_ALIKE ? 0 : TRUST_CHECKS - version->passed,
        .needs_build = bot_needs_dynamic_build(&self->setup->field.at[bot])};
    return payoff_judge(&version->costs, ahead);
}

// In a large field this may hold for most bots, so only the first few are named.
static void refuse_as_unpaying(warm_trust *self, int bot, const char *objection) {
    self->unpaying++;
    if (self->unpaying <= NAMED_UNPAYING_MAX) {
        trust_refuse(self, bot, objection);
        return;
    }
    self->bots[bot].is_refused = true;
    if (self->unpaying > NAMED_UNPAYING_MAX + 1)
        return;
    phrase line;
    phrase_set(&line, "note: more bots play without --warm, because copies would not save time");
    say(self->setup, &line);
}

// Returns whether the bot is ready for checks and copies.
static bool prepare_for_copies(warm_trust *self, int bot, const version_trust *version) {
    payoff_answer answer = judge_payoff(self, bot, version);
    if (answer == PAYOFF_SLIGHT)
        refuse_as_unpaying(self, bot, "copies of it would save little or no time");
    if (answer == PAYOFF_TOO_LATE)
        refuse_as_unpaying(self, bot, "it has too few games for copies to save time");
    if (answer != PAYOFF_GAIN)
        return false;
    if (!bot_needs_dynamic_build(&self->setup->field.at[bot]))
        return true;
    self->bots[bot].wants_build = true;
    self->wants_builds = true;
    return false;
}

bool trust_build(warm_trust *self) {
    roster *field = &self->setup->field;
    int *bots = xcalloc((size_t)field->count, sizeof *bots);
    int count = 0;
    for (int bot = 0; bot < field->count; bot++) {
        if (self->bots[bot].wants_build)
            bots[count++] = bot;
        self->bots[bot].wants_build = false;
    }
    self->wants_builds = false;

    bool ok = roster_build_dynamic(field, bots, count, &(failure){0});
    bool was_interrupted = !field->shop.scratch.path;
    for (int i = 0; !ok && !was_interrupted && i < count; i++)
        trust_refuse(self, bots[i], "it could not be built without -static");
    free(bots);
    return ok;
}

warm_order trust_order(warm_trust *self, int bot, int copy) {
    if (!self->setup->is_warm)
        return (warm_order){.kind = WARM_NEVER};
    version_trust *version = version_of(self, bot);
    if (version->outcome == COPIES_DIFFER)
        trust_refuse(self, bot, "it has played differently with --warm");
    if (self->bots[bot].is_refused)
        return (warm_order){.kind = WARM_NEVER};
    if (!prepare_for_copies(self, bot, version))
        return (warm_order){.kind = self->bots[bot].is_refused ? WARM_NEVER : WARM_MEASURE};

    int key = bot * SEATS + copy;
    if (version->outcome == COPIES_ALIKE) {
        version->has_copies = true;
        return (warm_order){WARM_COPY, key};
    }
    // One check too many might fail when copies had begun to play.
    if (version->passed + version->under_way == TRUST_CHECKS)
        return (warm_order){.kind = WARM_NEVER};
    version->under_way++;
    return (warm_order){WARM_CHECK, key};
}

bool trust_take_finding(warm_trust *self, int bot, warm_order order, const warm_finding *finding,
                        failure *why) {
    if (finding->objection[0])
        trust_refuse(self, bot, finding->objection);
    if (!self->setup->is_warm)
        return true;
    version_trust *version = version_of(self, bot);
    payoff_take(&version->costs, finding->costs);
    if (order.kind != WARM_CHECK)
        return true;

    version->under_way--;
    version->passed += finding->was_alike;
    if (finding->differed)
        version->outcome = COPIES_DIFFER;
    else if (version->passed == TRUST_CHECKS)
        version->outcome = COPIES_ALIKE;
    if (!self->records)
        return true;
    return checks_keep(self->records, self->setup->field.at[bot].version, version->outcome, why);
}

void trust_take_times(warm_trust *self, int64_t took_us, int64_t starting_us, int64_t now_us) {
    if (self->setup->is_warm || self->has_advised)
        return;
    if (self->first_us == 0)
        self->first_us = now_us;
    self->playing_us += took_us;
    self->starting_us += starting_us;
    if (now_us - self->first_us < LONG_RUN_US || 2 * self->starting_us <= self->playing_us)
        return;

    self->has_advised = true;
    if (find_obstacle(self->setup))
        return;
    phrase line;
    phrase_set(
        &line,
        "note: the bots spend %.0f%% of the time starting; with --warm, each bot starts only once",
        100 * (double)self->starting_us / (double)self->playing_us);
    say(self->setup, &line);
}
