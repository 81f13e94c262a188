#include "support/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static bool examine(const char *path, uv_stat_t *status) {
    uv_fs_t request;
    bool found = uv_fs_stat(NULL, &request, path, NULL) == 0;
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return found;
}

bool path_exists(const char *path) {
    uv_stat_t status;
    return examine(path, &status);
}

bool path_is_executable(const char *path) {
    if (!path_is_file(path))
        return false;
    uv_fs_t request;
    bool may_run = uv_fs_access(NULL, &request, path, X_OK, NULL) == 0;
    uv_fs_req_cleanup(&request);
    return may_run;
}

int64_t path_size(const char *path) {
    uv_stat_t status;
    return examine(path, &status) && S_ISREG(status.st_mode) ? (int64_t)status.st_size : -1;
}

double path_modified(const char *path) {
    uv_stat_t status;
    if (!examine(path, &status))
        return 0;
    return (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
}

char *path_real(const char *path) {
    uv_fs_t request;
    int error = uv_fs_realpath(NULL, &request, path, NULL);
    char *real = error ? NULL : strdup(request.ptr);
    uv_fs_req_cleanup(&request);
    if (!real)
        errno = error ? -error : ENOMEM;
    return real;
}

char *path_absolute(const char *path) {
    char *folder = path_folder(path), *real = folder ? path_real(folder) : NULL;
    char *whole = real ? path_join(real, path_base(path)) : NULL;
    free(folder);
    free(real);
    return whole;
}

char *path_tidy(const char *path) {
    buffer tidy = {0};
    bool is_absolute = path[0] == '/';
    int depth = 0; // parts that a ".." can take back
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        bool is_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_up && depth > 0 && !tidy.failed) {
            const char *slash = strrchr(tidy.data, '/');
            buffer_resize(&tidy, slash ? (size_t)(slash - tidy.data) : 0);
            depth--;
        } else if (!(length == 1 && *path == '.') && !(is_up && is_absolute)) {
            buffer_add_text(&tidy, tidy.length || is_absolute ? "/" : "");
            buffer_add(&tidy, path, length);
            depth += !is_up;
        }
    }
    if (tidy.length == 0)
        buffer_add_text(&tidy, is_absolute ? "/" : ".");
    return buffer_release(&tidy);
}

bool path_is_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (text_ends_with(folder, "/") || path[length] == '/' || path[length] == '\0');
}

const char *path_guard(const char *path) {
    return path[0] == '-' ? "./" : "";
}

char *path_format(const char *format, ...) {
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return buffer_release(&text);
}

bool path_list_has(const path_list *self, const char *path) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->paths[i], path) == 0)
            return true;
    return false;
}

bool path_list_take(path_list *self, char *path, failure *why) {
    bool ok = path ? path_list_add(self, path, why) : fail_memory(why);
    free(path);
    return ok;
}

bool path_list_add_all(path_list *self, const path_list *other, int first, failure *why) {
    for (int i = first; i < other->count; i++)
        if (!path_list_add(self, other->paths[i], why))
            return false;
    return true;
}
