#include "referee/rerun/rerun.h"

#include "referee/run/single_game.h"
#include "replays/descriptor.h"
#include "support/system/shell.h"

void rerunner_destroy(rerunner *self) {
    play_setup_destroy(&self->setup);
}

// A contest log has no limits of its own, and gets the usual ones of its game.
static game_limits recorded_limits(const record *original) {
    if (original->source == SOURCE_REF)
        return original->limits;
    const time_control *usual = &original->rules->time;
    return (game_limits){
        .ready_ms = usual->ready_ms, .move_ms = usual->move_ms, .bank_ms = usual->bank_ms};
}

// `setup` starts without rules. Either way, follow with play_setup_destroy.
static bool set_up_as_recorded(const rerunner *self, const record *original, play_setup *setup,
                               failure *why) {
    setup->rules = original->rules;
    setup->limits = recorded_limits(original);
    if (!self->apply_options(self->context, setup, why))
        return false;
    if (setup->rules != original->rules)
        return fail(why, "the recorded game is %s, not %s", original->rules->name,
                    setup->rules->name);
    return true;
}

bool rerun_expect(rerunner *self, const record *original, failure *why) {
    bool is_first = !self->setup.rules;
    if (is_first && !set_up_as_recorded(self, original, &self->setup, why))
        return false;
    // Bots are confined once for all games, so one game in a sandbox puts them all in one.
    self->setup.field.sandboxed |= original->limits.sandbox;
    return true;
}

static bool is_bundled_program(const char *command) {
    if (!command || shell_words_need_shell(command))
        return false;
    bundled_bot bundled;
    return catalogue_find(words_of(command).at[0], &bundled) && !bundled.is_human;
}

const char *rerun_stand_in_for(const rerunner *self, const record *original, int seat) {
    if (self->stand_in)
        return self->stand_in;
    if (is_bundled_program(original->bots[seat].command))
        return original->bots[seat].command;
    return descriptor_of(original->rules)->sparring_partners[0];
}

bool rerun_add_stand_in(rerunner *self, const record *original, int seat, const char *name,
                        failure *why) {
    const char *command = rerun_stand_in_for(self, original, seat);
    if (!is_bundled_program(command))
        return fail(
            why,
            "--stand-in must be a bundled bot: other bots cannot join in the middle of a game");
    return roster_add_exact(&self->setup.field, command, name, why);
}

// A new bot gets the times of the bot whose seat it takes, unless the user has given others.
static time_control time_in_seat(const rerunner *self, const bot_entry *bot,
                                 const time_control *recorded, const game_limits *limits) {
    bot_entry seated = {.ready_ms = bot->ready_ms, .move_ms = bot->move_ms};
    if (bot->ready_ms == LIMIT_UNSET && !self->replaces_ready_ms)
        seated.ready_ms = recorded->ready_ms;
    if (bot->move_ms == LIMIT_UNSET && !self->replaces_move_ms)
        seated.move_ms = recorded->move_ms;
    return bot_time(&seated, limits);
}

bool rerun_choose_terms(const rerunner *self, const record *original, const int bots[SEATS],
                        int scripted_seat, recorded_terms *terms, failure *why) {
    play_setup recorded = {0};
    bool ok = set_up_as_recorded(self, original, &recorded, why);
    *terms = (recorded_terms){.limits = recorded.limits};
    play_setup_destroy(&recorded);
    terms->limits.sandbox = self->setup.field.sandboxed;
    for (int seat = 0; seat < SEATS; seat++) {
        const bot_entry *bot = &self->setup.field.at[bots[seat]];
        if (seat == scripted_seat) {
            terms->script = original;
            terms->scripted_seat = seat;
            terms->times[seat] = bot_time(bot, &terms->limits);
        } else {
            terms->times[seat] =
                time_in_seat(self, bot, &original->bots[seat].time, &terms->limits);
        }
    }
    return ok;
}

void rerun_add_deal(rerunner *self, const record *original, buffer *deal) {
    buffer_add_text(deal, buffer_text(&original->deal));
    if (game_complete_deal(original->rules, self->filler_seed, deal))
        self->has_made_up_deal = true;
}

bool rerun_play(rerunner *self, const record *original, int scripted_seat, record *played,
                failure *why) {
    record_init(played, NULL);
    recorded_terms terms;
    single_game single = {.setup = &self->setup,
                          .bots = {0, 1},
                          .has_seed = original->has_seed,
                          .seed = original->seed,
                          .recorded = &terms};
    if (!rerun_choose_terms(self, original, single.bots, scripted_seat, &terms, why))
        return false;
    buffer deal = {0};
    rerun_add_deal(self, original, &deal);
    single.deal = buffer_text(&deal);
    bool ok = single_game_record(&single, played, why);
    self->signal = single.signal;
    buffer_destroy(&deal);
    if (ok && played->rules && scripted_seat != NO_SEAT)
        rerun_note_takeover(original, played, scripted_seat);
    return ok;
}
