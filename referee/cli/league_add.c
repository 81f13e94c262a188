// `ref league add`: bots, runs, or every version that git has of a bot.
#include "referee/cli/league.h"

#include "referee/cli/pooled.h"
#include "referee/league/league_trial.h"
#include "support/files/path.h"

#include <stdlib.h>
#include <string.h>

static bool is_run(const char *operand) {
    return path_holds(operand, PLAN_FILE);
}

static void say_entry(const invocation *call, const league *self, int member, entry_kind kind) {
    static const char *const verbs[] = {[ENTRY_NEW] = "Added",
                                        [ENTRY_KNOWN] = "Already in the league:",
                                        [ENTRY_BACK] = "Back in the league:"};
    const bot_entry *bot = &self->setup.field.at[member];
    term_print(&call->out, PLAIN, "%s %s", verbs[kind], bot->name);
    if (bot_shown_version(bot))
        term_print(&call->out, DIM, ", version %s", bot->version.text);
    if (bot->copy)
        term_print(&call->out, DIM, ", kept in %s/" SOURCES_FOLDER "/%s", self->folder,
                   path_base(bot->copy));
    if (!league_can_play(self, member))
        term_print(&call->out, WARY,
                   "; it cannot play new games, as the run has no copy of its files");
    term_newline(&call->out);
}

static bool enter_bots(const invocation *call, league_edit *edit, roster *field, failure *why) {
    const char *note = call->given.value[OPT_NOTE];
    league_entry *entries = xcalloc((size_t)field->count, sizeof *entries);
    int added;
    bool ok = league_edit_add_bots(edit, field, note, entries, &added, call->line, why);
    for (int i = 0; i < added; i++)
        say_entry(call, &edit->stored, entries[i].member, entries[i].kind);
    free(entries);
    return ok;
}

static bool enter_run(const invocation *call, league_edit *edit, const char *path, failure *why) {
    const roster *members = &edit->stored.setup.field;
    int first_new = members->count;
    results pooled = {.line = call->line};
    int games;
    bool ok = league_edit_add_run(edit, path, call->given.value[OPT_NOTE], &pooled, &games, why);
    progress_clear(call->line);
    if (ok) {
        pooled_remark(call, &pooled);
        term_line(&call->out, PLAIN, "Added %d new game%s from %s", games, plural(games), path);
        for (int member = first_new; member < members->count; member++)
            say_entry(call, &edit->stored, member, ENTRY_NEW);
    }
    results_destroy(&pooled);
    return ok;
}

// Puts a better message in place of the refusal of an operand, if that is a folder of runs.
static void explain_folder_of_runs(const char *operand, failure *why) {
    string_list entries = {0};
    (void)folder_list(operand, &entries, &(failure){0}); // What cannot be listed holds no runs.
    for (int i = 0; i < entries.count; i++) {
        if (is_run(entries.at[i])) {
            failure_set(why, "%s is a folder of runs, and not a bot or a run", operand);
            failure_hint(why, "name the runs to add, as in ref league add %s", entries.at[i]);
            break;
        }
    }
    string_list_destroy(&entries);
}

static bool name_bots(const invocation *call, char *const operands[], int count, roster *field,
                      failure *why) {
    const char *name = call->given.value[OPT_NAME];
    for (int i = 0; i < count; i++) {
        if (league_is_at(operands[i])) {
            failure_set(why, "%s is a league, and not a bot or a run", operands[i]);
            return fail_hint(why, "to see several leagues together, give them to ref standings");
        }
        bool is_added = name ? roster_add(field, operands[i], name, NULL, why)
                             : setup_operand(field, operands[i], why);
        if (!is_added) {
            explain_folder_of_runs(operands[i], why);
            return false;
        }
    }
    return true;
}

static bool try_copies(invocation *call, play_setup *terms, play_setup *copies, failure *why) {
    worker_group workers = {.setup = copies, .jobs = 1, .line = call->line};
    bool are_copied = league_trial_copy(terms, copies, call->line, why);
    progress_clear(call->line);
    if (!are_copied)
        return false;
    if (!setup_bots(call, copies, false, false, why) || !setup_confinement(copies, NULL, why))
        return false;
    bool ok = league_trial_start(&workers, why);
    progress_clear(call->line);
    call->status = status_after_signal(workers.signal);
    return ok;
}

