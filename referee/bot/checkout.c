#include "referee/bot/checkout.h"

#include "referee/bot/executable.h"
#include "referee/bot/mentions.h"
#include "referee/bot/walk.h"
#include "support/text/words.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 16 * KIB }; // of the paths in one command, which Windows limits to 32 KB

typedef enum { ITEM_FILE, ITEM_LINK, ITEM_SUBMODULE, ITEM_UNTRACKED } item_kind;

// Something that could be taken out. The strings are borrowed.
typedef struct {
    item_kind kind;
    const char *path;   // from the top; an untracked folder's ends with a slash
    const char *object; // git's name for its content, up to a tab
    bool is_taken;
} item;

typedef struct {
    checkout *result;
    workshop *shop;
    char *index; // owned
    string_list tracked_lines;
    string_list untracked_lines;
    item *items;
    int count;
    failure *why;
} maker;

void checkout_destroy(checkout *self) {
    git_place_destroy(&self->place);
    free(self->root);
    reach_destroy(&self->within_reach);
    string_list_destroy(&self->untracked);
    *self = (checkout){0};
}

static bool run_git(const maker *self, git_call call, const char *operand, string_list *parts) {
    string_list operands = {0};
    if (operand)
        string_list_add(&operands, operand);
    call.operands = &operands;
    buffer output = {0};
    bool ok = git_run(call, self->shop, &output, self->why);
    if (parts)
        *parts = git_split(&output);
    buffer_destroy(&output);
    string_list_destroy(&operands);
    return ok;
}

static void add_item(maker *self, item added) {
    self->items = array_extend(self->items, self->count, sizeof *self->items);
    self->items[self->count++] = added;
}

// A line is "MODE TYPE OBJECT", a tab and the path.
static void add_tracked(maker *self, const char *line) {
    const char *tab = strchr(line, '\t');
    if (!tab)
        return;
    item added = {ITEM_FILE, tab + 1, .object = words_of(line).at[2].text};
    if (text_starts_with(line, "120000"))
        added.kind = ITEM_LINK;
    if (text_starts_with(line, "160000"))
        added.kind = ITEM_SUBMODULE;
    add_item(self, added);
}

static bool list_items(maker *self) {
    const git_place *place = &self->result->place;
    if (!run_git(self, (git_call){place->top, .arguments = "ls-tree -r -z"}, place->commit,
                 &self->tracked_lines))
        return false;
    if (!run_git(self, (git_call){place->top, .arguments = "ls-files --others --directory -z"},
                 NULL, &self->untracked_lines))
        return false;
    for (int i = 0; i < self->tracked_lines.count; i++)
        add_tracked(self, self->tracked_lines.at[i]);
    for (int i = 0; i < self->untracked_lines.count; i++)
        add_item(self, (item){ITEM_UNTRACKED, .path = self->untracked_lines.at[i]});
    return true;
}

// Marks and lists the items that have come within reach. The result is owned.
static item *choose_items(maker *self, int *count) {
    const reach *within = &self->result->within_reach;
    item *chosen = xcalloc((size_t)self->count + 1, sizeof *chosen);
    char *decided = xstrdup(""); // The files of a folder stand together, and share its answer.
    bool is_within = false;
    *count = 0;
    for (int i = 0; i < self->count; i++) {
        item *each = &self->items[i];
        if (each->is_taken)
            continue;
        char *path = xsprintf("%s%s", each->path, each->kind == ITEM_SUBMODULE ? "/" : "");
        path[reach_deciding_length(within, path)] = '\0';
        if (each->kind != ITEM_FILE || strcmp(path, decided) != 0)
            is_within = reach_has(within, path, each->kind == ITEM_UNTRACKED);
        replace_string(&decided, path);
        each->is_taken = is_within;
        if (is_within)
            chosen[(*count)++] = *each;
    }
    free(decided);
    return chosen;
}

// Runs git on as many paths at a time as a command has room for. `lead` comes before them.
static bool run_on_paths(const maker *self, git_call call, const char *lead,
                         const string_list *paths, buffer *output) {
    bool ok = true;
    int next = 0;
    while (ok && next < paths->count) {
        string_list operands = {0};
        string_list_add(&operands, lead);
        string_list_add(&operands, "--");
        for (size_t size = 0; next < paths->count && size < BATCH_SIZE; next++) {
            string_list_add(&operands, paths->at[next]);
            size += strlen(paths->at[next]) + sizeof " ''";
        }
        call.operands = &operands;
        ok = git_run(call, self->shop, output, self->why);
        string_list_destroy(&operands);
    }
    return ok;
}

