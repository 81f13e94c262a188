// What the front and a worker say to each other: a job with its terms, and then its result, for
// each game. A worker inherits nothing, so all that it needs is in these messages.
#pragma once

#include "referee/warm/warm.h"
#include "replays/analyst.h"
#include "replays/ruling.h"

typedef struct {
    match_order order;
    warm_order warm[SEATS];
    int bots[SEATS];  // places in the roster
    bool wants_whole; // a forfeit always comes with its whole replay
    bool wants_short;
    bool waits_for_bot; // tries again for a few seconds if a bot cannot start
    int judge_ms;
    bool is_first_of[SEATS]; // Under a judge: the bot has not been seen to start yet.
} game_job;

// What an outside judge has said. The strings are borrowed.
typedef struct {
    ruling ruling;
    const char *folder;     // that holds its log
    const char *last_words; // or NULL
    int64_t log_size;       // 0 unless the job wants it kept
} judged_result;

typedef struct {
    game_job job;
    game_outcome outcome;
    unsigned warnings[SEATS]; // a bit for each kind
    slowest_replies charged[SEATS];
    warm_finding findings[SEATS];
    char *whole;          // a replay on one line, or NULL; both lie in the message
    char *brief;          // the short line, or NULL
    judged_result judged; // for a judged game, which never has a replay
} job_result;

void terms_put(buffer *out, const match_terms *terms);
// Borrows from the message. `script` is where the terms' script is kept. Either way, follow with
// record_destroy on it.
bool terms_get(message_reader *in, match_terms *terms, record *script, failure *why);

void job_put(buffer *out, const game_job *job, const char *deal, const contender bots[SEATS]);
// Borrows from the message. Follow with launch_destroy for each bot.
void job_get(message_reader *in, game_job *job, const char **deal, contender bots[SEATS]);

void job_result_put(buffer *out, const game_job *job, const record *played,
                    const warm_finding findings[SEATS]);
void job_ruling_put(buffer *out, const game_job *job, const judged_result *said,
                    const char *const names[SEATS]);
void job_failure_put(buffer *out, const failure *why);
// Fails with the worker's own failure, if that is what the message holds.
bool job_result_get(const buffer *message, job_result *result, failure *why);
// Reads the whole replay. Either way, follow with record_destroy.
bool job_result_record(const job_result *self, record *played, failure *why);

// Adds the game's line for a journal. If `study` is open, the line and `outcome` get the game's
// luck, and the job must have asked for the whole record.
bool job_result_write(const job_result *self, bool is_whole, const analyst *study,
                      game_outcome *outcome, buffer *lines, failure *why);
