#include "referee/cli/batch.h"

#include "referee/store/home.h"
#include "referee/store/logs.h"
#include "referee/store/stored_bots.h"
#include "referee/view/comparison_view.h"
#include "referee/view/game_view.h"
#include "referee/view/judged_view.h"
#include "referee/view/standings_view.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/terminal/progress.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const invocation *call;
    const tally *sums;
    bool said_stopping;
    bool said_disk;
} display;

static double share_of(const tally *sums, int bot) {
    return grouped_estimate(&sums->bots[bot].mean[MEASURE_SHARE]).value;
}

// In a match this is the score of bot a, and in a tournament that of the leader.
static void add_score(phrase *text, const tally *sums) {
    const roster *field = &sums->plan->setup.field;
    bool is_match = field->count == 2;
    int candidates = is_match ? 1 : field->count;
    int shown = 0;
    double best = -1;
    for (int bot = 0; bot < candidates; bot++) {
        if (share_of(sums, bot) > best) {
            best = share_of(sums, bot);
            shown = bot;
        }
    }
    if (best >= 0)
        phrase_add(text, "  %s%s %.1f%%", is_match ? "" : "leader ", field->at[shown].name,
                   100 * best);
    if (sums->plan->sprt.kind)
        phrase_add(text, "  LLR %.2f", tally_llr(sums));
    if (sums->forfeits)
        phrase_add(text, "  %" PRId64 " forfeit%s", sums->forfeits, plural(sums->forfeits));
}

static void say_if_stopping(display *self, const runner *run) {
    if (self->said_stopping || !run->workers.signal)
        return;
    self->said_stopping = true;
    progress_clear(self->call->line);
    term_note(&self->call->err,
              "Letting the running games finish. Press Ctrl-C again to stop at once.");
}

static void warn_if_disk_is_short(display *self, const runner *run) {
    double final_bytes = runner_final_bytes(run);
    double bytes_to_come = final_bytes - (double)(run->games.size + run->log_bytes);
    if (self->said_disk || bytes_to_come <= (double)journal_room(&run->games))
        return;
    self->said_disk = true;
    progress_clear(self->call->line);
    term_note(&self->call->err,
              "warning: this run will grow to %s, too much for the disk; --keep faults saves space",
              format_bytes(final_bytes).text);
}

static void show_progress(void *context, const runner *run) {
    display *self = context;
    say_if_stopping(self, run);
    warn_if_disk_is_short(self, run);

    phrase text;
    phrase_set(&text, "%" PRId64, self->sums->cursor.games);
    if (!schedule_is_open_ended(run->plan))
        phrase_add(&text, "/%" PRId64, schedule_length(run->plan));
    double rate = runner_rate(run);
    phrase_add(&text, " games  %.*f/s", rate < 10 ? 1 : 0, rate);
    double seconds = runner_seconds_left(run);
    if (seconds >= 0)
        phrase_add(&text, "  %s%s left  final size %s",
                   run->plan->compare.is_wanted ? "at most " : "", format_duration(seconds).text,
                   format_bytes(runner_final_bytes(run)).text);
    if (run->plan->compare.is_wanted)
        comparison_add_progress(&text, self->sums);
    else
        add_score(&text, self->sums);
    if (self->sums->cursor.apart.failures)
        phrase_add(&text, "  %" PRId64 " with no result", self->sums->cursor.apart.failures);
    progress_show(self->call->line, "%s", text.text);
}

void batch_warn(void *line, const failure *trouble) {
    const terminal *screen = ((progress *)line)->screen;
    progress_clear(line);
    term_note(screen, "warning: %s", trouble->message);
    term_quote(screen, "  | ", trouble->evidence);
    term_field(screen, "hint", "%s", trouble->hint);
}

