#include "support/files/path.h"

#include "support/files/disk.h"
#include "support/system/host.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { LINKS_MAX = 40 };

bool path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *path_label(const char *path) {
    return path_is_standard(path) ? "standard input" : path;
}

bool path_is_absolute(const char *path) {
    return host_root_length(path) > 0;
}

bool path_has_folder(const char *path) {
    return path_base(path) != path;
}

static bool is_separator(char c) {
    return c && strchr(host.separators, c);
}

// The character as this system compares it.
static int fold(char c) {
    if (is_separator(c))
        return '/';
    return host.ignores_case ? tolower((unsigned char)c) : c;
}

bool path_starts_alike(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] || b[i]); i++)
        if (a[i] != b[i] && fold(a[i]) != fold(b[i]))
            return false;
    return true;
}

bool path_equals(const char *a, const char *b) {
    return path_starts_alike(a, b, SIZE_MAX);
}

bool path_is_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return path_starts_alike(folder, path, length) &&
           (text_ends_with(folder, "/") || strchr(host.separators, path[length]));
}

bool path_is_foreign(const char *path) {
    return host.has_drives ? host_root_length(path) == 1 : path[0] && path[1] == ':';
}

const char *path_base(const char *path) {
    const char *base = path + host_root_length(path);
    for (const char *at = base; *at; at++)
        if (is_separator(*at))
            base = at + 1;
    return base;
}

static char *with_slashes(char *path) {
    for (char *at = path; *at; at++)
        if (is_separator(*at))
            *at = '/';
    return path;
}

size_t path_length_to_dot(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

char *path_folder(const char *path) {
    size_t length = (size_t)(path_base(path) - path);
    if (length == 0)
        return xstrdup(".");
    size_t root = host_root_length(path);
    return with_slashes(xstrndup(path, length > root ? length - 1 : root));
}

char *path_join(const char *folder, const char *name) {
    if (!folder || path_is_absolute(name))
        return with_slashes(xstrdup(name));
    bool has_slash = *folder && is_separator(folder[strlen(folder) - 1]);
    return with_slashes(xsprintf("%s%s%s", folder, has_slash ? "" : "/", name));
}

char *path_tidy(const char *path) {
    size_t root = host_root_length(path);
    buffer tidy = {0};
    buffer_add(&tidy, path, root);
    int depth = 0; // This many parts can be taken back by a "..".
    const char *part = path + root;
    while (*part) {
        size_t length = strcspn(part, host.separators);
        bool is_up = length == 2 && text_starts_with(part, "..");
        bool is_idle = length == 0 || (length == 1 && *part == '.') || (is_up && root > 0);
        if (is_up && depth > 0) {
            const char *slash = strrchr(buffer_text(&tidy) + root, '/');
            buffer_resize(&tidy, slash ? (size_t)(slash - tidy.data) : root);
            depth--;
        } else if (!is_idle) {
            buffer_add_text(&tidy, tidy.length > root ? "/" : "");
            buffer_add(&tidy, part, length);
            depth += !is_up;
        }
        part += length + (part[length] != '\0');
    }
    if (tidy.length == 0)
        buffer_add_char(&tidy, '.');
    return with_slashes(buffer_release(&tidy));
}

const char *path_guard(const char *path) {
    return path[0] == '-' ? "./" : "";
}

static disk_kind kind_of(const char *path) {
    disk_stamp found;
    return path && disk_stamp_path(path, &found) ? found.kind : DISK_NOTHING;
}

bool path_suits_tools(const char *folder) {
    return !host.ascii_folder_variable || text_is_ascii(folder);
}

bool path_exists(const char *path) {
    return kind_of(path) != DISK_NOTHING;
}

bool path_is_folder(const char *path) {
    return kind_of(path) == DISK_FOLDER;
}

bool path_is_file(const char *path) {
    return kind_of(path) == DISK_FILE;
}

bool path_holds(const char *folder, const char *name) {
    char *path = xsprintf("%s/%s", folder, name);
    bool found = path_exists(path);
    free(path);
    return found;
}

bool path_is_same_file(const char *a, const char *b) {
    disk_stamp one, other;
    if (!a || !b || path_is_standard(a))
        return false;
    if (!disk_stamp_path(a, &one) || !disk_stamp_path(b, &other))
        return path_equals(a, b);
    return one.kind == DISK_FILE && disk_is_same_file(one, other);
}

int64_t path_size(const char *path) {
    disk_stamp found;
    return disk_stamp_path(path, &found) && found.kind == DISK_FILE ? found.size : -1;
}

double path_modified(const char *path) {
    disk_stamp found;
    return disk_stamp_path(path, &found) ? found.modified : 0;
}

char *path_real(const char *path) {
    return disk_real_path(path);
}

char *path_absolute(const char *path) {
    char *folder = path_folder(path);
    char *real = path_real(folder);
    char *whole = real ? path_join(real, path_base(path)) : NULL;
    free(folder);
    free(real);
    return whole;
}

// Where the link leads in one step. NULL if it is no link, or leads into a missing folder.
static char *follow_link(const char *path) {
    uv_fs_t request;
    char *next = NULL;
    if (uv_fs_readlink(NULL, &request, path, NULL) == 0) {
        char *folder = path_folder(path);
        char *target = path_join(folder, request.ptr);
        next = path_absolute(target);
        free(folder);
        free(target);
    }
    uv_fs_req_cleanup(&request);
    return next;
}

char *path_destination(const char *path) {
    char *place = path_absolute(path);
    for (int links = 0; place && links < LINKS_MAX; links++) {
        char *next = follow_link(place);
        if (!next)
            break;
        replace_string(&place, next);
    }
    return place;
}
