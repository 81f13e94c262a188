#include "referee/store/journal.h"

#include "referee/store/line_reader.h"
#include "support/json_in.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#define ELAPSED_FILE "elapsed.txt"

enum { RESERVE_MAX = 256 * MIB, RESERVE_SHARE = 50 };

static bool refuse_existing(const char *folder, failure *why) {
    failure_set(why, "%s already holds something, and a run is never overwritten", folder);
    return fail_hint(why, "choose another --out, or continue a run with ref resume");
}

static bool take_folder(const char *path, failure *why) {
    path_list entries = {0};
    bool ok = folder_make(path, why) && folder_list(path, &entries, why) &&
              (entries.count == 0 || refuse_existing(path, why));
    path_list_destroy(&entries);
    return ok;
}

static bool make_fresh_folder(buffer *path, const char *label, failure *why) {
    char stamp[32] = "";
    struct tm local;
    time_t now = time(NULL);
    if (localtime_r(&now, &local) && !strftime(stamp, sizeof stamp, "-%Y%m%d-%H%M%S", &local))
        stamp[0] = '\0';
    buffer_format(path, "runs/%s%s", label, stamp);
    size_t stem = path->length;
    for (int attempt = 2; folder_make("runs", why) && buffer_check(path, why); attempt++) {
        if (mkdir(path->data, 0777) == 0)
            return true;
        if (errno != EEXIST)
            return fail_errno(why, "cannot make the folder %s", path->data);
        buffer_resize(path, stem);
        buffer_format(path, "-%d", attempt);
    }
    return false;
}

char *journal_make_folder(const char *wanted, const char *label, failure *why) {
    buffer path = {0};
    if (wanted)
        buffer_add_text(&path, wanted);
    bool ok = wanted ? take_folder(wanted, why) : make_fresh_folder(&path, label, why);
    if (ok && buffer_check(&path, why))
        return buffer_release(&path);
    buffer_destroy(&path);
    return NULL;
}

bool journal_open(journal *self, const char *folder, const char *name, bool must_be_new,
                  failure *why) {
    *self = (journal){.path = path_join(folder, name), .descriptor = -1};
    if (!self->path)
        return fail_memory(why);
    int flags = O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : 0);
    if ((self->descriptor = open(self->path, flags, 0666)) < 0)
        return errno == EEXIST ? refuse_existing(folder, why)
                               : fail_errno(why, "cannot write %s", self->path);
    if (flock(self->descriptor, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return fail_errno(why, "cannot lock %s", self->path);
    failure_set(why, "another ref is writing to %s", folder);
    return fail_hint(why, "ref standings can read it in the meantime");
}

static void sync_regularly(void *context) {
    journal *self = context;
    uv_mutex_lock(&self->lock);
    while (!self->stopping && !self->sync_error) {
        if (uv_cond_timedwait(&self->wake, &self->lock, JOURNAL_SYNC_MS * UINT64_C(1000000)) == 0)
            continue;
        uv_mutex_unlock(&self->lock);
        int error = fsync(self->descriptor) == 0 ? 0 : errno;
        uv_mutex_lock(&self->lock);
        self->sync_error = error;
    }
    uv_mutex_unlock(&self->lock);
}

// A new file survives a power cut only once its folder has been synced too.
static bool sync_folder_of(const char *path) {
    char *folder = path_folder(path);
    int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    bool ok = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL);
    if (descriptor >= 0)
        close(descriptor);
    free(folder);
    return ok;
}

bool journal_start(journal *self, int64_t whole_size, failure *why) {
    self->size = whole_size;
    char last = '\n';
    if (ftruncate(self->descriptor, whole_size) != 0 || !sync_folder_of(self->path) ||
        (whole_size > 0 && pread(self->descriptor, &last, 1, whole_size - 1) != 1))
        return fail_errno(why, "cannot write %s", self->path);
    if (last != '\n')
        buffer_add_char(&self->pending, '\n');
    int error = uv_mutex_init(&self->lock);
    error = error ? error : uv_cond_init(&self->wake);
    error = error ? error : uv_thread_create(&self->syncer, sync_regularly, self);
    self->syncs = !error;
    return !error || fail(why, "cannot start a thread: %s", uv_strerror(error));
}

