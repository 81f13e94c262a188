#include "referee/check/check.h"

#include "referee/check/contest.h"
#include "referee/check/inspect.h"
#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/files/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SANITIZED_SLOWNESS = 10, SANITIZED_SHARE_OF_TIME = 4 };

// So many ordinary games without a fault show that it comes in fewer than 1 in 20.
enum { GAMES_TO_CALL_RARE = 60 };

static void destroy_stage(checkup_stage *stage) {
    for (int i = 0; i < CHECKUP_CAUSES_MAX; i++) {
        buffer_destroy(&stage->examples[i].replay);
        buffer_destroy(&stage->examples[i].deal);
        buffer_destroy(&stage->examples[i].command);
    }
    checkup_destroy(&stage->result);
}

void check_destroy(checkup_report *self) {
    destroy_stage(&self->plain);
    destroy_stage(&self->sanitized);
    concerns_destroy(&self->found);
    submission_destroy(&self->submitted);
    roster_destroy(&self->own);
}

const bot_entry *check_bot(const checkup_report *self) {
    return &self->own.at[0];
}

const char *check_name(const checkup_report *self) {
    const bot_entry *bot = check_bot(self);
    return bot->name ? bot->name : bot->command;
}

// A command such as "python3 mybot.py" has a source too, and it may change to another folder.
static void measure_files(checkup_report *self) {
    const bot_entry *bot = check_bot(self);
    for (int i = 0; i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        bool is_data = bot->files.language ? file == inspect_find_data(bot)
                                           : strcmp(path_base(file->name), DATA_FILE) == 0;
        if (i == 0 && language_of(file->name))
            self->source_size = path_size(self->submitted.path ? self->submitted.path : file->path);
        else if (is_data)
            self->data_size = path_size(file->path);
        else if (bot->files.language)
            self->other_files++;
    }
    if (self->source_size > CONTEST_SOURCE_MAX)
        concerns_add(&self->found, CONCERN_PROBLEM, NULL, NULL, "has a source of more than 1 MiB");
    if (self->data_size > CONTEST_DATA_MAX)
        concerns_add(&self->found, CONCERN_PROBLEM, NULL, NULL,
                     "has a data.bin of more than 10 MiB");
}

// A bot in C cannot be resolved if a header is missing. If that is one of Windows, the bot has
// failed. Other concerns are dropped, since not all of its files are known.
static bool needs_windows(checkup_report *self) {
    const bot_entry *bot = check_bot(self);
    if (!bot->files.language || bot->files.language->syntax != SYNTAX_C || bot->files.count == 0)
        return false;
    bool is_read =
        submission_make(&self->submitted, bot, &self->own.shop, &self->found, &(failure){0});
    for (int i = 0; is_read && i < self->found.count; i++) {
        if (text_ends_with(self->found.at[i].text.text, ONLY_WINDOWS_HAS)) {
            self->found.at[0] = self->found.at[i];
            self->found.count = 1;
            return true;
        }
    }
    return false;
}

// A command such as "python3 mybot.py" plays as it is, but its source is what will be submitted. So
// that is read too, and what would fail on the judge is kept.
static void read_source_of_command(checkup_report *self) {
    const file_set *files = &check_bot(self)->files;
    if (files->count == 0 || !language_of(files->at[0].name))
        return;
    roster alone = {0};
    submission made = {0};
    concerns found = {0};
    failure ignored; // The games will show a source that cannot be read.
    if (roster_add(&alone, files->at[0].original, NULL, NULL, &ignored) &&
        roster_resolve(&alone, &ignored) && alone.at[0].files.language)
        (void)submission_make(&made, &alone.at[0], &alone.shop, &found, &ignored);
    for (int i = 0; i < found.count; i++)
        if (found.at[i].kind == CONCERN_PROBLEM)
            concerns_add_copy(&self->found, &found.at[i]);
    concerns_destroy(&found);
    submission_destroy(&made);
    roster_destroy(&alone);
}

bool check_open(checkup_report *self, failure *why) {
    self->source_size = self->data_size = -1;
    self->plain.result.by_wall = self->plain.result.by_clock =
        (slowest_replies){UNMEASURED, UNMEASURED};
    if (!roster_resolve(&self->own, why))
        return needs_windows(self);
    const bot_entry *bot = check_bot(self);
    if (!bot->files.language)
        read_source_of_command(self);
    else if (!submission_make(&self->submitted, bot, &self->own.shop, &self->found, why))
        return false;
    measure_files(self);
    return true;
}

bool check_can_play(const checkup_report *self) {
    return !concerns_have(&self->found, CONCERN_PROBLEM) &&
           !concerns_have(&self->found, CONCERN_LACK);
}

// Adds the bot as the user has named it.
static bool add_own_bot(const checkup_report *self, roster *field, const char *name, failure *why) {
    const bot_entry *own = check_bot(self);
    if (!roster_add(field, own->command, name, own->folder, why))
        return false;
    string_list_add_all(&field->at[field->count - 1].includes, &self->own.includes, 0);
    return true;
}

