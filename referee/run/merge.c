#include "referee/run/merge.h"

#include "referee/run/history.h"
#include "referee/store/journal.h"
#include "referee/store/line_reader.h"
#include "referee/store/stored_bots.h"
#include "referee/warm/checks.h"
#include "support/files/tree.h"
#include "support/system/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    line_reader lines;
} shard;

// The plan as text, less what may differ from one machine to another.
static void write_essence(plan run, buffer *out) {
    char nowhere[] = "";
    run.shard = 1;
    run.budget.is_extended = false;
    run.setup.home = nowhere;
    run.setup.made_in = NULL;
    run.setup.judge.command = run.setup.judge.command ? nowhere : NULL;
    run.setup.judge.limit_ms = 0;
    run.setup.is_warm = false;
    phrase_clear(&run.setup.warm_doubt);
    roster *field = &run.setup.field;
    bot_entry *bots = xcalloc((size_t)field->count, sizeof *bots);
    for (int i = 0; i < field->count; i++) {
        bots[i] = field->at[i];
        bots[i].version = (digest_text){0};
        bots[i].lacks_version = false;
        bots[i].stored = (stored_bot){0};
    }
    field->at = bots;
    plan_write(&run, out);
    free(bots);
}

// The first runs noted no versions, and only the checksums of some files.
static bool is_same_version(const bot_entry *one, const bot_entry *other) {
    if (!one->lacks_version && !other->lacks_version)
        return strcmp(one->version.text, other->version.text) == 0;
    const watch_list *files = &one->stored.watched;
    for (int i = 0; i < files->count; i++)
        if (i >= other->stored.watched.count ||
            files->at[i].checksum != other->stored.watched.at[i].checksum)
            return false;
    return true;
}

static bool check_versions(const roster *first, const roster *field, const char *folder,
                           failure *why) {
    for (int i = 0; i < field->count; i++) {
        if (!is_same_version(&first->at[i], &field->at[i]))
            return fail(why, "%s belongs to another run: it played another version of %s", folder,
                        field->at[i].name);
    }
    return true;
}

static bool check_same_run(const plan *first, const plan *run, const char *folder, failure *why) {
    buffer expected = {0}, actual = {0};
    write_essence(*first, &expected);
    write_essence(*run, &actual);
    bool is_same = strcmp(buffer_text(&expected), buffer_text(&actual)) == 0;
    buffer_destroy(&expected);
    buffer_destroy(&actual);
    if (!is_same)
        return fail(why, "%s belongs to another run: its seed, options, judge or bots differ",
                    folder);
    return check_versions(&first->setup.field, &run->setup.field, folder, why);
}

static bool check_finished(const plan *run, const char *folder, progress_span shown, failure *why) {
    history past = {.shown = shown};
    if (!history_read_run(&past, folder, run, NULL, why))
        return false;
    if (past.games == schedule_length(run))
        return true;
    failure_set(why, "%s is not finished", folder);
    return fail_hint(why, "finish it with ref resume");
}

// The lines of a shard that an older release played need their names, wherever they end up.
static void add_former_names(roster *whole, const roster *field) {
    for (int i = 0; i < field->count; i++)
        if (whole->at[i].stored.former_names.count == 0)
            string_list_add_all(&whole->at[i].stored.former_names,
                                &field->at[i].stored.former_names, 0);
}

// `whole` began as the plan of the first shard, and takes on what the others have to add.
static bool add_shard(plan *whole, const plan *run, const char *folder, shard shards[],
                      progress_span shown, failure *why) {
    if (!check_same_run(whole, run, folder, why) || !check_finished(run, folder, shown, why))
        return false;
    shard *place = &shards[run->shard - 1];
    if (place->folder)
        return fail(why, "%s and %s are both shard %d", place->folder, folder, run->shard);
    place->folder = folder;
    add_former_names(&whole->setup.field, &run->setup.field);
    whole->setup.is_warm |= run->setup.is_warm;
    if (whole->setup.warm_doubt.length == 0)
        whole->setup.warm_doubt = run->setup.warm_doubt;
    whole->budget.is_extended |= run->budget.is_extended;
    return line_reader_open(&place->lines, folder, JOURNAL_GAMES, why);
}

static bool open_shards(plan *whole, const char *const folders[], int count, shard shards[],
                        progress *line, failure *why) {
    progress_span all = progress_begin(line, "checking shards");
    for (int i = 0; i < count; i++) {
        progress_span shown = progress_part(all, i, i + 1, count);
        plan run;
        bool ok = plan_load(&run, folders[i], why) &&
                  add_shard(whole, &run, folders[i], shards, shown, why);
        play_setup_destroy(&run.setup);
        if (!ok)
            return false;
    }
    for (int i = 0; i < whole->shards; i++)
        if (!shards[i].folder)
            return fail(why, "shard %d of %d is missing", i + 1, whole->shards);
    return true;
}

