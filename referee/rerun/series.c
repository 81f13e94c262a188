#include "referee/rerun/series.h"

#include "referee/store/line_reader.h"
#include "replays/names.h"
#include "support/files/disk.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/text/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define CHOSEN_FILE "chosen.jsonl"

static void forget_original(chosen_game *self) {
    if (self->original)
        record_destroy(self->original);
    free(self->original);
    self->original = NULL;
}

void rerun_series_destroy(rerun_series *self) {
    for (int i = 0; i < self->chosen; i++)
        forget_original(&self->games[i]);
    free(self->games);
    rerun_changes_destroy(&self->changes);
}

// Choosing the games.

typedef struct {
    rerun_series *series;
    char *path; // of the file of chosen games
    int file;
} chooser;

// The seat that the new bot takes in a game of the series, or NO_SEAT if the game is not wanted.
static int chosen_seat(const rerun_series *self, const history_entry *entry) {
    if (self->id && self->id != entry->outcome.id)
        return NO_SEAT;
    return viewpoint_seat(&self->side, entry);
}

// Returns the place that the stand-in has in the roster, or will have once it is added.
static int place_of_stand_in(const rerunner *player, const record *original, int seat) {
    const roster *field = &player->setup.field;
    const char *command = rerun_stand_in_for(player, original, seat);
    int place = RERUN_NEW_BOT + 1;
    while (place < field->count && strcmp(field->at[place].command, command) != 0)
        place++;
    return place;
}

static bool add_bots_for(rerun_series *self, const record *original, chosen_game *wanted,
                         failure *why) {
    rerunner *player = self->player;
    roster *field = &player->setup.field;
    if (!rerun_expect(player, original, why))
        return false;
    if (field->count == 0 && !roster_add(field, self->new_bot, NULL, NULL, why))
        return false;
    wanted->stand_in = place_of_stand_in(player, original, 1 - wanted->seat);
    if (wanted->stand_in < field->count)
        return true;
    return rerun_add_stand_in(player, original, 1 - wanted->seat, "the stand-in", why);
}

static bool write_chosen(const chooser *self, const record *original, failure *why) {
    buffer line = {0};
    replay_write_line(original, true, NULL, &line);
    bool ok = disk_write(self->file, line.data, line.length, DISK_HERE) ||
              fail_errno(why, "cannot write %s", self->path);
    buffer_destroy(&line);
    return ok;
}

static bool choose_game(void *context, int part, const history_entry *entry, failure *why) {
    chooser *self = context;
    rerun_series *series = self->series;
    int seat = chosen_seat(series, entry);
    if (seat == NO_SEAT)
        return true;
    if (!entry->is_whole) {
        series->pooled->walk.short_lines++;
        return true;
    }
    series->games = array_extend(series->games, series->chosen, sizeof *series->games);
    chosen_game *wanted = &series->games[series->chosen++];
    *wanted = (chosen_game){results_origin(series->pooled, part, entry), .seat = seat};
    record original;
    bool ok = results_record(series->pooled, entry, NULL, &original, why) &&
              add_bots_for(series, &original, wanted, why) && write_chosen(self, &original, why);
    record_destroy(&original);
    return ok;
}

bool rerun_series_choose(rerun_series *self, failure *why) {
    scratch_folder *scratch = &self->player->setup.field.shop.scratch;
    if (!scratch_open(scratch, why))
        return false;
    chooser choice = {self, .path = path_join(scratch->path, CHOSEN_FILE)};
    choice.file = disk_open(choice.path, DISK_REWRITE);
    bool ok = choice.file == DISK_CLOSED ? fail_errno(why, "cannot write %s", choice.path)
                                         : results_visit(self->pooled, choose_game, &choice, why);
    disk_close(choice.file);
    free(choice.path);
    return ok;
}

// Saving the new games.

static bool is_same_name(const void *other, const char *name) {
    return strcmp(other, name) == 0;
}

// One stand-in serves for many opponents, so it gets the opponent's name only after the game.
static void name_bots(const record *original, record *played, int seat) {
    const char *opponent = original->bots[1 - seat].name;
    char **own_name = &played->bots[seat].name;
    replace_string(own_name, name_make_unique(*own_name, is_same_name, opponent));
    replace_string(&played->bots[1 - seat].name, xstrdup(opponent));
}

// Appends the path of a new replay, less its ending. It is "FOLDER/game" for logs/game.log, and
// "FOLDER/night-17" for game 17 of runs/night.
static void add_path_stem(buffer *path, const char *folder, game_origin origin) {
    char *recorded = path_tidy(origin.path);
    char *ending = strrchr(path_base(recorded), '.');
    if (ending && !path_is_folder(recorded))
        *ending = '\0';
    buffer name = {0};
    escape_file_name(&name, path_base(recorded));
    if (origin.id)
        buffer_format(&name, "-%" PRId64, origin.id);
    char *joined = path_join(folder, buffer_text(&name));
    buffer_add_text(path, joined);
    free(joined);
    buffer_destroy(&name);
    free(recorded);
}

