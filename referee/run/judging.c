#include "referee/run/judging.h"

#include "referee/run/handover.h"
#include "referee/store/logs.h"
#include "support/files/path.h"
#include "support/files/tree.h"
#include "support/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WARNINGS_MAX = 3, MISHAPS_KEPT = 1000 }; // the logs of forfeits, and again of failures

void judging_put(judging *self, int64_t ticket, game_job *job, const contender bots[SEATS],
                 buffer *message) {
    const outside_judge *judge = &self->setup->judge;
    job->judge_ms = judge->limit_ms;
    for (int seat = 0; seat < SEATS; seat++) {
        job->is_first_of[seat] = !self->has_played[job->bots[seat]];
        self->has_played[job->bots[seat]] = true;
    }
    job_put(message, job, NULL, bots);

    char *folder = xsprintf("%s/game-%" PRId64, self->setup->field.shop.scratch.path, ticket);
    message_put_text(message, folder);
    message_put_text(message, judge->command);
    message_put_text(message, judge->folder);
    free(folder);
}

static int64_t log_size(const char *folder) {
    char *log = path_join(folder, JUDGED_LOG);
    int64_t size = path_size(log);
    free(log);
    return size;
}

static void put_result(const game_job *job, const contender bots[SEATS], judged_result *said,
                       buffer *answer) {
    game_outcome *outcome = &said->ruling.outcome;
    outcome->id = job->order.id;
    outcome->has_seed = true;
    outcome->seed = job->order.seed;
    if (job->wants_whole)
        said->log_size = log_size(said->folder);
    else if (outcome->status == STATUS_FINISHED)
        tree_remove(said->folder);
    job_ruling_put(answer, job, said, (const char *[]){bots[0].name, bots[1].name});
}

// Tries each bot whose result may be that of one which cannot start.
static bool try_suspects(supervisor *overseer, const game_job *job, const contender bots[SEATS],
                         const game_outcome *outcome, failure *why) {
    for (int seat = 0; seat < SEATS; seat++) {
        bool is_suspect = job->is_first_of[seat] || outcome->faults[seat] ||
                          outcome->status == STATUS_VOID || handover_looks_unfit(&bots[seat]);
        if (is_suspect && !handover_try_bot(overseer, &bots[seat], why))
            return false;
    }
    return true;
}

static bool play(supervisor *overseer, const game_job *job, handover *handed, buffer *answer,
                 failure *why) {
    judged_result said = {.folder = handed->folder};
    char *last_words;
    bool has_ruled = judged_game_play(overseer, &handed->judge, job->judge_ms, said.folder,
                                      &said.ruling, &last_words, why);
    said.last_words = last_words;
    // A file that has gone would also be the true cause of any other failure, so it comes first.
    bool ok = handover_check(handed, why) && has_ruled &&
              try_suspects(overseer, job, handed->bots, &said.ruling.outcome, why);
    if (ok)
        put_result(job, handed->bots, &said, answer);
    free(last_words);
    return ok;
}

bool judging_serve(supervisor *overseer, const game_job *job, const contender bots[SEATS],
                   message_reader rest, buffer *answer, failure *why) {
    handover handed = {.bots = bots, .seed = job->order.seed};
    handed.folder = message_get_text(&rest);
    handed.command = message_get_text(&rest);
    handed.judge_folder = message_get_text(&rest);
    bool ok = handover_prepare(&handed, why) && play(overseer, job, &handed, answer, why);
    handover_destroy(&handed);
    return ok;
}

static bool keep_file(const judging *self, const job_result *result, const char *name,
                      const char *ending, failure *why) {
    char *from = path_join(result->judged.folder, name);
    char *to = logs_path(self->records, result->outcome.id, ending);
    tree_remove(to); // A killed ref may have left one.
    bool ok = !path_is_file(from) || tree_copy(from, to, COPY_QUICK, why);
    free(from);
    free(to);
    return ok;
}

static bool keep_files(const judging *self, const job_result *result, failure *why) {
    return keep_file(self, result, JUDGED_LOG, LOG_ENDING, why) &&
           keep_file(self, result, JUDGED_OUTPUT, OUTPUT_ENDING, why);
}

static void note_failure(judging *self, const job_result *result, bool is_kept) {
    const game_outcome *outcome = &result->outcome;
    const bot_entry *bots = self->setup->field.at;
    failure *latest = &self->latest;
    failure_set(latest, "in game %" PRId64 " (%s against %s, seed %" PRIu64 ") the judge %s",
                outcome->id, bots[result->job.bots[0]].name, bots[result->job.bots[1]].name,
                outcome->seed, result->judged.ruling.trouble.text);
    set_message(latest->evidence, "%s", result->judged.last_words ? result->judged.last_words : "");
    if (is_kept) {
        char *path = logs_path(self->records, outcome->id, ".*");
        failure_hint(latest, "the game does not count; the judge's output is in %s", path);
        free(path);
    } else {
        failure_hint(latest, "the game does not count");
    }
    if (self->warn && self->failures <= WARNINGS_MAX)
        self->warn(self->context, latest);
}

static bool give_up(const judging *self, const char *reason, failure *why) {
    *why = self->latest;
    return fail_prefix(why, "%s", reason);
}

static void count_result(judging *self, game_status status) {
    bool has_failed = status == STATUS_VOID;
    self->results++;
    self->forfeits += status == STATUS_FORFEIT;
    self->failures += has_failed;
    if (has_failed)
        self->streak++;
    else if (self->last_went_well)
        self->streak = 0;
    self->last_went_well = !has_failed;
}

static bool is_worth_keeping(const judging *self, const job_result *result) {
    game_status status = result->outcome.status;
    if (!self->records)
        return false;
    if (result->job.wants_whole)
        return true;
    if (status == STATUS_VOID)
        return self->failures <= MISHAPS_KEPT;
    return status != STATUS_FINISHED && self->forfeits <= MISHAPS_KEPT;
}

bool judging_take(judging *self, const job_result *result, result_taker *take, void *context,
                  failure *why) {
    count_result(self, result->outcome.status);
    if (!judge_check(&self->setup->judge, why))
        return false;
    bool is_kept = is_worth_keeping(self, result);
    if (is_kept && !keep_files(self, result, why))
        return false;
    if (!take(context, result, why))
        return false;
    tree_remove(result->judged.folder);

    if (result->outcome.status == STATUS_VOID)
        note_failure(self, result, is_kept);
    if (self->streak >= JUDGING_FAILURES_MAX)
        return give_up(self, "the judge keeps failing", why);
    return true;
}

bool judging_finish(const judging *self, failure *why) {
    if (self->failures > 0 && self->failures == self->results)
        return give_up(self, "there is no result", why);
    return true;
}
