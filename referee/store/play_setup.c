#include "referee/store/play_setup.h"

#include "referee/store/bots_json.h"
#include "referee/store/old_formats.h"
#include "replays/outcome.h"
#include "replays/replay.h"

#include <stdlib.h>

void play_setup_destroy(play_setup *self) {
    replace_string(&self->home, NULL);
    replace_string(&self->made_in, NULL);
    replace_string(&self->found_in, NULL);
    string_list_destroy(&self->environment);
    deals_destroy(&self->deals);
    roster_destroy(&self->field);
    judge_destroy(&self->judge);
}

void play_setup_copy_terms(play_setup *self, const play_setup *other) {
    self->rules = other->rules;
    self->limits = other->limits;
    self->seed = other->seed;
    judge_copy(&self->judge, &other->judge);
}

static const char *game_of(const play_setup *self) {
    return self->judge.command ? "an outside judge" : self->rules->name;
}

bool play_setup_check_game(const play_setup *self, const char *name, const play_setup *other,
                           const char *other_name, failure *why) {
    if (self->rules != other->rules)
        return fail(why, "%s holds games of %s, but %s holds games of %s; they cannot be combined",
                    name, game_of(self), other_name, game_of(other));
    if (!judge_is_same(&self->judge, &other->judge))
        return fail(why,
                    "%s and %s cannot be combined: they have different judges (command or files)",
                    name, other_name);
    return true;
}

void play_setup_write(const play_setup *self, json_node root) {
    json_add_string(root, "rules", self->rules->name);
    json_add_u64(root, "seed", self->seed);
    limits_write(root, &self->limits);
    if (self->judge.command) {
        json_node judge = json_add_object(root, "judge");
        stored_add_bytes(judge, "command", self->judge.command);
        json_add_int(judge, "ms", self->judge.limit_ms);
        json_add_string(judge, "version", self->judge.version.text);
        if (self->judge.has_short_seeds)
            json_add_bool(judge, "short_seeds", true);
    }
    if (self->is_warm)
        json_add_bool(root, "warm", true);
    if (self->warm_doubt.length)
        json_add_string(root, "warm_doubt", self->warm_doubt.text);
    stored_add_bytes(root, "cwd", self->home);
    if (self->made_in) {
        stored_add_bytes(root, "made_in", self->made_in);
        json_node values = json_add_object(root, "environment");
        for (int i = 0; i < self->environment.count; i += 2)
            stored_add_bytes(values, self->environment.at[i], self->environment.at[i + 1]);
    }
    stored_bots_write(&self->field, root);
    deals_write(&self->deals, root);
}

static void read_judge(outside_judge *judge, json_in *in, const cJSON *node) {
    judge->command = stored_require_bytes(in, node, "command");
    judge->limit_ms = (int)json_int(in, json_get(in, node, "ms"), 0, LIMIT_MS_MAX);
    judge->version = stored_read_digest(in, json_get(in, node, "version"));
    judge->has_short_seeds = json_bool(in, json_find(in, node, "short_seeds"));
}

static void read_environment(play_setup *self, json_in *in) {
    const cJSON *values = json_as(in, json_find(in, in->root, "environment"), cJSON_Object);
    for (const cJSON *node = values ? values->child : NULL; node; node = node->next) {
        char *value = cJSON_IsString(node) ? stored_get_bytes(in, values, node->string) : NULL;
        if (value) {
            string_list_add(&self->environment, node->string);
            string_list_take(&self->environment, value);
        }
    }
}

void play_setup_read_any(play_setup *self, json_in *in) {
    const cJSON *judge = json_find(in, in->root, "judge");
    if (judge)
        read_judge(&self->judge, in, judge);
    self->rules = judge ? &judged_rules : rules_read(in, in->root);
    self->seed = json_u64(in, json_get(in, in->root, "seed"));
    self->limits = limits_read(in, json_get(in, in->root, "limits"));
    self->field.sandboxed = self->limits.sandbox;
    self->is_warm = json_bool(in, json_find(in, in->root, "warm"));
    phrase_set(&self->warm_doubt, "%s", json_string(in, json_find(in, in->root, "warm_doubt")));

    self->home = stored_require_bytes(in, in->root, "cwd");
    self->made_in = stored_get_bytes(in, in->root, "made_in");
    read_environment(self, in);
    stored_bots_read(&self->field, in);
    if (!judge)
        deals_read(&self->deals, in, self->rules);
    if (!in->failed)
        old_formats_finish(&self->field, self->home, !self->made_in, in->source.name);
}

void play_setup_read(play_setup *self, json_in *in) {
    play_setup_read_any(self, in);
    if (self->field.count < 2)
        json_reject(in, json_get(in, in->root, "bots"), "a run needs at least two bots");
}
