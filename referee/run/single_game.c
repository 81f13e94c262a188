#include "referee/run/single_game.h"

typedef struct {
    const single_game *asked;
    bool is_sent;
    single_game_taker *take;
    void *context;
} single_driver;

static bool send_game(void *context, game_order *order) {
    single_driver *self = context;
    const single_game *asked = self->asked;
    if (self->is_sent)
        return false;
    self->is_sent = true;
    order->job = (game_job){.order = {.id = 1, .has_seed = asked->has_seed, .seed = asked->seed},
                            .bots = {asked->bots[0], asked->bots[1]},
                            .wants_whole = true};
    order->job.order.keeps_all_stderr = true;
    order->recorded = asked->recorded;
    if (asked->deal)
        buffer_add_text(&order->deal, asked->deal);
    return true;
}

static bool pass_on_result(void *context, const job_result *result, failure *why) {
    const single_driver *self = context;
    return self->take(self->context, result, why);
}

bool single_game_play(single_game *self, single_game_taker *take, void *context, failure *why) {
    worker_group workers = {.setup = self->setup, .jobs = 1, .is_lone_game = true};
    single_driver state = {.asked = self, .take = take, .context = context};
    play_driver driver = {.context = &state, .next = send_game, .take = pass_on_result};
    bool ok = workers_play(&workers, &driver, why);
    self->signal = workers.signal;
    return ok;
}

static bool take_record(void *played, const job_result *result, failure *why) {
    return job_result_record(result, played, why);
}

bool single_game_record(single_game *self, record *played, failure *why) {
    record_init(played, NULL);
    return single_game_play(self, take_record, played, why);
}