// Each line is checked as it is copied, since a shard may have changed since it was first read.
static bool interleave(schedule_cursor *whole, shard shards[], int count, verified_lines *known,
                       journal *games, progress *line, failure *why) {
    int64_t total = schedule_length(whole->plan);
    while (whole->games < total) {
        progress_step(line, whole->games, total, "merging games");
        shard *source = &shards[schedule_shard_of(whole->plan, count, whole->games + 1) - 1];
        history_entry entry;
        if (!line_reader_next(&source->lines, &entry.line, why))
            return false;
        if (!entry.line.text)
            return fail(why, "%s changed while it was being merged", source->folder);
        if (!history_check(&entry, whole, known, why))
            return false;
        schedule_advance(whole, &entry.fixture, &entry.outcome);
        buffer_format(&games->pending, "%s\n", entry.line.text);
        if (games->pending.length >= MIB && !journal_flush(games, why))
            return false;
    }
    return true;
}

static bool write_games(const plan *whole, shard shards[], int count, const char *folder,
                        progress *line, failure *why) {
    journal games;
    schedule_cursor cursor;
    schedule_cursor_init(&cursor, whole);
    verified_lines known;
    verified_open(&known, folder, true);
    bool ok = journal_open(&games, folder, JOURNAL_GAMES, true, why) &&
              journal_start(&games, 0, why) &&
              interleave(&cursor, shards, count, &known, &games, line, why);
    schedule_cursor_destroy(&cursor);
    verified_close(&known);
    return journal_close_after(&games, ok, why);
}

// The folder of the first shard in which the checks of the bot's copies came out so, or NULL.
static const char *find_shard(const plan *whole, const shard shards[], const bot_entry *bot,
                              checks_outcome wanted) {
    for (int i = 0; i < whole->shards; i++)
        if (checks_recall(shards[i].folder, bot->version) == wanted)
            return shards[i].folder;
    return NULL;
}

// Each shard checks copies for itself, so one may have trusted those in which another found a
// difference.
static bool check_copies(const plan *whole, const shard shards[], failure *why) {
    for (int i = 0; i < whole->setup.field.count; i++) {
        const bot_entry *bot = &whole->setup.field.at[i];
        const char *trusting = find_shard(whole, shards, bot, COPIES_ALIKE);
        const char *refusing = find_shard(whole, shards, bot, COPIES_DIFFER);
        if (!trusting || !refusing)
            continue;
        failure_set(why, "%s played with --warm in %s, but %s found that --warm changes its moves",
                    bot->name, trusting, refusing);
        return fail_hint(why, "play the shard of %s again, without --warm", trusting);
    }
    return true;
}

// The plan comes last, so that there is a whole run or none.
static bool write_run(plan whole, shard shards[], const char *out, progress *line, failure *why) {
    int count = whole.shards;
    whole.shard = whole.shards = 1;
    if (!write_games(&whole, shards, count, out, line, why))
        return false;
    for (int i = 0; i < count; i++)
        if (!tree_carry(shards[i].folder, out, LOGS_FOLDER, COPY_QUICK, why) ||
            !tree_carry(shards[i].folder, out, WARM_FOLDER, COPY_DURABLE, why))
            return false;
    return stored_bots_carry(&whole.setup.field, out, why) && plan_save(&whole, out, why);
}

static bool merge(plan *whole, const char *const folders[], int count, const char *out,
                  progress *line, failure *why) {
    shard *shards = xcalloc((size_t)whole->shards, sizeof *shards);
    draft made = {0};
    bool ok = open_shards(whole, folders, count, shards, line, why) &&
              check_copies(whole, shards, why) && draft_open(&made, out, NULL, why) &&
              write_run(*whole, shards, out, line, why);
    draft_close(&made);
    for (int i = 0; i < whole->shards; i++)
        line_reader_close(&shards[i].lines);
    free(shards);
    return ok;
}

bool merge_shards(const char *const folders[], int count, const char *out, progress *line,
                  failure *why) {
    plan whole;
    bool ok = plan_load(&whole, folders[0], why) &&
              stored_bots_find_copies(&whole.setup.field, whole.setup.found_in, why) &&
              merge(&whole, folders, count, out, line, why);
    play_setup_destroy(&whole.setup);
    return ok;
}
