#include "referee/bot/revision.h"

#include "referee/bot/command.h"
#include "replays/names.h"
#include "support/system/shell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LFS_POINTER_START "version https://git-lfs."

void revision_command_destroy(revision_command *self) {
    free(self->variables);
    free(self->revision);
    free(self->path);
    free(self->rest);
}

static const char *skip_variables(const char *command) {
    const char *at = command + strspn(command, SHELL_BLANKS);
    while (command_is_assignment(at)) {
        buffer variable = {0};
        at = shell_take_word(at, &variable);
        buffer_destroy(&variable);
        at += strspn(at, SHELL_BLANKS);
    }
    return at;
}

// The colon that ends a revision at the start of the text, or NULL. Within braces, as in
// "HEAD@{today 9:00}", a revision may have any sign.
static const char *find_colon(const char *text) {
    bool is_in_braces = false;
    for (const char *at = text; *at; at++) {
        if (*at == '{' || *at == '}')
            is_in_braces = *at == '{';
        else if (!is_in_braces && strchr(SHELL_BLANKS "\\'\"$;|&<>", *at))
            return NULL;
        else if (!is_in_braces && *at == ':')
            return at;
    }
    return NULL;
}

static bool exists_from(const char *folder, const char *path) {
    char *found = command_locate(folder, path);
    bool exists = path_exists(found);
    free(found);
    return exists;
}

static bool starts_with_revision(const char *text, const char *folder) {
    const char *colon = find_colon(text);
    if (!colon || colon == text || strchr("./~", text[0]) || path_is_absolute(text))
        return false;
    bool is_drive =
        colon == text + 1 && isalpha((unsigned char)text[0]) && colon[1] && strchr("/\\", colon[1]);
    command_head head = command_head_of(text, folder);
    bool is_file = exists_from(folder, head.first);
    command_head_destroy(&head);
    return !is_drive && !is_file;
}

// A path with spaces needs no quotes where nothing follows it.
static void take_path(revision_command *self, const char *text, const char *folder) {
    command_head head = command_head_of(text, folder);
    bool is_one_word = language_of(head.first) || exists_from(folder, head.first);
    bool is_all_path = !is_one_word && language_of(text);
    self->path = xstrdup(is_all_path ? text : head.first);
    self->rest = xstrdup(is_all_path ? "" : head.rest);
    command_head_destroy(&head);
}

revision_command revision_command_of(const char *command, const char *folder) {
    const char *line = skip_variables(command);
    revision_command self = {.variables = xstrndup(command, (size_t)(line - command))};
    // The revision is taken as it is typed, since cmd.exe's rules would drop the ^ of HEAD^.
    if (starts_with_revision(line, folder)) {
        const char *colon = find_colon(line);
        self.revision = xstrndup(line, (size_t)(colon - line));
        take_path(&self, colon + 1, folder);
        return self;
    }
    take_path(&self, line, folder);
    if (starts_with_revision(self.path, folder)) { // It stood in quotes.
        const char *colon = find_colon(self.path);
        self.revision = xstrndup(self.path, (size_t)(colon - self.path));
        replace_string(&self.path, xstrdup(colon + 1));
    }
    return self;
}

bool revision_is_named(const char *command, const char *folder) {
    revision_command typed = revision_command_of(command, folder);
    bool is_named = typed.revision != NULL;
    revision_command_destroy(&typed);
    return is_named;
}

void revision_add_words(const revision_command *typed, string_list *list) {
    shell_words_split(typed->variables, list);
    shell_words_split(typed->rest, list);
}

// The path from the current folder, in a form that cannot be taken for one from the top.
static char *path_from_here(const git_place *place) {
    file_set here;
    char *path = path_join(place->top, place->path);
    if (file_set_open(&here, ".", &(failure){0}))
        replace_string(&path, file_set_name_for(&here, path));
    bool is_at_top = here.folder && path_equals(here.folder, place->top);
    if (!is_at_top && !text_starts_with(path, "../") && !path_is_absolute(path))
        replace_string(&path, xsprintf("./%s", path));
    file_set_destroy(&here);
    return path;
}

static char *write_command(const revision_command *typed, const char *revision, const char *path) {
    char *first = xsprintf("%s:%s", revision, path);
    buffer command = {0};
    buffer_add_text(&command, typed->variables);
    shell_quote(&command, first);
    buffer_add_text(&command, typed->rest);
    free(first);
    return buffer_release(&command);
}

char *revision_write_command(const revision_command *typed, const git_place *place) {
    char *commit = xstrndup(place->commit, GIT_KEPT_DIGITS);
    char *path = path_from_here(place);
    char *command = write_command(typed, commit, path);
    free(path);
    free(commit);
    return command;
}

