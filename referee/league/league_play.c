#include "referee/league/league_play.h"

#include "referee/league/change_trial.h"
#include "referee/league/lineup.h"
#include "referee/results/pool.h"
#include "referee/run/verified.h"
#include "referee/store/journal.h"
#include "replays/descriptor.h"
#include "support/files/disk.h"
#include "support/system/clock.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

// Whole replays are kept of the league's first games, and of each version's first games and
// forfeits. So the newest version has them however old the league is.
enum { KEEP_OF_LEAGUE = 50000, KEEP_OF_VERSION = 500, KEEP_FORFEITS = 100 };
enum { HOPELESS_FORFEITS = 10 }; // after which a version that has finished no game sits out
enum { FLUSH_SIZE = 256 * KIB };
enum { READY_PER_JOB = 8 }; // versions that are made ready at once

typedef struct {
    league_session *session;
    const char *folder;
    lineup versions;
    disk_stamp stamp; // of league.json, when the lineup was read from it
    bool is_outdated;

    int forfeits[ROSTER_MAX];       // by member, as are the next two
    bool has_finished[ROSTER_MAX];  // a game that nobody forfeited
    int64_t games_sent[ROSTER_MAX]; // to the workers of this lineup
    int64_t all_games_sent;
    matchmaker chooser;
    change_trial changes;
    analyst study;
    meeting game;     // the latest that was chosen
    bool is_waiting;  // that game is not sent yet, as one of its versions is not ready
    bool has_paused;  // to make versions ready, which is no time of play
    bool is_mid_pair; // that game is still to be played with the seats swapped
    int64_t issued;   // in the whole session
    int64_t last_id;
    journal games;
    verified_lines known;
    int64_t whole_size; // of the games that were there before
} league_driver;

static disk_stamp stamp_of_league(const char *folder) {
    disk_stamp stamp = {0};
    char *path = path_join(folder, LEAGUE_FILE);
    (void)disk_stamp_path(path, &stamp); // If this fails, loading the league says why.
    free(path);
    return stamp;
}

static bool refuse_too_few(failure *why) {
    failure_set(why, "a league needs two versions that can play");
    return fail_hint(why, "add one with ref league add BOT");
}

static bool read_lineup(league_driver *self, failure *why) {
    self->stamp = stamp_of_league(self->folder);
    if (!lineup_load(&self->versions, self->folder, why))
        return false;
    int active = 0;
    for (int member = 0; member < self->versions.stored.setup.field.count; member++)
        active += lineup_is_active(&self->versions, member);
    return active >= SEATS || refuse_too_few(why);
}

static bool prepare_lineup(league_driver *self, failure *why) {
    league_session *session = self->session;
    play_setup *setup = &self->versions.setup;
    if (!league_vary_terms(session->request, self->versions.stored.setup.home, setup, why))
        return false;
    if (setup->rules->seat_matters && session->budget.games % 2 != 0) {
        session->budget.games++;
        session->note(session->context,
                      "note: each deal is played from both seats, so one more game is played");
    }
    return session->prepare_terms(session->context, session, setup, why);
}

// Whether the session has no room for more than this many games, or no time.
static bool is_used_up(const league_session *self, int64_t games) {
    if (self->budget.games && games >= self->budget.games)
        return true;
    return budget_time_is_up(self->budget, self->clock.played_us / 1000);
}

// Each further deal has the next seed. Under a judge, half of a league's range is left for those.
static uint64_t first_seed_of(const play_setup *setup) {
    uint64_t seed = league_first_seed(setup->seed);
    return setup->judge.has_short_seeds ? JUDGE_SEEDS_HALF + seed % (JUDGE_SEEDS_HALF / 2) : seed;
}

