#include "referee/cli/setup.h"

#include "referee/bot/command.h"
#include "referee/cli/judge_options.h"
#include "referee/cli/outputs.h"
#include "referee/process/enforcement.h"
#include "referee/run/workers.h"
#include "referee/store/stored_bots.h"
#include "referee/warm/trust.h"
#include "support/files/path.h"
#include "support/system/system.h"
#include "support/terminal/progress.h"
#include "support/text/escape.h"

#include <stdlib.h>

enum { RULES_MAX = 32 };

static void choose_rules(play_setup *setup, const game_rules *rules) {
    setup->rules = rules;
    setup->limits.ready_ms = rules->time.ready_ms;
    setup->limits.move_ms = rules->time.move_ms;
    setup->limits.bank_ms = rules->time.bank_ms;
}

void setup_defaults(play_setup *setup) {
    *setup = (play_setup){0};
    choose_rules(setup, descriptor_at(0)->rules);
}

const game_tool *setup_tool(const invocation *call) {
    const char *name = call->given.value[OPT_RULES];
    const game_rules *rules = name ? rules_named(name) : NULL;
    return &(rules ? descriptor_of(rules) : descriptor_at(0))->tool;
}

static bool parse_wrapped(const char *text, uint64_t *value) {
    const char *digit = text + (*text == '-' || *text == '+');
    bool has_digits = *digit;
    for (*value = 0; *digit >= '0' && *digit <= '9'; digit++)
        *value = 10 * *value + (uint64_t)(*digit - '0');
    *value = *text == '-' ? -*value : *value;
    return has_digits && !*digit;
}

bool setup_seed(const invocation *call, uint64_t *seed, failure *why) {
    const char *text = call->given.value[OPT_SEED];
    if (!text)
        return entropy_seed(seed, why);
    bool is_read =
        setup_tool(call)->wraps_seeds ? parse_wrapped(text, seed) : parse_u64(text, seed);
    return is_read ||
           fail(why, "--seed must be a whole number from 0 to 18446744073709551615, not '%s'",
                text);
}

static bool read_rules(const arguments *given, play_setup *setup, failure *why) {
    const char *names[RULES_MAX];
    int count = 0, chosen = -1;
    for (; count < RULES_MAX && descriptor_at(count); count++)
        names[count] = descriptor_at(count)->rules->name;
    if (!option_choice(given, OPT_RULES, names, count, &chosen, why))
        return false;
    if (chosen >= 0 && descriptor_at(chosen)->rules != setup->rules)
        choose_rules(setup, descriptor_at(chosen)->rules);
    return true;
}

static bool read_bank(const arguments *given, play_setup *setup, failure *why) {
    game_limits *limits = &setup->limits;
    if (given->value[OPT_BANK_MS] && !setup->rules->time.bank_ms) {
        failure_set(why, "%s has no time bank", setup->rules->name);
        return fail_hint(why, "set the time for each move with --move-ms");
    }
    if (given->value[OPT_MOVE_MS] && limits->move_ms == 0) // which asks for no limit at all
        limits->bank_ms = 0;
    return option_int(given, OPT_BANK_MS, 0, LIMIT_MS_MAX, &limits->bank_ms, why);
}

// Says why the game takes no such size. If it takes none at all, another game may have been meant.
static bool refuse_deal_size(const game_rules *rules, failure *why) {
    fail_prefix(why, "--NP and --KP");
    for (int i = 0; !rules->sized_deal && descriptor_at(i); i++) {
        const game_descriptor *other = descriptor_at(i);
        if (other->rules->sized_deal)
            return fail_hint(why, "these options are for %s: add --rules %s", other->title,
                             other->rules->name);
    }
    return false;
}

