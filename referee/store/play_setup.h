// What every kind of batch settles before its first game, and how a plan stores it.
#pragma once

#include "referee/bot/judge.h"
#include "referee/bot/roster.h"
#include "referee/store/deals.h"
#include "replays/record.h"

enum { PLAN_VERSION = 4, PLAN_SIZE_MAX = 32 * MIB };

// The strings are owned.
typedef struct {
    const game_rules *rules;
    game_limits limits;
    uint64_t seed;
    deal_list deals; // if there are any, they are played instead of the seed's
    roster field;
    outside_judge judge; // if there is one, the rules are judged_rules
    bool is_warm;        // bots are copied where they can be
    phrase warm_doubt;   // release 1.0's warning that copies may have played otherwise; or empty

    // Where it began; see home.h.
    char *home;              // the folder in which the commands were given
    char *made_in;           // the run directory as it was then, or NULL
    string_list environment; // names and values in turn

    const char *trace_path; // borrowed, and not stored; or NULL
    char *found_in;         // the run directory from which it was loaded, or NULL

    // Optional, and not stored: is given what there is to tell of warm starts, a line at a time.
    void (*say)(void *listener, const char *line);
    void *listener;
} play_setup;

void play_setup_destroy(play_setup *self);

// Takes another's rules, judge, limits and seed.
void play_setup_copy_terms(play_setup *self, const play_setup *other);

// Refuses games that cannot be pooled: those of other rules, or of another judge. The names say
// where each lies.
bool play_setup_check_game(const play_setup *self, const char *name, const play_setup *other,
                           const char *other_name, failure *why);

void play_setup_write(const play_setup *self, json_node root);
void play_setup_read(play_setup *self, json_in *in);
// The same for any number of bots.
void play_setup_read_any(play_setup *self, json_in *in);