static void learn_past(league_driver *self, const results *pooled) {
    int games_per_deal = self->versions.setup.rules->seat_matters ? 2 : 1;
    uint64_t seed = rng_derive(self->versions.setup.seed, (uint64_t)pooled->game_count);
    matchmaker_init(&self->chooser, pooled->setup->field.count, games_per_deal, seed);
    const league *stored = &self->versions.stored;
    for (int member = 0; member < stored->setup.field.count; member++)
        self->chooser.plays[member] = lineup_is_active(&self->versions, member);

    uint64_t first_seed = first_seed_of(&self->versions.setup);
    for (int i = 0; i < pooled->game_count; i++) {
        const pooled_game *each = &pooled->games[i];
        if (stored->members[each->bots[0]].is_removed || stored->members[each->bots[1]].is_removed)
            continue;
        // The seeds of a run that was taken in lie far from the league's own.
        uint64_t offset = each->deal - first_seed;
        int64_t deal = offset <= UINT32_MAX ? (int64_t)offset : NO_DEAL;
        matchmaker_book(&self->chooser, (meeting){{each->bots[0], each->bots[1]}, deal});
        matchmaker_learn(&self->chooser, each->bots[0], each->bots[1], result_share(each));
        for (int seat = 0; seat < SEATS; seat++) {
            self->forfeits[each->bots[seat]] += each->faults[seat] != FAULT_NONE;
            self->has_finished[each->bots[seat]] |= !each->faults[0] && !each->faults[1];
        }
    }
    change_trial_init(&self->changes, pooled, &self->chooser);
}

static bool read_past(void *context, failure *why) {
    league_driver *self = context;
    if (!journal_open(&self->games, self->folder, JOURNAL_GAMES, false, why))
        return false;
    const game_analysis *analysis = descriptor_of(self->versions.setup.rules)->analysis;
    if (self->session->measures_luck && !analyst_open(&self->study, analysis, why))
        return false;
    verified_open(&self->known, self->folder, true);
    // With the removed ones, its bots have their numbers as members.
    results pooled = {.keeps_removed = true, .line = self->session->line};
    history past = {.known = &self->known};
    bool ok = results_add_folder(&pooled, self->folder, why) &&
              results_read(&pooled, &(analyst){0}, &past, why);
    if (ok)
        learn_past(self, &pooled);
    self->whole_size = past.whole_size;
    self->last_id = past.last_id;
    results_destroy(&pooled);
    return ok;
}

// A version that does not build or start is left out. Its forfeits would stay on its record for
// good, although the fault may be this machine's.
static void leave_out(void *context, int member, const failure *account) {
    league_driver *self = context;
    self->chooser.plays[member] = false;
    const char *name = self->versions.stored.setup.field.at[member].name;
    failure warning = *account;
    set_message(warning.message, "%s; %s does not play this time", account->message, name);
    if (!warning.hint[0])
        failure_hint(&warning, "if you no longer need it, use ref league retire");
    const worker_group *workers = &self->session->workers;
    workers->warn(workers->context, &warning);
}

static bool leave_out_silent_bot(void *context, int place, const failure *account) {
    league_driver *self = context;
    failure with_hint = *account;
    failure_hint(&with_hint, "if it needs more files, add it again with --include");
    leave_out(self, self->versions.members[place], &with_hint);
    return true;
}

// It is left out only when it forfeits, so each later session gives it one more try.
static void leave_out_if_hopeless(league_driver *self, int place) {
    int member = self->versions.members[place];
    if (!self->chooser.plays[member] || self->has_finished[member] ||
        self->forfeits[member] < HOPELESS_FORFEITS)
        return;
    self->chooser.plays[member] = false;
    failure warning;
    // Its games that are still under way will add to the number.
    failure_set(&warning,
                "%s has forfeited at least %d games and finished none; it does not play this time",
                self->versions.setup.field.at[place].name, self->forfeits[member]);
    failure_hint(&warning, "ref league remove takes it and its games out of the ranking");
    const worker_group *workers = &self->session->workers;
    workers->warn(workers->context, &warning);
}

static bool has_two_players(const league_driver *self) {
    int players = 0;
    for (int member = 0; member < self->chooser.players && players < SEATS; member++)
        players += self->chooser.plays[member];
    return players >= SEATS;
}

// A new version plays far more than the others, so each is taken to keep its share so far. But
// shares change from round to round, and any version may come to play in every game.
static games_ahead games_left(void *context, int place) {
    const league_driver *self = context;
    const league_session *session = self->session;
    double games =
        budget_games_left(session->budget, session->played, session->clock.played_us / 1000);
    int64_t own = self->games_sent[self->versions.members[place]];
    return (games_ahead){.likely = games * (double)own / (double)self->all_games_sent,
                         .most = games};
}

static bool begin(void *context, failure *why) {
    league_driver *self = context;
    self->issued = self->session->played;
    self->session->clock.wound_us = clock_now_us();
    return journal_start(&self->games, self->whole_size, why);
}

