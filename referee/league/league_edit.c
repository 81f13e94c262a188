#include "referee/league/league_edit.h"

#include "referee/bot/version.h"
#include "replays/names.h"
#include "support/files/disk.h"
#include "support/system/memory.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

static bool refuse_change(const league_request *request, failure *why) {
    failure_set(why,
                "the rules, limits and seed of %s were set when it was started, and cannot change",
                request->folder);
    return fail_hint(why, "leave those options out, or start another league with --league DIR");
}

static bool apply_options_keeping_seed(const league_request *request, play_setup *setup,
                                       failure *why) {
    uint64_t seed = setup->seed;
    bool ok = request->apply_options(request->context, setup, why);
    if (!request->gives_seed)
        setup->seed = seed;
    return ok;
}

// A judge that the user names is found from here. The league's own is found from where it was
// named, unless that folder has gone. Either must be the one that the league knows, if any.
static bool find_judge(const league_request *request, outside_judge *judge, const char *home,
                       failure *why) {
    if (!judge->command)
        return true;
    bool is_at_home = !request->gives_judge && home && path_is_folder(home);
    return judge_resolve(judge, is_at_home ? home : ".", why);
}

static bool keep_terms(const league_request *request, const play_setup *own, play_setup *terms,
                       failure *why) {
    play_setup_copy_terms(terms, own);
    if (!apply_options_keeping_seed(request, terms, why))
        return false;
    bool are_same = terms->rules == own->rules && terms->seed == own->seed &&
                    limits_are_same(&terms->limits, &own->limits);
    return are_same || refuse_change(request, why);
}

static bool is_other_limit(int own, int common) {
    return own != LIMIT_UNSET && own != common;
}

bool league_check_own_limits(const roster *field, const game_limits *limits, failure *why) {
    for (int i = 0; i < field->count; i++) {
        const bot_entry *bot = &field->at[i];
        if (is_other_limit(bot->ready_ms, limits->ready_ms) ||
            is_other_limit(bot->move_ms, limits->move_ms)) {
            failure_set(why,
                        "%s has its own time limits, but all bots in a league have the same limits",
                        bot->name);
            return fail_hint(why, "add the bot by itself, without its own limits");
        }
    }
    return true;
}

static bool check_setup_of_run(const play_setup *terms, const char *folder,
                               const play_setup *played, const char *run, failure *why) {
    // Other rules have other limits too, and are the better reason to give.
    if (terms->rules != played->rules)
        return play_setup_check_game(terms, folder, played, run, why);
    if (!limits_are_same(&terms->limits, &played->limits)) {
        failure_set(why, "the limits of %s differ from the limits of %s", run, folder);
        return fail_hint(why,
                         "add its bots by themselves, or start another league with --league DIR");
    }
    return league_check_own_limits(&played->field, &terms->limits, why) ||
           fail_prefix(why, "%s", run);
}

static bool check_run(const play_setup *terms, const char *folder, const char *run, failure *why) {
    play_setup played;
    bool ok =
        plan_load_setup(&played, run, why) && check_setup_of_run(terms, folder, &played, run, why);
    play_setup_destroy(&played);
    return ok;
}

// `earlier` is given what the terms are taken from: the league, the run, or nothing.
static bool choose_terms(const league_request *request, const char *run, league *earlier,
                         play_setup *terms, failure *why) {
    const play_setup *own = &earlier->setup;
    if (league_is_at(request->folder)) {
        if (!league_load(earlier, request->folder, why) || !keep_terms(request, own, terms, why))
            return false;
    } else {
        if (run && !plan_load_setup(&earlier->setup, run, why))
            return false;
        if (run)
            play_setup_copy_terms(terms, own);
        if (!request->apply_options(request->context, terms, why))
            return false;
    }
    if (own->judge.command && !request->gives_judge)
        replace_string(&terms->home, xstrdup_or_null(own->home));
    // A run brings its results, whatever has become of its judge.
    if (run && !request->gives_judge)
        return true;
    return find_judge(request, &terms->judge, own->home, why);
}

bool league_choose_terms(const league_request *request, const char *run, play_setup *terms,
                         failure *why) {
    league earlier = {0};
    bool ok = choose_terms(request, run, &earlier, terms, why);
    league_destroy(&earlier);
    if (!ok)
        return false;
    return !run || check_run(terms, request->folder, run, why);
}

