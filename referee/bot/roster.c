#include "referee/bot/roster.h"

#include "referee/bot/command.h"
#include "referee/bot/copy.h"
#include "referee/bot/gather.h"
#include "referee/bot/resolve.h"
#include "referee/bot/revision.h"
#include "referee/bot/roster_notes.h"
#include "referee/bot/sandbox.h"
#include "referee/bot/search.h"
#include "referee/bot/version.h"
#include "referee/compile/source_text.h"
#include "replays/names.h"
#include "support/files/path.h"
#include "support/system/shell.h"
#include "support/system/system.h"
#include "support/text/escape.h"

#include <stdlib.h>
#include <string.h>

enum { SLOW_SIZE = 100 * MIB }; // A bot this large takes a while to copy and digest.

void roster_destroy(roster *self) {
    for (int i = 0; i < self->count; i++)
        bot_destroy(&self->at[i]);
    free(self->at);
    string_list_destroy(&self->includes);
    string_list_destroy(&self->secrets);
    string_list_destroy(&self->passed_over);
    workshop_destroy(&self->shop);
    *self = (roster){0};
}

bool roster_add(roster *self, const char *command, const char *name, const char *folder,
                failure *why) {
    if (self->count == ROSTER_MAX)
        return fail(why, "more than the limit of %d bots", ROSTER_MAX);
    if (name && (name[0] == '\0' || strlen(name) > NAME_SIZE_MAX))
        return fail(why, "a bot's name must have from 1 to %d bytes", NAME_SIZE_MAX);
    self->at = array_extend(self->at, self->count, sizeof *self->at);
    self->at[self->count++] = (bot_entry){
        .command = xstrdup(command),
        .name = name ? escape_bytes_copy(name, strlen(name)) : NULL,
        .folder = folder ? path_join(NULL, folder) : NULL, // with slashes, as runs keep it
        .ready_ms = LIMIT_UNSET,
        .move_ms = LIMIT_UNSET,
        .is_named = name != NULL,
    };
    return true;
}

bool roster_add_exact(roster *self, const char *command, const char *name, failure *why) {
    if (!roster_add(self, command, name, NULL, why))
        return false;
    self->at[self->count - 1].is_exact = true;
    return true;
}

// Whether the word also means something where there is no such file: a bundled bot, or a program on
// PATH.
static bool has_other_meaning(const char *first) {
    const char *name = path_starts_alike(first, "./", 2) ? first + 2 : first;
    char *program = path_has_folder(first) ? NULL : system_find_program(first);
    bool has_meaning =
        program || catalogue_find((word){name, (int)strlen(name)}, &(bundled_bot){0});
    free(program);
    return has_meaning;
}

static bool add_from_git(roster *self, const char *text, failure *why) {
    string_list commands = {0};
    bool ok = revision_list_bots(text, &self->shop, &commands, why);
    for (int i = 0; ok && i < commands.count; i++)
        ok = roster_add(self, commands.at[i], NULL, NULL, why);
    string_list_destroy(&commands);
    return ok;
}

bool roster_add_any(roster *self, const char *text, failure *why) {
    if (revision_is_named(text, NULL))
        return add_from_git(self, text, why);
    if (!path_is_folder(text))
        return roster_add(self, text, NULL, NULL, why);
    search_result found;
    bool ok = search_folder(text, &self->shop, &found, why);
    if (ok && found.bots.count == 0)
        ok = has_other_meaning(text) ? roster_add(self, text, NULL, NULL, why)
                                     : search_fail_empty(text, &found, why);
    for (int i = 0; ok && i < found.bots.count; i++) {
        char *command = xsprintf("%s%s", path_guard(found.bots.at[i]), found.bots.at[i]);
        ok = roster_add(self, command, NULL, NULL, why);
        free(command);
    }
    if (found.bots.count > 0)
        string_list_add_all(&self->passed_over, &found.passed_over, 0);
    search_result_destroy(&found);
    return ok;
}

static bool fail_several(const char *folder, const search_result *found, failure *why) {
    char *list = search_list(&found->bots);
    failure_set(why, "%s is a folder of %d bots, but only one bot is needed here", folder,
                found->bots.count);
    failure_hint(why, "name one of these: %s", list);
    free(list);
    return false;
}

// The way from a folder to the bot that was found by it. The files/ of a kept copy leads up to
// that.
static const char *path_from(const char *folder, const char *bot) {
    if (strcmp(folder, ".") == 0)
        return bot;
    return path_is_within(folder, bot) ? bot + strlen(folder) : "..";
}

