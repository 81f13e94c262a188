#include "referee/run/plan.h"

#include "referee/store/draft.h"
#include "support/files/disk.h"
#include "support/files/path.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const run_format_names[FORMAT_KINDS] = {"round-robin", "gauntlet", "swiss"};
const char *const sprt_kind_names[SPRT_KINDS] = {"none", "elo", "margin"};
const char *const compared_measure_names[2] = {"score", "margin"};

void plan_shape_comparison(plan *self) {
    bool is_head_to_head = self->setup.field.count == VERSIONS;
    self->format = is_head_to_head ? FORMAT_ROUND_ROBIN : FORMAT_GAUNTLET;
    self->candidates = is_head_to_head ? 1 : VERSIONS;
    self->paired = is_head_to_head || self->setup.rules->seat_matters;
    self->shard = self->shards = 1;
    self->keep = self->setup.judge.command ? PLAN_KEEP_LOGS : PLAN_KEEP_ALL;
}

bool plan_heeds_results(const plan *self) {
    return self->sprt.kind || self->compare.is_wanted || self->budget.is_extended;
}

static bool check_comparison(const plan *self, failure *why) {
    plan shaped = *self;
    plan_shape_comparison(&shaped);
    bool has_shape = self->format == shaped.format && self->candidates == shaped.candidates &&
                     self->paired == shaped.paired && self->shards == shaped.shards &&
                     self->keep == shaped.keep;
    if (!has_shape || self->sprt.kind || self->setup.deals.count)
        return fail(why, "a comparison cannot be played in this way");
    return true;
}

// Statistics take the games of one deal as one sample, so those must lie together, in equal groups.
static bool check_deals(const plan *self, failure *why) {
    int deals = self->setup.deals.count;
    int64_t each = self->budget.games / (self->paired ? 2 : 1);
    if (self->budget.games == 0)
        return fail(why, "with --deals, a run needs a number of games");
    if (self->format == FORMAT_SWISS && (self->rounds == 0 || each * self->rounds > deals))
        return fail(why,
                    "each round of a Swiss tournament needs its own deals: %" PRId64
                    " in all, but there are only %d",
                    each * self->rounds, deals);
    if (self->sprt.kind && each > deals)
        return fail(why, "an SPRT cannot repeat a deal, and there are only %d", deals);
    if (each > deals && each % deals != 0)
        return fail(why, "the games do not divide evenly among the %d deals", deals);
    return true;
}

bool plan_check(const plan *self, failure *why) {
    int bots = self->setup.field.count;
    bool is_swiss = self->format == FORMAT_SWISS;
    if (bots < 2)
        return fail(why, "a tournament needs at least two bots");
    if (self->format == FORMAT_GAUNTLET && self->candidates >= bots)
        return fail(why, "a gauntlet needs an opponent besides its %d candidates",
                    self->candidates);
    if (self->paired && self->budget.games % 2 != 0)
        return fail(why, "paired games need an even number of games");
    if (is_swiss && self->budget.games == 0)
        return fail(why, "a Swiss tournament needs a number of games");
    if (self->sprt.kind && (bots != 2 || is_swiss))
        return fail(why, "an SPRT compares exactly two bots, in one match");
    if (self->sprt.kind && self->sprt.h0 >= self->sprt.h1)
        return fail(why, "the first number of an SPRT must be below the second");
    if (self->shards > 1 && (is_swiss || self->sprt.kind || self->budget.duration_ms))
        return fail(why, "--shard needs a schedule that is known in advance, so it cannot go with "
                         "--format swiss, --sprt or --for");
    if (self->shard > self->shards)
        return fail(why, "there is no shard %d of %d", self->shard, self->shards);
    if (self->compare.is_wanted)
        return check_comparison(self, why);
    return self->setup.deals.count == 0 || check_deals(self, why);
}

static void write_count(json_node root, const char *key, int64_t count, int64_t none) {
    if (count == none)
        json_add_null(root, key);
    else
        json_add_int(root, key, count);
}

