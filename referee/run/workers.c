#include "referee/run/workers.h"

#include "referee/match/other_game.h"
#include "referee/process/crew.h"
#include "referee/process/platform.h"
#include "referee/run/judging.h"
#include "referee/run/trial.h"
#include "referee/run/worker.h"
#include "referee/warm/trust.h"
#include "support/system/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert((int)WORKERS_MAX <= (int)CREW_MAX, "each worker is one of the crew");

// Results wait in a window for an earlier, slower game. When it is full, workers wait too.
enum { WINDOW_GAMES = 8192, WINDOW_BYTES = 8 * MIB, IDLE = -1 };

typedef struct {
    worker_group *asked;
    crew *workers;
    const play_driver *driver;
    bool is_trial;
    int tried;                    // how many of the first bots have had their trial starts
    bool is_abandoned;            // the games that are still out are dropped
    int64_t tickets[WORKERS_MAX]; // of the job that each worker is playing, or IDLE
    int64_t sent_us[WORKERS_MAX];
    game_job playing[WORKERS_MAX];
    bot_entry *seated[WORKERS_MAX][SEATS];
    warm_trust trust;
    buffer window[WINDOW_GAMES]; // messages, by ticket
    size_t window_bytes;
    int64_t issued;    // jobs; their count is the next ticket
    int64_t delivered; // results, to the driver
    judging judged;
    bool has_forfeited[ROSTER_MAX];
} dispatcher;

int workers_default_count(void) {
    int games = platform_cores() / platform_cores_per_game;
    if (games < 1)
        return 1;
    return games < WORKERS_MAX ? games : WORKERS_MAX;
}

static match_terms terms_of(const play_setup *setup, const recorded_terms *recorded) {
    match_terms terms = {setup->rules, setup->limits, .trace_path = setup->trace_path};
    if (recorded) {
        terms.limits = recorded->limits;
        terms.script = recorded->script;
        terms.scripted_seat = recorded->scripted_seat;
    }
    return terms;
}

// A bot that meets itself has a second copy, with a folder and an original of its own.
static int copy_in_seat(const game_job *job, int seat) {
    return job->bots[0] == job->bots[1] ? seat : 0;
}

static bool may_be_warm(const dispatcher *self) {
    return !self->is_trial && !self->asked->is_lone_game && !self->asked->is_cold;
}

static void choose_warm_starts(dispatcher *self, game_order *order) {
    game_job *job = &order->job;
    if (order->variant.length > 0)
        trust_refuse(&self->trust, job->bots[order->variant_seat], "its command keeps changing");
    for (int seat = 0; seat < SEATS; seat++)
        job->warm[seat] = trust_order(&self->trust, job->bots[seat], copy_in_seat(job, seat));
}

static void send_job(dispatcher *self, int worker, game_order *order,
                     const contender seated[SEATS]) {
    if (may_be_warm(self))
        choose_warm_starts(self, order);
    order->job.waits_for_bot = !self->is_trial && !self->asked->is_lone_game;

    buffer message = {0};
    match_terms terms = terms_of(self->asked->setup, order->recorded);
    terms_put(&message, &terms);
    if (self->asked->setup->judge.command)
        judging_put(&self->judged, self->issued, &order->job, seated, &message);
    else
        job_put(&message, &order->job, buffer_text(&order->deal), seated);
    self->tickets[worker] = self->issued++;
    self->sent_us[worker] = clock_now_us();
    crew_send(self->workers, worker, &message);
    buffer_destroy(&message);
}

static int game_folder_number(int worker, const game_job *job, int seat) {
    return worker * SEATS + copy_in_seat(job, seat);
}

static bot_entry *bot_in_seat(const dispatcher *self, const game_order *order, int seat) {
    if (order->other_build && seat == order->variant_seat)
        return order->other_build;
    return &self->asked->setup->field.at[order->job.bots[seat]];
}

