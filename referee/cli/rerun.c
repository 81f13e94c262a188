// The opponent is its recorded moves. A replay may come from anyone, so no command in it is ever
// run, except that of a bundled bot.
#include "referee/cli/single.h"

#include "referee/entrant/shell_words.h"
#include "referee/store/archive.h"
#include "referee/view/game_view.h"
#include "replays/labels.h"
#include "support/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_bundled_program(const char *line) {
    bundled_bot bundled;
    return line && !shell_words_need_shell(line) &&
           catalogue_find(words_of(line).at[0], &bundled) && !bundled.is_human;
}

static bool seat_bots(invocation *call, single_game *single, const record *original,
                      phrase *stand_in, failure *why) {
    const char *const *value = call->given.value;
    if (!value[OPT_BOT_A] && !value[OPT_BOT_B])
        return fail(why, "name the bot to play, and its seat, with --bot-a or --bot-b");
    const char *recorded = original->bots[value[OPT_BOT_A] != NULL].command;
    if (value[OPT_STAND_IN])
        phrase_set(stand_in, "%s", value[OPT_STAND_IN]);
    else if (is_bundled_program(recorded))
        phrase_set(stand_in, "%s", recorded);
    else
        phrase_set(stand_in, "%s", descriptor_of(original->rules)->sparring_partners[0]);
    if (!is_bundled_program(stand_in->text))
        return fail(why, "--stand-in must be a bundled bot: no other can join a game halfway");

    for (int seat = 0; seat < SEATS; seat++) {
        if (!value[OPT_BOT_A + seat]) {
            single->script = original;
            single->scripted_seat = seat;
        }
        char name[64];
        format_into(name, sizeof name, "%s",
                    value[OPT_NAME_A + seat] ? value[OPT_NAME_A + seat]
                                             : original->bots[seat].name);
        if (!(value[OPT_BOT_A + seat] ? setup_seat(call, seat, &single->setup.field, why)
                                      : roster_add(&single->setup.field, stand_in->text,
                                                   name[0] ? name : NULL, NULL, why)))
            return false;
    }
    return true;
}

static bool prepare(invocation *call, single_game *single, const record *original, failure *why) {
    play_setup *setup = &single->setup;
    setup->rules = original->rules;
    if (original->source == SOURCE_REF)
        setup->limits = original->limits;
    if (!setup_options(call, setup, why))
        return false;
    if (setup->rules != original->rules)
        return fail(why, "the recorded game is %s, not %s", original->rules->name,
                    setup->rules->name);
    single->order = (match_order){.has_seed = original->has_seed, .seed = original->seed};
    buffer_add_text(&single->deal, original->deal.data);
    uint64_t filler = call->given.value[OPT_SEED] ? setup->seed : 0;
    if (game_complete_deal(setup->rules, filler, &single->deal))
        term_note(&call->err,
                  "note: the log does not record unused tie bits or unplayed rolls; they come from "
                  "--seed %" PRIu64,
                  filler);
    return true;
}

// The first step at which the seat's move is not the recorded one, or -1.
static int first_difference(const record *before, const record *after, int seat) {
    for (int i = 1; i < after->step_count; i++) {
        const char *then = i < before->step_count ? record_move(before, i, seat) : "";
        if (strcmp(then, record_move(after, i, seat)) != 0)
            return i;
    }
    return -1;
}

static const char *deed(const record *source, int step, int seat, phrase *text) {
    const record_fault *fault = &source->bots[seat].fault;
    if (step < source->step_count)
        phrase_set(text, "%s", record_move(source, step, seat));
    else if (fault->kind && step == source->step_count)
        phrase_set(text, "%s%s(%s)", fault->sent ? fault->sent : "", fault->sent ? " " : "",
                   fault_kind_names[fault->kind]);
    else
        phrase_set(text, "(the record has ended)");
    return text->text;
}

