#include "support/disk.h"

#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <uv.h>

static int finish(uv_fs_t *request, int status) {
    uv_fs_req_cleanup(request);
    if (status < 0)
        errno = -status;
    return status < 0 ? -1 : status;
}

#define CALL(function, ...) finish(&request, function(NULL, &request, __VA_ARGS__, NULL))

bool disk_was_missing(void) {
    return errno == ENOENT;
}

bool disk_was_taken(void) {
    return errno == EEXIST || errno == EAGAIN;
}

int disk_open(const char *path, disk_mode mode) {
    enum { WRITE = UV_FS_O_RDWR | UV_FS_O_CREAT };
    static const int flags[] = {[DISK_READ] = UV_FS_O_RDONLY,
                                [DISK_UPDATE] = WRITE,
                                [DISK_APPEND] = WRITE | UV_FS_O_APPEND,
                                [DISK_APPEND_NEW] = WRITE | UV_FS_O_APPEND | UV_FS_O_EXCL};
    uv_fs_t request;
    return CALL(uv_fs_open, path, flags[mode], 0666);
}

int disk_open_in(const char *folder, const char *name, disk_mode mode) {
    char *path = path_join(folder, name);
    int file = path ? disk_open(path, mode) : DISK_CLOSED, cause = errno;
    free(path);
    errno = cause;
    return file;
}

bool disk_close(int file) {
    uv_fs_t request;
    int cause = errno;
    if (file != DISK_CLOSED && CALL(uv_fs_close, file) != 0)
        return false;
    errno = cause; // of whatever made the caller give up
    return true;
}

static uv_buf_t piece(const void *bytes, size_t size) {
    union {
        const void *given;
        char *taken; // libuv has one type for both directions
    } start = {bytes};
    return uv_buf_init(start.taken, (unsigned)(size < 1024U * MIB ? size : 1024U * MIB));
}

int64_t disk_read(int file, void *bytes, size_t size, int64_t offset) {
    uv_fs_t request;
    uv_buf_t room = piece(bytes, size);
    int got;
    while ((got = CALL(uv_fs_read, file, &room, 1, offset)) < 0 && errno == EINTR)
        continue;
    return got;
}

bool disk_write(int file, const void *bytes, size_t size, int64_t offset) {
    uv_fs_t request;
    for (size_t done = 0; done < size;) {
        uv_buf_t rest = piece((const char *)bytes + done, size - done);
        int written = CALL(uv_fs_write, file, &rest, 1,
                           offset == DISK_HERE ? offset : offset + (int64_t)done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool disk_truncate(int file, int64_t size) {
    uv_fs_t request;
    return CALL(uv_fs_ftruncate, file, size) == 0;
}

bool disk_sync(int file) {
    uv_fs_t request;
    return CALL(uv_fs_fsync, file) == 0;
}

bool disk_sync_folder(const char *folder) {
    int file = disk_open(folder, DISK_READ);
    bool ok = file != DISK_CLOSED && (disk_sync(file) || errno == EINVAL);
    return disk_close(file) && ok;
}

bool disk_lock(int file, lock_kind kind) {
    struct flock whole = {.l_type = F_WRLCK};
    if ((kind == LOCK_OWN ? fcntl(file, F_SETLK, &whole) : flock(file, LOCK_EX | LOCK_NB)) == 0)
        return true;
    if (errno == EACCES)
        errno = EAGAIN;
    return false;
}

bool disk_space(int file, int64_t *available, int64_t *total) {
    struct statvfs disk;
    if (fstatvfs(file, &disk) != 0 || disk.f_blocks == 0)
        return false;
    *available = (int64_t)(disk.f_bavail * disk.f_frsize);
    *total = (int64_t)(disk.f_blocks * disk.f_frsize);
    return true;
}

static disk_stamp stamp_of(const uv_stat_t *status) {
    return (disk_stamp){status->st_dev, status->st_ino, (int64_t)status->st_size,
                        status->st_ctim.tv_sec * INT64_C(1000000000) + status->st_ctim.tv_nsec};
}

bool disk_stamp_path(const char *path, disk_stamp *stamp) {
    uv_fs_t request;
    bool ok = CALL(uv_fs_stat, path) == 0;
    *stamp = ok ? stamp_of(&request.statbuf) : (disk_stamp){0};
    return ok;
}

bool disk_stamp_file(int file, disk_stamp *stamp) {
    uv_fs_t request;
    bool ok = CALL(uv_fs_fstat, file) == 0;
    *stamp = ok ? stamp_of(&request.statbuf) : (disk_stamp){0};
    return ok;
}

bool disk_is_same_file(disk_stamp a, disk_stamp b) {
    return a.device == b.device && a.inode == b.inode;
}

bool disk_is_unchanged(disk_stamp a, disk_stamp b) {
    return disk_is_same_file(a, b) && a.size == b.size && a.changed_ns == b.changed_ns;
}

bool disk_make_folder(const char *path) {
    uv_fs_t request;
    return CALL(uv_fs_mkdir, path, 0777) == 0;
}

void disk_remove_empty_folder(const char *path) {
    uv_fs_t request;
    (void)CALL(uv_fs_rmdir, path);
}
