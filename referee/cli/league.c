// `ref league play|show|retire|remove|rename`, and the way to those and to `ref league add`.
#include "referee/cli/league.h"

#include "referee/cli/batch.h"
#include "referee/cli/pooled.h"
#include "referee/league/league_play.h"
#include "support/terminal/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 1000 };

const char *league_folder_of(const invocation *call) {
    return call->given.value[OPT_LEAGUE] ? call->given.value[OPT_LEAGUE] : "league";
}

static bool apply_options(const void *call, play_setup *setup, failure *why) {
    return setup_options(call, setup, why);
}

league_request league_request_of(const invocation *call) {
    return (league_request){.folder = league_folder_of(call),
                            .gives_seed = call->given.value[OPT_SEED] != NULL,
                            .gives_judge = call->given.value[OPT_JUDGE] != NULL,
                            .context = call,
                            .apply_options = apply_options};
}

bool league_retire_main(invocation *call, failure *why) {
    char *const *names = call->given.operands.at + 1;
    int count = call->given.operands.count - 1;
    if (!league_retire(league_folder_of(call), names, count, why))
        return false;
    for (int i = 0; i < count; i++)
        term_line(&call->out, PLAIN, "Retired %s; its games still count", names[i]);
    return true;
}

bool league_remove_main(invocation *call, failure *why) {
    char *const *names = call->given.operands.at + 1;
    int count = call->given.operands.count - 1;
    if (!league_remove(league_folder_of(call), names, count, why))
        return false;
    for (int i = 0; i < count; i++)
        term_line(&call->out, PLAIN, "Removed %s; its games do not count unless it is added again",
                  names[i]);
    return true;
}

bool league_rename_main(invocation *call, failure *why) {
    char *const *names = call->given.operands.at + 1;
    if (!league_rename(league_folder_of(call), names, why))
        return false;
    term_line(&call->out, PLAIN, "Renamed %s to %s", names[0], names[1]);
    return true;
}

bool league_show_main(invocation *call, failure *why) {
    league self;
    bool ok = league_load(&self, league_folder_of(call), why) &&
              pooled_show(call, &(string_list){&self.folder, 1}, true, why);
    league_destroy(&self);
    return ok;
}

// Play ends at whichever limit comes first.
static double share_done(const league_session *session) {
    budget limit = session->budget;
    double of_games = limit.games ? (double)session->played / (double)limit.games : 0;
    double played_ms = (double)session->clock.played_us / 1000;
    return fmax(of_games, limit.duration_ms ? played_ms / (double)limit.duration_ms : 0);
}

static void show_progress(void *context, const league_session *session) {
    const invocation *call = context;
    phrase text;
    phrase_set(&text, "%" PRId64, session->played);
    if (session->budget.games)
        phrase_add(&text, "/%" PRId64, session->budget.games);
    double seconds = (double)session->clock.played_us / 1e6;
    phrase_add(&text, " games in %s", format_duration(seconds).text);
    if (session->forfeits)
        phrase_add(&text, "  %" PRId64 " forfeit%s", session->forfeits, plural(session->forfeits));
    double share = fmin(1, share_done(session));
    if (session->workers.signal)
        phrase_add(&text, "  stopping");
    else if (share > 0)
        phrase_add(&text, "  %s left", format_duration(seconds * (1 - share) / share).text);
    progress_show(call->line, "%s", text.text);
}

static void show_note(void *context, const char *line) {
    const invocation *call = context;
    progress_clear(call->line);
    term_note(&call->err, "%s", line);
}

// Without the solver's table, changes are told by margins that have their luck in them.
static bool can_measure_luck(const invocation *call, const game_rules *rules) {
    if (!descriptor_of(rules)->analysis)
        return false;
    analyst study = {0};
    failure why;
    bool is_open = setup_analyst(call, rules, "luck", &study, &why);
    if (!is_open)
        term_note(&call->err, "note: these games are stored without their luck: %s", why.message);
    analyst_close(&study);
    return is_open;
}

static bool prepare_terms(void *context, league_session *session, play_setup *setup, failure *why) {
    const invocation *call = context;
    progress_clear(call->line);
    setup->trace_path = call->given.value[OPT_TRACE];
    if (!setup_bots(call, setup, false, false, why))
        return false;
    session->measures_luck = can_measure_luck(call, setup->rules);
    // This empties the trace, so it must not be done again for a later lineup.
    return session->played > 0 || setup_outputs(call, setup, why);
}

static bool prepare_bots(void *context, play_setup *setup, failure *why) {
    const invocation *call = context;
    progress_clear(call->line);
    return setup_more_bots(call, setup, why) &&
           setup_confinement(setup, league_folder_of(call), why);
}

static bool read_session(const invocation *call, league_session *session, failure *why) {
    const arguments *given = &call->given;
    session->budget.games = given->value[OPT_FOR] ? 0 : DEFAULT_GAMES;
    if (!options_exclusive(given, OPTIONS(OPT_JSON, OPT_CSV), why))
        return false;
    if (!batch_read_length(given, 1, &session->budget, why))
        return false;
    return setup_jobs(call, &session->workers.jobs, why);
}

bool league_play_main(invocation *call, failure *why) {
    league_request request = league_request_of(call);
    league_session session = {.request = &request,
                              .workers = {.warn = batch_warn, .context = call->line},
                              .line = call->line,
                              .context = call,
                              .prepare_terms = prepare_terms,
                              .prepare_bots = prepare_bots,
                              .note = show_note,
                              .show_progress = show_progress};
    if (!read_session(call, &session, why))
        return false;
    bool ok = league_play(&session, why);
    progress_clear(call->line);
    if (ok || session.played > 0)
        batch_say_played(call, session.stored, &session.clock, request.folder);
    call->status = status_after_signal(session.workers.signal);
    return ok && league_show_main(call, why);
}

bool league_main(invocation *call, failure *why) {
    const string_list *given = &call->given.operands;
    const command *chosen = command_find_subcommand("league", given);
    if (!chosen)
        return fail(why, "ref league can add, play, show, retire, remove and rename, but not '%s'",
                    given->at[0]);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (call->given.value[id] && !options_include(chosen->options, (option_id)id))
            return fail(why, "%s is not for ref %s", options[id].name, chosen->name);
    int count = given->count - 1;
    if (chosen->max_operands == 0 && count > 0) {
        failure_set(why, "unexpected argument '%s'", given->at[1]);
        return fail_hint(why, "to choose a league, use --league DIR");
    }
    if (count < chosen->min_operands || count > chosen->max_operands)
        return fail(why, "usage: %.*s", (int)strcspn(chosen->usage, "\n"), chosen->usage);
    return chosen->run(call, why);
}