// Puts the folder's one bot in the place of the folder.
static bool enter_folder(roster *self, bot_entry *bot, const command_head *head, const char *folder,
                         failure *why) {
    search_result found;
    bool ok = search_folder(folder, &self->shop, &found, why);
    if (ok && found.bots.count > 1) {
        ok = fail_several(folder, &found, why);
    } else if (ok && found.bots.count == 0) {
        ok = has_other_meaning(head->first) || search_fail_empty(folder, &found, why);
    } else if (ok) {
        char *first = xsprintf("%s/%s", head->first, path_from(folder, found.bots.at[0]));
        replace_string(&first, path_tidy(first));
        replace_string(&bot->command, command_replace_first(bot->command, head, first));
        string_list_add_all(&self->passed_over, &found.passed_over, 0);
        free(first);
    }
    search_result_destroy(&found);
    return ok;
}

// Whether the user has an executable that is called like a bundled bot.
static bool is_users_namesake(const char *first, const char *path) {
    if (!catalogue_find((word){first, (int)strlen(first)}, &(bundled_bot){0}))
        return false;
    char *own = command_find_bundled(first);
    bool is_users = path_is_executable(path) && !path_is_same_file(path, own);
    free(own);
    return is_users;
}

// Makes the command lead straight to the bot, if it names a folder or a bundled bot's namesake.
static bool find_named_bot(roster *self, bot_entry *bot, failure *why) {
    const char *start = bot->folder ? bot->folder : bot->base;
    command_head head = command_head_of(bot->command, start);
    char *path = command_locate(start, head.first);
    char *program = path_has_folder(head.first) ? NULL : system_find_program(head.first);
    // With arguments, as in "java -jar bot.jar", a program on PATH comes before a folder.
    bool is_folder = head.first[0] && path_is_folder(path) && !(program && head.rest[0]);
    bool ok = true;
    if (is_folder) {
        replace_string(&path, path_tidy(path));
        ok = enter_folder(self, bot, &head, path, why);
    } else if (is_users_namesake(head.first, path)) {
        char *first = xsprintf("./%s", head.first);
        replace_string(&bot->command, command_replace_first(bot->command, &head, first));
        free(first);
    }
    free(program);
    free(path);
    command_head_destroy(&head);
    return ok;
}

// A version that a run or a league has kept can be named by its folder.
static void find_named_copy(bot_entry *bot) {
    char *path = command_locate(bot->base, bot->command);
    if (path_is_folder(path))
        bot->copy = copy_find(path);
    free(path);
}

static bool find_bot(roster *self, bot_entry *bot, failure *why) {
    if (!resolve_check_command(bot->command, why))
        return false;
    if (revision_is_named(bot->command, bot->folder ? bot->folder : bot->base))
        return revision_open(bot, &self->includes, &self->shop, why);
    if (!find_named_bot(self, bot, why))
        return false;
    find_named_copy(bot);
    return true;
}

static bool open_bot(roster *self, bot_entry *bot, failure *why) {
    bool is_as_typed = !bot->copy && !bot->is_exact && !bot->build.command;
    if (is_as_typed && !find_bot(self, bot, why))
        return false;
    return resolve_open(bot, why) && gather_code(bot, &self->shop, why);
}

// What stands before the names of the bot's files where the user is shown them: "bots/", or for
// one from git "1a2b3c4:bots/". The result is owned.
static char *root_to_show(const bot_entry *bot) {
    const char *folder = bot->files.folder;
    const char *depth = file_set_depth(&bot->files);
    char *root = depth[0] ? xstrndup(folder, (size_t)(depth - folder)) : xsprintf("%s/", folder);
    char *top = path_real(bot->checkout.root ? bot->checkout.root : ".");
    if (top && path_is_within(top, root) && root[strlen(top)] == '/')
        replace_string(&root, xstrdup(root + strlen(top) + 1));
    if (bot->checkout.root)
        replace_string(&root,
                       xsprintf("%.*s:%s", GIT_SHOWN_DIGITS, bot->checkout.place.commit, root));
    replace_string(&root, escape_bytes_copy(root, strlen(root)));
    free(top);
    return root;
}

