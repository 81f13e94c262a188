#include "referee/store/journal.h"

#include "referee/store/line_reader.h"
#include "support/files/disk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RESERVE_MAX = 256 * MIB, RESERVE_SHARE = 50 };

bool journal_open(journal *self, const char *folder, const char *name, bool must_be_new,
                  failure *why) {
    *self = (journal){.path = path_join(folder, name), .descriptor = DISK_CLOSED};
    self->descriptor = disk_open(self->path, must_be_new ? DISK_APPEND_NEW : DISK_APPEND);
    if (self->descriptor == DISK_CLOSED)
        return disk_was_taken() ? draft_refuse_taken(folder, why)
                                : fail_errno(why, "cannot write %s", self->path);
    disk_stamp found;
    if (disk_lock(self->descriptor, LOCK_INHERITED) && disk_stamp_file(self->descriptor, &found)) {
        self->size = found.size;
        return true;
    }
    if (!disk_was_taken())
        return fail_errno(why, "cannot lock %s", self->path);
    failure_set(why, "another ref is writing to %s", folder);
    return fail_hint(why, "ref standings can read it in the meantime");
}

// Writing to a file that has lost its name succeeds, and is lost when the file is closed.
static bool check_in_place(const journal *self, failure *why) {
    disk_stamp written, named;
    if (!disk_stamp_file(self->descriptor, &written))
        return fail_errno(why, "cannot write %s", self->path);
    const char *fate;
    if (!disk_stamp_path(self->path, &named))
        fate = "removed or moved";
    else if (!disk_is_same_file(written, named))
        fate = "replaced";
    else if (written.size != self->size)
        fate = written.size < self->size ? "cut short" : "added to";
    else
        return true;
    return fail(why, "stopped because %s was %s by another program", self->path, fate);
}

static bool sync_folder(const journal *self, failure *why) {
    char *folder = path_folder(self->path);
    bool ok = disk_sync_folder(folder) || fail_errno(why, "cannot write %s", self->path);
    free(folder);
    return ok;
}

bool journal_start(journal *self, int64_t whole_size, failure *why) {
    if (!check_in_place(self, why) || !sync_folder(self, why))
        return false;
    self->size = whole_size;
    if (!disk_truncate(self->descriptor, whole_size))
        return fail_errno(why, "cannot write %s", self->path);
    // An editor may have dropped the last newline.
    char last = '\n';
    if (whole_size > 0 && disk_read(self->descriptor, &last, 1, whole_size - 1) != 1)
        return fail_errno(why, "cannot write %s", self->path);
    if (last != '\n' && last != '\r')
        buffer_add_char(&self->pending, '\n');
    self->syncing = syncer_create(self->descriptor, JOURNAL_SYNC_MS);
    return true;
}

void journal_pause(journal *self) {
    if (self->syncing)
        syncer_pause(self->syncing);
}

int64_t journal_room(const journal *self) {
    int64_t available, total;
    if (!disk_space(self->descriptor, &available, &total))
        return INT64_MAX;
    return available - (total / RESERVE_SHARE < RESERVE_MAX ? total / RESERVE_SHARE : RESERVE_MAX);
}

static bool write_pending(journal *self, failure *why) {
    if (self->has_gap)
        return fail(why, "cannot write %s, as earlier lines were lost", self->path);
    if (!check_in_place(self, why))
        return false;
    if (self->pending.length == 0)
        return true;
    if (!syncer_is_well(self->syncing))
        return fail_errno(why, "cannot sync %s", self->path);
    if (!syncer_run(self->syncing, why))
        return false;
    if (journal_room(self) < (int64_t)self->pending.length)
        return fail(why, "stopped because the disk that holds %s is nearly full", self->path);
    if (disk_write(self->descriptor, self->pending.data, self->pending.length, DISK_HERE)) {
        self->size += (int64_t)self->pending.length;
        return true;
    }
    failure_set_errno(why, "cannot write %s", self->path);
    if (!disk_truncate(self->descriptor, self->size))
        failure_hint(why, "the file's last line is unfinished; ref resume repairs it");
    return false;
}

bool journal_flush(journal *self, failure *why) {
    bool ok = write_pending(self, why);
    self->has_gap = !ok;
    buffer_resize(&self->pending, 0);
    return ok;
}

static bool finish_writing(journal *self, failure *why) {
    bool is_written = journal_flush(self, why);
    bool is_synced = syncer_finish(self->syncing);
    if (!is_written)
        return false;
    if (!is_synced)
        return fail_errno(why, "cannot sync %s", self->path);
    return check_in_place(self, why);
}

bool journal_close_after(journal *self, bool ok, failure *why) {
    failure later;
    if (self->syncing && !finish_writing(self, ok ? why : &later))
        ok = false;
    if (self->path && !disk_close(self->descriptor) && ok)
        ok = fail_errno(why, "cannot write %s", self->path);
    free(self->path);
    buffer_destroy(&self->pending);
    *self = (journal){0};
    return ok;
}

bool journal_note_elapsed(const char *folder, int64_t elapsed_ms, failure *why) {
    char line[32];
    // The first newline parts it from a torn line, which can only read as less than it was.
    format_into(line, sizeof line, "\n%" PRId64 "\n", elapsed_ms);
    int file = disk_open_in(folder, ELAPSED_FILE, DISK_APPEND);
    bool ok = file != DISK_CLOSED && disk_write(file, line, strlen(line), DISK_HERE);
    return (disk_close(file) && ok) ||
           fail_errno(why, "cannot write " ELAPSED_FILE " in %s", folder);
}

// Takes the largest number in the file, and passes over whatever else it holds.
static bool read_largest(line_reader *lines, int64_t *largest, failure *why) {
    json_source line;
    lines->is_lenient = true;
    while (line_reader_next(lines, &line, why)) {
        if (!line.text)
            return true;
        uint64_t value;
        if (parse_u64(line.text, &value) && value <= JSON_INT_MAX && (int64_t)value > *largest)
            *largest = (int64_t)value;
    }
    return false;
}

bool journal_read_elapsed(const char *folder, int64_t *elapsed_ms, failure *why) {
    line_reader lines;
    *elapsed_ms = 0;
    bool ok = line_reader_open(&lines, folder, ELAPSED_FILE, why) &&
              read_largest(&lines, elapsed_ms, why);
    line_reader_close(&lines);
    return ok;
}
