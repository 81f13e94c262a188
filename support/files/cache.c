#include "support/files/cache.h"

#include "support/files/disk.h"
#include "support/system/host.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 4096 + sizeof ".draft" };

bool cache_folder(char *path, size_t size, phrase *problem) {
    const char *cache = host_variable("XDG_CACHE_HOME");
    const char *home = host_variable(host.cache_variable);
    bool is_named = cache && host_root_length(cache) > 0;
    if (!is_named && !(home && home[0])) {
        phrase_set(problem, "there is no cache folder; set %s, or XDG_CACHE_HOME to a full path",
                   host.cache_variable);
        return false;
    }
    int length = snprintf(path, size, "%s%s/yacht-ref", is_named ? cache : home,
                          is_named ? "" : host.cache_below);
    if (length >= 0 && (size_t)length < size)
        return true;
    phrase_set(problem, "the cache folder's path is too long; set XDG_CACHE_HOME to a shorter one");
    return false;
}

static bool cannot(const char *verb, const char *path, phrase *problem) {
    phrase_set(problem, "cannot %s %s: %s; set XDG_CACHE_HOME to use another place for the cache",
               verb, path, host_error_text(errno));
    return false;
}

static FILE *open_stream(const char *path, disk_mode way, const char *mode) {
    int descriptor = disk_open(path, way);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

FILE *cache_file_open(const char *path, uint64_t *size, phrase *problem) {
    FILE *file = open_stream(path, DISK_PEEK, "rb");
    if (!file) {
        phrase_set(problem, "%s", host_error_text(errno));
        return NULL;
    }
    (void)setvbuf(file, NULL, _IONBF, 0); // a reader wants a few bytes, or large pieces
    struct stat status;
    bool is_ordinary = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    *size = is_ordinary ? (uint64_t)status.st_size : 0;
    return file;
}

static bool make_parents(const char *path, phrase *problem) {
    char folder[NAME_SIZE];
    for (const char *end = path + host_root_length(path); *end; end++) {
        if (!strchr(host.separators, *end))
            continue;
        format_into(folder, sizeof folder, "%.*s", (int)(end - path), path);
        if (!disk_have_private_folder(folder))
            return cannot("create", folder, problem);
    }
    return true;
}

FILE *cache_file_lock(const char *path, phrase *problem) {
    char name[NAME_SIZE];
    format_into(name, sizeof name, "%s.lock", path);
    if (!make_parents(path, problem))
        return NULL;
    FILE *lock = open_stream(name, DISK_UPDATE, "r+b");
    if (!lock) {
        cannot("create", name, problem);
        return NULL;
    }
    if (disk_lock(fileno(lock), LOCK_AWAITED))
        return lock;
    cannot("lock", name, problem);
    (void)fclose(lock);
    return NULL;
}

static bool write_draft(const char *draft, const void *header, size_t header_size, const void *body,
                        size_t body_size, phrase *problem) {
    FILE *file = open_stream(draft, DISK_REWRITE, "wb");
    if (!file)
        return cannot("create", draft, problem);
    bool is_written =
        fwrite(header, header_size, 1, file) == 1 && fwrite(body, body_size, 1, file) == 1;
    if (!is_written || fflush(file) != 0 || fsync(fileno(file)) != 0) {
        cannot("write", draft, problem);
        (void)fclose(file);
        return false;
    }
    return fclose(file) == 0 || cannot("write", draft, problem);
}

bool cache_file_replace(const char *path, const void *header, size_t header_size, const void *body,
                        size_t body_size, phrase *problem) {
    char draft[NAME_SIZE];
    format_into(draft, sizeof draft, "%s.draft", path);
    bool ok = write_draft(draft, header, header_size, body, body_size, problem);
    if (ok && !disk_move(draft, path))
        ok = cannot("replace", path, problem);
    if (!ok)
        disk_remove(draft);
    return ok;
}
