#include "referee/run/trial.h"

#include "referee/match/other_game.h"
#include "replays/descriptor.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

void trial_init(trial *self, const roster *field, int first) {
    *self = (trial){field, first, .bots = xcalloc((size_t)field->count, sizeof *self->bots)};
}

void trial_destroy(trial *self) {
    for (int i = 0; i < self->field->count; i++) {
        free(self->bots[i].ending);
        free(self->bots[i].last_words);
    }
    free(self->bots);
}

static bool is_done(const trial_entry *bot) {
    return bot->has_spoken || bot->silent_starts >= TRIAL_STARTS;
}

int trial_count_done(const trial *self) {
    int count = 0;
    for (int i = self->first; i < self->field->count; i++)
        count += is_done(&self->bots[i]);
    return count;
}

// A bot with nobody left to meet meets its neighbour. Two copies of it could get in each other's
// way.
bool trial_next(trial *self, game_job *job) {
    int seated = 0;
    for (int i = self->first; seated < SEATS && i < self->field->count; i++) {
        trial_entry *bot = &self->bots[i];
        if (!bot->is_out && !is_done(bot)) {
            bot->is_out = true;
            job->bots[seated++] = i;
        }
    }
    if (seated == 1)
        job->bots[1] = (job->bots[0] + 1) % self->field->count;
    job->order.stops_after_ready = true;
    return seated > 0;
}

static void note_silence(trial_entry *bot, const record_fault *fault) {
    bot->silent_starts++;
    replace_string(&bot->ending, xstrdup(fault->detail));
    replace_string(&bot->last_words, xstrdup_or_null(fault->last_words));
}

bool trial_take(trial *self, const job_result *result, failure *why) {
    record played;
    record_init(&played, NULL);
    bool ok = !result->whole || job_result_record(result, &played, why);
    if (played.rules)
        self->rules = played.rules;
    for (int seat = 0; ok && seat < SEATS; seat++) {
        trial_entry *bot = &self->bots[result->job.bots[seat]];
        bot->is_out = false;
        if (outcome_never_started(&result->outcome, seat))
            note_silence(bot, &played.bots[seat].fault);
        else
            bot->has_spoken = true;
    }
    record_destroy(&played);
    return ok;
}

bool trial_check(const trial *self, int bot, failure *why) {
    const trial_entry *tried = &self->bots[bot];
    const bot_entry *who = &self->field->at[bot];
    if (tried->has_spoken)
        return true;
    failure_set(why,
                "%s never starts: on each of %d tries it %s before any output, in a game of %s",
                who->name, tried->silent_starts, tried->ending, descriptor_of(self->rules)->title);
    set_message(why->evidence, "%s", tried->last_words ? tried->last_words : "");
    phrase other_game = other_game_hint(self->rules, &who->launch);
    if (other_game.length > 0)
        return fail_hint(why, "%s", other_game.text);
    if (who->launch.uses_shell && strstr(why->evidence, "yntax error"))
        return fail_hint(why, "the shell reads the command, so quote a file name that has spaces "
                              "or brackets, as in \"python3 'bot (1).py'\"");
    if (who->checkout.root)
        return fail_hint(why, "this version has only the code that is in its commit; if a module "
                              "is missing, commit it with git add and git commit");
    if (who->plays_from_copy)
        return fail_hint(why, "it plays from a copy of its source and of the files that it names; "
                              "--include adds others");
    if (who->launch.is_sandboxed)
        return fail_hint(why, "the sandbox shows only the system's programs and the bot's own "
                              "folder; try it without --sandbox");
    return fail_hint(why, "try it by hand; it should wait for input after this command: %s",
                     who->command);
}
