#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_holds(const char *folder, const char *name) {
    char path[PATH_MAX];
    format_into(path, sizeof path, "%s/%s", folder, name);
    return access(path, F_OK) == 0;
}

bool path_is_same_file(const char *a, const char *b) {
    struct stat one, other;
    if (!a || !b || path_is_standard(a))
        return false;
    if (stat(a, &one) != 0 || stat(b, &other) != 0)
        return strcmp(a, b) == 0;
    return S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

const char *path_label(const char *path) {
    return path_is_standard(path) ? "standard input" : path;
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_join(const char *folder, const char *name) {
    buffer path = {0};
    if (folder && name[0] != '/')
        buffer_format(&path, "%s%s", folder, text_ends_with(folder, "/") ? "" : "/");
    buffer_add_text(&path, name);
    return buffer_release(&path);
}

char *path_folder(const char *path) {
    size_t length = (size_t)(path_base(path) - path);
    return length == 0 ? strdup(".") : strndup(path, length > 1 ? length - 1 : 1);
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcmp(text + length - ending_length, ending) == 0;
}

static bool refuse_size(const char *path, size_t limit, failure *why) {
    return fail(why, "%s: larger than the limit of %zu MB for this kind of file", path_label(path),
                limit / MIB);
}

static bool read_all(int descriptor, const char *path, size_t limit, buffer *content,
                     failure *why) {
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > (off_t)limit)
        return refuse_size(path, limit, why);
    for (;;) {
        char *end = buffer_reserve(content, 16 * KIB);
        if (!end)
            return fail_memory(why);
        ssize_t got = read(descriptor, end, 16 * KIB);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return fail_errno(why, "cannot read %s", path_label(path));
        if (got > 0)
            buffer_resize(content, content->length + (size_t)got);
        if (content->length > limit)
            return refuse_size(path, limit, why);
    }
}

bool file_read(const char *path, size_t limit, buffer *content, failure *why) {
    if (path_is_standard(path))
        return read_all(STDIN_FILENO, path, limit, content, why);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_errno(why, "cannot read %s", path);
    bool ok = read_all(descriptor, path, limit, content, why);
    close(descriptor);
    return ok;
}

bool write_fully(int descriptor, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        ssize_t written = write(descriptor, next, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            next += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool close_after(int descriptor, bool ok) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!ok)
        errno = cause;
    return ok && closed;
}

static bool is_written_in_place(const char *path) {
    struct stat status;
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool write_in_place(const char *path, const buffer *content) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor >= 0 &&
           close_after(descriptor, write_fully(descriptor, content->data, content->length));
}

// Like rename, but fails with EEXIST rather than replace a file.
static int rename_if_free(const char *from, const char *to) {
    if (link(from, to) == 0)
        return unlink(from);
    return errno == EEXIST ? -1 : rename(from, to); // some file systems have no links
}

static bool write_and_rename(const char *path, const buffer *content,
                             int (*move)(const char *, const char *)) {
    char resolved[PATH_MAX], temporary[PATH_MAX + 32];
    const char *target = realpath(path, resolved) ? resolved : path; // keeps a symbolic link
    format_into(temporary, sizeof temporary, "%.*s.ref-%ld.tmp", (int)(path_base(target) - target),
                target, (long)getpid());
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool written =
        write_fully(descriptor, content->data, content->length) && fsync(descriptor) == 0;
    if (close_after(descriptor, written) && move(temporary, target) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool file_write(const char *path, const buffer *content, failure *why) {
    if (!buffer_check(content, why))
        return false;
    if (path_is_standard(path))
        return fwrite(buffer_text(content), 1, content->length, stdout) == content->length ||
               fail_errno(why, "cannot write to standard output");
    bool ok = is_written_in_place(path) ? write_in_place(path, content)
                                        : write_and_rename(path, content, rename);
    return ok || fail_errno(why, "cannot write %s", path);
}

bool file_write_in(const char *folder, const char *name, buffer *content, failure *why) {
    char *path = path_join(folder, name);
    bool ok = path ? file_write(path, content, why) : fail_memory(why);
    free(path);
    buffer_destroy(content);
    return ok;
}

bool file_write_numbered(buffer *path, const char *ending, const buffer *content, failure *why) {
    size_t stem = path->length;
    for (int number = 1;; number++) {
        buffer_resize(path, stem);
        buffer_format(path, "-%d%s", number, ending);
        if (!buffer_check(path, why) || !buffer_check(content, why))
            return false;
        if (access(path->data, F_OK) == 0)
            continue;
        if (write_and_rename(path->data, content, rename_if_free))
            return true;
        if (errno != EEXIST)
            return fail_errno(why, "cannot write %s", path->data);
    }
}

bool file_check_writable(const char *path, failure *why) {
    if (path_is_standard(path))
        return true;
    if (path[0] == '\0' || text_ends_with(path, "/") || path_is_folder(path))
        return fail(why, "cannot write '%s': a file's name is needed, not a folder's", path);
    if (is_written_in_place(path))
        return true;
    char *folder = path_folder(path);
    if (!folder)
        return fail_memory(why);
    bool ok = folder_make(folder, why) &&
              (access(folder, W_OK | X_OK) == 0 || fail_errno(why, "cannot write %s", path));
    free(folder);
    return ok;
}

bool folder_make(const char *path, failure *why) {
    if (path_is_folder(path))
        return true;
    char *parent = path_folder(path);
    if (!parent)
        return fail_memory(why);
    bool ok = strcmp(parent, path) == 0 || folder_make(parent, why);
    free(parent);
    if (ok && mkdir(path, 0777) != 0 && !(errno == EEXIST && path_is_folder(path)))
        return fail_errno(why, "cannot make the folder %s", path);
    return ok;
}

bool path_list_add(path_list *self, const char *path, failure *why) {
    char **paths = array_extend(self->paths, self->count, sizeof *paths);
    if (!paths)
        return fail_memory(why);
    self->paths = paths;
    if (!(paths[self->count] = strdup(path)))
        return fail_memory(why);
    self->count++;
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_list(const char *path, path_list *list, failure *why) {
    *list = (path_list){0};
    DIR *folder = opendir(path);
    if (!folder)
        return fail_errno(why, "cannot read %s", path);
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || fail_errno(why, "cannot read %s", path);
            break;
        }
        if (entry->d_name[0] == '.')
            continue;
        char *joined = path_join(path, entry->d_name);
        ok = joined ? path_list_add(list, joined, why) : fail_memory(why);
        free(joined);
    }
    closedir(folder);
    if (list->count > 1)
        qsort(list->paths, (size_t)list->count, sizeof *list->paths, compare_paths);
    return ok;
}

void path_list_destroy(path_list *self) {
    for (int i = 0; i < self->count; i++)
        free(self->paths[i]);
    free(self->paths);
    *self = (path_list){0};
}