void plan_write(const plan *self, buffer *out) {
    json_out document;
    json_node root = json_out_open(&document);
    json_add_int(root, "version", PLAN_VERSION);
    json_add_string(root, "format", run_format_names[self->format]);
    write_count(root, "games", self->budget.games, 0);
    write_count(root, "rounds", self->rounds, 0);
    json_add_int(root, "candidates", self->candidates);
    write_count(root, "duration_ms", self->budget.duration_ms, 0);
    if (self->budget.is_extended)
        json_add_bool(root, "extended", true);
    if (self->has_old_schedule)
        json_add_bool(root, "old_schedule", true);
    json_add_bool(root, "paired", self->paired);
    json_add_bool(root, "luck", self->luck);
    json_add_int(root, "shard", self->shard);
    json_add_int(root, "shards", self->shards);
    write_count(root, "keep", self->keep, PLAN_KEEP_ALL);
    if (self->sprt.kind) {
        json_node sprt = json_add_object(root, "sprt");
        json_add_string(sprt, "on", sprt_kind_names[self->sprt.kind]);
        json_add_exact(sprt, "h0", self->sprt.h0);
        json_add_exact(sprt, "h1", self->sprt.h1);
        json_add_exact(sprt, "alpha", self->sprt.alpha);
        json_add_exact(sprt, "beta", self->sprt.beta);
    }
    if (self->compare.is_wanted) {
        json_node compare = json_add_object(root, "compare");
        json_add_string(compare, "on", compared_measure_names[self->compare.on_margin]);
        json_add_exact(compare, "tolerance", self->compare.tolerance);
    }
    play_setup_write(&self->setup, root);
    json_out_close(&document, JSON_READABLE, out);
}

bool plan_save(const plan *self, const char *folder, failure *why) {
    buffer text = {0};
    plan_write(self, &text);
    return draft_commit(folder, PLAN_FILE, &text, why);
}

// Games that only the new plan has must not outlive it in a power cut.
bool plan_replace(const char *folder, const char *name, buffer *text, failure *why) {
    return file_write_in(folder, name, text, why) &&
           (disk_sync_folder(folder) || fail_errno(why, "cannot write %s in %s", name, folder));
}

static sprt_test read_sprt(json_in *in, const cJSON *node) {
    sprt_test test;
    test.kind = (sprt_kind)json_choice(in, json_get(in, node, "on"), sprt_kind_names, SPRT_KINDS);
    double most = test.kind == SPRT_ELO ? SPRT_ELO_MAX : SPRT_MARGIN_MAX;
    test.h0 = json_number(in, json_get(in, node, "h0"), -most, most);
    test.h1 = json_number(in, json_get(in, node, "h1"), -most, most);
    test.alpha = json_number(in, json_get(in, node, "alpha"), SPRT_ERROR_MIN, SPRT_ERROR_MAX);
    test.beta = json_number(in, json_get(in, node, "beta"), SPRT_ERROR_MIN, SPRT_ERROR_MAX);
    return test;
}

static comparison_plan read_comparison(json_in *in, const cJSON *node) {
    comparison_plan asked = {.is_wanted = node != NULL};
    asked.on_margin = json_choice(in, json_get(in, node, "on"), compared_measure_names,
                                  COUNT_OF(compared_measure_names));
    asked.tolerance = json_number(in, json_get(in, node, "tolerance"), 0, SPRT_MARGIN_MAX);
    return asked;
}

enum { NEW_SCHEDULE_VERSION = 4 };

// Only these runs are marked as old, so that old and new shards of any other still merge.
static bool had_other_schedule(const plan *self) {
    return self->format == FORMAT_SWISS || (self->setup.field.count > SEATS && !self->paired);
}

budget plan_read_budget(json_in *in) {
    budget stored;
    stored.games = json_int(in, json_find(in, in->root, "games"), 0, BUDGET_GAMES_MAX);
    stored.duration_ms =
        json_int(in, json_find(in, in->root, "duration_ms"), 0, BUDGET_DURATION_MAX_MS);
    stored.is_extended = json_bool(in, json_find(in, in->root, "extended"));
    return stored;
}