// `variant` is the launch of the bot in the order's `variant_seat`, or NULL for its own.
static bool seat_and_send(dispatcher *self, int worker, game_order *order, const launch *variant,
                          failure *why) {
    play_setup *setup = self->asked->setup;
    const game_job *job = &order->job;
    contender seated[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        bot_entry *bot = bot_in_seat(self, order, seat);
        self->seated[worker][seat] = bot;
        seated[seat] = (contender){bot->name,
                                   bot->command,
                                   bot->launch,
                                   .time = bot_time(bot, &setup->limits),
                                   .folder = bot->folder,
                                   .shown_root = bot->shown_root};
        if (order->recorded)
            seated[seat].time = order->recorded->times[seat];
        launch *how = &seated[seat].launch;
        if (variant && seat == order->variant_seat) {
            seated[seat].command = order->variant.data;
            *how = *variant;
        }
        how->core = self->asked->gives_one_core ? 1 + worker + copy_in_seat(job, seat) : 0;
        if (!bot_enter_game_folder(bot, game_folder_number(worker, job, seat), how, why))
            return false;
    }
    char *roots[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        roots[seat] =
            bot_seen_root(self->seated[worker][seat], game_folder_number(worker, job, seat));
        seated[seat].seen_root = roots[seat];
    }
    self->playing[worker] = *job;
    send_job(self, worker, order, seated);
    free(roots[0]);
    free(roots[1]);
    return true;
}

static bool send_order(dispatcher *self, int worker, game_order *order, failure *why) {
    if (order->variant.length == 0)
        return seat_and_send(self, worker, order, NULL, why);
    launch variant;
    bool ok = roster_vary(&self->asked->setup->field, bot_in_seat(self, order, order->variant_seat),
                          order->variant.data, &order->variables, &variant, why) &&
              seat_and_send(self, worker, order, &variant, why);
    launch_destroy(&variant);
    return ok;
}

static bool takes_more(const dispatcher *self) {
    return !self->is_abandoned && !self->asked->signal && !self->trust.wants_builds &&
           self->issued - self->delivered < WINDOW_GAMES && self->window_bytes <= WINDOW_BYTES;
}

// Gives each idle worker a job, for as long as the driver has one.
static bool dispatch(dispatcher *self, failure *why) {
    for (int worker = 0; worker < self->asked->jobs && takes_more(self); worker++) {
        if (self->tickets[worker] != IDLE)
            continue;
        game_order order = {0};
        bool has_job = self->driver->next(self->driver->context, &order);
        bool ok = !has_job || send_order(self, worker, &order, why);
        buffer_destroy(&order.deal);
        buffer_destroy(&order.variant);
        string_list_destroy(&order.variables);
        if (!has_job || !ok)
            return ok;
    }
    return true;
}

static bool has_seen_enough(const play_driver *driver) {
    return driver->has_seen_enough && driver->has_seen_enough(driver->context);
}

// A bot of another game may well get through its trial start, and fail only at its first move. So
// each bot's first forfeit is looked at. One that ends without a word is left to the trial.
static bool warn_of_other_game(dispatcher *self, const job_result *result, int seat, failure *why) {
    const worker_group *asked = self->asked;
    int bot = result->job.bots[seat];
    if (self->is_trial || !asked->warn || !result->outcome.faults[seat] || self->has_forfeited[bot])
        return true;
    self->has_forfeited[bot] = true;
    const bot_entry *who = &asked->setup->field.at[bot];
    phrase hint = other_game_hint(asked->setup->rules, &who->launch);
    if (hint.length == 0 || outcome_never_started(&result->outcome, seat))
        return true;

    // The forfeit has this hint only if the bot has made no move.
    record played;
    bool ok = job_result_record(result, &played, why);
    if (ok && strcmp(played.bots[seat].fault.hint, hint.text) == 0) {
        failure warning;
        failure_set(&warning, "%s forfeits before its first move", who->name);
        failure_hint(&warning, "%s", hint.text);
        asked->warn(asked->context, &warning);
    }
    record_destroy(&played);
    return ok;
}

static bool take_result(dispatcher *self, const buffer *message, failure *why) {
    const play_driver *driver = self->driver;
    play_setup *setup = self->asked->setup;
    job_result result;
    if (!job_result_get(message, &result, why))
        return false;
    // A lone game has one start, and so one version, whatever the bot then does to its own files.
    for (int seat = 0; seat < SEATS && !self->asked->is_lone_game; seat++)
        if (!bot_check_unchanged(&setup->field.at[result.job.bots[seat]], why))
            return false;
    if (setup->judge.command)
        return judging_take(&self->judged, &result, driver->take, driver->context, why);
    for (int seat = 0; seat < SEATS; seat++)
        if (!warn_of_other_game(self, &result, seat, why))
            return false;
    return driver->take(driver->context, &result, why);
}

// Hands the driver each result whose turn has come.
static bool deliver(dispatcher *self, failure *why) {
    while (!self->is_abandoned) {
        buffer *slot = &self->window[self->delivered % WINDOW_GAMES];
        if (slot->length == 0)
            return true;
        if (!take_result(self, slot, why))
            return false;
        self->window_bytes -= slot->length;
        buffer_destroy(slot);
        self->delivered++;
        self->is_abandoned = has_seen_enough(self->driver);
    }
    return true;
}