static bool read_deal_size(const arguments *given, play_setup *setup, failure *why) {
    deal_size *size = &setup->limits.size;
    if (!given->value[OPT_NP] != !given->value[OPT_KP])
        return fail(why, "--NP and --KP go together: give both or neither");
    if (!given->value[OPT_NP])
        return true;
    buffer trial = {0};
    bool ok =
        option_int(given, OPT_NP, 1, INT32_MAX, &size->at[0], why) &&
        option_int(given, OPT_KP, 1, INT32_MAX, &size->at[1], why) &&
        options_exclusive(given, OPTIONS(OPT_NP, OPT_INPUT, OPT_DEALS), why) &&
        (game_deal(setup->rules, 0, *size, &trial, why) || refuse_deal_size(setup->rules, why));
    buffer_destroy(&trial);
    return ok;
}

bool setup_options(const invocation *call, play_setup *setup, failure *why) {
    const arguments *given = &call->given;
    game_limits *limits = &setup->limits;
    int clock = (int)limits->clock;
    if (!judge_read_options(call, setup, why) || !read_rules(given, setup, why) ||
        !setup_seed(call, &setup->seed, why) ||
        !option_int(given, OPT_READY_MS, 0, LIMIT_MS_MAX, &limits->ready_ms, why) ||
        !option_int(given, OPT_MOVE_MS, 0, LIMIT_MS_MAX, &limits->move_ms, why) ||
        !read_bank(given, setup, why) || !read_deal_size(given, setup, why) ||
        !option_int(given, OPT_MEMORY, 0, LIMIT_MB_MAX, &limits->memory_mb, why) ||
        !option_choice(given, OPT_CLOCK, clock_kind_names, CLOCK_KINDS, &clock, why))
        return false;
    limits->clock = (clock_kind)clock;
    limits->sandbox |= given->value[OPT_SANDBOX] != NULL;
    setup->field.sandboxed = limits->sandbox;
    string_list_add_all(&setup->field.includes, &given->values[OPT_INCLUDE], 0);
    setup->home = path_real(".");
    return setup->home || fail_errno(why, "cannot find the current folder");
}

bool setup_jobs(const invocation *call, int *jobs, failure *why) {
    *jobs = workers_default_count();
    return option_int(&call->given, OPT_JOBS, 1, WORKERS_MAX, jobs, why);
}

bool setup_seat(const invocation *call, int seat, roster *field, failure *why) {
    const char *const *value = call->given.value;
    if (!value[OPT_BOT_A + seat]) {
        failure_set(why, "%s is missing: a game needs two bots", options[OPT_BOT_A + seat].name);
        return fail_hint(why, "for example: ref --bot-a ./mybot --bot-b sample");
    }
    if (!roster_add(field, value[OPT_BOT_A + seat], value[OPT_NAME_A + seat],
                    value[OPT_DIR_A + seat], why))
        return false;
    bot_entry *bot = &field->at[field->count - 1];
    return option_int(&call->given, (option_id)(OPT_READY_MS_A + seat), 0, LIMIT_MS_MAX,
                      &bot->ready_ms, why) &&
           option_int(&call->given, (option_id)(OPT_MOVE_MS_A + seat), 0, LIMIT_MS_MAX,
                      &bot->move_ms, why);
}

static bool names_roster(const char *text) {
    bool has_ending = text_ends_with(text, ".ini") || text_ends_with(text, ".txt") ||
                      text_ends_with(text, ".roster");
    return has_ending && path_is_file(text);
}

bool setup_operand(roster *field, const char *text, failure *why) {
    return names_roster(text) ? roster_read(field, text, why) : roster_add_any(field, text, why);
}

static bool refuse_bot_of_other_game(const bundled_bot *bot, const game_rules *rules,
                                     failure *why) {
    failure_set(why, "%s plays %s, but the game is %s", bot->name, bot->rules->name, rules->name);
    phrase namesake;
    phrase_set(&namesake, "%s-%s", rules->name, bot->name);
    if (catalogue_find(words_of(namesake.text).all, &(bundled_bot){0}))
        return fail_hint(why, "did you mean %s?", namesake.text);
    return fail_hint(why, "choose its game with --rules %s", bot->rules->name);
}