static void read_plan(plan *self, json_in *in) {
    const cJSON *root = in->root;
    const cJSON *keep = json_find(in, root, "keep");
    int version = json_version(in, PLAN_VERSION);
    self->format =
        (run_format)json_choice(in, json_get(in, root, "format"), run_format_names, FORMAT_KINDS);
    self->budget = plan_read_budget(in);
    self->rounds = (int)json_int(in, json_find(in, root, "rounds"), 0, PLAN_ROUNDS_MAX);
    self->candidates = (int)json_int(in, json_get(in, root, "candidates"), 1, PLAN_CANDIDATES_MAX);
    self->paired = json_bool(in, json_get(in, root, "paired"));
    self->luck = json_bool(in, json_get(in, root, "luck"));
    self->shard = (int)json_int(in, json_get(in, root, "shard"), 1, PLAN_SHARDS_MAX);
    self->shards = (int)json_int(in, json_get(in, root, "shards"), 1, PLAN_SHARDS_MAX);
    self->keep = keep ? json_int(in, keep, 0, PLAN_KEEP_ALL) : PLAN_KEEP_ALL;
    self->sprt = read_sprt(in, json_find(in, root, "sprt"));
    self->compare = read_comparison(in, json_find(in, root, "compare"));
    play_setup_read(&self->setup, in);
    self->has_old_schedule = json_bool(in, json_find(in, root, "old_schedule")) ||
                             (version < NEW_SCHEDULE_VERSION && had_other_schedule(self));
    failure why;
    if (!in->failed && !plan_check(self, &why))
        json_reject(in, root, "%s", why.message);
}

static bool refuse_folder(const char *folder, const char *name, failure *why) {
    failure_set(why, "%s is not a run directory: it has no %s", folder, name);
    if (path_holds(folder, TUNING_FILE))
        return fail_hint(why, "it is a tuning; to see its result, use ref resume");
    if (path_holds(folder, LEAGUE_FILE))
        return fail_hint(why, "it is a league; to play more games, use ref league play");
    if (path_holds(folder, DRAFT_FILE))
        return fail_hint(
            why, "this run has not begun yet; if it was killed, type the same command again");
    return false;
}

static bool parse_file(plan_parser *parse, void *target, const char *path, failure *why) {
    text_file text = {0};
    bool ok = text_read(&text, path, PLAN_SIZE_MAX, why) &&
              parse(target, (json_source){text.content.data, path, 1}, why);
    text_destroy(&text);
    return ok;
}

bool plan_load_as(plan_parser *parse, void *target, play_setup *setup, const char *folder,
                  const char *name, failure *why) {
    char *real = path_real(folder);
    if (!real)
        return fail_errno(why, "cannot open the run directory %s", folder);
    char *path = path_join(folder, name);
    bool ok =
        path_exists(path) ? parse_file(parse, target, path, why) : refuse_folder(folder, name, why);
    setup->found_in = real;
    free(path);
    return ok;
}

static bool parse_budget(void *self, json_source source, failure *why) {
    json_in in;
    if (json_in_open(&in, source, why))
        *(budget *)self = plan_read_budget(&in);
    return json_in_close(&in);
}

bool plan_refresh_budget(budget *self, const char *folder, const char *name, failure *why) {
    char *path = path_join(folder, name);
    bool ok = parse_file(parse_budget, self, path, why);
    free(path);
    return ok;
}

static bool parse_plan(void *self, json_source source, failure *why) {
    *(plan *)self = (plan){0};
    json_in in;
    if (json_in_open(&in, source, why))
        read_plan(self, &in);
    return json_in_close(&in);
}

bool plan_load(plan *self, const char *folder, failure *why) {
    *self = (plan){0};
    return plan_load_as(parse_plan, self, &self->setup, folder, PLAN_FILE, why);
}

bool plan_load_setup(play_setup *setup, const char *folder, failure *why) {
    plan run;
    bool ok = plan_load(&run, folder, why);
    *setup = run.setup;
    return ok;
}
