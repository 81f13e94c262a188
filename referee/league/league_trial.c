#include "referee/league/league_trial.h"

#include "referee/bot/copy.h"
#include "referee/league/league_entry.h"
#include "referee/match/other_game.h"
#include "referee/store/stored_bots.h"
#include "replays/descriptor.h"
#include "support/system/memory.h"

#include <stdlib.h>

static bool add_copy(roster *copies, const bot_entry *bot, const char *folder, failure *why) {
    char *command = league_kept_command(bot);
    bool is_added = roster_add_exact(copies, command, NULL, why);
    free(command);
    if (!is_added)
        return false;
    bot_entry *copy = &copies->at[copies->count - 1];
    copy->name = xstrdup(bot->name);
    copy->is_named = true;
    if (bot->bundled.name[0])
        return true;
    copy->copy = stored_bots_place(folder, copies->count, bot->name);
    return copy_freeze(bot, copy->copy, why);
}

bool league_trial_copy(play_setup *terms, play_setup *copies, progress *line, failure *why) {
    scratch_folder *scratch = &terms->field.shop.scratch;
    play_setup_copy_terms(copies, terms);
    copies->field.is_quiet = terms->field.is_quiet;
    if (!scratch_open(scratch, why))
        return false;
    for (int i = 0; i < terms->field.count; i++) {
        progress_step(line, i, terms->field.count, "copying bots");
        if (!add_copy(&copies->field, &terms->field.at[i], scratch->path, why))
            return false;
    }
    return true;
}

// The workers themselves refuse a bot that ends without a word. This finds one that only waits,
// or whose first answer is wrong.
typedef struct {
    const play_setup *setup;
    progress *line;
    int greeted; // bots
} greeter;

static phrase hint_of_other_game(const play_setup *setup, int bot) {
    return other_game_hint(setup->rules, &setup->field.at[bot].launch);
}

// All games greet alike, so a bot that seems to be for another one has to play a game too.
static bool greet_next(void *context, game_order *order) {
    greeter *self = context;
    if (self->greeted == self->setup->field.count)
        return false;
    progress_step(self->line, self->greeted, self->setup->field.count, "trying bots");
    int bot = self->greeted++;
    order->job.bots[0] = order->job.bots[1] = bot;
    order->job.order.has_seed = true;
    order->job.order.stops_after_ready = hint_of_other_game(self->setup, bot).length == 0;
    return true;
}

static bool check_greeting(void *context, const job_result *result, failure *why) {
    const greeter *self = context;
    const fault_kind *faults = result->outcome.faults;
    const char *name = self->setup->field.at[result->job.bots[0]].name;
    phrase other_game = hint_of_other_game(self->setup, result->job.bots[0]);
    if (other_game.length > 0 && (faults[0] || faults[1])) {
        failure_set(why, "%s forfeits a test game against itself", name);
        return fail_hint(why, "%s", other_game.text);
    }
    if (!faults[0] || !faults[1])
        return true;
    if (faults[0] != FAULT_TIMEOUT || faults[1] != FAULT_TIMEOUT) {
        failure_set(why, "%s never starts: it forfeits on its first message (%s), in a game of %s",
                    name, fault_kind_names[faults[0]], descriptor_of(self->setup->rules)->title);
        return fail_hint(why, "play a single game to see why; a bot of another game needs a league "
                              "with its own --rules or --judge");
    }
    failure_set(why, "%s never starts: it does not answer its first message in %d ms", name,
                self->setup->limits.ready_ms);
    return fail_hint(why, "check that it flushes its output; if it is only slow, it needs a league "
                          "with a larger --ready-ms");
}

bool league_trial_start(worker_group *workers, failure *why) {
    greeter greeting = {workers->setup, .line = workers->line};
    play_driver driver = {&greeting, .next = greet_next, .take = check_greeting};
    return workers_play(workers, &driver, why);
}