static bool check_bundled(const play_setup *setup, bool allows_human, failure *why) {
    for (int i = 0; i < setup->field.count; i++) {
        const bundled_bot *bot = &setup->field.at[i].bundled;
        if (bot->rules && bot->rules != setup->rules && !setup->judge.command)
            return refuse_bot_of_other_game(bot, setup->rules, why);
        if (bot->is_human && !allows_human)
            return fail(why, "a human plays single games only, against a bot");
        if (bot->is_human) // Two would fight over the keyboard.
            allows_human = false;
    }
    return true;
}

void setup_show_tool_output(void *context, const char *text) {
    progress *line = context;
    progress_clear(line);
    term_quote(line->screen, "", text);
}

static void show_build_note(void *context, const char *text) {
    progress *line = context;
    progress_clear(line);
    term_note(line->screen, "note: %s", text);
}

// Whether the command's program and scripts are all there, as seen from the folder.
static bool is_found_from(const char *line, const char *folder) {
    command_head head = command_head_of(line, folder);
    char *path = path_join(folder, head.first);
    bool is_found = path_is_folder(path) || (path_is_file(path) && language_of(path));
    free(path);
    command_head_destroy(&head);
    if (is_found)
        return true;
    launch how;
    is_found =
        command_launch(line, folder, &how, &(bundled_bot){0}, &(failure){0}) && !how.missing_script;
    launch_destroy(&how);
    return is_found;
}

// As in the contest's tool, a config's paths start from the current folder and not from its own.
static bool check_config_paths(const char *config, const roster *field, failure *why) {
    char *folder = path_folder(config);
    bool ok = true;
    for (int i = 0; ok && i < field->count; i++) {
        const bot_entry *bot = &field->at[i];
        if (bot->folder || is_found_from(bot->command, NULL) ||
            !is_found_from(bot->command, folder))
            continue;
        char *place = shell_quoted(folder);
        failure_set(why, "the bot's files are not in the current folder");
        failure_hint(why,
                     "the paths in the config start from the config's folder, so first run: cd %s",
                     place);
        free(place);
        ok = bot_fail(bot, why);
    }
    free(folder);
    return ok;
}

static bool resolve_and_build(const invocation *call, roster *field, failure *why) {
    const char *config = call->given.value[OPT_CONFIG];
    if (!setup_jobs(call, &field->shop.jobs, why))
        return false;
    if (config && !check_config_paths(config, field, why))
        return false;
    return roster_resolve(field, why) && stored_bots_check(field, why) && roster_build(field, why);
}

static bool prepare_bots(const invocation *call, roster *field, failure *why) {
    workshop *shop = &field->shop;
    shop->line = call->line;
    shop->context = call->line;
    shop->show_output = field->is_quiet ? NULL : setup_show_tool_output;
    shop->show_note = field->is_quiet ? NULL : show_build_note;
    bool ok = resolve_and_build(call, field, why);
    progress_clear(call->line);
    return ok;
}

static bool prepare_table(const invocation *call, const game_rules *rules, failure *why) {
    return descriptor_of(rules)->analysis->prepare(&call->err, false, workers_default_count(), why);
}

bool setup_opponents(const invocation *call, roster *field, failure *why) {
    const string_list *named = &call->given.values[OPT_AGAINST];
    for (int i = 0; i < named->count; i++)
        if (!setup_operand(field, named->at[i], why))
            return false;
    return true;
}

static void say_in_play(void *context, const char *text) {
    progress *line = context;
    progress_clear(line);
    term_note(line->screen, "%s", text);
}

void setup_warn_of_doubt(const invocation *call, const play_setup *setup) {
    if (setup->warm_doubt.length)
        term_note(&call->err, "%s", setup->warm_doubt.text);
}

static void choose_warm(const invocation *call, play_setup *setup) {
    setup->say = say_in_play;
    setup->listener = call->line;
    setup_warn_of_doubt(call, setup);
    trust_choose_warm(setup, call->given.value[OPT_WARM] != NULL);
}

