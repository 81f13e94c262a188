#include "referee/bot/lineage.h"

#include "referee/bot/version.h"

#include <stdlib.h>
#include <string.h>

// Each commit is three parts: a '#' with its own name and its parents', its date, and its subject.
// Each change is then a letter and a path; a rename has two paths.
#define CHANGES "-z --name-status --find-renames"
#define LOG "log --topo-order --root --no-show-signature --no-color --encoding=UTF-8 " CHANGES
#define LOG_FORMAT "--format=#%H %P%x00%ad%x00%s"
#define DATE_FORMAT "--date=format:%Y-%m-%dT%H:%M:%S%z"

enum { HEADING_PARTS = 3 };

// Some parts of git's answer.
typedef struct {
    char *const *at;
    int count;
} change_list;

typedef struct {
    words names; // its own, and then its parents'
    const char *date;
    const char *subject;
    change_list changes; // none for a merge
    char *path;          // owned; of the bot's file in it, once a child has told
    bool has_file;
    bool is_listed; // It may be a version, and has this place among those found.
    int place;
} commit;

typedef struct {
    revision_command typed;
    const string_list *includes;
    git_place start;
    workshop shop;
    string_list log;
    commit *commits; // each before its parents
    int count;
    int next;
    reach within_reach;
    int reach_is_of; // the commit for which that is known, or -1
    failure *why;
} walk;

static void destroy_version(past_version *self) {
    free(self->command);
    free(self->commit);
    free(self->date);
    free(self->subject);
}

void lineage_destroy(lineage *self) {
    for (int i = 0; i < self->count; i++)
        destroy_version(&self->at[i]);
    free(self->at);
    *self = (lineage){0};
}

// A newline parts a commit's first change from its heading.
static char letter_of(const char *part) {
    return part[part[0] == '\n'];
}

static int parts_of_change(const char *first) {
    return letter_of(first) == 'R' ? 3 : 2;
}

static void parse_log(walk *self) {
    char *const *parts = self->log.at;
    int at = 0;
    while (at + HEADING_PARTS <= self->log.count) {
        commit added = {words_of(parts[at] + 1), parts[at + 1], .subject = parts[at + 2]};
        at += HEADING_PARTS;
        added.changes.at = parts + at;
        while (at < self->log.count && parts[at][0] != '#' &&
               at + parts_of_change(parts[at]) <= self->log.count)
            at += parts_of_change(parts[at]);
        added.changes.count = (int)(parts + at - added.changes.at);
        self->commits = array_extend(self->commits, self->count, sizeof *self->commits);
        self->commits[self->count++] = added;
    }
}

static bool ask_git(walk *self, const char *arguments, string_list *operands, string_list *parts) {
    buffer output = {0};
    string_list_add(operands, "--");
    bool ok = git_run((git_call){self->start.top, arguments, .operands = operands}, &self->shop,
                      &output, self->why);
    *parts = git_split(&output);
    buffer_destroy(&output);
    string_list_destroy(operands);
    return ok;
}

static bool begin(walk *self, const char *command) {
    self->reach_is_of = -1;
    self->typed = revision_command_of(command, NULL);
    if (!self->typed.revision && !path_exists(self->typed.path))
        return fail(self->why, "there is no source file %s", self->typed.path);
    if (!self->typed.revision) {
        self->typed.revision = xstrdup("HEAD");
        replace_string(&self->typed.path, path_join(".", self->typed.path));
    }
    if (!revision_find(&self->typed, NULL, &self->shop, &self->start, self->why))
        return false;
    string_list operands = {0};
    string_list_add(&operands, LOG_FORMAT);
    string_list_add(&operands, DATE_FORMAT);
    string_list_add(&operands, self->start.commit);
    if (!ask_git(self, LOG, &operands, &self->log))
        return false;
    parse_log(self);
    if (self->count == 0)
        return fail(self->why, "git lists no commits");
    self->commits[0].path = xstrdup(self->start.path);
    self->commits[0].has_file = true;
    return true;
}