static void warn_of_habits(const invocation *call, const runner *run) {
    static const char *const habits[WARNING_KINDS] = {
        "came close to its time limit",
        "came close to its memory limit",
        "exited with an error after its last reply",
        "did not exit after FINISH (ref waits 1 s each time)",
        "printed more than its replies",
        "put a tab in a reply",
        "printed stats that were left out (ref replay says why)"};
    const roster *field = &run->plan->setup.field;
    for (int bot = 0; bot < field->count; bot++)
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            if (run->warnings[bot][kind])
                term_note(&call->err, "warning: %s %s in %" PRId64 " game%s", field->at[bot].name,
                          habits[kind], run->warnings[bot][kind], plural(run->warnings[bot][kind]));
}

static void warn_of_shared_files(const invocation *call, const runner *run, const tally *sums) {
    const roster *field = &run->plan->setup.field;
    char *plan_path = run->workers.jobs > 1 ? path_join(run->folder, PLAN_FILE) : NULL;
    for (int bot = 0; plan_path && bot < field->count; bot++)
        if (tally_fault_count(&sums->bots[bot]))
            note_shared_files(call, &field->at[bot], path_modified(plan_path));
    free(plan_path);
}

bool batch_print_standings(const invocation *call, const standings *ranking, const char *folder,
                           failure *why) {
    if (call->given.value[OPT_JSON]) {
        json_out document;
        standings_write(ranking, json_out_open(&document));
        return print_json(&document, why);
    }
    if (call->given.value[OPT_CSV]) {
        buffer text = {0};
        standings_write_csv(ranking, &text);
        return file_write_in(NULL, "-", &text, why);
    }
    char *quoted = shell_quoted(folder);
    view_standings(&call->out, ranking, quoted);
    free(quoted);
    return true;
}

void batch_say_played(const invocation *call, int64_t games, const play_clock *clock,
                      const char *shown_folder) {
    term_line(&call->err, DIM, "Played %" PRId64 " game%s in %s into %s.", games, plural(games),
              format_duration((double)clock->played_us / 1e6).text, shown_folder);
}

void batch_say_stopped(const invocation *call, const char *shown_folder) {
    char *quoted = shell_quoted(shown_folder);
    term_note(&call->err, "Stopped. To go on: ref resume %s", quoted);
    free(quoted);
}

bool batch_go_home(play_setup *setup, failure *why) {
    return stored_bots_find_copies(&setup->field, setup->found_in, why) && home_return(setup, why);
}

bool batch_settle(const invocation *call, play_setup *setup, const char *folder, bool is_new,
                  failure *why) {
    if (is_new && (!home_note(setup, folder, why) || !stored_bots_keep(&setup->field, folder, why)))
        return false;
    return setup_outputs(call, setup, why) && setup_confinement(setup, folder, why);
}

static void show_ruled_forfeit(const terminal *out, const runner *player, const char *folder) {
    const bot_entry *bots = player->plan->setup.field.at;
    const char *names[SEATS] = {bots[player->ruled_bots[0]].name, bots[player->ruled_bots[1]].name};
    view_ruling(out, &player->ruled_forfeit, names);
    term_field(out, "log", "%s/" LOGS_FOLDER "/%" PRId64 LOG_ENDING, folder,
               player->ruled_forfeit.outcome.id);
}

static void show_recorded_forfeit(const terminal *out, const record *played, const char *folder) {
    for (int seat = 0; seat < SEATS; seat++)
        if (played->bots[seat].fault.kind)
            view_fault(out, played, seat, folder);
}

// Shows the game at which --stop-on-fault stopped.
static void show_forfeit(const invocation *call, const runner *player, const char *folder) {
    bool prints_data = call->given.value[OPT_JSON] || call->given.value[OPT_CSV];
    const terminal *out = prints_data ? &call->err : &call->out;
    if (player->forfeit.rules)
        show_recorded_forfeit(out, &player->forfeit, folder);
    else
        show_ruled_forfeit(out, player, folder);
    term_newline(out);
}