static bool check_out(const maker *self, const item items[], int count) {
    string_list paths = {0};
    for (int i = 0; i < count; i++)
        if (items[i].kind == ITEM_FILE || items[i].kind == ITEM_LINK)
            string_list_add(&paths, items[i].path);
    char *prefix = xsprintf("--prefix=%s/", self->result->root);
    git_call call = {self->result->place.top, "checkout-index --force", .index = self->index};
    buffer output = {0};
    bool ok = run_on_paths(self, call, prefix, &paths, &output);
    buffer_destroy(&output);
    free(prefix);
    string_list_destroy(&paths);
    return ok;
}

// An editor may have left other line endings than a checkout gives, and git sees no change in that.
static bool keep_if_unchanged(const maker *self, const item *file, const char *now,
                              const char *then) {
    if (!path_is_file(now) || path_size(now) == path_size(then))
        return true;
    git_call call = {self->result->place.top, "hash-object --", .index = self->index};
    char *object;
    if (!git_ask(call, file->path, self->shop, &object, self->why))
        return false;
    bool is_unchanged = object[0] && text_starts_with(file->object, object);
    free(object);
    return !is_unchanged || tree_copy(now, then, COPY_QUICK, self->why);
}

// A link's text is its target, so whatever it leads to comes within reach.
static bool read_link(const maker *self, const item *link) {
    char *object = xstrndup(link->object, strcspn(link->object, "\t"));
    char *target;
    bool ok = git_ask((git_call){self->result->place.top, .arguments = "cat-file blob"}, object,
                      self->shop, &target, self->why);
    if (ok)
        reach_add_text(&self->result->within_reach, target, strlen(target));
    free(target);
    free(object);
    return ok;
}

static bool check_out_submodule(const maker *self, const item *module, const char *now,
                                const char *then) {
    char *commit = xstrndup(module->object, strcspn(module->object, "\t"));
    char *index = xsprintf("%s-of-submodule", self->index);
    char *prefix = xsprintf("--prefix=%s/", then);
    bool ok = run_git(self, (git_call){now, "read-tree", .index = index}, commit, NULL) &&
              run_git(self, (git_call){now, "checkout-index --all", .index = index}, prefix, NULL);
    free(prefix);
    free(index);
    free(commit);
    if (ok)
        return true;
    failure_set(self->why,
                "it uses the submodule %s, but that commit's version of the submodule is missing",
                module->path);
    return fail_hint(self->why, "to get it, run git submodule update --init");
}

static bool is_code(const char *path) {
    return language_of(path) || language_is_header(path);
}

// What is too large to be part of any bot is passed over.
static bool take_untracked(const maker *self, const char *now, const char *then) {
    if (is_code(now) || path_base(now)[0] == '.' || walk_is_output(now) || path_exists(then))
        return true;
    file_set files;
    bool ok = file_set_open(&files, ".", self->why);
    if (ok && walk_add_tree(&files, ".", now, FILE_GIVEN, &(failure){0})) {
        string_list_add(&self->result->untracked, then);
        for (int i = 0; ok && i < files.count; i++) {
            char *path = xsprintf("%s%s", then, files.at[i].path + strlen(now));
            ok = tree_copy(files.at[i].path, path, COPY_QUICK, self->why);
            free(path);
        }
    }
    file_set_destroy(&files);
    return ok;
}

static void read_words(const maker *self, const char *path) {
    buffer text = {0};
    buffer strings = {0};
    bool is_read = path_is_file(path) && file_read(path, SOURCE_TEXT_MAX, &text, &(failure){0});
    if (is_read && executable_is_at(path))
        mentions_extract_strings(text.data, text.length, &strings);
    const buffer *read = strings.length > 0 ? &strings : &text;
    if (is_read)
        reach_add_text(&self->result->within_reach, buffer_text(read), read->length);
    buffer_destroy(&strings);
    buffer_destroy(&text);
}

