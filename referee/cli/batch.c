#include "referee/cli/batch.h"

#include "referee/run/runner.h"
#include "referee/view/standings_view.h"
#include "support/escape.h"
#include "support/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const invocation *call;
    progress line;
    bool said_stopping;
    bool said_disk;
} display;

static void add_score(phrase *text, const tally *sums) {
    const roster *field = &sums->plan->setup.field;
    int shown = 0;
    double best = -1;
    for (int i = 0; i < (field->count == 2 ? 1 : field->count); i++) {
        double share = grouped_estimate(&sums->bots[i].mean[MEASURE_SHARE]).value;
        if (share > best) {
            best = share;
            shown = i;
        }
    }
    if (best >= 0)
        phrase_add(text, "  %s%s %.1f%%", field->count == 2 ? "" : "leader ", field->at[shown].name,
                   100 * best);
    if (sums->plan->sprt.kind)
        phrase_add(text, "  LLR %.2f", tally_llr(sums));
    if (sums->forfeits)
        phrase_add(text, "  %" PRId64 " forfeit%s", sums->forfeits, plural(sums->forfeits));
}

static void show_progress(void *context, const runner *run) {
    display *self = context;
    double seconds = runner_seconds_left(run), bytes = runner_final_bytes(run);
    if (run->workers.signal && !self->said_stopping) {
        self->said_stopping = true;
        progress_clear(&self->line);
        term_note(&self->call->err,
                  "Letting the running games finish. Press Ctrl-C again to stop at once.");
    }
    if (!self->said_disk && bytes - (double)run->games.size > (double)journal_room(&run->games)) {
        self->said_disk = true;
        progress_clear(&self->line);
        term_note(&self->call->err,
                  "warning: this run is heading for %s, more than the disk has free; --keep faults "
                  "needs less",
                  format_bytes(bytes).text);
    }
    phrase text;
    phrase_set(&text, "%" PRId64, run->sums.games);
    if (!schedule_is_open_ended(run->plan))
        phrase_add(&text, "/%" PRId64, schedule_length(run->plan));
    phrase_add(&text, " games  %.*f/s", runner_rate(run) < 10, runner_rate(run));
    if (seconds >= 0)
        phrase_add(&text, "  %s left  %s projected", format_duration(seconds).text,
                   format_bytes(bytes).text);
    add_score(&text, &run->sums);
    progress_show(&self->line, "%s", text.text);
}

static void warn_of_silent_bot(void *context, const failure *account) {
    const display *self = context;
    term_note(&self->call->err, "warning: %s; it forfeits its games", account->message);
    term_quote(&self->call->err, "  | ", account->evidence);
    term_field(&self->call->err, "hint", "%s", account->hint);
}

static void warn_of_habits(const invocation *call, const runner *run) {
    static const char *const habits[WARNING_KINDS] = {
        "came close to its time limit", "came close to its memory limit",
        "exited with an error after its last reply",
        "had to be ended after FINISH, which costs a second,", "printed more than its replies"};
    const roster *field = &run->plan->setup.field;
    for (int bot = 0; bot < field->count; bot++)
        for (int kind = 0; kind < WARNING_KINDS; kind++)
            if (run->warnings[bot][kind])
                term_note(&call->err, "warning: %s %s in %" PRId64 " game%s", field->at[bot].name,
                          habits[kind], run->warnings[bot][kind], plural(run->warnings[bot][kind]));
}

static bool print_standings(const invocation *call, const tally *sums, int64_t elapsed_ms,
                            bool shows_luck, const char *folder, failure *why) {
    standings ranking;
    char *quoted = shell_quoted(folder);
    bool ok =
        standings_init(&ranking, sums, elapsed_ms, shows_luck, why) && (quoted || fail_memory(why));
    if (ok && call->given.value[OPT_JSON]) {
        json_out document;
        json_node root = json_out_open(&document);
        standings_write(&ranking, root);
        ok = print_json(&document, why);
    } else if (ok && call->given.value[OPT_CSV]) {
        buffer text = {0};
        standings_write_csv(&ranking, &text);
        ok = file_write_in(NULL, "-", &text, why);
    } else if (ok) {
        view_standings(&call->out, &ranking, quoted);
    }
    free(quoted);
    standings_destroy(&ranking);
    return ok;
}

