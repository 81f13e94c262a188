#include "referee/entrant/fingerprint.h"

#include "support/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

void fingerprints_destroy(fingerprints *self) {
    for (int i = 0; i < self->count; i++)
        free(self->at[i].path);
    free(self->at);
    *self = (fingerprints){0};
}

static bool add(fingerprints *self, int bot, const char *path, uint64_t checksum) {
    fingerprint *grown = array_extend(self->at, self->count, sizeof *grown);
    if (!grown)
        return false;
    self->at = grown;
    grown[self->count] = (fingerprint){.bot = bot, .path = strdup(path), .checksum = checksum};
    return grown[self->count++].path != NULL;
}

static bool looks_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool read_checksum(const char *path, uint64_t *checksum) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char block[64 * KIB];
    *checksum = 0;
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        *checksum = rng_absorb(*checksum, block, got);
    bool ok = !ferror(file);
    return fclose(file) == 0 && ok;
}

// Many bots share one interpreter, which need be read only once.
static bool measure(const fingerprints *self, const char *path, struct stat *status,
                    uint64_t *checksum) {
    if (stat(path, status) != 0)
        return false;
    for (int i = 0; i < self->count; i++) {
        if (looks_same(status, &self->at[i].seen)) {
            *checksum = self->at[i].checksum;
            return true;
        }
    }
    return read_checksum(path, checksum);
}

static bool check(fingerprints *self, fingerprint *file, const roster *field, failure *why) {
    struct stat now;
    uint64_t checksum;
    if (stat(file->path, &now) == 0 && looks_same(&now, &file->seen))
        return true;
    if (measure(self, file->path, &now, &checksum) && checksum == file->checksum) {
        file->seen = now;
        return true;
    }
    failure_set(why, "%s has changed since the run began, and is part of %s", file->path,
                field->at[file->bot].name);
    return fail_hint(why, "put the old version back to resume, or start a new run");
}

bool fingerprints_check(fingerprints *self, const roster *field, int bot, failure *why) {
    for (int i = 0; i < self->count && self->at[i].bot <= bot; i++)
        if (self->at[i].bot == bot && !check(self, &self->at[i], field, why))
            return false;
    return true;
}

bool fingerprints_check_all(fingerprints *self, const roster *field, failure *why) {
    for (int i = 0; i < self->count; i++)
        if (!check(self, &self->at[i], field, why))
            return false;
    return true;
}

static bool take_bot(fingerprints *self, const entrant *who, int bot, failure *why) {
    // A bundled bot plays the same in every release, so an upgrade of ref need not end a run.
    for (int i = who->is_bundled; i < who->launch.files.count; i++) {
        const char *path = who->launch.files.paths[i];
        struct stat status;
        uint64_t checksum;
        if (!measure(self, path, &status, &checksum))
            return fail_errno(why, "cannot read %s", path);
        if (!add(self, bot, path, checksum))
            return fail_memory(why);
        self->at[self->count - 1].seen = status;
    }
    return true;
}

bool fingerprints_take(fingerprints *self, const roster *field, failure *why) {
    fingerprints planned = *self;
    *self = (fingerprints){0};
    bool ok = true;
    for (int bot = 0; ok && bot < field->count; bot++)
        ok = take_bot(self, &field->at[bot], bot, why);
    // Another PATH can lead the same command to another file.
    for (int i = 0; ok && i < planned.count; i++) {
        fingerprint *old = &planned.at[i];
        if (i >= self->count || self->at[i].bot != old->bot ||
            self->at[i].checksum != old->checksum)
            ok = check(&planned, old, field, why) &&
                 fail(why, "the command of %s no longer leads to %s", field->at[old->bot].name,
                      old->path);
    }
    fingerprints_destroy(&planned);
    return ok;
}

void field_write(json_node parent, const roster *field, const fingerprints *files) {
    json_node bots = json_add_array(parent, "bots");
    for (int bot = 0, next = 0; bot < field->count; bot++) {
        json_node node = json_add_object(bots, NULL);
        json_add_string(node, "name", field->at[bot].name);
        json_add_string(node, "command", field->at[bot].command);
        json_add_string(node, "dir", field->at[bot].folder);
        json_node list = json_add_array(node, "files");
        for (; next < files->count && files->at[next].bot == bot; next++) {
            json_node file = json_add_object(list, NULL);
            json_add_string(file, "path", files->at[next].path);
            json_add_u64(file, "checksum", files->at[next].checksum);
        }
    }
}

void field_read(json_in *in, roster *field, fingerprints *files) {
    const cJSON *bots = json_get(in, in->root, "bots");
    for (const cJSON *node = json_first(in, bots); node && !in->failed; node = node->next) {

        const char *command = json_string(in, json_get(in, node, "command"));
        const cJSON *folder = json_find(in, node, "dir");
        failure why;
        // A suffix may have taken the name past the limit on what a user gives.
        if (roster_add(field, command, NULL, folder ? json_string(in, folder) : NULL, &why))
            field->at[field->count - 1].name = json_string_copy(in, json_get(in, node, "name"));
        else
            json_reject(in, node, "%s", why.message);
        for (const cJSON *file = json_first(in, json_get(in, node, "files")); file;
             file = file->next) {
            const char *path = json_string(in, json_get(in, file, "path"));
            if (!add(files, field->count - 1, path, json_u64(in, json_get(in, file, "checksum"))))
                json_out_of_memory(in);
        }
    }
    if (field->count < 2)
        json_reject(in, bots, "a run needs at least two bots");
}