// Writes to "path.json", or with a number if that is taken, and completes `path`.
static bool write_under_free_name(buffer *path, const buffer *text, failure *why) {
    size_t stem_length = path->length;
    buffer_add_text(path, ".json");
    if (!path_exists(path->data))
        return file_write(path->data, text, why);
    buffer_resize(path, stem_length);
    return file_write_numbered(path, ".json", text, why);
}

static bool save_and_count(rerun_series *self, const record *original, const record *played,
                           int seat, game_origin origin, failure *why) {
    buffer path = {0};
    add_path_stem(&path, self->folder, origin);
    buffer text = {0};
    replay_write(played, JSON_READABLE, &text);

    bool ok = write_under_free_name(&path, &text, why);
    if (ok)
        rerun_changes_add(&self->changes, original, played, seat, origin, path.data);
    buffer_destroy(&text);
    buffer_destroy(&path);
    return ok;
}

// Playing them.

typedef struct {
    rerun_series *series;
    line_reader chosen;
    int sent;             // games
    recorded_terms terms; // of the latest of those
    bool has_failed;      // to send the next, because of `trouble`
    failure trouble;
} series_driver;

static bool read_original(series_driver *self, chosen_game *wanted, failure *why) {
    json_source line;
    if (!line_reader_next(&self->chosen, &line, why))
        return false;
    if (!line.text)
        return fail(why, "%s is cut short", self->chosen.path);
    wanted->original = xcalloc(1, sizeof *wanted->original);
    return replay_parse(line, wanted->original, why);
}

static bool order_game(series_driver *self, chosen_game *wanted, game_order *order, failure *why) {
    if (!read_original(self, wanted, why))
        return false;
    rerunner *player = self->series->player;
    const record *original = wanted->original;
    game_job *job = &order->job;
    job->order =
        (match_order){.id = self->sent, .has_seed = original->has_seed, .seed = original->seed};
    job->bots[wanted->seat] = RERUN_NEW_BOT;
    job->bots[1 - wanted->seat] = wanted->stand_in;
    job->wants_whole = true;
    rerun_add_deal(player, original, &order->deal);
    order->recorded = &self->terms;
    return rerun_choose_terms(player, original, job->bots, 1 - wanted->seat, &self->terms, why);
}

static bool next_game(void *context, game_order *order) {
    series_driver *self = context;
    if (self->has_failed || self->sent == self->series->chosen)
        return false;
    chosen_game *wanted = &self->series->games[self->sent++];
    self->has_failed = !order_game(self, wanted, order, &self->trouble);
    return !self->has_failed;
}

static bool take_game(void *context, const job_result *result, failure *why) {
    rerun_series *series = ((series_driver *)context)->series;
    chosen_game *wanted = &series->games[series->changes.count];
    record played;
    bool ok = job_result_record(result, &played, why);
    if (ok) {
        played.id = 1; // Each replay stands alone. The games were numbered only for the trace.
        rerun_note_takeover(wanted->original, &played, 1 - wanted->seat);
        name_bots(wanted->original, &played, wanted->seat);
        ok = save_and_count(series, wanted->original, &played, wanted->seat, wanted->origin, why);
    }
    record_destroy(&played);
    forget_original(wanted);
    return ok;
}

static bool show_progress(void *context, failure *why) {
    const rerun_series *series = ((series_driver *)context)->series;
    int done = series->changes.count;
    progress_step(series->line, done, series->chosen, "%d/%d games", done, series->chosen);
    return true;
}

bool rerun_series_play(rerun_series *self, const char *folder, failure *why) {
    self->folder = folder;
    play_setup *setup = &self->player->setup;
    worker_group workers = {setup, self->jobs, .is_cold = true};
    if (workers.jobs > self->chosen)
        workers.jobs = self->chosen;
    series_driver state = {.series = self};
    play_driver driver = {&state, next_game, take_game, .tick = show_progress};
    bool ok = line_reader_open(&state.chosen, setup->field.shop.scratch.path, CHOSEN_FILE, why) &&
              workers_play(&workers, &driver, why);
    line_reader_close(&state.chosen);
    progress_clear(self->line);
    self->player->signal = workers.signal;
    rerun_changes_sort(&self->changes);
    if (ok && state.has_failed)
        *why = state.trouble;
    return ok && !state.has_failed;
}