char *revision_keep(const char *command, const char *resolved, const char *folder) {
    revision_command typed = revision_command_of(command, folder);
    revision_command own = revision_command_of(resolved, folder);
    char *kept = typed.revision && own.revision ? write_command(&typed, own.revision, own.path)
                                                : xstrdup(command);
    revision_command_destroy(&own);
    revision_command_destroy(&typed);
    return kept;
}

// The path made absolute, although its last folders may be gone by now. `folder` is given the
// nearest one that is there. Both are owned.
static char *make_absolute(const char *typed, char **folder) {
    char *path = path_tidy(typed);
    char *there = xstrdup(path);
    char *rest = xstrdup("");
    while (!path_is_folder(there) && strcmp(there, ".") != 0 && path_base(there)[0]) {
        replace_string(&rest, xsprintf("/%s%s", path_base(there), rest));
        replace_string(&there, path_folder(there));
    }
    *folder = path_real(there);
    replace_string(&path, xsprintf("%s%s", *folder ? *folder : there, rest));
    free(rest);
    free(there);
    return path;
}

static bool fail_absent(const revision_command *typed, const char *whole, workshop *shop,
                        const git_place *place, failure *why) {
    git_place latest = {place->top, "HEAD", place->path};
    if (path_exists(whole) && !git_has(&latest, shop)) {
        failure_set(why, "%s is untracked: git has no commit of it in %s", typed->path,
                    typed->revision);
        return fail_hint(why, "commit it first, with git add and git commit");
    }
    failure_set(why, "%s is not in %s (%.*s)", typed->path, typed->revision, GIT_SHOWN_DIGITS,
                place->commit);
    return fail_hint(
        why, "give the path that the file had in that commit; git log --follow --stat shows it");
}

// To git, a bare path starts from the top, and to everything else from the current folder. Either
// will do, where only one of them leads anywhere.
static bool choose_path(const revision_command *typed, const char *whole, workshop *shop,
                        git_place *place, failure *why) {
    bool is_bare = typed->path[0] != '.' && !path_is_absolute(typed->path);
    git_place from_top = {place->top, place->commit, path_tidy(typed->path)};
    bool is_here = git_has(place, shop);
    bool is_at_top = is_bare && typed->path[0] && strcmp(from_top.path, place->path) != 0 &&
                     git_has(&from_top, shop);
    char *other = path_from_here(&from_top);
    bool ok = true;
    if (is_here && is_at_top) {
        failure_set(why, "%s has two files %s: one here, and one at the top of the repository",
                    typed->revision, typed->path);
        ok = fail_hint(why, "name %s:./%s or %s:%s", typed->revision, typed->path, typed->revision,
                       other);
    } else if (is_at_top) {
        replace_string(&place->path, xstrdup(from_top.path));
    } else if (!is_here) {
        ok = fail_absent(typed, whole, shop, place, why);
    }
    free(other);
    free(from_top.path);
    return ok;
}

static bool find_in_repository(const revision_command *typed, const char *whole, const char *folder,
                               workshop *shop, git_place *place, failure *why) {
    if (!git_find_top(folder, shop, &place->top, why))
        return false;
    if (!git_find_commit(place->top, typed->revision, shop, &place->commit, why))
        return false;
    place->path = xstrdup_or_null(git_path_from(place->top, whole));
    if (!place->path)
        return fail(why, "%s lies outside the git repository in %s", typed->path, place->top);
    return choose_path(typed, whole, shop, place, why);
}

// The repository is the one in which the path lies.
static bool find_place(const revision_command *typed, const char *start, workshop *shop,
                       git_place *place, failure *why) {
    *place = (git_place){0};
    char *path = command_locate(start, typed->path);
    char *folder;
    char *whole = make_absolute(path, &folder);
    bool ok = folder ? find_in_repository(typed, whole, folder, shop, place, why)
                     : fail_errno(why, "cannot find the folder of %s", typed->path);
    free(whole);
    free(folder);
    free(path);
    return ok;
}

// A program would have to play in place, and it has none.
static bool fail_no_source(const char *path, failure *why) {
    failure_set(why, "%s is not a source file, and ref takes only source files from git", path);
    return fail_hint(why, "name the bot's source, or check that commit out with git worktree add");
}

