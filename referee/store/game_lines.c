#include "referee/store/game_lines.h"

#include "referee/store/line_reader.h"
#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/files/path.h"
#include "support/system/memory.h"
#include "support/system/thread.h"

#include <stdlib.h>

enum {
    THREADS_MAX = 8, // The caller's thread could not keep up with more.
    BATCHES_A_THREAD = 4,
    BATCHES_MAX = BATCHES_A_THREAD * THREADS_MAX,
    BATCH_LINES = 256,
    BATCH_BYTES = 32 * KIB, // so that a short file is shared too
    FIRST_BATCH_LINES = 2,  // They show what the caller wants.
};

// What to work out for each line, besides its outcome.
typedef struct {
    bool wants_records;
    analyst study; // borrowed; open if the records are to be analysed too
} wishes;

// The lines that one thread prepares in one go.
typedef struct {
    buffer text;
    game_line *lines;
    int count;
    wishes wanted;
    bool is_prepared;
} batch;

struct game_lines {
    game_lines_request request;
    line_reader file;
    int64_t size;
    bool has_ended;
    bool has_failed; // after the lines that have been read so far
    bool has_bad_line;
    failure trouble;

    wishes wanted;
    analyst latest_study; // borrowed

    // Batches are numbered as they are read, and go round a ring.
    batch ring[BATCHES_MAX];
    int ring_size;
    int64_t current; // whose lines are being handed out
    int next_line;

    // The lock guards these, and each batch's `is_prepared`.
    lock *guard;
    int64_t read;
    int64_t claimed; // by a thread that prepares them
    bool is_closing;

    thread *helpers[THREADS_MAX - 1];
    bool has_helpers;
};

static int thread_count = 1;

void game_lines_use_threads(int count) {
    thread_count = count < THREADS_MAX ? count : THREADS_MAX;
}

static batch *batch_at(game_lines *self, int64_t number) {
    return &self->ring[number % self->ring_size];
}

static bool parse_outcome(game_line *self, failure *why) {
    outcome_players players = self->reader->request.players;
    self->is_parsed = outcome_parse_players(self->source, &self->outcome, &self->is_whole,
                                            players.find ? &players : NULL, why);
    self->bots[0] = players.bots[0];
    self->bots[1] = players.bots[1];
    return self->is_parsed;
}

static bool parse_record(const game_line *self, record *target, failure *why) {
    json_source copy = self->source;
    copy.text = xstrdup(copy.text); // Parsing may change the text.
    bool ok = replay_parse(copy, target, why);
    free(copy.text);
    return ok;
}

// A failure is dropped here. It happens again when the caller comes to that line.
static void prepare_line(game_line *line, const wishes *wanted) {
    failure dropped;
    if (!parse_outcome(line, &dropped) || !line->is_whole || !wanted->wants_records)
        return;
    record played;
    if (!parse_record(line, &played, &dropped)) {
        record_destroy(&played);
        return;
    }
    if (wanted->study.part && wanted->study.part == descriptor_of(played.rules)->analysis)
        analyst_work_ahead(&wanted->study, &played);
    game_line_give_back(line, &played);
}

// Called with the lock held. Prepares a batch that nobody has claimed, or else waits for news.
static void work_or_wait(game_lines *self) {
    if (self->claimed == self->read) {
        lock_wait(self->guard);
        return;
    }
    batch *claimed = batch_at(self, self->claimed++);
    lock_release(self->guard);
    for (int i = 0; i < claimed->count; i++)
        prepare_line(&claimed->lines[i], &claimed->wanted);
    lock_take(self->guard);
    claimed->is_prepared = true;
    lock_wake(self->guard);
}

static void help(void *context) {
    game_lines *self = context;
    lock_take(self->guard);
    while (!self->is_closing)
        work_or_wait(self);
    lock_release(self->guard);
}

// A thread that cannot start leaves its share to the others.
static void start_helpers(game_lines *self) {
    self->has_helpers = true;
    for (int i = 0; i < thread_count - 1; i++)
        self->helpers[i] = thread_start(help, self, &(failure){0});
}

// Returns false when there are no more lines to read.
static bool read_line(game_lines *self, batch *target) {
    json_source source;
    self->has_failed = !line_reader_next(&self->file, &source, &self->trouble);
    if (self->has_failed || !source.text)
        return false;
    if (self->request.end && self->file.line_offset >= *self->request.end)
        return false;
    target->lines[target->count++] = (game_line){.source = source,
                                                 .offset = self->file.line_offset,
                                                 .end = self->file.whole_size,
                                                 .reader = self,
                                                 .text_start = target->text.length};
    buffer_add(&target->text, source.text, self->file.line_length + 1);
    return true;
}

