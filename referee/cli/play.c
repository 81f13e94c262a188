// `ref --bot-a CMD --bot-b CMD`: one game, or a match of many.
#include "referee/cli/batch.h"
#include "referee/cli/config.h"
#include "referee/cli/single.h"
#include "referee/run/single_game.h"
#include "replays/deal_file.h"
#include "replays/load.h"
#include "support/files/path.h"

// Flags win over the config, and the config's deal file wins over its seed.
static void choose_among_deals(const char *const given[], const char *from_file[]) {
    if (given[OPT_SEED] || given[OPT_NP])
        from_file[OPT_INPUT] = NULL;
    if (given[OPT_INPUT] || given[OPT_DEALS] || from_file[OPT_INPUT])
        from_file[OPT_SEED] = from_file[OPT_NP] = from_file[OPT_KP] = NULL;
}

// The contest's tool reads a config from the current folder if it is given no bots.
static const char *config_path(const invocation *call) {
    const char *const *value = call->given.value;
    if (value[OPT_CONFIG] || value[OPT_BOT_A] || value[OPT_BOT_B])
        return value[OPT_CONFIG];
    const char *usual = setup_tool(call)->default_config;
    return usual && path_exists(usual) ? usual : NULL;
}

// Fills in the options that were not given. Their values then lie in `text`.
static bool apply_config(invocation *call, text_file *text, bool is_match, failure *why) {
    const char **value = call->given.value;
    value[OPT_CONFIG] = config_path(call);
    if (!value[OPT_CONFIG])
        return true;
    config file;
    if (!text_read(text, value[OPT_CONFIG], TEXT_FILE_MAX, why) ||
        !config_parse(text, setup_tool(call), &file, why))
        return false;
    if (file.passed_over.length)
        term_note(&call->err,
                  "note: ref ignores these parts of the config, as the contest's tool does: %s",
                  file.passed_over.text);
    if (is_match && (file.value[OPT_INPUT] || file.value[OPT_LOG])) {
        term_note(&call->err,
                  "note: the config's INPUT and LOG are for single games, and are not used");
        file.value[OPT_INPUT] = file.value[OPT_LOG] = NULL;
    }
    choose_among_deals(value, file.value);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (!value[id])
            value[id] = file.value[id];
    for (int seat = 0; seat < SEATS; seat++)
        if (!value[OPT_BOT_A + seat])
            return text_fail(text, why, "the config has no EXEC%d, and %s is not given", seat + 1,
                             options[OPT_BOT_A + seat].name);
    return true;
}

// Says what a file is that is not a deal of the chosen game, if that can be told.
static void hint_at_file(const char *path, failure *why) {
    if (!path_is_file(path))
        return;
    if (record_recognise(path) == HOLDS_RECORD) {
        failure_hint(why, "this is a recorded game: play its deal with --deals, or ref rerun");
        return;
    }
    for (int i = 0; descriptor_at(i); i++) {
        const game_rules *rules = descriptor_at(i)->rules;
        buffer deal = {0};
        bool fits = deal_read(path, rules, &deal, &(failure){0});
        buffer_destroy(&deal);
        if (fits) {
            failure_hint(why, "this file is a deal for another game: add --rules %s", rules->name);
            return;
        }
    }
}

static void apply_stdio(arguments *given) {
    if (!given->value[OPT_STDIO])
        return;
    if (!given->value[OPT_INPUT] && !given->value[OPT_SEED])
        given->value[OPT_INPUT] = "-";
    if (!given->value[OPT_LOG])
        given->value[OPT_LOG] = "-";
}

// Without --input, the deal stays empty.
static bool read_deal(const arguments *given, const game_rules *rules, buffer *deal, failure *why) {
    const char *path = given->value[OPT_INPUT];
    if (!path)
        return true;
    if (!options_exclusive(given, OPTIONS(OPT_SEED, OPT_INPUT), why))
        return false;
    if (deal_read(path, rules, deal, why))
        return true;
    hint_at_file(path, why);
    return false;
}

static bool play_deal(invocation *call, play_setup *setup, const buffer *deal, failure *why) {
    if (!single_prepare(call, setup, why))
        return false;
    single_game single = {.setup = setup, .bots = {0, 1}, .deal = buffer_text(deal)};
    if (!call->given.value[OPT_INPUT]) {
        single.has_seed = true;
        single.seed = setup->seed;
    }
    record played;
    bool ok = single_game_record(&single, &played, why);
    call->status = status_after_signal(single.signal);
    if (ok && played.rules)
        ok = single_report(call, &played, why);
    record_destroy(&played);
    return ok;
}

static bool add_both_bots(const invocation *call, roster *field, failure *why) {
    return setup_seat(call, 0, field, why) && setup_seat(call, 1, field, why);
}

static bool play_one(invocation *call, play_setup *setup, failure *why) {
    const char *stray = options_first_given(&call->given, OPTIONS(OPTIONS_OF_BATCH));
    if (stray)
        return fail(why, "%s is for a match of many games; add --games N", stray);
    if (!setup_options(call, setup, why) || !add_both_bots(call, &setup->field, why))
        return false;
    if (setup->judge.command)
        return single_play_judged(call, setup, why);
    apply_stdio(&call->given);
    buffer deal = {0};
    bool ok =
        read_deal(&call->given, setup->rules, &deal, why) && play_deal(call, setup, &deal, why);
    buffer_destroy(&deal);
    return ok;
}

static bool play_match(invocation *call, plan *run, failure *why) {
    const char *stray =
        options_first_given(&call->given, OPTIONS(OPT_INPUT, OPT_REPLAY, OPT_LOG, OPT_STDIO));
    if (stray) {
        failure_set(why, "%s is for a single game", stray);
        return fail_hint(why, "a match uses --seed and --out DIR; to get one of its games, use ref "
                              "replay DIR --id N");
    }
    return add_both_bots(call, &run->setup.field, why) && batch_start(call, run, why);
}

bool play_main(invocation *call, failure *why) {
    bool is_match = options_first_given(&call->given, OPTIONS(OPTIONS_OF_LENGTH)) != NULL;
    text_file settings = {0};
    plan run = {0};
    setup_defaults(&run.setup);
    bool ok = apply_config(call, &settings, is_match, why);
    if (ok)
        ok = is_match ? play_match(call, &run, why) : play_one(call, &run.setup, why);
    play_setup_destroy(&run.setup);
    text_destroy(&settings);
    return ok;
}
