#include "replays/games/yacht/solver/table.h"

#include "replays/games/yacht/solver/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_SIZE = 64 * 1024 };

static bool path_fits(int length, size_t size, phrase *problem) {
    if (length >= 0 && (size_t)length < size)
        return true;
    phrase_set(problem, "the cache folder's path is too long; set XDG_CACHE_HOME to a shorter one");
    return false;
}

bool solver_table_path(char *path, size_t size, phrase *problem) {
    char folder[SOLVER_PATH_SIZE];
    return cache_folder(folder, sizeof folder, problem) &&
           path_fits(snprintf(path, size, "%s/values-%d.bin", folder, SOLVER_VERSION), size,
                     problem);
}

static int open_for_reading(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe by that name must not stall us
}

static bool read_exactly(int file, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(file, (char *)bytes + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

// Succeeds if the header is right and the file is as long as it says.
static bool read_header(int file, solver_header *header) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
           read_exactly(file, header, sizeof *header) &&
           solver_header_check(header, sizeof *header) &&
           (uint64_t)status.st_size == sizeof *header + header->size;
}

static bool values_match(int file, const solver_header *header) {
    solver_checksum checksum = {{0}};
    unsigned char piece[PIECE_SIZE];
    for (size_t left = (size_t)header->size; left > 0;) {
        size_t size = left < sizeof piece ? left : sizeof piece;
        if (!read_exactly(file, piece, size))
            return false;
        solver_checksum_add(&checksum, piece, size);
        left -= size;
    }
    return solver_checksum_result(&checksum) == header->checksum;
}

solver_table_state solver_table_check(void) {
    char path[SOLVER_PATH_SIZE];
    phrase problem;
    if (!solver_table_path(path, sizeof path, &problem))
        return SOLVER_TABLE_MISSING;
    int file = open_for_reading(path);
    if (file < 0)
        return SOLVER_TABLE_MISSING;
    solver_header header;
    bool is_sound = read_header(file, &header) && values_match(file, &header);
    close(file);
    return is_sound ? SOLVER_TABLE_SOUND : SOLVER_TABLE_DAMAGED;
}

static bool map(solver_table *self, int file, const char *path, phrase *problem) {
    solver_header header;
    if (!read_header(file, &header)) {
        phrase_set(problem, "the table of values at %s is damaged; run ref solve", path);
        return false;
    }
    size_t size = sizeof header + (size_t)header.size;
    void *mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    if (mapping == MAP_FAILED) {
        phrase_set(problem, "cannot map %s: %s", path, strerror(errno));
        return false;
    }
    self->mapping = mapping;
    self->size = size;
    self->values = (const uint16_t *)mapping + sizeof header / sizeof *self->values;
    solver_layout_init(&self->layout);
    solver_fives_init(&self->fives);
    return true;
}

bool solver_table_open(solver_table *self, phrase *problem) {
    *self = (solver_table){0};
    char path[SOLVER_PATH_SIZE];
    if (!solver_table_path(path, sizeof path, problem))
        return false;
    int file = open_for_reading(path);
    if (file < 0) {
        phrase_set(problem, "cannot open the table of values at %s: %s; run ref solve", path,
                   strerror(errno));
        return false;
    }
    bool ok = map(self, file, path, problem);
    close(file);
    return ok;
}

void solver_table_close(solver_table *self) {
    if (self->mapping)
        munmap(self->mapping, self->size);
    *self = (solver_table){0};
}
