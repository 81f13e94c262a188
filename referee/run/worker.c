#include "referee/run/worker.h"

#include "referee/run/judging.h"

#include <stdlib.h>

// The pauses double, and come to about five seconds: time enough for a linker to finish.
enum { FIRST_PAUSE_US = 40000, LAST_PAUSE_US = 64 * FIRST_PAUSE_US };

typedef struct {
    channel *front;
    supervisor overseer;
    warm_originals originals;
    buffer request;
    buffer answer;
    bool has_failed; // then `why` is the answer to every job
    failure why;
} worker;

// Returns false if the game is cancelled meanwhile.
static bool pause_for(supervisor *overseer, int64_t pause_us) {
    supervisor_set_alarm(overseer, clock_now_us(), pause_us);
    while (!overseer->cancelled && !supervisor_wait(overseer))
        continue;
    return !overseer->cancelled;
}

// A job as it is read from the request, from which it borrows.
typedef struct {
    match_terms terms;
    record script; // of the terms
    game_job job;
    const char *deal;
    contender bots[SEATS];
    message_reader rest; // what an outside judge needs
} task;

static bool play_by_rules(worker *self, const task *asked) {
    const game_job *job = &asked->job;
    warm_game wanted = {.overseer = &self->overseer,
                        .terms = &asked->terms,
                        .order = &job->order,
                        .deal = asked->deal,
                        .bots = asked->bots,
                        .orders = job->warm};
    record played;
    bool ok = warm_play(&self->originals, &wanted, &played, &self->why);
    if (ok)
        job_result_put(&self->answer, job, &played, wanted.findings);
    record_destroy(&played);
    return ok;
}

static bool play_once(worker *self, const task *asked) {
    if (asked->terms.rules != &judged_rules)
        return play_by_rules(self, asked);
    return judging_serve(&self->overseer, &asked->job, asked->bots, asked->rest, &self->answer,
                         &self->why);
}

// A bot that cannot start may be in the middle of being built again.
static bool play_patiently(worker *self, const task *asked) {
    int64_t pause_us = FIRST_PAUSE_US;
    while (!play_once(self, asked)) {
        if (!self->why.may_pass || !asked->job.waits_for_bot || pause_us > LAST_PAUSE_US)
            return false;
        if (!pause_for(&self->overseer, pause_us))
            return false;
        pause_us *= 2;
    }
    return true;
}

static bool play_request(worker *self) {
    task asked = {.rest = message_read(&self->request)};
    bool has_terms = terms_get(&asked.rest, &asked.terms, &asked.script, &self->why);
    job_get(&asked.rest, &asked.job, &asked.deal, asked.bots);
    bool ok = has_terms && play_patiently(self, &asked);
    record_destroy(&asked.script);
    for (int seat = 0; seat < SEATS; seat++)
        launch_destroy(&asked.bots[seat].launch);
    return ok;
}

static void serve(worker *self) {
    while (channel_receive(self->front, &self->request)) {
        buffer_resize(&self->answer, 0);
        if (!self->has_failed)
            self->has_failed = !play_request(self);
        if (self->has_failed)
            job_failure_put(&self->answer, &self->why);
        if (!channel_send(self->front, &self->answer))
            return;
    }
}

int worker_serve(channel *front) {
    worker self = {.front = front};
    warm_originals_init(&self.originals);
    bool has_loop = supervisor_init(&self.overseer, front, &self.why);
    self.has_failed = !has_loop;
    serve(&self);

    warm_originals_destroy(&self.originals, &self.overseer);
    buffer_destroy(&self.request);
    buffer_destroy(&self.answer);
    if (has_loop && !supervisor_destroy(&self.overseer, &self.why))
        return EXIT_FAILURE;
    return self.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
