// `ref rerun`: one recorded game with --bot-a or --bot-b, or many with --replace and --with.
#include "referee/rerun/series.h"

#include "referee/cli/pooled.h"
#include "referee/cli/single.h"
#include "referee/store/draft.h"
#include "referee/view/game_view.h"
#include "referee/view/rerun_view.h"
#include "replays/names.h"
#include "support/files/disk.h"

#include <inttypes.h>
#include <stdlib.h>

static bool apply_options(const void *call, play_setup *setup, failure *why) {
    return setup_options(call, setup, why);
}

static void note_made_up_deal(const invocation *call, const rerunner *player) {
    if (player->has_made_up_deal)
        term_note(&call->err,
                  "note: the log shows only the part of the deal that was used; the rest comes "
                  "from --seed %" PRIu64,
                  player->filler_seed);
}

// What the seat did in a step: its move, or else its fault.
static phrase describe_step(const record *source, int step, int seat) {
    const record_fault *fault = &source->bots[seat].fault;
    phrase text;
    if (step < source->step_count)
        phrase_set(&text, "%s", record_move(source, step, seat));
    else if (!fault->kind || step > source->step_count)
        phrase_set(&text, "(the record has ended)");
    else if (fault->sent)
        phrase_set(&text, "%s (%s)", fault->sent, fault_kind_names[fault->kind]);
    else
        phrase_set(&text, "(%s)", fault_kind_names[fault->kind]);
    return text;
}

static void show_difference(const terminal *out, const record *before, const record *after,
                            int seat) {
    const char *name = after->bots[seat].name;
    int step = rerun_first_difference(before, after, seat);
    if (step < 0) {
        term_line(out, BOLD, "%s played every move as recorded: no move differs.", name);
        return;
    }
    term_line(out, BOLD, "%s first differs in round %d:", name, record_step_round(after, step));
    term_field(out, "before", "%s", view_reply(describe_step(before, step, seat).text).text);
    term_field(out, "now", "%s", view_reply(describe_step(after, step, seat).text).text);
}

static void show_takeover(const terminal *out, const record *before, const record *after,
                          int seat) {
    const record_bot *opponent = &after->bots[seat];
    int step = rerun_first_own_move(before, after, seat);
    if (step < 0)
        return;
    term_print(out, WARY, "In round %d ", record_step_round(after, step));
    if (step < before->step_count)
        term_print(out, WARY, "the recorded move of %s, %s, is no longer legal", opponent->name,
                   view_reply(record_move(before, step, seat)).text);
    else
        term_print(out, WARY, "the recorded moves of %s end", opponent->name);
    term_line(out, WARY, ", so the bundled bot %s takes over.", opponent->command);
}

static void show_changes(const terminal *out, const record *before, const record *after,
                         int scripted_seat) {
    for (int seat = 0; seat < SEATS; seat++)
        if (seat != scripted_seat)
            show_difference(out, before, after, seat);
    if (scripted_seat != NO_SEAT)
        show_takeover(out, before, after, scripted_seat);
    term_print(out, PLAIN, "Recorded: ");
    view_winner(out, before);
    term_newline(out);
}

// The seat for which no bot is named, or NO_SEAT.
static int unnamed_seat(const invocation *call) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!call->given.value[OPT_BOT_A + seat])
            return seat;
    return NO_SEAT;
}

static bool fill_seat(const invocation *call, rerunner *player, const record *original, int seat,
                      failure *why) {
    if (call->given.value[OPT_BOT_A + seat])
        return setup_seat(call, seat, &player->setup.field, why);
    const char *chosen = call->given.value[OPT_NAME_A + seat];
    if (chosen)
        return rerun_add_stand_in(player, original, seat, chosen, why);
    // A record may hold a name that is empty, or longer than a roster takes.
    char name[NAME_SIZE_MAX + 1];
    format_into(name, sizeof name, "%s", original->bots[seat].name);
    return rerun_add_stand_in(player, original, seat, name[0] ? name : NULL, why);
}

static bool play_one(invocation *call, rerunner *player, const record *original, failure *why) {
    if (!rerun_expect(player, original, why))
        return false;
    if (!options_first_given(&call->given, OPTIONS(OPT_BOT_A, OPT_BOT_B)))
        return fail(why, "name the bot to play, and its seat, with --bot-a or --bot-b");
    for (int seat = 0; seat < SEATS; seat++)
        if (!fill_seat(call, player, original, seat, why))
            return false;
    if (!single_prepare(call, &player->setup, why))
        return false;

    int scripted_seat = unnamed_seat(call);
    record played;
    bool ok = rerun_play(player, original, scripted_seat, &played, why);
    if (ok && played.rules) {
        note_made_up_deal(call, player);
        show_changes(single_screen(call), original, &played, scripted_seat);
        ok = single_report(call, &played, why);
    }
    record_destroy(&played);
    return ok;
}