// Only an outside judge knows how to greet its bots, so those are not tried.
static bool try_bots(invocation *call, play_setup *terms, failure *why) {
    if (terms->judge.command)
        return true;
    play_setup copies = {0};
    bool ok = try_copies(call, terms, &copies, why);
    play_setup_destroy(&copies);
    return ok;
}

// Bots are built and tried before the league is touched, so one that fails leaves nothing behind.
static bool build_and_try(invocation *call, play_setup *terms, failure *why) {
    if (!setup_bots(call, terms, false, false, why))
        return false;
    return league_check_own_limits(&terms->field, &terms->limits, why) &&
           try_bots(call, terms, why);
}

static bool add_bots(invocation *call, char *const operands[], int count, play_setup *terms,
                     failure *why) {
    league_request request = league_request_of(call);
    if (!league_choose_terms(&request, NULL, terms, why))
        return false;
    if (!name_bots(call, operands, count, &terms->field, why))
        return false;
    if (!build_and_try(call, terms, why))
        return false;
    if (call->status) // A signal has stopped the trial.
        return true;
    league_edit edit;
    bool ok = league_edit_begin(&edit, request.folder, terms, why) &&
              enter_bots(call, &edit, &terms->field, why);
    league_edit_end(&edit);
    return ok;
}

static bool add_run(const invocation *call, const char *path, play_setup *terms, failure *why) {
    league_request request = league_request_of(call);
    if (!league_choose_terms(&request, path, terms, why))
        return false;
    league_edit edit;
    bool ok =
        league_edit_begin(&edit, request.folder, terms, why) && enter_run(call, &edit, path, why);
    league_edit_end(&edit);
    return ok;
}

// What has become of the versions of --history so far.
typedef struct {
    const lineage *all;
    progress line; // It times all versions, while the command's own line times the parts of one.
    int added;
    int known;
    int passed_over;
    failure latest;        // why the latest of those was
    string_list untracked; // the files that any took from the work tree
} history_count;

static void say_commit(const terminal *out, const past_version *past) {
    term_print(out, DIM, "  %.*s  ", (int)strcspn(past->date, "T"), past->date);
    phrase subject;
    phrase_set(&subject, "%s", past->subject);
    term_line(out, PLAIN, "%s", subject.text);
}

static void pass_over(const invocation *call, const past_version *past, history_count *count) {
    term_print(&call->out, WARY, "Skipped %.*s", GIT_SHOWN_DIGITS, past->commit);
    say_commit(&call->out, past);
    term_line(&call->out, DIM, "  %s", count->latest.message);
    count->passed_over++;
}

static bool enter_past(const invocation *call, const past_version *past, play_setup *terms,
                       history_count *count, failure *why) {
    bot_entry *bot = &terms->field.at[0];
    league_edit edit;
    int member;
    bool ok = league_edit_begin(&edit, league_folder_of(call), terms, why) &&
              league_edit_add_past(&edit, bot, count->all, past, &member, why);
    if (ok) {
        term_print(&call->out, PLAIN, "Added %s", edit.stored.setup.field.at[member].name);
        say_commit(&call->out, past);
        revision_add_untracked(bot, &count->untracked);
        count->added++;
    }
    league_edit_end(&edit);
    return ok;
}

static bool name_past(const invocation *call, const past_version *past, roster *field,
                      failure *why) {
    const char *stem = call->given.value[OPT_NAME];
    char *name = stem ? xsprintf("%s@%.*s", stem, GIT_SHOWN_DIGITS, past->commit) : NULL;
    bool ok = roster_add(field, past->command, name, NULL, why);
    free(name);
    field->is_quiet = true; // Each version would say the same.
    return ok;
}

static bool add_past(invocation *call, const past_version *past, play_setup *terms,
                     history_count *count, failure *why) {
    league_request request = league_request_of(call);
    if (!league_choose_terms(&request, NULL, terms, why))
        return false;
    if (!name_past(call, past, &terms->field, why))
        return false;
    bool can_play = build_and_try(call, terms, &count->latest);
    progress_clear(&count->line);
    if (call->status) // A signal has stopped the trial.
        return true;
    if (can_play)
        return enter_past(call, past, terms, count, why);
    pass_over(call, past, count);
    return true;
}