static void end(walk *self) {
    for (int i = 0; i < self->count; i++)
        free(self->commits[i].path);
    free(self->commits);
    reach_destroy(&self->within_reach);
    string_list_destroy(&self->log);
    workshop_destroy(&self->shop);
    git_place_destroy(&self->start);
    revision_command_destroy(&self->typed);
}

static char *copy_word(word text) {
    return xstrndup(text.text, (size_t)text.length);
}

// The place of a parent among the commits, or -1.
static int find_parent(const walk *self, int child, int parent) {
    word name = self->commits[child].names.at[parent];
    for (int i = child + 1; i < self->count; i++)
        if (strncmp(self->commits[i].names.at[0].text, name.text, (size_t)name.length) == 0)
            return i;
    return -1;
}

// Tells the parent where it had the bot's file, by undoing the changes that led from it.
static void undo_changes(const commit *child, change_list changes, commit *parent) {
    const char *path = child->path;
    bool has_file = child->has_file;
    for (int i = 0; i + 1 < changes.count; i += parts_of_change(changes.at[i])) {
        char letter = letter_of(changes.at[i]);
        bool is_rename = letter == 'R' && i + 2 < changes.count;
        if (is_rename && strcmp(changes.at[i + 2], child->path) == 0)
            path = changes.at[i + 1];
        else if (!is_rename && strcmp(changes.at[i + 1], child->path) == 0)
            has_file = letter != 'A';
    }
    if (parent->has_file) // Another child has told it.
        return;
    replace_string(&parent->path, xstrdup(path));
    parent->has_file = has_file;
}

// The log does not say what a merge changed.
static bool undo_merge(walk *self, const commit *child, commit *parent) {
    string_list operands = {0};
    string_list_take(&operands, copy_word(parent->names.at[0]));
    string_list_take(&operands, copy_word(child->names.at[0]));
    string_list parts;
    bool ok = ask_git(self, "diff-tree -r " CHANGES, &operands, &parts);
    undo_changes(child, (change_list){parts.at, parts.count}, parent);
    string_list_destroy(&parts);
    return ok;
}

static bool is_merge(const commit *each) {
    return each->names.count > 2;
}

static bool tell_parents(walk *self, int index) {
    const commit *child = &self->commits[index];
    for (int i = 1; i < child->names.count && i < WORDS_MAX; i++) {
        int parent = find_parent(self, index, i);
        if (parent < 0)
            continue;
        if (!is_merge(child))
            undo_changes(child, child->changes, &self->commits[parent]);
        else if (!undo_merge(self, child, &self->commits[parent]))
            return false;
    }
    return true;
}

// Returns false if the files cannot be taken out. The bot then says why, when it is tried.
static bool learn_reach(walk *self, const git_place *place) {
    string_list named = {0};
    revision_add_words(&self->typed, &named);
    string_list_add_all(&named, self->includes, 0);
    checkout taken;
    bool is_known = checkout_make(&taken, place, &named, &self->shop, &(failure){0});
    reach_destroy(&self->within_reach);
    self->within_reach = taken.within_reach;
    taken.within_reach = (reach){0};
    tree_remove(taken.root);
    checkout_destroy(&taken);
    string_list_destroy(&named);
    return is_known;
}

static bool changes_what_is_within_reach(const walk *self, change_list changes) {
    for (int i = 0; i < changes.count; i += parts_of_change(changes.at[i]))
        for (int k = 1; k < parts_of_change(changes.at[i]); k++)
            if (reach_has(&self->within_reach, changes.at[i + k], false))
                return true;
    return false;
}

// A commit that changes nothing within reach has its parent's bot, and so its parent's reach too.
static bool may_change_bot(walk *self, int index, const git_place *place) {
    const commit *each = &self->commits[index];
    if (is_merge(each))
        return true;
    if (self->reach_is_of != index && !learn_reach(self, place))
        return true;
    if (changes_what_is_within_reach(self, each->changes))
        return true;
    self->reach_is_of = find_parent(self, index, 1);
    return false;
}

static digest_text version_of_command(const char *command, const string_list *includes) {
    roster alone = {0};
    failure unused;
    string_list_add_all(&alone.includes, includes, 0);
    digest_text version = {0};
    if (roster_add(&alone, command, NULL, NULL, &unused) && roster_resolve(&alone, &unused))
        version = alone.at[0].version;
    roster_destroy(&alone);
    return version;
}