static bool show_ending(const invocation *call, runner *player, tally *sums, const char *folder,
                        failure *why) {
    batch_say_played(call, player->played, &player->clock, folder);
    if (budget_has_limit(player->more) && !player->played && tally_test_is_over(sums))
        term_note(&call->err, "note: this run already has its answer, so no games were added");
    warn_of_habits(call, player);
    warn_of_shared_files(call, player, sums);
    if (player->has_met_fault)
        show_forfeit(call, player, folder);
    sums->elapsed_ms = runner_is_repairing(player) ? 0 : runner_elapsed_ms(player);
    if (player->plan->compare.is_wanted && !call->given.value[OPT_CSV])
        return compare_conclude(call, player, sums, folder, why);
    standings ranking;
    standings_init(&ranking, sums, player->plan->luck);
    bool ok = batch_print_standings(call, &ranking, folder, why);
    standings_destroy(&ranking);
    return ok;
}

static int status_of(const runner *player, const tally *sums) {
    if (player->workers.signal)
        return status_after_signal(player->workers.signal);
    if (player->has_met_fault)
        return EXIT_PROBLEM_FOUND;
    if (!player->plan->compare.is_wanted)
        return 0;
    bot_verdict verdict = verdict_on_comparison(sums);
    return verdict.kind == VERDICT_BETTER ? 0 : EXIT_PROBLEM_FOUND;
}

static bool has_stopped_early(const runner *player, const tally *sums) {
    if (player->workers.signal)
        return true;
    return player->has_met_fault && sums->cursor.games < schedule_length(player->plan);
}

static bool prepare_and_play(const invocation *call, runner *player, failure *why) {
    if (!player->is_new && !batch_read_extension(&call->given, &player->more, why))
        return false;
    if (!setup_jobs(call, &player->workers.jobs, why))
        return false;
    if (!batch_settle(call, &player->plan->setup, player->folder, player->is_new, why))
        return false;
    return runner_play(player, why);
}

bool batch_play(invocation *call, plan *run, const char *folder, const char *shown_folder,
                bool is_new, failure *why) {
    tally sums;
    tally_init(&sums, run);
    display screen = {.call = call, .sums = &sums};
    runner *player = xcalloc(1, sizeof *player);
    player->plan = run;
    player->scores = tally_scorekeeper(&sums);
    player->folder = folder;
    player->is_new = is_new;
    player->stops_on_fault = call->given.value[OPT_STOP_ON_FAULT];
    player->past.shown = progress_begin(call->line, "reading games");
    player->context = &screen;
    player->show_progress = show_progress;
    player->workers.line = call->line;
    player->workers.warn = batch_warn;
    player->workers.context = call->line;

    bool ok = prepare_and_play(call, player, why);
    progress_clear(call->line);
    if (ok && player->has_begun)
        ok = show_ending(call, player, &sums, shown_folder, why);
    bool can_resume = player->has_begun && path_holds(folder, PLAN_FILE);
    if (can_resume && (!ok || has_stopped_early(player, &sums)))
        batch_say_stopped(call, shown_folder);
    call->status = status_of(player, &sums);
    runner_destroy(player);
    free(player);
    tally_destroy(&sums);
    return ok;
}

// Appends what a run is called under runs/.
static void add_folder_name(buffer *name, const plan *run) {
    const roster *field = &run->setup.field;
    if (field->count > 2 && !run->compare.is_wanted) {
        buffer_add_text(name, run_format_names[run->format]);
        return;
    }
    escape_file_name(name, field->at[0].name);
    buffer_add_text(name, "-vs-");
    escape_file_name(name, field->at[1].name);
}

bool batch_start(invocation *call, plan *run, failure *why) {
    return batch_read_options(call, run, why) && batch_launch(call, run, why);
}

bool batch_launch(invocation *call, plan *run, failure *why) {
    run->setup.field.candidates = run->candidates;
    if (!setup_bots(call, &run->setup, run->luck, false, why))
        return false;
    // Bots that are the same version as another may have left the field.
    run->candidates = run->setup.field.candidates;
    if (!plan_check(run, why))
        return false;
    buffer name = {0};
    add_folder_name(&name, run);
    draft made;
    bool ok = draft_open(&made, call->given.value[OPT_OUT], buffer_text(&name), why) &&
              batch_play(call, run, made.folder, made.folder, true, why);
    draft_close(&made);
    buffer_destroy(&name);
    return ok;
}
