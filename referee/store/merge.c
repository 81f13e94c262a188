#include "referee/store/merge.h"

#include "referee/store/history.h"
#include "referee/store/journal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    line_reader lines;
} shard;

// The plan as text, less what may differ from one machine to another.
static void write_essence(plan run, buffer *out) {
    char nowhere[] = "";
    fingerprints *files = &run.setup.files;
    run.shard = 1;
    run.setup.home = nowhere;
    for (int i = 0; i < files->count; i++)
        buffer_format(out, "%d %llu\n", files->at[i].bot,
                      (unsigned long long)files->at[i].checksum);
    files->count = 0;
    plan_write(&run, out);
}

static bool check_shard(const plan *first, const plan *run, const char *folder, failure *why) {
    buffer expected = {0}, actual = {0};
    write_essence(*first, &expected);
    write_essence(*run, &actual);
    bool ok = buffer_check(&expected, why) && buffer_check(&actual, why) &&
              (strcmp(expected.data, actual.data) == 0 ||
               fail(why, "%s belongs to another run: its seed, options, bots or bots' files differ",
                    folder));
    buffer_destroy(&expected);
    buffer_destroy(&actual);

    schedule_cursor cursor = {0};
    ok = ok && schedule_cursor_init(&cursor, run, why) &&
         history_read(&(history){0}, folder, &cursor, NULL, why);
    if (ok && cursor.games < schedule_length(run)) {
        failure_set(why, "%s is not finished", folder);
        ok = fail_hint(why, "finish it with ref resume");
    }
    schedule_cursor_destroy(&cursor);
    return ok;
}

static bool place_shard(const plan *first, const char *folder, shard shards[], failure *why) {
    plan run;
    bool ok = plan_load(&run, folder, why) && check_shard(first, &run, folder, why);
    shard *place = ok ? &shards[run.shard - 1] : NULL;
    if (ok && place->folder)
        ok = fail(why, "%s and %s are both shard %d", place->folder, folder, run.shard);
    if (ok)
        place->folder = folder;
    play_setup_destroy(&run.setup);
    return ok && line_reader_open(&place->lines, folder, JOURNAL_GAMES, why);
}

static bool interleave(const plan *whole, shard shards[], int count, journal *games, failure *why) {
    for (int64_t id = 1; id <= schedule_length(whole); id++) {
        shard *source = &shards[schedule_shard_of(whole, count, id) - 1];
        json_source line;
        if (!line_reader_next(&source->lines, &line, why))
            return false;
        if (!line.text)
            return fail(why, "%s changed while it was being merged", source->folder);
        buffer_add_text(&games->pending, line.text);
        buffer_add_char(&games->pending, '\n');
        if (games->pending.length >= MIB && !journal_flush(games, why))
            return false;
    }
    return journal_flush(games, why);
}

static bool write_run(plan whole, shard shards[], const char *out, failure *why) {
    int count = whole.shards;
    whole.shard = whole.shards = 1;
    journal games = {0};
    char *folder = journal_make_folder(out, NULL, why);
    bool ok = folder && journal_open(&games, folder, JOURNAL_GAMES, true, why) &&
              plan_save(&whole, folder, why) && journal_start(&games, 0, why) &&
              interleave(&whole, shards, count, &games, why);
    free(folder);
    return journal_close_after(&games, ok, why);
}

bool merge_shards(const char *const folders[], int count, const char *out, failure *why) {
    plan first;
    bool ok = plan_load(&first, folders[0], why);
    shard *shards = ok ? calloc((size_t)first.shards, sizeof *shards) : NULL;
    ok = ok && (shards || fail_memory(why));
    for (int i = 0; ok && i < count; i++)
        ok = place_shard(&first, folders[i], shards, why);
    for (int i = 0; ok && i < first.shards; i++)
        ok = shards[i].folder || fail(why, "shard %d of %d is missing", i + 1, first.shards);
    ok = ok && write_run(first, shards, out, why);
    for (int i = 0; shards && i < first.shards; i++)
        line_reader_close(&shards[i].lines);
    free(shards);
    play_setup_destroy(&first.setup);
    return ok;
}
