// What every kind of batch settles before its first game, and how a plan stores it.
#pragma once

#include "referee/entrant/fingerprint.h"
#include "referee/store/deals.h"
#include "replays/record.h"

enum { PLAN_VERSION = 2, PLAN_SIZE_MAX = 32 * MIB };

// The strings are owned.
typedef struct {
    const game_rules *rules;
    game_limits limits;
    uint64_t seed;
    deal_list deals; // if there are any, they are played instead of the seed's
    roster field;
    fingerprints files;

    // Where it began; see home.h.
    char *home;            // the folder in which the commands were given
    char *made_in;         // the run directory as it was then, or NULL
    path_list environment; // names and values in turn

    const char *trace_path; // borrowed, and not stored; or NULL
    char *found_in;         // the run directory from which it was loaded, or NULL
} play_setup;

void play_setup_destroy(play_setup *self);

// The oldest version of the plan's format whose readers would play it rightly.
int play_setup_version(const play_setup *self);
void play_setup_write(const play_setup *self, json_node root);
void play_setup_read(play_setup *self, json_in *in);
// The same for any number of bots.
void play_setup_read_any(play_setup *self, json_in *in);

// Paths and commands are bytes, which need not be UTF-8 as JSON's strings are. Those that are not
// are written a second time, in hexadecimal. The result is owned, and NULL for null.
void setup_add_bytes(json_node parent, const char *key, const char *bytes);
char *setup_get_bytes(json_in *in, const cJSON *object, const char *key);