// From here on the user's edits change nothing: what is digested, built and played is this copy.
static bool take_copy(roster *self, int index, failure *why) {
    bot_entry *bot = &self->at[index];
    if (bot->files.count == 0) {
        failure_set(why, "ref cannot tell its files from its build command");
        return fail_hint(
            why,
            "in the roster, give the bot a folder with dir = ..., or its files with include = ...");
    }
    if (!scratch_open(&self->shop.scratch, why))
        return false;
    bot->work = xsprintf("%s/%d", self->shop.scratch.path, self->first_folder + index + 1);
    bot->shown_root = root_to_show(bot);
    char *root = path_join(bot->work, "source");
    bool ok = file_set_move_to_copy(&bot->files, root, why);
    free(root);
    return ok;
}

static bool finish_bot(roster *self, int index, failure *why) {
    bot_entry *bot = &self->at[index];
    if (!bot->copy && !source_text_check(&bot->files, why))
        return false;
    if (!gather_mentioned(bot, self->sandboxed, self->shop.line, why) ||
        !revision_check_files(bot, why))
        return false;
    if (self->shop.line && bot->files.size > SLOW_SIZE)
        progress_show(self->shop.line, "reading the %s of a bot's files",
                      format_bytes((double)bot->files.size).text);
    if (bot->plays_from_copy && !take_copy(self, index, why))
        return false;
    return version_take(bot, why);
}

// A kept copy lies in a folder such as "3-mybot". The result is owned.
static char *path_of_copy(const char *copy) {
    const char *name = path_base(copy);
    const char *after_number = name + strspn(name, "0123456789");
    bool has_number = *after_number == '-' && after_number[1];
    return xsprintf("%.*s%s/main", (int)(name - copy), copy, has_number ? after_number + 1 : name);
}

// The path as it was typed, but from the current folder. The result is owned.
static char *path_for_name(const bot_entry *bot, const char *typed) {
    const char *start = bot->folder ? bot->folder : bot->base;
    char *there = path_join(start, typed);
    char *path = path_tidy(path_exists(there) ? there : typed);
    free(there);
    // A file called main goes by its folder, which "main.py" and "../main.py" do not show.
    char *folder = path_folder(path);
    char *real = strspn(folder, "./") == strlen(folder) ? path_real(folder) : NULL;
    if (real && name_goes_by_folder(path) && path_exists(path))
        replace_string(&path, path_join(path_base(real), path_base(path)));
    free(real);
    free(folder);
    return path;
}

static name_source describe(const bot_entry *bot) {
    if (bot->name)
        return (name_source){.chosen = bot->name};
    if (bot->copy)
        return (name_source){.path = path_of_copy(bot->copy)};

    command_head head = command_head_of(bot->command, bot->folder ? bot->folder : bot->base);
    // The first word of any other command may be an interpreter.
    bool is_program_first = bot->files.language || bot->bundled.name[0] || !head.rest[0];
    name_source found = {0};
    if (is_program_first) {
        found.path = xstrdup(head.first);
        shell_words_split(head.rest, &found.variant);
    } else {
        found = name_source_of_command(head.line);
    }
    string_list_add_all(&found.variant, &head.variables, 0);
    if (bot->bundled.name[0])
        replace_string(&found.path, xstrdup(bot->bundled.name));
    else if (bot->checkout.root)
        replace_string(&found.path, revision_path_for_name(&bot->checkout.place));
    else
        replace_string(&found.path, path_for_name(bot, found.path));
    command_head_destroy(&head);
    return found;
}

static void name_all(roster *self) {
    name_source *sources = xcalloc((size_t)self->count, sizeof *sources);
    char **names = xcalloc((size_t)self->count, sizeof *names);
    for (int i = 0; i < self->count; i++)
        sources[i] = describe(&self->at[i]);
    names_choose(sources, self->count, names);
    for (int i = 0; i < self->count; i++) {
        name_source_destroy(&sources[i]);
        replace_string(&self->at[i].name, names[i]);
    }
    free(names);
    free(sources);
}

// The first of the bots before this one that is the same, or -1.
static int find_same(const roster *self, int kept, const bot_entry *bot) {
    for (int i = 0; !bot->is_named && i < kept; i++) {
        const bot_entry *other = &self->at[i];
        if (version_equals(other->version, bot->version) && other->ready_ms == bot->ready_ms &&
            other->move_ms == bot->move_ms)
            return i;
    }
    return -1;
}

// Drops each bot whose version an earlier one has. `repeats` has a list for each bot that stays,
// which is given the commands of those that go.
static void drop_repeats(roster *self, string_list repeats[]) {
    int kept = 0;
    int candidates = self->candidates;
    for (int i = 0; i < self->count; i++) {
        int same = find_same(self, kept, &self->at[i]);
        if (same < 0) {
            self->at[kept++] = self->at[i];
            continue;
        }
        string_list_add(&repeats[same], self->at[i].command);
        bot_destroy(&self->at[i]);
        self->candidates -= i < candidates;
    }
    self->count = kept;
}