static void read_batch(game_lines *self) {
    batch *next = batch_at(self, self->read);
    if (!next->lines)
        next->lines = xmalloc(BATCH_LINES * sizeof *next->lines);
    int most = self->read == 0 ? FIRST_BATCH_LINES : BATCH_LINES;
    while (!self->has_ended && next->count < most && next->text.length < BATCH_BYTES)
        self->has_ended = !read_line(self, next);
    for (int i = 0; i < next->count; i++)
        next->lines[i].source.text = next->text.data + next->lines[i].text_start;
    next->wanted = self->wanted;
    next->is_prepared = false;

    lock_take(self->guard);
    self->read++;
    lock_wake(self->guard);
    lock_release(self->guard);
}

// Work that is done ahead pays if the caller's thread would else have more than its share of it.
static void learn_wishes(game_lines *self, const batch *done) {
    int whole = 0;
    int records = 0;
    int analyses = 0;
    for (int i = 0; i < done->count; i++) {
        whole += done->lines[i].is_whole;
        records += done->lines[i].was_asked_for;
        analyses += done->lines[i].was_asked_for_analysis;
    }
    self->wanted.wants_records = records * thread_count > whole;
    self->wanted.study = analyses * thread_count > whole ? self->latest_study : (analyst){0};
}

static void empty_batch(batch *self) {
    for (int i = 0; i < self->count; i++) {
        if (self->lines[i].ready)
            record_destroy(self->lines[i].ready);
        free(self->lines[i].ready);
    }
    self->count = 0;
    buffer_resize(&self->text, 0);
}

static void wait_for_current_batch(game_lines *self) {
    lock_take(self->guard);
    while (!batch_at(self, self->current)->is_prepared)
        work_or_wait(self);
    lock_release(self->guard);
}

static void go_to_next_batch(game_lines *self) {
    batch *done = batch_at(self, self->current);
    learn_wishes(self, done);
    if (self->size > 0)
        progress_reach(self->request.shown, (double)done->lines[0].offset / (double)self->size);
    empty_batch(done);
    self->current++;
    self->next_line = 0;
    // Outcomes alone are found so quickly that it would take longer to share the work out.
    int ahead = self->wanted.wants_records ? self->ring_size : 1;
    while (!self->has_ended && self->read < self->current + ahead)
        read_batch(self);
    if (!self->has_helpers && self->read > self->current + 1)
        start_helpers(self);
    wait_for_current_batch(self);
}

game_lines *game_lines_open(game_lines_request request, failure *why) {
    game_lines *self = xcalloc(1, sizeof *self);
    self->request = request;
    self->guard = lock_create();
    self->ring_size = thread_count == 1 ? 1 : BATCHES_A_THREAD * thread_count;
    if (!line_reader_open(&self->file, request.folder, request.name, why)) {
        game_lines_close(self);
        return NULL;
    }
    if (request.start.offset > 0)
        line_reader_seek(&self->file, request.start.offset);
    self->file.line = request.start.lines;
    self->size = path_size(self->file.path);
    read_batch(self);
    wait_for_current_batch(self);
    return self;
}

void game_lines_close(game_lines *self) {
    if (!self)
        return;
    lock_take(self->guard);
    self->is_closing = true;
    lock_wake(self->guard);
    lock_release(self->guard);
    for (int i = 0; i < COUNT_OF(self->helpers); i++)
        thread_join(self->helpers[i]);
    for (int i = 0; i < self->ring_size; i++) {
        empty_batch(&self->ring[i]);
        buffer_destroy(&self->ring[i].text);
        free(self->ring[i].lines);
    }
    lock_destroy(self->guard);
    line_reader_close(&self->file);
    free(self);
}

static bool is_batch_used_up(game_lines *self) {
    return self->next_line == batch_at(self, self->current)->count;
}

static bool has_another_batch(const game_lines *self) {
    return !self->has_ended || self->current + 1 < self->read;
}

bool game_lines_next(game_lines *self, game_line **line, failure *why) {
    *line = NULL;
    if (is_batch_used_up(self) && has_another_batch(self))
        go_to_next_batch(self);
    if (is_batch_used_up(self)) {
        if (self->has_failed)
            *why = self->trouble;
        return !self->has_failed;
    }
    *line = &batch_at(self, self->current)->lines[self->next_line++];
    self->has_bad_line = !(*line)->is_parsed && !parse_outcome(*line, why);
    return !self->has_bad_line;
}

game_lines_place game_lines_end(const game_lines *self) {
    return (game_lines_place){.offset = self->file.whole_size,
                              .lines = self->file.line,
                              .is_torn = line_reader_is_torn(&self->file),
                              .is_damaged = self->has_bad_line || self->file.is_damaged};
}

bool game_line_take_record(game_line *self, const analyst *study, record *target, failure *why) {
    self->was_asked_for = true;
    if (study && study->part) {
        self->was_asked_for_analysis = true;
        self->reader->latest_study = *study;
    }
    if (!self->ready)
        return parse_record(self, target, why);
    *target = *self->ready;
    free(self->ready);
    self->ready = NULL;
    return true;
}

void game_line_give_back(game_line *self, record *taken) {
    self->ready = xmalloc(sizeof *self->ready);
    *self->ready = *taken;
    record_init(taken, NULL);
}