static void show_difference(const terminal *out, const record *before, const record *after,
                            int seat) {
    int step = first_difference(before, after, seat);
    if (step < 0 && after->bots[seat].fault.kind &&
        (after->step_count != before->step_count ||
         after->bots[seat].fault.kind != before->bots[seat].fault.kind))
        step = after->step_count;
    if (step < 0) {
        term_line(out, BOLD, "%s played every move as recorded: no move differs.",
                  record_label(after, seat));
        return;
    }
    phrase text;
    term_line(out, BOLD, "%s first differs in round %d:", record_label(after, seat),
              record_step_round(after, step));
    term_field(out, "before", "%s", deed(before, step, seat, &text));
    term_field(out, "now", "%s", deed(after, step, seat, &text));
}

// The first step in which the stand-in did not repeat the record, or -1.
static int first_own_move(const record *before, const record *after, int seat) {
    for (int i = 1; i < after->step_count; i++) {
        const char *now = record_move(after, i, seat);
        if (now[0] && (i >= before->step_count || strcmp(now, record_move(before, i, seat)) != 0))
            return i;
    }
    return -1;
}

// The record may itself be a rerun, whose stand-in's moves have been repeated.
static bool note_takeover(const record *before, record *after, int seat, failure *why) {
    int own = first_own_move(before, after, seat);
    const char *now = after->bots[seat].command;
    const char *earlier = record_stand_in(before, (own < 0 ? after->step_count : own) - 1, seat);
    if (own < 0 && !earlier)
        return true;
    record_takeover *takeover = &after->bots[seat].takeover;
    takeover->step = earlier ? before->bots[seat].takeover.step : own;
    takeover->by = earlier && own >= 0 && strcmp(earlier, now) != 0
                       ? path_format("%s, then %s", earlier, now)
                       : strdup(earlier ? earlier : now);
    return takeover->by || fail_memory(why);
}

static void show_takeover(const terminal *out, const record *before, const record *after, int seat,
                          const char *stand_in) {
    int step = first_own_move(before, after, seat);
    if (step < 0)
        return;
    term_print(out, WARY, "In round %d ", record_step_round(after, step));
    if (step < before->step_count)
        term_print(out, WARY, "the recorded move of %s, %s, is no longer legal",
                   record_label(after, seat), record_move(before, step, seat));
    else
        term_print(out, WARY, "the record of %s has ended", record_label(after, seat));
    term_line(out, WARY, ", so the stand-in %s takes over.", stand_in);
}

// The stand-in is shown as the recorded bot, so the new one has to be told from that.
static bool label_as_recorded(single_game *single, const record *original, failure *why) {
    labelled_bot shown[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        const record_bot *bot = &single->result.bots[seat];
        shown[seat] = (labelled_bot){
            .name = bot->name,
            .command = seat == single->scripted_seat ? original->bots[seat].command : bot->command};
    }
    if (!labels_choose(shown, SEATS, why))
        return false;
    for (int seat = 0; seat < SEATS; seat++) {
        free(single->result.bots[seat].label);
        single->result.bots[seat].label = shown[seat].label;
    }
    return true;
}

static void compare(const invocation *call, const single_game *single, const record *before,
                    const char *stand_in) {
    const terminal *out = single_screen(call);
    const record *after = &single->result;
    for (int seat = 0; seat < SEATS; seat++)
        if (call->given.value[OPT_BOT_A + seat])
            show_difference(out, before, after, seat);
    if (single->script)
        show_takeover(out, before, after, single->scripted_seat, stand_in);
    term_print(out, PLAIN, "Recorded: ");
    view_winner(out, before);
    term_newline(out);
}

bool rerun_main(invocation *call, failure *why) {
    const char *path = call->given.operands.paths[0];
    int64_t id = 0;
    if (!option_int64(&call->given, OPT_ID, 1, JSON_INT_MAX, &id, why))
        return false;
    record original;
    single_game single = {0};
    phrase stand_in;
    setup_defaults(&single.setup);
    bool ok = archive_load(path, id, &original, why) && prepare(call, &single, &original, why) &&
              seat_bots(call, &single, &original, &stand_in, why) &&
              single_play(call, &single, why);
    ok = ok && (!single.script || !single.result.rules ||
                (label_as_recorded(&single, &original, why) &&
                 note_takeover(&original, &single.result, single.scripted_seat, why)));
    if (ok && single.result.rules)
        compare(call, &single, &original, stand_in.text);
    ok = ok && single_report(call, &single, why);
    single_destroy(&single);
    record_destroy(&original);
    return ok;
}
