#include "referee/process/shared_file.h"

#include "support/file.h"

#include <fcntl.h>
#include <unistd.h>

bool shared_file_open(shared_file *self, const char *path) {
    self->descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    return self->is_open = self->descriptor >= 0;
}

bool shared_file_add(shared_file *self, const char *bytes, size_t size) {
    return write_fully(self->descriptor, bytes, size);
}

bool shared_file_close(shared_file *self) {
    bool was_open = self->is_open;
    self->is_open = false;
    return !was_open || close(self->descriptor) == 0;
}