static bool add_partners(play_setup *setup, failure *why) {
    const char *const *partners = descriptor_of(setup->rules)->sparring_partners;
    for (int i = 0; partners[i]; i++) {
        // The bot keeps its plain name, even if it is one of these.
        phrase name;
        phrase_set(&name, "sparring %s", partners[i]);
        if (!roster_add_exact(&setup->field, partners[i], name.text, why))
            return false;
    }
    return true;
}

bool check_add_bots(checkup_report *self, play_setup *setup, build_flavour flavour, failure *why) {
    roster *field = &setup->field;
    const char *name = check_name(self);
    string_list_destroy(&field->includes);
    bool is_added = self->submitted.path ? roster_add(field, self->submitted.path, name, NULL, why)
                                         : add_own_bot(self, field, name, why);
    if (!is_added || !add_partners(setup, why))
        return false;
    field->at[0].build.flavour = flavour;
    if (flavour == BUILD_SANITIZED || !self->submitted.may_differ)
        return true;

    self->plain.result.has_original = true;
    if (!add_own_bot(self, field, "your own copy", why))
        return false;
    field->at[field->count - 1].build.flavour = flavour;
    return true;
}

bool check_blames_joining(checkup_report *self, const play_setup *setup) {
    const char *joined = setup->field.at[0].build.product;
    const char *original = setup->field.at[setup->field.count - 1].build.product;
    if (!self->submitted.is_joined || !joined || path_exists(joined) || !path_is_file(original))
        return false;
    concerns_add(&self->found, CONCERN_PROBLEM, NULL,
                 "see the compiler's errors above; usually, two files use the same name for "
                 "different things",
                 "builds as several files, but not once they are joined into one");
    return true;
}

bool check_fit_launch(const checkup_report *self, play_setup *setup, failure *why) {
    if (!self->submitted.path)
        return true;
    // Replays are to name the user's bot, and not a file that will be gone.
    bot_entry *tested = &setup->field.at[0];
    replace_string(&tested->command, xstrdup(check_bot(self)->command));
    return submission_fit_launch(&self->submitted, check_bot(self), tested, why);
}

static bool save_example(const record *example, const char *folder, int number,
                         saved_example *saved, failure *why) {
    buffer_format(&saved->replay, "%s%s/fault-%d.json", path_guard(folder), folder, number);
    buffer_format(&saved->deal, "%s%s/fault-%d.deal", path_guard(folder), folder, number);
    buffer text = {0};
    replay_write(example, JSON_READABLE, &text);
    if (!file_write_in(NULL, buffer_text(&saved->replay), &text, why))
        return false;
    return example->has_seed || file_write(buffer_text(&saved->deal), &example->deal, why);
}

bool check_play(checkup_report *self, checkup_stage *stage, play_setup *setup, const char *folder,
                failure *why) {
    checkup *result = &stage->result;
    result->workers.setup = setup;
    result->workers.is_cold = true;
    result->own_files = &check_bot(self)->files;
    bool ok = checkup_run(result, why);
    self->signal = result->workers.signal;
    if (!ok)
        return false;
    int earlier_examples = result->follows ? result->follows->faults.count : 0;
    for (int i = 0; i < result->faults.count; i++) {
        int number = earlier_examples + i + 1;
        if (!save_example(&result->examples[i], folder, number, &stage->examples[i], why))
            return false;
    }
    return true;
}

void check_share_budget(checkup_report *self, budget whole) {
    int64_t sanitized_ms = 0;
    if (language_has_sanitizers(check_bot(self)->files.language))
        sanitized_ms = (whole.duration_ms + SANITIZED_SHARE_OF_TIME - 1) / SANITIZED_SHARE_OF_TIME;
    self->sanitized.result.budget.duration_ms = sanitized_ms;
    self->plain.result.budget = whole;
    if (sanitized_ms < whole.duration_ms)
        self->plain.result.budget.duration_ms -= sanitized_ms;
}

static bool times_out_in_every_game(const checkup *result) {
    return result->gave_up && result->faults.count == 1 &&
           result->faults.at[0].kind == FAULT_TIMEOUT;
}

bool check_wants_sanitizers(const checkup_report *self) {
    const checkup *plain = &self->plain.result;
    if (self->signal || plain->games == 0 || times_out_in_every_game(plain))
        return false;
    return language_has_sanitizers(check_bot(self)->files.language);
}

static int slackened(int limit_ms) {
    return limit_ms < LIMIT_MS_MAX / SANITIZED_SLOWNESS ? SANITIZED_SLOWNESS * limit_ms : limit_ms;
}