static void add_version(const walk *self, const commit *each, const git_place *place,
                        lineage *all) {
    char *command = revision_write_command(&self->typed, place);
    all->at = array_extend(all->at, all->count, sizeof *all->at);
    all->at[all->count++] = (past_version){command,
                                           xstrdup(place->commit),
                                           xstrdup(each->date),
                                           xstrdup(each->subject),
                                           version_of_command(command, self->includes),
                                           .parent = -1};
}

// Looks at the next commit, and adds it if it may be a version.
static bool step(walk *self, lineage *all) {
    int index = self->next++;
    commit *each = &self->commits[index];
    if (!each->path)
        return true;
    git_place place = {self->start.top, copy_word(each->names.at[0]), each->path};
    each->place = all->count;
    each->is_listed = each->has_file && may_change_bot(self, index, &place);
    if (each->is_listed)
        add_version(self, each, &place, all);
    free(place.commit);
    return tell_parents(self, index);
}

// The place of the version that the commit's first parent had, or -1.
static int find_origin(const walk *self, int index) {
    while (self->commits[index].names.count > 1) {
        index = find_parent(self, index, 1);
        if (index < 0)
            return -1;
        if (self->commits[index].is_listed)
            return self->commits[index].place;
    }
    return -1;
}

static void link_versions(const walk *self, lineage *found) {
    if (found->count == 0)
        return;
    for (int i = 0; i < self->count; i++)
        if (self->commits[i].is_listed)
            found->at[self->commits[i].place].parent = find_origin(self, i);
}

// Its place, or else the next free one.
static int place_of_version(const lineage *self, digest_text version) {
    for (int i = 0; version.text[0] && i < self->count; i++)
        if (version_equals(self->at[i].version, version))
            return i;
    return self->count;
}

// Empties `newest_first`.
static void take_distinct(lineage *self, lineage *newest_first) {
    int *new_places = xcalloc((size_t)newest_first->count + 1, sizeof *new_places);
    while (newest_first->count > 0) {
        int place = --newest_first->count;
        past_version *oldest = &newest_first->at[place];
        new_places[place] = place_of_version(self, oldest->version);
        self->latest = new_places[place];
        if (new_places[place] < self->count) {
            destroy_version(oldest);
            continue;
        }
        if (oldest->parent >= 0)
            oldest->parent = new_places[oldest->parent];
        self->at = array_extend(self->at, self->count, sizeof *self->at);
        self->at[self->count++] = *oldest;
    }
    free(new_places);
    lineage_destroy(newest_first);
}

bool lineage_list(const char *command, const string_list *includes, lineage *all, failure *why) {
    *all = (lineage){0};
    walk self = {.includes = includes, .why = why};
    bool ok = begin(&self, command);
    lineage found = {0};
    while (ok && self.next < self.count)
        ok = step(&self, &found);
    link_versions(&self, &found);
    take_distinct(all, &found);
    all->is_cut_short = ok && git_is_shallow(self.start.top, &self.shop);
    end(&self);
    return ok || fail_prefix(why, "cannot list the versions of %.200s", command);
}

static bool find_baseline(walk *self, const char *command, lineage *found) {
    if (!begin(self, command))
        return false;
    digest_text own = version_of_command(command, self->includes);
    while (self->next < self->count) {
        if (!step(self, found))
            return false;
        if (found->count == 0)
            continue;
        if (!own.text[0] || !version_equals(own, found->at[0].version))
            return true;
        lineage_destroy(found);
    }
    failure_set(self->why, "it is the same in every commit that has it");
    if (git_is_shallow(self->start.top, &self->shop))
        return fail_hint(self->why, GIT_SHALLOW_ADVICE);
    return false;
}

bool lineage_find_baseline(const char *command, const string_list *includes, lineage *found,
                           failure *why) {
    *found = (lineage){0};
    walk self = {.includes = includes, .why = why};
    bool ok = find_baseline(&self, command, found);
    end(&self);
    return ok || fail_prefix(why, "found no older version of %.200s in git", command);
}