static bool sum_up_history(const invocation *call, const char *bot, const history_count *count,
                           failure *why) {
    const lineage *all = count->all;
    if (count->added + count->known == 0) {
        *why = count->latest;
        return fail_prefix(why, "no committed version of %s can play", bot);
    }
    term_line(&call->out, BOLD,
              "Added %d of the %d version%s of %s: %d already in the league, %d skipped.",
              count->added, all->count, plural(all->count), bot, count->known, count->passed_over);
    fflush(stdout); // This keeps the order where both streams go to one place.
    char *files = search_list(&count->untracked);
    if (count->untracked.count > 0)
        term_note(&call->err,
                  "note: these versions use %s from your folder as it is now, and not from git",
                  files);
    free(files);
    if (all->latest != all->count - 1)
        term_note(&call->err,
                  "note: your bot went back to the version of commit %.*s, so the league's newest "
                  "version is not your last commit",
                  GIT_SHOWN_DIGITS, all->at[all->latest].commit);
    if (all->is_cut_short)
        term_note(&call->err, "note: " GIT_SHALLOW_ADVICE);
    return true;
}

// Flags the versions that the league has already. Returns how many those are.
static int find_known(const char *folder, const lineage *all, bool is_known[]) {
    league stored;
    bool is_loaded = league_load(&stored, folder, &(failure){0}); // Adding to it then says why not.
    int count = 0;
    for (int i = 0; is_loaded && i < all->count; i++) {
        is_known[i] = league_has_past(&stored, &all->at[i]);
        count += is_known[i];
    }
    league_destroy(&stored);
    return count;
}

// Options that the league does not allow are refused, even if there is nothing new to add.
static bool check_terms(const invocation *call, failure *why) {
    league_request request = league_request_of(call);
    play_setup terms;
    setup_defaults(&terms);
    bool ok = league_choose_terms(&request, NULL, &terms, why);
    play_setup_destroy(&terms);
    return ok;
}

static bool add_new_versions(invocation *call, history_count *count, failure *why) {
    const lineage *all = count->all;
    bool *is_known = xcalloc((size_t)all->count, sizeof *is_known);
    count->known = find_known(league_folder_of(call), all, is_known);
    bool ok = check_terms(call, why);
    for (int i = 0; ok && call->status == 0 && i < all->count; i++) {
        if (is_known[i])
            continue;
        int done = count->added + count->passed_over;
        progress_step(&count->line, done, all->count - count->known, "adding versions");
        if (done == 0) // Otherwise nothing would show until the first build has ended.
            progress_show(&count->line, "adding versions  0%%");
        play_setup terms;
        setup_defaults(&terms);
        ok = add_past(call, &all->at[i], &terms, count, why);
        play_setup_destroy(&terms);
        fflush(stdout);
    }
    progress_clear(&count->line);
    free(is_known);
    return ok;
}

static bool add_history(invocation *call, const char *bot, failure *why) {
    lineage all;
    history_count count = {.all = &all, .line = progress_on(&call->err)};
    bool ok = lineage_list(bot, &call->given.values[OPT_INCLUDE], &all, why) &&
              add_new_versions(call, &count, why);
    if (ok && call->status == 0)
        ok = sum_up_history(call, bot, &count, why);
    string_list_destroy(&count.untracked);
    lineage_destroy(&all);
    return ok;
}

// How many of the operands come before the first run.
static int count_bots(char *const operands[], int count) {
    int bots = 0;
    while (bots < count && !is_run(operands[bots]))
        bots++;
    return bots;
}

// Runs are added one by one. Bots that stand together are built together.
bool league_add_main(invocation *call, failure *why) {
    char *const *operands = call->given.operands.at + 1;
    int count = call->given.operands.count - 1;
    const char *const *value = call->given.value;
    if (value[OPT_NAME] && (count > 1 || is_run(operands[0])))
        return fail(why, "with --name, add only one bot");
    if (value[OPT_NOTE] && strlen(value[OPT_NOTE]) > LEAGUE_NOTE_MAX)
        return fail(why, "--note is longer than the limit of %d bytes", LEAGUE_NOTE_MAX);
    if (value[OPT_HISTORY] && (count > 1 || value[OPT_NOTE]))
        return fail(
            why, "--history needs exactly one source file, and no --note: the notes come from git");
    if (value[OPT_HISTORY])
        return add_history(call, operands[0], why);
    int done = 0;
    while (done < count && call->status == 0) {
        int bots = count_bots(operands + done, count - done);
        play_setup terms;
        setup_defaults(&terms);
        bool ok = bots > 0 ? add_bots(call, operands + done, bots, &terms, why)
                           : add_run(call, operands[done], &terms, why);
        play_setup_destroy(&terms);
        if (!ok)
            return false;
        done += bots > 0 ? bots : 1;
    }
    return true;
}