bool league_vary_terms(const league_request *request, const char *home, play_setup *terms,
                       failure *why) {
    const game_rules *rules = terms->rules;
    game_limits limits = terms->limits;
    if (!apply_options_keeping_seed(request, terms, why))
        return false;
    if (terms->rules != rules || !limits_are_same(&terms->limits, &limits))
        return refuse_change(request, why);
    return find_judge(request, &terms->judge, home, why);
}

static void start_league(league *self, const char *folder, const play_setup *terms) {
    self->folder = xstrdup(folder);
    self->members = xcalloc(ROSTER_MAX, sizeof *self->members);
    self->setup.home = xstrdup_or_null(terms->home);
    play_setup_copy_terms(&self->setup, terms);
}

static bool check_is_league(const char *folder, failure *why) {
    league stored;
    bool ok = league_load(&stored, folder, why);
    league_destroy(&stored);
    return ok;
}

bool league_edit_begin(league_edit *self, const char *folder, const play_setup *terms,
                       failure *why) {
    *self = (league_edit){.lock = DISK_CLOSED};
    // Taking the lock makes the folder, which a mistyped name should not do.
    if (!terms && !check_is_league(folder, why))
        return false;
    self->lock = league_lock(folder, why);
    if (self->lock == DISK_CLOSED)
        return false;
    if (terms && !league_is_at(folder))
        start_league(&self->stored, folder, terms);
    else if (!league_load(&self->stored, folder, why))
        return false;
    league_remove_strays(&self->stored);
    // Somebody else may have started the league since the terms were chosen.
    const game_rules *rules = self->stored.setup.rules;
    if (terms && terms->rules != rules)
        return fail(why, "%s is a league of %s", folder, rules->name);
    if (terms && !limits_are_same(&terms->limits, &self->stored.setup.limits))
        return fail(why, "%s has just been started with other limits", folder);
    return true;
}

void league_edit_end(league_edit *self) {
    disk_close(self->lock);
    league_destroy(&self->stored);
}

bool league_edit_add_bots(league_edit *self, roster *field, const char *note,
                          league_entry entries[], int *added, progress *line, failure *why) {
    bool ok = true;
    int count = 0;
    while (ok && count < field->count) {
        progress_step(line, count, field->count, "copying bots");
        league_entry *entry = &entries[count];
        ok = league_add_bot(&self->stored, &field->at[count], note, &entry->member, &entry->kind,
                            why);
        count += ok;
    }
    progress_clear(line);
    failure later; // An earlier one is the one to report.
    bool is_saved = count > 0 && league_save(&self->stored, ok ? why : &later);
    *added = is_saved ? count : 0;
    return ok && is_saved;
}

// The member that is this version, or -1.
static int find_past(const league *self, const past_version *past) {
    for (int i = 0; i < self->setup.field.count; i++) {
        const bot_entry *bot = &self->setup.field.at[i];
        if (version_equals(bot->version, past->version) || strcmp(bot->command, past->command) == 0)
            return i;
    }
    return -1;
}

// The number of the nearest ancestor that the league has, as some may not build; or 0.
static int find_ancestor(const league *self, const lineage *all, const past_version *past) {
    for (int place = past->parent; place >= 0; place = all->at[place].parent) {
        int member = find_past(self, &all->at[place]);
        if (member >= 0)
            return member + 1;
    }
    return 0;
}

bool league_edit_add_past(league_edit *self, bot_entry *bot, const lineage *all,
                          const past_version *past, int *member, failure *why) {
    char note[LEAGUE_NOTE_MAX + 1];
    char *subject = escape_bytes_copy(past->subject, strlen(past->subject));
    format_message(note, sizeof note, "%s", subject);
    free(subject);
    int ancestor = find_ancestor(&self->stored, all, past);
    entry_kind kind;
    if (!league_add_bot(&self->stored, bot, note, member, &kind, why))
        return false;
    league_member *added = &self->stored.members[*member];
    replace_string(&added->added, xstrdup(past->date));
    if (kind == ENTRY_NEW)
        added->edited_from = ancestor;
    return league_save(&self->stored, why);
}

bool league_has_past(const league *self, const past_version *past) {
    int member = find_past(self, past);
    return member >= 0 && league_can_play(self, member);
}