// What a game showed of copies cannot wait for its turn in the window. A failure can.
static bool note_warm_findings(dispatcher *self, int worker, const buffer *message, failure *why) {
    job_result result;
    failure later;
    if (!job_result_get(message, &result, &later))
        return true;
    int64_t starting_us = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        if (!trust_take_finding(&self->trust, result.job.bots[seat], result.job.warm[seat],
                                &result.findings[seat], why))
            return false;
        if (result.outcome.status == STATUS_FINISHED && result.charged[seat].ready_us > starting_us)
            starting_us = result.charged[seat].ready_us;
    }
    int64_t now_us = clock_now_us();
    trust_take_times(&self->trust, now_us - self->sent_us[worker], starting_us, now_us);
    return true;
}

static void note_written(dispatcher *self, int bot, const char *file) {
    const play_setup *setup = self->asked->setup;
    // A copy would not have what its original wrote as it started.
    if (self->is_trial && setup->is_warm)
        trust_refuse(&self->trust, bot, "it writes files as it starts");
    if (!setup->say)
        return;
    phrase note;
    phrase_set(&note,
               "note: %s wrote %s; as on the judge, the file is deleted after each game; to keep "
               "it, give the bot a folder with --dir-a",
               setup->field.at[bot].name, file);
    setup->say(setup->listener, note.text);
}

// Drops what the bots of a worker's game have written.
static bool leave_game_folders(dispatcher *self, int worker, failure *why) {
    const game_job *job = &self->playing[worker];
    for (int seat = 0; seat < SEATS; seat++) {
        bot_entry *bot = self->seated[worker][seat];
        phrase written;
        if (!bot_leave_game_folder(bot, game_folder_number(worker, job, seat), &written, why))
            return false;
        if (written.length > 0)
            note_written(self, job->bots[seat], written.text);
    }
    return true;
}

static void keep_result(dispatcher *self, int worker, const buffer *message) {
    buffer *slot = &self->window[self->tickets[worker] % WINDOW_GAMES];
    self->tickets[worker] = IDLE;
    self->window_bytes += message->length;
    buffer_add(slot, message->data, message->length); // A copy is no larger than it has to be.
}

static void heed_signal(dispatcher *self, const crew_event *event) {
    bool is_first = self->asked->signal == 0;
    self->asked->signal = event->signal;
    bool awaits_games = false;
    if (is_first && self->asked->is_lone_game)
        awaits_games = crew_hang_up(self->workers);
    else if (is_first)
        awaits_games = event->is_ctrl_c;
    if (!awaits_games)
        self->is_abandoned = true;
}

static bool take_event(dispatcher *self, const crew_event *event, failure *why) {
    switch (event->kind) {
    case CREW_MESSAGE:
        if (may_be_warm(self) && !note_warm_findings(self, event->worker, &event->message, why))
            return false;
        keep_result(self, event->worker, &event->message);
        return leave_game_folders(self, event->worker, why);
    case CREW_TICK:
        return !self->driver->tick || self->driver->tick(self->driver->context, why);
    case CREW_SIGNAL:
        heed_signal(self, event);
        return true;
    case CREW_OUT_OF_MEMORY:
        out_of_memory();
    default:
        if (self->asked->signal && self->tickets[event->worker] == IDLE)
            return true;
        return fail(why, "a worker process ended unexpectedly; no bot forfeits for this");
    }
}

static bool drive(dispatcher *self, const play_driver *driver, failure *why) {
    self->driver = driver;
    for (;;) {
        // Jobs go out first, so that no worker waits while results are written.
        if (!dispatch(self, why) || !deliver(self, why))
            return false;
        // The results may have made more jobs possible.
        if (!dispatch(self, why))
            return false;
        if (self->is_abandoned || self->delivered == self->issued)
            return true;

        crew_event event = crew_wait(self->workers);
        bool ok = take_event(self, &event, why);
        buffer_destroy(&event.message);
        if (!ok)
            return false;
    }
}

typedef struct {
    trial starts;
    progress *line;
} trial_driver;

static bool next_trial(void *context, game_order *order) {
    trial_driver *self = context;
    return trial_next(&self->starts, &order->job);
}

static bool take_trial(void *context, const job_result *result, failure *why) {
    trial_driver *self = context;
    return trial_take(&self->starts, result, why);
}

static bool show_trials(void *context, failure *why) {
    const trial_driver *self = context;
    const trial *starts = &self->starts;
    progress_step(self->line, trial_count_done(starts), starts->field->count - starts->first,
                  "starting bots");
    return true;
}

