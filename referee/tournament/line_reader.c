#include "referee/tournament/line_reader.h"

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

bool line_reader_next(line_reader *self, json_source *line, failure *why) {
    line->text = NULL;
    for (bool ended = false; !ended;) {
        char *start = self->text.data + self->next;
        char *end = memchr(start, '\n', self->text.length - self->next);
        if (!end) {
            if (!refill(self, &ended, why))
                return false;
            continue;
        }
        size_t length = (size_t)(end - start);
        self->next += length + 1;
        self->whole_size += (int64_t)length + 1;
        self->line++;
        if (!self->skips_nul && memchr(start, '\0', length))
            return fail(why, "%s:%" PRId64 ": the line is damaged: it holds a NUL byte", self->path,
                        self->line);
        end[length > 0 && end[-1] == '\r' ? -1 : 0] = '\0';
        char first = start[strspn(start, " \t")];
        if (first != '\0' && first != '#') {
            *line = (json_source){start, self->path, self->line};
            break;
        }
    }
    return true;
}

bool line_reader_is_torn(const line_reader *self) {
    return self->next < self->text.length;
}