// `paths` is given those of the source files, from the top.
static bool search_checkout(const checkout *taken, workshop *shop, string_list *paths,
                            failure *why) {
    char *folder = path_join(taken->root, taken->place.path);
    replace_string(&folder, path_tidy(folder));
    search_result found = {0};
    bool ok = path_is_folder(folder) ? search_folder(folder, shop, &found, why)
                                     : fail_no_source(taken->place.path, why);
    for (int i = 0; ok && i < found.bots.count; i++) {
        const char *path = git_path_from(taken->root, found.bots.at[i]);
        string_list_add(paths, path);
        ok = language_of(path) || fail_no_source(path, why);
    }
    if (ok && paths->count == 0)
        ok = fail(why, "the folder %s/ holds no bot in that commit", path_base(folder));
    search_result_destroy(&found);
    free(folder);
    return ok;
}

static bool list_sources(const git_place *place, workshop *shop, string_list *paths, failure *why) {
    if (language_of(place->path)) {
        string_list_add(paths, place->path);
        return true;
    }
    checkout taken;
    bool ok = checkout_make(&taken, place, &(string_list){0}, shop, why) &&
              search_checkout(&taken, shop, paths, why);
    checkout_destroy(&taken);
    return ok;
}

static bool fail_several(const char *folder, const string_list *paths, failure *why) {
    char *list = search_list(paths);
    failure_set(why, "%s is a folder of %d bots, but only one bot is needed here", folder,
                paths->count);
    failure_hint(why, "name one of these: %s", list);
    free(list);
    return false;
}

bool revision_find(const revision_command *typed, const char *folder, workshop *shop,
                   git_place *place, failure *why) {
    string_list paths = {0};
    bool ok = find_place(typed, folder, shop, place, why) && list_sources(place, shop, &paths, why);
    if (ok && paths.count > 1)
        ok = fail_several(typed->path, &paths, why);
    if (ok)
        replace_string(&place->path, xstrdup(paths.at[0]));
    string_list_destroy(&paths);
    return ok;
}

bool revision_list_bots(const char *text, workshop *shop, string_list *commands, failure *why) {
    revision_command typed = revision_command_of(text, NULL);
    git_place place;
    string_list paths = {0};
    bool ok =
        find_place(&typed, NULL, shop, &place, why) && list_sources(&place, shop, &paths, why);
    for (int i = 0; ok && i < paths.count; i++) {
        git_place each = {place.top, place.commit, paths.at[i]};
        string_list_take(commands, revision_write_command(&typed, &each));
    }
    string_list_destroy(&paths);
    git_place_destroy(&place);
    revision_command_destroy(&typed);
    return ok || fail_prefix(why, "cannot start %.200s", text);
}

bool revision_open(bot_entry *bot, const string_list *includes, workshop *shop, failure *why) {
    const char *folder = bot->folder ? bot->folder : bot->base;
    revision_command typed = revision_command_of(bot->command, folder);
    string_list named = {0};
    revision_add_words(&typed, &named);
    string_list_add_all(&named, includes, 0);
    string_list_add_all(&named, &bot->includes, 0);

    git_place place;
    bool ok = revision_find(&typed, folder, shop, &place, why) &&
              checkout_make(&bot->checkout, &place, &named, shop, why);
    if (ok)
        replace_string(&bot->command, revision_write_command(&typed, &place));
    git_place_destroy(&place);
    string_list_destroy(&named);
    revision_command_destroy(&typed);
    return ok;
}

bool revision_check_files(const bot_entry *bot, failure *why) {
    for (int i = 0; bot->checkout.root && i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        if (text_starts_with(file_read_head(file->path).text, LFS_POINTER_START)) {
            failure_set(why, "git has only a pointer to its %s, which is kept by Git LFS",
                        file->name);
            return fail_hint(why,
                             "install Git LFS, and run git lfs install and git lfs fetch --all");
        }
    }
    return true;
}

char *revision_path_for_name(const git_place *place) {
    char *path = path_join(path_base(place->top), place->path);
    const char *ending = strrchr(place->path, '.');
    if (name_goes_by_folder(path))
        replace_string(&path, path_folder(path));
    else
        path[strlen(path) - strlen(ending)] = '\0';
    if (name_goes_by_folder(place->path) && text_ends_with(path, "/src"))
        replace_string(&path, path_folder(path));
    replace_string(&path, xsprintf("%s@%.*s%s", path, GIT_SHOWN_DIGITS, place->commit, ending));
    return path;
}

void revision_add_untracked(const bot_entry *bot, string_list *names) {
    for (int i = 0; bot->checkout.root && i < bot->files.count; i++) {
        const bot_file *file = &bot->files.at[i];
        if (checkout_is_from_work_tree(&bot->checkout, file->original) &&
            !string_list_has(names, file->name))
            string_list_add(names, file->name);
    }
}