// `now` is where the work tree has it, and `then` where the checkout does.
static bool finish_item_at(const maker *self, const item *each, const char *now, const char *then) {
    switch (each->kind) {
    case ITEM_FILE:
        return keep_if_unchanged(self, each, now, then);
    case ITEM_LINK:
        return read_link(self, each);
    case ITEM_SUBMODULE:
        return check_out_submodule(self, each, now, then);
    default:
        return take_untracked(self, now, then);
    }
}

static char *join_tidily(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    replace_string(&path, path_tidy(path));
    return path;
}

static bool finish_item(const maker *self, const item *each) {
    char *now = join_tidily(self->result->place.top, each->path);
    char *then = join_tidily(self->result->root, each->path);
    bool ok = finish_item_at(self, each, now, then);
    read_words(self, then);
    free(then);
    free(now);
    return ok;
}

// Each file that is taken out may name more.
static bool take_items(maker *self) {
    int count = 1;
    bool ok = true;
    while (ok && count > 0) {
        item *chosen = choose_items(self, &count);
        ok = check_out(self, chosen, count);
        for (int i = 0; ok && i < count; i++) {
            progress_step(self->shop->line, i, count, "copying a bot's files from its repository");
            ok = finish_item(self, &chosen[i]);
        }
        free(chosen);
    }
    return ok;
}

// A name such as "../data" may lead out of the repository, to what git cannot track.
static bool take_neighbours(const maker *self) {
    const checkout *result = self->result;
    char *above = path_folder(result->place.top);
    string_list entries = {0};
    if (strstr(buffer_text(&result->within_reach.words), ".."))
        (void)folder_list(above, &entries, &(failure){0}); // What ref cannot list, it cannot find.
    bool ok = true;
    for (int i = 0; ok && i < entries.count; i++) {
        char *name = xsprintf("../%s", path_base(entries.at[i]));
        if (reach_has_path(&result->within_reach, name))
            ok = finish_item(self, &(item){ITEM_UNTRACKED, .path = name});
        free(name);
    }
    string_list_destroy(&entries);
    free(above);
    return ok;
}

// The root is called as the top is, since a copy of a bot may hold the names of its folders.
static bool make_root(maker *self) {
    if (!scratch_open(&self->shop->scratch, self->why))
        return false;
    char *folder = tree_make_unique(self->shop->scratch.path, "git", self->why);
    if (!folder)
        return false;
    self->index = xsprintf("%s-index", folder);
    self->result->root = join_tidily(folder, path_base(self->result->place.top));
    free(folder);
    return folder_make(self->result->root, self->why);
}

static bool make(maker *self) {
    const git_place *place = &self->result->place;
    if (!make_root(self) || !list_items(self))
        return false;
    if (!run_git(self, (git_call){place->top, "read-tree", .index = self->index}, place->commit,
                 NULL))
        return false;
    return take_items(self) && take_neighbours(self);
}

bool checkout_make(checkout *self, const git_place *place, const string_list *named, workshop *shop,
                   failure *why) {
    char *current = path_real(".");
    const char *here = current ? git_path_from(place->top, current) : NULL;
    *self = (checkout){.place = {xstrdup(place->top), xstrdup(place->commit), xstrdup(place->path)},
                       .within_reach = reach_of(place->path, here ? here : "")};
    free(current);
    for (int i = 0; i < named->count; i++)
        reach_add_text(&self->within_reach, named->at[i], strlen(named->at[i]));

    maker making = {self, shop, .why = why};
    bool ok = make(&making);
    free(making.items);
    free(making.index);
    string_list_destroy(&making.untracked_lines);
    string_list_destroy(&making.tracked_lines);
    return ok;
}

char *checkout_locate(const checkout *self, const char *path) {
    char *now = path_is_folder(path) ? path_real(path) : path_absolute(path);
    const char *from_top = self->root && now ? git_path_from(self->place.top, now) : NULL;
    char *then = from_top ? join_tidily(self->root, from_top) : NULL;
    if (!then || !path_exists(then))
        replace_string(&then, xstrdup(path));
    free(now);
    return then;
}

bool checkout_is_from_work_tree(const checkout *self, const char *path) {
    for (int i = 0; i < self->untracked.count; i++)
        if (path_is_within(self->untracked.at[i], path))
            return true;
    return !path_is_within(self->root, path);
}