static bool make_ready(const invocation *call, play_setup *setup, bool needs_table,
                       bool allows_human, failure *why) {
    if (!prepare_bots(call, &setup->field, why) || !judge_prepare(call, setup, why))
        return false;
    if (!check_bundled(setup, allows_human, why))
        return false;
    for (int i = 0; i < setup->field.count; i++)
        if (setup->field.at[i].bundled.needs_table)
            return prepare_table(call, setup->field.at[i].bundled.rules, why);
    return !needs_table || prepare_table(call, setup->rules, why);
}

bool setup_bots(const invocation *call, play_setup *setup, bool needs_table, bool allows_human,
                failure *why) {
    phrase warning;
    if (!enforcement_check(&setup->limits, &warning, why))
        return false;
    if (warning.length > 0)
        term_note(&call->err, "warning: %s", warning.text);
    choose_warm(call, setup);
    return make_ready(call, setup, needs_table, allows_human, why);
}

bool setup_more_bots(const invocation *call, play_setup *setup, failure *why) {
    return make_ready(call, setup, false, false, why);
}

bool setup_outputs(const invocation *call, play_setup *setup, failure *why) {
    const char *trace = setup->trace_path = call->given.value[OPT_TRACE];
    if (trace && path_is_standard(trace))
        return fail(why, "--trace needs a file; for standard error, write /dev/stderr");
    return outputs_check(call, &setup->field, why) &&
           (!trace || path_is_within("/dev", trace) || file_write(trace, &(buffer){0}, why));
}

bool setup_confinement(play_setup *setup, const char *records, failure *why) {
    string_list *secrets = &setup->field.secrets;
    string_list_add(secrets, RUNS_FOLDER);
    if (setup->trace_path)
        string_list_add(secrets, setup->trace_path);
    if (records)
        string_list_add(secrets, records);
    return roster_confine(&setup->field, why);
}

bool setup_analyst(const invocation *call, const game_rules *rules, const char *feature,
                   analyst *study, failure *why) {
    return descriptor_require(rules, PART_ANALYSIS, feature, why) &&
           prepare_table(call, rules, why) &&
           analyst_open(study, descriptor_of(rules)->analysis, why);
}

void setup_page_analyst(const invocation *call, const game_rules *rules, analyst *study) {
    failure why;
    if (descriptor_of(rules)->analysis && !setup_analyst(call, rules, "analysis", study, &why))
        term_note(&call->err, "note: the page has no analysis: %s", why.message);
}

// A file in the folder that has changed since the time, owned; or NULL.
static char *find_written(const char *folder, double since) {
    string_list entries;
    (void)folder_list(folder, &entries, &(failure){0}); // It is only for a note.
    char *written = NULL;
    for (int i = 0; !written && i < entries.count; i++)
        if (path_is_file(entries.at[i]) && path_modified(entries.at[i]) >= since)
            written = xstrdup(entries.at[i]);
    string_list_destroy(&entries);
    // A file that came and went has left its mark on the folder.
    if (!written && path_modified(folder) > since)
        written = xsprintf("the folder %s", folder);
    return written;
}

void note_shared_files(const invocation *call, const bot_entry *bot, double since) {
    if (bot->bundled.name[0] || bot_has_game_folders(bot) || bot->launch.is_sandboxed)
        return;
    char *file = find_written(bot->folder ? bot->folder : ".", since);
    if (file)
        term_note(&call->err,
                  "note: %s forfeited, and %s changed during the games; if the bot writes that "
                  "file, games that run at once disturb each other: try --jobs 1, or name the "
                  "bot's source file",
                  bot->name, file);
    free(file);
}

bool print_json(json_out *document, failure *why) {
    buffer text = {0};
    json_out_close(document, JSON_READABLE, &text);
    return file_write_in(NULL, "-", &text, why);
}

char *shell_quoted(const char *text) {
    buffer quoted = {0};
    buffer_add_text(&quoted, path_guard(text));
    escape_shell(&quoted, text);
    return buffer_release(&quoted);
}
