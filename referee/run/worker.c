#include "referee/run/worker.h"

#include "referee/run/judging.h"
#include "referee/run/warmth.h"

#include <stdlib.h>

// The pauses double, and come to about five seconds: time enough for a linker to finish.
enum { FIRST_PAUSE_US = 40000, LAST_PAUSE_US = 64 * FIRST_PAUSE_US };

typedef struct {
    channel *front;
    supervisor overseer;
    buffer terms_message;
    match_terms terms;
    record script;
    warm_shelf shelf;
    buffer request;
    buffer answer;
} worker;

// Returns false if the game is cancelled meanwhile.
static bool pause_for(supervisor *overseer, int64_t pause_us) {
    supervisor_set_alarm(overseer, clock_now_us(), pause_us);
    while (!overseer->cancelled && !supervisor_wait(overseer))
        continue;
    return !overseer->cancelled;
}

static bool play(worker *self, failure *why) {
    game_job job;
    const char *deal;
    contender bots[SEATS];
    bool ok = job_get(&self->request, &job, &deal, bots, why);
    bool tries = ok && self->terms.rules != &judged_rules;
    if (ok && !tries)
        ok = judging_serve(&self->overseer, &job, deal, bots, &self->answer, why);
    for (int64_t pause_us = FIRST_PAUSE_US; tries; pause_us *= 2) {
        record played;
        warm_finding findings[SEATS];
        ok = warm_play(&self->shelf, &self->overseer, &self->terms, &job.order, deal, bots, &played,
                       findings, why);
        if (ok)
            job_result_put(&self->answer, &job, &played, findings);
        record_destroy(&played);
        tries = !ok && why->may_pass && job.waits_for_bot && pause_us <= LAST_PAUSE_US &&
                pause_for(&self->overseer, pause_us);
    }
    launch_destroy(&bots[0].launch);
    launch_destroy(&bots[1].launch);
    return ok && buffer_check(&self->answer, why);
}

// A failure is the answer to the job in hand, or to the first.
static bool serve(worker *self, bool ok, failure *why) {
    // With room kept from the start, even running out of memory can be reported.
    if (!buffer_reserve(&self->answer, 2 * sizeof *why) ||
        !channel_receive(self->front, &self->terms_message))
        return false;
    ok = ok && terms_get(&self->terms_message, &self->terms, &self->script, why);
    while (channel_receive(self->front, &self->request)) {
        buffer_resize(&self->answer, 0);
        ok = ok && play(self, why);
        if (!ok) {
            self->answer.failed = false;
            buffer_resize(&self->answer, 0);
            job_failure_put(&self->answer, why);
        }
        if (!channel_send(self->front, &self->answer))
            break; // the front has gone
    }
    return ok;
}

int worker_serve(channel *front) {
    worker self = {.front = front, .shelf.library = warmth_find_library()};
    failure why = {0};
    bool has_loop = supervisor_init(&self.overseer, front, &why);
    bool ok = serve(&self, has_loop, &why);
    warm_shelf_destroy(&self.shelf, &self.overseer);
    record_destroy(&self.script);
    buffer_destroy(&self.terms_message);
    buffer_destroy(&self.request);
    buffer_destroy(&self.answer);
    return has_loop && supervisor_destroy(&self.overseer, &why) && ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