bool league_edit_add_run(league_edit *self, const char *path, const char *note, results *pooled,
                         int *games, failure *why) {
    return league_add_run(&self->stored, path, note, pooled, games, why) &&
           league_save(&self->stored, why);
}

static bool find_member(const league *self, const char *name, int *member, failure *why) {
    *member = league_find(self, name);
    if (*member >= 0)
        return true;
    failure_set(why, "%s has no version called %s", self->folder, name);
    return fail_hint(why, "ref league show lists them");
}

static bool retire_members(league *self, char *const names[], int count, failure *why) {
    for (int i = 0; i < count; i++) {
        int member;
        if (!find_member(self, names[i], &member, why))
            return false;
        self->members[member].is_retired = true;
    }
    return true;
}

static bool remove_members(league *self, char *const names[], int count, failure *why) {
    for (int i = 0; i < count; i++) {
        int member;
        if (!find_member(self, names[i], &member, why))
            return false;
        self->members[member].is_removed = true;
    }
    for (int member = 0; member < self->setup.field.count; member++)
        if (!self->members[member].is_removed)
            return true;
    failure_set(why, "a league needs at least one version");
    return fail_hint(why, "add the new one first, or start another league with --league DIR");
}

static bool check_name_is_free(const league *self, int member, const char *name, failure *why) {
    int owner = league_find_owner(self, name);
    if (owner < 0 || owner == member)
        return true;
    const char *present_name = self->setup.field.at[owner].name;
    if (strcmp(present_name, name) != 0)
        failure_set(why, "the name %s is already used in the stored games of %s", name,
                    present_name);
    else
        failure_set(why, "%s already has a %sversion called %s", self->folder,
                    self->members[owner].is_removed ? "removed " : "", name);
    return fail_hint(why, "choose another name");
}

static bool give_name(league *self, int member, const char *name, failure *why) {
    if (!check_name_is_free(self, member, name, why))
        return false;
    bot_entry *bot = &self->setup.field.at[member];
    if (!string_list_has(&bot->stored.former_names, bot->name))
        string_list_add(&bot->stored.former_names, bot->name);
    replace_string(&bot->name, xstrdup(name));
    return true;
}

// `names` are the old one and the new one.
static bool rename_member(league *self, char *const names[], int count, failure *why) {
    const char *wanted = names[1];
    int member;
    if (!find_member(self, names[0], &member, why))
        return false;
    if (wanted[0] == '\0' || strlen(wanted) > NAME_SIZE_MAX)
        return fail(why, "a bot's name must have from 1 to %d bytes", NAME_SIZE_MAX);
    char *name = escape_bytes_copy(wanted, strlen(wanted));
    bool ok = give_name(self, member, name, why);
    free(name);
    return ok;
}

typedef bool member_change(league *self, char *const names[], int count, failure *why);

static bool change_members(const char *folder, member_change *change, char *const names[],
                           int count, failure *why) {
    league_edit edit;
    bool ok = league_edit_begin(&edit, folder, NULL, why) &&
              change(&edit.stored, names, count, why) && league_save(&edit.stored, why);
    league_edit_end(&edit);
    return ok;
}

bool league_retire(const char *folder, char *const names[], int count, failure *why) {
    return change_members(folder, retire_members, names, count, why);
}

bool league_remove(const char *folder, char *const names[], int count, failure *why) {
    return change_members(folder, remove_members, names, count, why);
}

bool league_rename(const char *folder, char *const old_and_new[2], failure *why) {
    return change_members(folder, rename_member, old_and_new, 2, why);
}

static bool replace_judge(const league_request *request, league *self, failure *why) {
    bool has_games = self->games_size > 0 || self->run_count > 0;
    if (has_games)
        return true;
    play_setup *setup = &self->setup;
    replace_string(&setup->home, NULL);
    judge_destroy(&setup->judge);
    if (!apply_options_keeping_seed(request, setup, why))
        return false;
    return judge_resolve(&setup->judge, ".", why) && league_save(self, why);
}

bool league_adopt_judge(const league_request *request, failure *why) {
    league_edit edit;
    bool ok = league_edit_begin(&edit, request->folder, NULL, why) &&
              replace_judge(request, &edit.stored, why);
    league_edit_end(&edit);
    return ok;
}
