#include "referee/results/duplicate_files.h"

#include "support/files/path.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

// A log leaves out what the game never came to use. Without moves, what is left proves nothing.
static bool have_same_deal(const lone_game *a, const lone_game *b) {
    const char *left = a->deal;
    const char *right = b->deal;
    for (; *left && *right; left++, right++) {
        bool is_unknown = *left == DEAL_UNKNOWN || *right == DEAL_UNKNOWN;
        if (is_unknown && !a->has_moves)
            return false;
        if (!is_unknown && *left != *right)
            return false;
    }
    return *left == *right;
}

// A log that has a command makes up a name from it.
static bool have_same_bot(const results_part *a, const results_part *b, int seat) {
    const bot_entry *left = &a->setup->field.at[a->lone.bots[seat]];
    const bot_entry *right = &b->setup->field.at[b->lone.bots[seat]];
    bool share_name = strcmp(left->name, right->name) == 0;
    if (!left->command[0] || !right->command[0])
        return share_name;
    return strcmp(left->command, right->command) == 0 &&
           (share_name || a->lone.is_log || b->lone.is_log);
}

// 0 for a file with names, 1 for a log in which the user has named their seat, and 2 for any other.
static int lack_of_names(const lone_game *self) {
    if (self->is_nameless)
        return 2;
    return self->flag[0] ? 1 : 0;
}

static bool are_copies(const results_part *a, const results_part *b) {
    if (a->lone.is_log && b->lone.is_log && a->lone.times != b->lone.times)
        return false;
    if (path_is_same_file(a->path, b->path))
        return true;
    bool know_limits = !a->lone.is_log && !b->lone.is_log;
    if (know_limits && !limits_are_same(&a->setup->limits, &b->setup->limits))
        return false;
    if (!have_same_deal(&a->lone, &b->lone))
        return false;
    if (a->lone.flag[0] && b->lone.flag[0])
        return strcmp(a->lone.flag, b->lone.flag) == 0;
    if (lack_of_names(&a->lone) || lack_of_names(&b->lone))
        return true;
    return have_same_bot(a, b, 0) && have_same_bot(a, b, 1);
}

// Among like games, the file that says most comes first, and is the one to stay.
static int by_key_and_worth(const void *left, const void *right) {
    const results_part *a = *(results_part *const *)left;
    const results_part *b = *(results_part *const *)right;
    if (a->lone.key != b->lone.key)
        return a->lone.key < b->lone.key ? -1 : 1;
    int order = lack_of_names(&a->lone) + a->lone.is_log - lack_of_names(&b->lone) - b->lone.is_log;
    return order ? order : (a > b) - (a < b);
}

// Marks the copies of the first file. The files are sorted, so those can only come right after it.
static void mark_copies_of_first(results_part *const files[], int count) {
    for (int i = 1; i < count && files[i]->lone.key == files[0]->lone.key; i++)
        if (!files[i]->lone.is_copy)
            files[i]->lone.is_copy = are_copies(files[0], files[i]);
}

typedef struct {
    results_part **files; // in order of their scores
    int count;
    const results_part *folder; // that is being read
} search;

static int compare_scores(const int64_t a[SEATS], const int64_t b[SEATS]) {
    int seat = a[0] == b[0] ? 1 : 0;
    return (a[seat] > b[seat]) - (a[seat] < b[seat]);
}

static int by_scores(const void *left, const void *right) {
    const results_part *a = *(results_part *const *)left;
    const results_part *b = *(results_part *const *)right;
    return compare_scores(a->lone.outcome.scores, b->lone.outcome.scores);
}

// The place of the first file whose scores are not below these.
static int find_scores(const search *self, const int64_t scores[SEATS]) {
    int low = 0;
    int high = self->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_scores(self->files[middle]->lone.outcome.scores, scores) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_scores(const search *self, int place, const int64_t scores[SEATS]) {
    return place < self->count &&
           compare_scores(self->files[place]->lone.outcome.scores, scores) == 0;
}

// Sets the files from `first` on against a folder's game, in the form that it would have as a file.
static bool mark_copies_of_game(const search *self, int first, const record *source, failure *why) {
    results_part original = results_part_of_file(self->folder->path, source);
    bool ok = results_part_add_bots(&original, source, why);
    if (ok)
        results_part_note_lone_game(&original, source);
    for (int i = first; ok && has_scores(self, i, original.lone.outcome.scores); i++) {
        results_part *file = self->files[i];
        if (file->lone.key == original.lone.key && are_copies(&original, file))
            file->lone.is_copy = true;
    }
    results_part_destroy(&original);
    return ok;
}

// A line's moves are slow to read, so that is done only if a file has its scores.
static bool check_game(void *context, const history_entry *entry, failure *why) {
    const search *self = context;
    int first = find_scores(self, entry->outcome.scores);
    if (!entry->is_whole || !has_scores(self, first, entry->outcome.scores))
        return true;
    record source;
    bool ok = history_record(entry, NULL, &source, why);
    if (ok) {
        history_name_bots(&source, &self->folder->setup->field, entry->fixture.bots);
        ok = mark_copies_of_game(self, first, &source, why);
    }
    record_destroy(&source);
    return ok;
}

static bool mark_copies(search *self, const results_part parts[], int part_count, failure *why) {
    qsort(self->files, (size_t)self->count, sizeof(results_part *), by_key_and_worth);
    for (int i = 0; i < self->count; i++)
        if (!self->files[i]->lone.is_copy)
            mark_copies_of_first(self->files + i, self->count - i);

    qsort(self->files, (size_t)self->count, sizeof(results_part *), by_scores);
    for (int i = 0; i < part_count && self->count > 0; i++) {
        self->folder = &parts[i];
        history past = {0};
        part_reading reading = {{self, .visit = check_game}, .past = &past};
        if (parts[i].kind != FROM_FILE && !results_part_read(&parts[i], &reading, why))
            return false;
    }
    return true;
}

bool duplicate_files_drop(results_part parts[], int *count, failure *why) {
    search state = {.files = xcalloc((size_t)*count + 1, sizeof(results_part *))};
    for (int i = 0; i < *count; i++)
        if (parts[i].lone.deal)
            state.files[state.count++] = &parts[i];
    bool ok = mark_copies(&state, parts, *count, why);
    free(state.files);

    int kept = 0;
    for (int i = 0; i < *count; i++) {
        if (parts[i].lone.is_copy)
            results_part_destroy(&parts[i]);
        else
            parts[kept++] = parts[i];
    }
    *count = kept;
    return ok;
}