static bool keeps_whole_replay(const league_driver *self, int64_t id) {
    if (id <= (self->versions.setup.judge.command ? PLAN_KEEP_LOGS : KEEP_OF_LEAGUE))
        return true;
    const int *members = self->game.players;
    return self->chooser.games[members[0]] <= KEEP_OF_VERSION ||
           self->chooser.games[members[1]] <= KEEP_OF_VERSION;
}

static bool wants_more_games(const league_driver *self) {
    return !self->is_outdated && !is_used_up(self->session, self->issued) && has_two_players(self);
}

static bool is_ready(const league_driver *self, int member) {
    return self->versions.places[member] != NOT_READY;
}

// Chooses the next game, unless one is waiting. Returns whether it can be sent now.
static bool choose_game(league_driver *self) {
    if (!wants_more_games(self))
        return false;
    const int *members = self->game.players;
    const bool *plays = self->chooser.plays;
    if (!self->is_waiting || !plays[members[0]] || !plays[members[1]])
        self->game = change_trial_next(&self->changes);
    self->is_waiting = !is_ready(self, members[0]) || !is_ready(self, members[1]);
    return !self->is_waiting;
}

static bool next_game(void *context, game_order *order) {
    league_driver *self = context;
    if (self->has_paused)
        self->session->clock.wound_us = clock_now_us();
    self->has_paused = false;
    play_clock_wind(&self->session->clock, clock_now_us());
    bool swaps_seats = self->is_mid_pair;
    if (!swaps_seats && !choose_game(self))
        return false;
    self->is_mid_pair = !swaps_seats && self->chooser.games_per_deal == 2;
    self->issued++;
    self->last_id++;

    game_job *job = &order->job;
    job->order.id = self->last_id;
    job->order.has_seed = true;
    job->order.seed = first_seed_of(&self->versions.setup) + (uint64_t)self->game.deal;
    self->all_games_sent++;
    for (int seat = 0; seat < SEATS; seat++) {
        int member = self->game.players[swaps_seats ? 1 - seat : seat];
        job->bots[seat] = self->versions.places[member];
        self->games_sent[member]++;
    }
    job->wants_short = !keeps_whole_replay(self, job->order.id);
    job->wants_whole = !job->wants_short || self->session->measures_luck;
    return true;
}

// Counts the game's forfeits. Returns whether one of them is among its version's first.
static bool count_forfeits(league_driver *self, const job_result *done) {
    bool is_early = false;
    for (int seat = 0; seat < SEATS; seat++) {
        if (!done->outcome.faults[seat])
            continue;
        int member = self->versions.members[done->job.bots[seat]];
        is_early |= self->forfeits[member] < KEEP_FORFEITS;
        self->forfeits[member]++;
    }
    return is_early;
}

// The outcome is given the game's luck, if that is measured.
static bool write_game(league_driver *self, const job_result *done, game_outcome *outcome,
                       failure *why) {
    bool has_early_forfeit = count_forfeits(self, done);
    bool writes_whole = done->whole && (!done->brief || has_early_forfeit);
    buffer *lines = &self->games.pending;
    size_t start = lines->length;
    if (!job_result_write(done, writes_whole, &self->study, outcome, lines, why))
        return false;
    if (!writes_whole)
        return true;
    fixture seated = {.bots = {done->job.bots[0], done->job.bots[1]}};
    size_t length = lines->length - start - 1; // without the newline
    verified_put(&self->known, done->outcome.id - 1,
                 verified_checksum(&self->versions.setup, &seated, lines->data + start, length));
    return true;
}

static bool store_games(league_driver *self, failure *why) {
    if (!journal_flush(&self->games, why))
        return false;
    self->session->stored = self->session->played;
    return true;
}

static void learn_result(league_driver *self, const game_job *job, const game_outcome *outcome) {
    int members[SEATS] = {self->versions.members[job->bots[0]],
                          self->versions.members[job->bots[1]]};
    matchmaker_learn(&self->chooser, members[0], members[1], outcome_share(outcome, 0));
    change_trial_learn(&self->changes, pool_game(outcome, members, job->order.seed));
}