static bool rerun_one(invocation *call, rerunner *player, int64_t id, failure *why) {
    record original;
    bool ok =
        pooled_load(call, (game_origin){call->given.operands.at[0], .id = id}, &original, why) &&
        play_one(call, player, &original, why);
    record_destroy(&original);
    return ok;
}

static bool show_series(const invocation *call, const rerun_series *series, failure *why) {
    const rerunner *player = series->player;
    note_made_up_deal(call, player);
    if (player->signal)
        term_note(&call->err, "Stopped after %d of %d games.", series->changes.count,
                  series->chosen);
    if (series->changes.count == 0)
        return true;
    const char *new_name = player->setup.field.at[RERUN_NEW_BOT].name;
    rerun_summary summary = {
        &series->changes, player->setup.rules, {series->side.name, new_name}, series->folder};
    if (!call->given.value[OPT_JSON]) {
        view_reruns(&call->out, &summary);
        return true;
    }
    json_out document;
    json_node root = json_out_open(&document);
    reruns_write(&summary, root);
    json_add_int(root, "unreadable", series->pooled->walk.unreadable);
    return print_json(&document, why);
}

static bool choose_games(invocation *call, rerun_series *series, failure *why) {
    if (!pooled_gather_any(call, series->pooled, &call->given.operands, "rerun", why))
        return false;
    if (!pooled_take_side(call, series->pooled, OPT_REPLACE, &series->side, why))
        return false;
    if (!rerun_series_choose(series, why))
        return false;
    pooled_note_passed_over(call, &series->pooled->walk);
    if (series->chosen > 0)
        return true;
    const char *only = call->given.value[OPT_ONLY];
    return fail(why, "%s has no recorded %s%s to play again", series->side.name,
                only ? only : "games", series->id ? " with that --id" : "");
}

static bool play_into(const invocation *call, rerun_series *series, const char *folder,
                      failure *why) {
    play_setup *setup = &series->player->setup;
    string_list_add_all(&setup->field.secrets, &call->given.operands, 0);
    if (!setup_confinement(setup, folder, why))
        return false;
    return rerun_series_play(series, folder, why) && show_series(call, series, why);
}

static bool play_series(invocation *call, rerun_series *series, failure *why) {
    play_setup *setup = &series->player->setup;
    if (!setup_bots(call, setup, false, false, why) || !setup_outputs(call, setup, why))
        return false;
    char *folder = draft_make_folder(call->given.value[OPT_OUT], "rerun", why);
    if (!folder)
        return false;
    bool ok = play_into(call, series, folder, why);
    if (series->changes.count == 0)
        disk_remove_empty_folder(folder);
    free(folder);
    return ok;
}

static bool rerun_many(invocation *call, rerunner *player, int64_t id, failure *why) {
    const arguments *given = &call->given;
    const char *stray = options_first_given(given, OPTIONS(OPTIONS_OF_SEATS, OPT_REPLAY, OPT_LOG));
    if (stray)
        return fail(why, "%s is for one game, and does not go with --replace and --with", stray);
    if (!given->value[OPT_REPLACE] && options_first_given(given, OPTIONS(OPTIONS_OF_SIDES))) {
        call->given.value[OPT_REPLACE] = SIDE_OWN;
        call->selection.bot = SIDE_OWN;
    }
    if (!given->value[OPT_REPLACE] || !given->value[OPT_WITH]) {
        failure_set(why, "to rerun many games, name the recorded bot with --replace, and the new "
                         "bot with --with");
        return fail_hint(why, "as in: ref rerun logs/ --replace \"Team 613\" --with ./mybot");
    }
    results pooled = {0};
    rerun_series series = {.player = player,
                           .pooled = &pooled,
                           .id = id,
                           .new_bot = given->value[OPT_WITH],
                           .line = call->line};
    bool ok = setup_jobs(call, &series.jobs, why) && choose_games(call, &series, why) &&
              play_series(call, &series, why);
    rerun_series_destroy(&series);
    results_destroy(&pooled);
    return ok;
}

bool rerun_main(invocation *call, failure *why) {
    const arguments *given = &call->given;
    rerunner player = {.stand_in = given->value[OPT_STAND_IN],
                       .replaces_ready_ms = given->value[OPT_READY_MS] != NULL,
                       .replaces_move_ms = given->value[OPT_MOVE_MS] != NULL,
                       .context = call,
                       .apply_options = apply_options};
    if (given->value[OPT_SEED] && !setup_seed(call, &player.filler_seed, why))
        return false;
    int64_t id = 0;
    if (!option_int64(given, OPT_ID, 1, JSON_INT_MAX, &id, why))
        return false;

    bool is_many = given->operands.count > 1 ||
                   options_first_given(given, OPTIONS(OPT_REPLACE, OPT_WITH, OPT_ONLY, OPT_OUT,
                                                      OPT_OPPONENT, OPT_SEAT));
    bool ok = is_many ? rerun_many(call, &player, id, why) : rerun_one(call, &player, id, why);
    if (player.signal)
        call->status = status_after_signal(player.signal);
    rerunner_destroy(&player);
    return ok;
}
