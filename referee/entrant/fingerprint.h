// Notices when a bot's executable or script changes, so that no result mixes two versions.
#pragma once

#include "referee/entrant/roster.h"
#include "support/json_in.h"
#include "support/json_out.h"

#include <sys/stat.h>

typedef struct {
    int bot;
    char *path; // owned
    uint64_t checksum;
    struct stat seen; // while this stays the same, the content is not read again
} fingerprint;

// In order of bot. All zeros is an empty set.
typedef struct {
    fingerprint *at;
    int count;
} fingerprints;

void fingerprints_destroy(fingerprints *self);

// Reads the files of a resolved roster. If the set was loaded from a plan, they must match it.
bool fingerprints_take(fingerprints *self, const roster *field, failure *why);

// Checks the files of one bot.
bool fingerprints_check(fingerprints *self, const roster *field, int bot, failure *why);
bool fingerprints_check_all(fingerprints *self, const roster *field, failure *why);

// The "bots" of a plan: each one's name, command, folder and files.
void field_write(json_node parent, const roster *field, const fingerprints *files);
void field_read(json_in *in, roster *field, fingerprints *files);
