#include "referee/warm/trust.h"

#include "referee/bot/version.h"

#include <stdlib.h>

enum { LONG_RUN_US = 20000000 };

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
    return version;
}

warm_order trust_order(warm_trust *self, int bot, int copy) {
    if (!self->setup->is_warm)
        return (warm_order){.kind = WARM_NEVER};
    version_trust *version = version_of(self, bot);
    if (version->outcome == COPIES_DIFFER)
        trust_refuse(self, bot, "it has played differently with --warm");
    if (self->bots[bot].is_refused)
        return (warm_order){.kind = WARM_NEVER};

    int key = bot * SEATS + copy;
    if (version->outcome == COPIES_ALIKE)
        return (warm_order){WARM_COPY, key};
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
    if (order.kind != WARM_CHECK)
        return true;

    version_trust *version = version_of(self, bot);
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
