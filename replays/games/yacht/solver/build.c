// Puts a new table in the cache. Builders take turns under a lock that ends with its process, so
// they can all use one name for the draft: what a killed build leaves, the next one replaces.
// Readers take no lock. They see the old file or the new one, and a mapping of the old stays good.
#include "replays/games/yacht/solver/format.h"
#include "replays/games/yacht/solver/memory.h"
#include "replays/games/yacht/solver/solve.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char folder[SOLVER_PATH_SIZE];
    char table[SOLVER_PATH_SIZE];
    char draft[SOLVER_PATH_SIZE + sizeof ".draft"];
    char lock[SOLVER_PATH_SIZE + sizeof ".lock"];
} cache_paths;

static bool find_paths(cache_paths *paths, phrase *problem) {
    if (!cache_folder(paths->folder, sizeof paths->folder, problem) ||
        !solver_table_path(paths->table, sizeof paths->table, problem))
        return false;
    format_into(paths->draft, sizeof paths->draft, "%s.draft", paths->table);
    format_into(paths->lock, sizeof paths->lock, "%s.lock", paths->table);
    return true;
}

static bool cannot(const char *verb, const char *path, phrase *problem) {
    phrase_set(problem, "cannot %s %s: %s; XDG_CACHE_HOME can name another place for the cache",
               verb, path, strerror(errno));
    return false;
}

static bool make_folders(const char *path, phrase *problem) {
    char folder[SOLVER_PATH_SIZE];
    for (size_t end = 0; path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        format_into(folder, sizeof folder, "%.*s", (int)end, path);
        if (access(folder, F_OK) != 0 && mkdir(folder, 0700) != 0 && errno != EEXIST)
            return cannot("create", folder, problem);
    }
    return true;
}

static bool wait_for_lock(int file) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(file, F_SETLKW, &whole) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

static bool write_all(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool write_draft(const char *path, const uint16_t *values, size_t size, phrase *problem) {
    solver_checksum checksum = {{0}};
    solver_checksum_add(&checksum, values, size);
    solver_header header = solver_header_for(solver_checksum_result(&checksum));

    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return cannot("create", path, problem);
    // Bots trust the header alone, so the values must reach the disk before the name does.
    if (!write_all(file, &header, sizeof header) || !write_all(file, values, size) ||
        fsync(file) != 0) {
        cannot("write", path, problem);
        close(file);
        return false;
    }
    return close(file) == 0 || cannot("write", path, problem);
}

static bool replace_table(const cache_paths *paths, const solver_options *options,
                          phrase *problem) {
    size_t size = solver_layout_size();
    uint16_t *values = solver_memory_take(size, problem);
    if (!values)
        return false;
    bool ok = solver_solve(values, options, problem) &&
              write_draft(paths->draft, values, size, problem) &&
              (rename(paths->draft, paths->table) == 0 || cannot("replace", paths->table, problem));
    if (!ok)
        unlink(paths->draft);
    solver_memory_return(values, size);
    return ok;
}

bool solver_table_build(bool force, int threads, solver_progress *progress, void *context,
                        phrase *problem) {
    cache_paths paths;
    if (!find_paths(&paths, problem) || !make_folders(paths.folder, problem))
        return false;
    int lock = open(paths.lock, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return cannot("create", paths.lock, problem);

    solver_options options = {.kernel = solver_fastest_kernel(),
                              .threads = threads,
                              .progress = progress,
                              .context = context};
    bool ok = wait_for_lock(lock) || cannot("lock", paths.lock, problem);
    if (ok && (force || solver_table_check() != SOLVER_TABLE_SOUND))
        ok = replace_table(&paths, &options, problem);
    close(lock);
    return ok;
}