static bool choose_players(roster *self, failure *why) {
    int given = self->count;
    string_list *repeats = xcalloc((size_t)given, sizeof *repeats);
    if (self->plays_each_version_once && given >= 3)
        drop_repeats(self, repeats);
    name_all(self);
    roster_note_repeats(self->at, repeats, self->count, &self->shop);
    for (int i = 0; i < given; i++)
        string_list_destroy(&repeats[i]);
    free(repeats);
    return self->count > 1 || self->count == given ||
           fail(why, "all %d bots are the same version, so there are no games to play", given);
}

static bool resolve_each(roster *self, failure *why) {
    for (int i = 0; i < self->count; i++) {
        progress_step(self->shop.line, i, self->count, "finding bots");
        if (!open_bot(self, &self->at[i], why))
            return bot_fail(&self->at[i], why);
    }
    if (!gather_includes(self->at, self->count, &self->includes, &self->shop, why))
        return false;
    for (int i = 0; i < self->count; i++) {
        progress_step(self->shop.line, i, self->count, "reading bots");
        if (!finish_bot(self, i, why))
            return bot_fail(&self->at[i], why);
    }
    return true;
}

bool roster_resolve(roster *self, failure *why) {
    bool ok = resolve_each(self, why);
    progress_clear(self->shop.line);
    if (!ok || !choose_players(self, why))
        return false;
    roster_note_bots(self->at, self->count, &self->passed_over, &self->shop);
    return true;
}

static bool run_builds(roster *self, failure *why) {
    build **builds = xcalloc((size_t)self->count, sizeof(build *));
    int *owners = xcalloc((size_t)self->count, sizeof *owners);
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        bot_entry *bot = &self->at[i];
        if (!bot->build.command && !bot->files.language)
            continue;
        bot_prepare_build(bot);
        owners[count] = i;
        builds[count++] = &bot->build;
    }
    int failed = -1;
    bool ok = builds_run(builds, count, &self->shop, &failed, why);
    if (!ok && failed >= 0)
        bot_fail(&self->at[owners[failed]], why);
    free(owners);
    free(builds);
    return ok;
}

bool roster_build(roster *self, failure *why) {
    self->shop.keeps_launchers = self->sandboxed;
    if (!run_builds(self, why))
        return false;
    for (int i = 0; i < self->count; i++)
        if (!resolve_launch(&self->at[i], why))
            return bot_fail(&self->at[i], why);
    return true;
}

// Follow with build_destroy, and free its folder.
static build plan_dynamic_build(const bot_entry *bot) {
    build again = {.flavour = BUILD_AS_JUDGE,
                   .files = &bot->files,
                   .folder = path_join(bot->work, "dynamic"),
                   .variables = &bot->variables};
    string_list_add_all(&again.defines, &bot->build.defines, 0);
    return again;
}

bool roster_build_dynamic(roster *self, const int bots[], int count, failure *why) {
    build *plans = xcalloc((size_t)count, sizeof *plans);
    build **builds = xcalloc((size_t)count, sizeof(build *));
    for (int i = 0; i < count; i++) {
        plans[i] = plan_dynamic_build(&self->at[bots[i]]);
        builds[i] = &plans[i];
    }
    self->shop.show_output = NULL;
    self->shop.show_note = NULL;
    bool ok = builds_run(builds, count, &self->shop, &(int){0}, why);
    for (int i = 0; i < count; i++) {
        if (ok)
            self->at[bots[i]].launch.dynamic_program = xstrdup(plans[i].product);
        free((char *)plans[i].folder);
        build_destroy(&plans[i]);
    }
    free(builds);
    free(plans);
    return ok;
}

static bool confine(const roster *self, const bot_entry *bot, launch *how, failure *why) {
    return !self->sandboxed || how->is_human || sandbox_wrap(bot, how, &self->secrets, why);
}

bool roster_confine(roster *self, failure *why) {
    for (int i = 0; i < self->count; i++)
        if (!confine(self, &self->at[i], &self->at[i].launch, why))
            return false;
    return true;
}

bool roster_vary(const roster *self, const bot_entry *bot, const char *command,
                 const string_list *variables, launch *how, failure *why) {
    if (!resolve_variant(bot, command, how, why))
        return bot_fail(bot, why);
    string_list_add_all(&how->variables, variables, 0);
    return confine(self, bot, how, why);
}