static bool take_game(void *context, const job_result *done, failure *why) {
    league_driver *self = context;
    const game_outcome *outcome = &done->outcome;
    const int *places = done->job.bots;
    game_outcome with_luck = *outcome;
    if (!write_game(self, done, &with_luck, why))
        return false;
    if (outcome->status != STATUS_VOID)
        learn_result(self, &done->job, &with_luck);
    for (int seat = 0; seat < SEATS; seat++) {
        self->has_finished[self->versions.members[places[seat]]] |=
            outcome->status == STATUS_FINISHED;
        if (outcome->faults[seat])
            leave_out_if_hopeless(self, places[seat]);
    }
    self->session->played++;
    self->session->forfeits += outcome->status == STATUS_FORFEIT;
    if (self->games.pending.length < FLUSH_SIZE)
        return true;
    return store_games(self, why);
}

static bool needs_more_bots(void *context) {
    const league_driver *self = context;
    return self->is_waiting && wants_more_games(self);
}

// For how many of the games after the waiting one the versions are made ready now. It begins with
// none, so that the first game comes soon.
static int64_t count_games_ahead(const league_driver *self) {
    const league_session *session = self->session;
    int64_t ahead = (int64_t)READY_PER_JOB * session->workers.jobs;
    if (session->played < ahead)
        ahead = session->played;
    int64_t left = (session->budget.games - self->issued) / self->chooser.games_per_deal - 1;
    return session->budget.games && left < ahead ? left : ahead;
}

// Games stop for this, so the versions that come next in the round are made ready as well.
static bool add_bots(void *context, failure *why) {
    league_driver *self = context;
    if (!store_games(self, why))
        return false;
    int members[ROSTER_MAX];
    int count = 0;
    for (int seat = 0; seat < SEATS; seat++)
        if (!is_ready(self, self->game.players[seat]))
            members[count++] = self->game.players[seat];
    int64_t ahead = count_games_ahead(self);
    for (int member = self->chooser.players - 1; member >= 0 && ahead > 0; member--) {
        if (!self->changes.is_waiting[member] || !self->chooser.plays[member])
            continue;
        ahead--;
        if (!is_ready(self, member))
            members[count++] = member;
    }
    self->has_paused = true;
    journal_pause(&self->games);
    return lineup_add(&self->versions, members, count, why);
}

static bool prepare_bots(void *context, play_setup *setup, failure *why) {
    const league_session *session = ((league_driver *)context)->session;
    return session->prepare_bots(session->context, setup, why);
}

static bool tick(void *context, failure *why) {
    league_driver *self = context;
    league_session *session = self->session;
    play_clock_wind(&session->clock, clock_now_us());
    session->show_progress(session->context, session);
    if (!disk_is_unchanged(stamp_of_league(self->folder), self->stamp))
        self->is_outdated = true;
    return store_games(self, why);
}

static bool play_lineup(league_driver *self, failure *why) {
    if (!read_lineup(self, why) || !prepare_lineup(self, why))
        return false;
    worker_group *workers = &self->session->workers;
    workers->setup = &self->versions.setup;
    workers->records = self->folder;
    play_driver driver = {.context = self,
                          .next = next_game,
                          .take = take_game,
                          .prepare = read_past,
                          .bears_silent_bot = leave_out_silent_bot,
                          .begin = begin,
                          .tick = tick,
                          .games_left = games_left,
                          .written = &self->games,
                          .needs_more_bots = needs_more_bots,
                          .add_bots = add_bots};
    bool ok = workers_play(workers, &driver, why);
    failure later; // An earlier one is the one to report.
    if (self->session->stored < self->session->played && !store_games(self, ok ? why : &later))
        ok = false;
    verified_close(&self->known);
    if (!journal_close_after(&self->games, ok, why))
        return false;
    bool is_over = workers->signal || is_used_up(self->session, self->session->played);
    // If league.json has changed, the next lineup may have more versions.
    return is_over || self->is_outdated || refuse_too_few(why);
}

static bool play_next_lineup(league_session *session, failure *why) {
    league_driver *self = xcalloc(1, sizeof *self);
    self->session = session;
    self->folder = session->request->folder;
    self->versions.context = self;
    self->versions.prepare_bots = prepare_bots;
    self->versions.leave_out = leave_out;
    bool ok = play_lineup(self, why);
    analyst_close(&self->study);
    change_trial_destroy(&self->changes);
    matchmaker_destroy(&self->chooser);
    lineup_destroy(&self->versions);
    free(self);
    return ok;
}

bool league_play(league_session *self, failure *why) {
    if (self->request->gives_judge && !league_adopt_judge(self->request, why))
        return false;
    while (!self->workers.signal && !is_used_up(self, self->played))
        if (!play_next_lineup(self, why))
            return false;
    return true;
}
