#include "referee/store/line_reader.h"

#include "replays/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 256 * KIB };

bool line_reader_open(line_reader *self, const char *folder, const char *name, failure *why) {
    *self = (line_reader){.path = path_join(folder, name), .descriptor = -1};
    if (!self->path || !buffer_reserve(&self->text, READ_SIZE))
        return fail_memory(why);
    self->descriptor = open(self->path, O_RDONLY | O_CLOEXEC);
    return self->descriptor >= 0 || (folder && errno == ENOENT) ||
           fail_errno(why, "cannot read %s", self->path);
}

void line_reader_close(line_reader *self) {
    if (self->path && self->descriptor >= 0)
        close(self->descriptor);
    free(self->path);
    buffer_destroy(&self->text);
    *self = (line_reader){0};
}

static bool refill(line_reader *self, bool *ended, failure *why) {
    buffer_drop_front(&self->text, self->next);
    self->next = 0;
    if (self->text.length > REPLAY_SIZE_MAX)
        return fail(why, "%s:%" PRId64 ": the line is longer than the limit of %d MB", self->path,
                    self->line + 1, REPLAY_SIZE_MAX / MIB);
    char *end = buffer_reserve(&self->text, READ_SIZE);
    if (!end)
        return fail_memory(why);
    ssize_t got = self->descriptor < 0 ? 0 : read(self->descriptor, end, READ_SIZE);
    if (got < 0)
        return errno == EINTR || fail_errno(why, "cannot read %s", self->path);
    buffer_resize(&self->text, self->text.length + (size_t)got);
    *ended = got == 0;
    return true;
}

// The length of the next line with its ending, or 0 if more has to be read to tell.
static size_t measure_line(const line_reader *self, bool ended) {
    const char *start = self->text.data + self->next;
    size_t left = self->text.length - self->next;
    const char *feed = memchr(start, '\n', left);
    const char *lone_return = memchr(start, '\r', feed ? (size_t)(feed - start) : left);
    if (lone_return && lone_return + 1 != feed && (ended || lone_return + 1 < start + left))
        return (size_t)(lone_return - start) + 1;
    if (feed)
        return (size_t)(feed - start) + 1;
    // An editor may drop the last newline, but no torn line is a whole object.
    cJSON *last = ended && strlen(start) == left ? cJSON_ParseWithOpts(start, NULL, true) : NULL;
    bool is_whole = cJSON_IsObject(last);
    cJSON_Delete(last);
    return is_whole ? left : 0;
}

bool line_reader_next(line_reader *self, json_source *line, failure *why) {
    line->text = NULL;
    for (bool ended = false; !line->text;) {
        size_t length = measure_line(self, ended);
        if (length == 0 && ended)
            break;
        if (length == 0) {
            if (!refill(self, &ended, why))
                return false;
            continue;
        }
        char *start = self->text.data + self->next;
        self->next += length;
        self->whole_size += (int64_t)length;
        self->line++;
        if (!self->skips_nul && memchr(start, '\0', length))
            return fail(why, "%s:%" PRId64 ": the line is damaged: it holds a NUL byte", self->path,
                        self->line);
        while (length > 0 && (start[length - 1] == '\n' || start[length - 1] == '\r'))
            start[--length] = '\0';
        if (!strchr("#/", start[strspn(start, " \t")])) // nor blank, as strchr finds the NUL too
            *line = (json_source){start, self->path, self->line};
    }
    return true;
}

bool line_reader_is_torn(const line_reader *self) {
    return self->next < self->text.length;
}