int64_t journal_room(const journal *self) {
    struct statvfs disk;
    if (fstatvfs(self->descriptor, &disk) != 0 || disk.f_blocks == 0)
        return INT64_MAX;
    int64_t reserve = (int64_t)(disk.f_blocks * disk.f_frsize / RESERVE_SHARE);
    return (int64_t)(disk.f_bavail * disk.f_frsize) -
           (reserve < RESERVE_MAX ? reserve : RESERVE_MAX);
}

static bool write_pending(journal *self, failure *why) {
    uv_mutex_lock(&self->lock);
    errno = self->sync_error;
    uv_mutex_unlock(&self->lock);
    if (errno)
        return fail_errno(why, "cannot sync %s", self->path);
    if (journal_room(self) < (int64_t)self->pending.length)
        return fail(why, "stopped because the disk that holds %s is nearly full", self->path);
    if (write_fully(self->descriptor, self->pending.data, self->pending.length)) {
        self->size += (int64_t)self->pending.length;
        return true;
    }
    failure_set_errno(why, "cannot write %s", self->path);
    if (ftruncate(self->descriptor, self->size) != 0)
        failure_hint(why, "its last line is torn, which ref resume mends");
    return false;
}

bool journal_flush(journal *self, failure *why) {
    bool ok = buffer_check(&self->pending, why) &&
              (self->pending.length == 0 || write_pending(self, why));
    // After a gap nothing more may be written, and a failed buffer takes nothing.
    self->pending.failed = !ok;
    buffer_resize(&self->pending, 0);
    return ok;
}

bool journal_close_after(journal *self, bool ok, failure *why) {
    if (self->syncs) {
        failure later;
        ok = journal_flush(self, ok ? why : &later) && ok;
        uv_mutex_lock(&self->lock);
        self->stopping = true;
        uv_cond_signal(&self->wake);
        uv_mutex_unlock(&self->lock);
        uv_thread_join(&self->syncer);
        uv_cond_destroy(&self->wake);
        uv_mutex_destroy(&self->lock);
        if (fsync(self->descriptor) != 0 && ok)
            ok = fail_errno(why, "cannot sync %s", self->path);
    }
    if (self->path && self->descriptor >= 0 && close(self->descriptor) != 0 && ok)
        ok = fail_errno(why, "cannot write %s", self->path);
    free(self->path);
    buffer_destroy(&self->pending);
    *self = (journal){0};
    return ok;
}

bool journal_note_elapsed(const char *folder, int64_t elapsed_ms, failure *why) {
    char *path = path_join(folder, ELAPSED_FILE), line[32];
    // The first newline parts it from a torn line, which can only read as less than it was.
    format_into(line, sizeof line, "\n%" PRId64 "\n", elapsed_ms);
    int descriptor = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : -1;
    bool ok = descriptor >= 0 && write_fully(descriptor, line, strlen(line));
    ok = (descriptor < 0 || close(descriptor) == 0) && ok;
    free(path);
    return ok || fail_errno(why, "cannot write " ELAPSED_FILE " in %s", folder);
}

bool journal_read_elapsed(const char *folder, int64_t *elapsed_ms, failure *why) {
    line_reader lines;
    json_source line;
    *elapsed_ms = 0;
    bool ok = line_reader_open(&lines, folder, ELAPSED_FILE, why);
    lines.skips_nul = true;
    while (ok && (ok = line_reader_next(&lines, &line, why)) && line.text) {
        uint64_t value;
        if (parse_u64(line.text, &value) && value <= JSON_INT_MAX && (int64_t)value > *elapsed_ms)
            *elapsed_ms = (int64_t)value;
    }
    line_reader_close(&lines);
    return ok;
}