static bool check_trials(const trial *starts, const play_driver *driver, failure *why) {
    for (int bot = starts->first; bot < starts->field->count; bot++) {
        if (trial_check(starts, bot, why))
            continue;
        if (!driver->bears_silent_bot || !driver->bears_silent_bot(driver->context, bot, why))
            return false;
    }
    return true;
}

static bool try_new_bots(dispatcher *self, const play_driver *driver, failure *why) {
    const worker_group *asked = self->asked;
    if (asked->is_lone_game || asked->setup->judge.command)
        return true;
    trial_driver trials = {.line = asked->line};
    trial_init(&trials.starts, &asked->setup->field, self->tried);
    self->tried = asked->setup->field.count;
    self->is_trial = true;
    bool ok =
        drive(self, &(play_driver){&trials, next_trial, take_trial, .tick = show_trials}, why);
    self->is_trial = false;
    progress_clear(asked->line);
    if (ok && !asked->signal)
        ok = check_trials(&trials.starts, driver, why);
    trial_destroy(&trials.starts);
    return ok;
}

// A bot that is being rebuilt fails to start before it is seen to have changed.
static bool blame_changed_bot(play_setup *setup, failure *why) {
    for (int i = 0; why->may_pass && i < setup->field.count; i++)
        if (!bot_check_unchanged(&setup->field.at[i], why))
            break;
    return false;
}

// A signal that ends a build removes the scratch folder, and is then passed on to this crew.
// Returns whether that is why a build has failed.
static bool heed_signal_of_build(dispatcher *self) {
    if (self->asked->setup->field.shop.scratch.path)
        return false;
    while (!self->asked->signal) {
        crew_event event = crew_wait(self->workers);
        if (event.kind == CREW_SIGNAL)
            heed_signal(self, &event);
        buffer_destroy(&event.message);
    }
    return true;
}

static bool add_bots(dispatcher *self, const play_driver *driver, failure *why) {
    if (driver->add_bots(driver->context, why))
        return try_new_bots(self, driver, why);
    return heed_signal_of_build(self);
}

static bool play_games(dispatcher *self, const play_driver *driver, failure *why) {
    for (;;) {
        if (!drive(self, driver, why))
            return blame_changed_bot(self->asked->setup, why);
        if (self->trust.wants_builds && !self->asked->signal && !self->is_abandoned) {
            if (driver->written)
                journal_pause(driver->written);
            if (!trust_build(&self->trust) && heed_signal_of_build(self))
                return true;
            continue;
        }
        if (self->asked->signal || !driver->add_bots || !driver->needs_more_bots(driver->context))
            return true;
        if (!add_bots(self, driver, why))
            return false;
    }
}

static bool play(dispatcher *self, const play_driver *driver, failure *why) {
    const worker_group *asked = self->asked;
    for (int worker = 0; worker < asked->jobs; worker++)
        self->tickets[worker] = IDLE;
    if (driver->prepare && !driver->prepare(driver->context, why))
        return false;
    if (!try_new_bots(self, driver, why))
        return false;
    if (asked->signal)
        return true;

    if (driver->begin && !driver->begin(driver->context, why))
        return false;
    if (!has_seen_enough(driver) && !play_games(self, driver, why))
        return false;
    if (asked->signal || asked->has_results)
        return true;
    return judging_finish(&self->judged, why);
}

bool workers_play(worker_group *self, const play_driver *driver, failure *why) {
    // The scratch folder is made first, so that the guardian knows of it.
    scratch_folder *work = &self->setup->field.shop.scratch;
    bool needs_scratch = self->setup->judge.command || driver->add_bots;
    if (needs_scratch && !scratch_open(work, why))
        return false;
    crew *workers = crew_start(self->jobs, worker_serve, work->path, why);
    if (!workers)
        return false;

    dispatcher *now = xcalloc(1, sizeof *now);
    now->asked = self;
    now->workers = workers;
    now->judged = (judging){self->setup, self->records, self->warn, .context = self->context};
    now->trust.setup = self->setup;
    now->trust.records = self->records;
    now->trust.is_eager = trust_is_eager();
    now->trust.games_left = driver->games_left;
    now->trust.context = driver->context;
    bool ok = play(now, driver, why);
    for (int64_t ticket = now->delivered; ticket < now->issued; ticket++)
        buffer_destroy(&now->window[ticket % WINDOW_GAMES]);
    free(now);
    crew_stop(workers);
    return ok;
}