bool batch_show(const invocation *call, const char *folder, failure *why) {
    plan run = {0};
    tally sums = {0};
    analyst study = {0};
    history past = {0};
    bool ok = options_exclusive(&call->given, OPTIONS(OPT_JSON, OPT_CSV), why) &&
              plan_load(&run, folder, why);
    if (ok && call->given.value[OPT_LUCK] && !run.luck)
        ok = setup_analyst(call, run.setup.rules, "the luck-adjusted margin", &study, why);
    ok = ok && tally_init(&sums, &run, why) && tally_read(&sums, &past, folder, &study, why) &&
         print_standings(call, &sums, past.elapsed_ms, run.luck || study.part, folder, why);
    analyst_close(&study);
    tally_destroy(&sums);
    play_setup_destroy(&run.setup);
    return ok;
}

void batch_say_stopped(const invocation *call, const char *shown_folder) {
    char *quoted = shell_quoted(shown_folder);
    term_note(&call->err, "Stopped. To go on: ref resume %s", quoted ? quoted : shown_folder);
    free(quoted);
}

bool batch_go_home(const play_setup *setup, failure *why) {
    if (chdir(setup->home) == 0)
        return true;
    bool needs_home = false;
    for (int i = 0; i < setup->field.count; i++)
        needs_home |=
            !catalogue_find(words_of(setup->field.at[i].command).at[0], &(bundled_bot){0});
    return !needs_home ||
           fail_errno(why, "cannot go to %s, where the run was started", setup->home);
}

bool batch_play(invocation *call, plan *run, const char *folder, const char *shown_folder,
                bool is_new, failure *why) {
    display screen = {call, progress_on(&call->err), false, false};
    runner *player = calloc(1, sizeof *player);
    if (!player)
        return fail_memory(why);
    player->plan = run;
    player->folder = folder;
    player->is_new = is_new;
    player->context = &screen;
    player->show_progress = show_progress;
    player->warn = warn_of_silent_bot;
    bool ok = setup_jobs(call, &player->workers.jobs, why) &&
              fingerprints_take(&run->setup.files, &run->setup.field, why) &&
              setup_confinement(&run->setup, folder, why) && runner_play(player, why);
    progress_clear(&screen.line);

    bool has_begun = player->started_us != 0;
    int64_t played = player->sums.games - player->games_at_start;
    if (ok && has_begun) {
        term_line(
            &call->err, DIM, "Played %" PRId64 " game%s in %s into %s.", played, plural(played),
            format_duration((double)(runner_elapsed_ms(player) - player->past.elapsed_ms) / 1000)
                .text,
            shown_folder);
        warn_of_habits(call, player);
        ok = print_standings(call, &player->sums, runner_elapsed_ms(player), run->luck,
                             shown_folder, why);
    }
    if (has_begun && (!ok || player->workers.signal))
        batch_say_stopped(call, shown_folder);
    if (player->workers.signal)
        call->status = EXIT_SIGNAL_BASE + player->workers.signal;
    tally_destroy(&player->sums);
    free(player);
    return ok;
}

static void add_label(buffer *label, const plan *run) {
    const roster *field = &run->setup.field;
    if (field->count > 2) {
        buffer_add_text(label, run_format_names[run->format]);
        return;
    }
    escape_file_name(label, field->at[0].name);
    buffer_add_text(label, "-vs-");
    escape_file_name(label, field->at[1].name);
}

bool batch_start(invocation *call, plan *run, failure *why) {
    if (!batch_read_options(call, run, why) ||
        !setup_bots(call, &run->setup, run->luck, false, why))
        return false;
    buffer label = {0};
    add_label(&label, run);
    char *folder = journal_make_folder(call->given.value[OPT_OUT], buffer_text(&label), why);
    buffer_destroy(&label);
    bool ok = folder && batch_play(call, run, folder, folder, true, why);
    if (folder)
        (void)rmdir(folder); // which goes only if the run never began
    free(folder);
    return ok;
}