void check_plan_sanitized(checkup_report *self, play_setup *setup) {
    const checkup *plain = &self->plain.result;
    checkup *sanitized = &self->sanitized.result;
    int64_t played = plain->taken.game;
    int64_t first_games = played < CHECKUP_SANITIZED_GAMES ? played : CHECKUP_SANITIZED_GAMES;
    sanitized->follows = plain;
    sanitized->budget.games = plain->faults.count + first_games;

    // Sanitizers take time and memory, so the bot is not held to its limits. The bank stays as it
    // is, since a bot may spend as much as it is told that it has.
    game_limits usual = setup->limits;
    setup->limits = (game_limits){.ready_ms = slackened(usual.ready_ms),
                                  .move_ms = slackened(usual.move_ms + usual.bank_ms),
                                  .bank_ms = usual.bank_ms,
                                  .sandbox = usual.sandbox,
                                  .size = usual.size};
    setup->seed = plain->workers.setup->seed;
}

// The judge practically never gives an awkward deal, so a fault that comes only there fails no bot.
// But the same fault may come on ordinary deals too, and it takes games to show that it is rare.
static void judge_faults(checkup_report *self, bool on_ordinary, bool on_awkward,
                         const char *what) {
    int64_t ordinary_games = self->plain.result.ordinary.games;
    if (on_ordinary)
        concerns_add(&self->found, CONCERN_PROBLEM, NULL, NULL, "%s", what);
    else if (on_awkward && ordinary_games >= GAMES_TO_CALL_RARE)
        concerns_add(&self->found, CONCERN_WARNING, NULL, NULL,
                     "%s, but only on awkward deals, which the judge almost never gives", what);
    else if (on_awkward)
        concerns_add(&self->found, CONCERN_PROBLEM, NULL,
                     "fix that, or check it for longer with --for",
                     "%s on awkward deals, and %" PRId64
                     " ordinary games are too few to show that this is rare",
                     what, ordinary_games);
}

static void turn_changes_into(concerns *found, concern_kind kind) {
    for (int i = 0; i < found->count; i++)
        if (found->at[i].kind == CONCERN_CHANGE)
            found->at[i].kind = kind;
}

// A bot may do without a missing file in silence, and play worse. That shows in its moves, but only
// if the same game always goes the same way. One game that differs could still be chance.
static void judge_changes(checkup_report *self) {
    const checkup *plain = &self->plain.result;
    concerns *found = &self->found;
    bool is_steady = plain->repeated > 0 && plain->repeated_differently == 0;
    if (plain->only_original_survived > 0 && plain->forfeited == plain->games) {
        turn_changes_into(found, CONCERN_PROBLEM);
    } else if (plain->only_original_failed > 0 && plain->compared == 0) {
        turn_changes_into(found,
                          CONCERN_WARNING); // It is written for the judge, and works only there.
    } else if (is_steady && plain->compared_differently > 1) {
        turn_changes_into(found, CONCERN_PROBLEM);
        concerns_add(found, CONCERN_PROBLEM, NULL, NULL,
                     "plays differently when run as on the judge, compared with your own folder");
    } else if (is_steady && plain->compared_differently == 1) {
        turn_changes_into(found, CONCERN_DOUBT);
        concerns_add(found, CONCERN_DOUBT, NULL, "check it for longer with --for",
                     "played differently in one game when run as on the judge, compared with your "
                     "own folder");
    } else if (!is_steady && concerns_have(found, CONCERN_CHANGE)) {
        turn_changes_into(found, CONCERN_DOUBT);
        concerns_add(found, CONCERN_DOUBT, NULL, NULL,
                     "is not deterministic, so ref cannot test whether that changes its moves");
    }
}

void check_conclude(checkup_report *self) {
    const checkup *plain = &self->plain.result;
    concerns *found = &self->found;
    if (plain->games == 0)
        return;
    judge_changes(self);
    const checkup *sanitized = &self->sanitized.result;
    judge_faults(self, plain->ordinary.faults > 0, plain->awkward.faults > 0, "forfeits games");
    judge_faults(self, sanitized->ordinary.faults > 0, sanitized->awkward.faults > 0,
                 "has undefined behaviour");
    if (plain->on_finish == MANNERS_HANGS)
        concerns_add(found, CONCERN_PROBLEM, NULL, NULL,
                     "ignores FINISH, which hangs the contest's tool");
    judge_faults(self, plain->on_finish == MANNERS_ERROR, plain->ends_badly_when_awkward,
                 "exits with a status other than 0 after FINISH");
    if (plain->may_be_late_on_one_core)
        concerns_add(found, CONCERN_DOUBT, NULL, "check it with --clock cpu",
                     "uses several cores at once, and may be too slow on the judge's one core");
    if (plain->games_with_tabs > 0)
        concerns_add(found, CONCERN_PROBLEM, NULL, NULL, "puts a tab in a reply");
}

check_verdict check_verdict_of(const checkup_report *self) {
    if (concerns_have(&self->found, CONCERN_PROBLEM))
        return CHECK_FAILED;
    if (self->signal)
        return CHECK_INTERRUPTED;
    bool is_unsure =
        concerns_have(&self->found, CONCERN_LACK) || concerns_have(&self->found, CONCERN_DOUBT);
    return is_unsure ? CHECK_UNSURE : CHECK_PASSED;
}
