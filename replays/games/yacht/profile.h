// Each bot's habits and losses over many analysed games. All zeros is an empty set.
#pragma once

#include "replays/games/yacht/analysis.h"

enum { PROFILE_WORST = 10, PROFILE_FINDINGS_MAX = 6 };

typedef struct {
    double loss;
    int round;
    int seat;
    game_move played;
    game_move best;
    char *path; // owned
    int64_t id; // within a run, or 0
} blunder;

typedef struct {
    int64_t zeroed;
    double points;
    double loss; // on the puts that used it
} category_profile;

// Sums over finished games.
typedef struct {
    char *name; // owned, as is the next
    char *label;
    int64_t games;
    int64_t bonuses;
    double put_loss[YACHT_ROUNDS + 1]; // by round; [0] is the total
    double bid_loss[YACHT_ROUNDS + 1];
    category_profile categories[YACHT_CATEGORIES];

    int64_t named[YACHT_GROUPS];
    int64_t wrong_group;
    int64_t overbids; // these two are by more than a tenth, on the right group
    int64_t underbids;
    double amount;
    double best_amount;

    blunder worst[PROFILE_WORST]; // worst first
    int worst_count;
} bot_profile;

typedef struct {
    bot_profile *at; // in order of first appearance
    int count;
    int64_t games;
} profiles;

void profiles_destroy(profiles *self);

// The game must be finished. `path` and `id` say where it can be found again.
bool profiles_add(profiles *self, const record *source, const analysis *result, const char *path,
                  int64_t id, failure *why);

// What stands out, in sentences, gravest first. Returns how many.
int profile_findings(const bot_profile *self, phrase findings[PROFILE_FINDINGS_MAX]);

// Appends the command that shows the move.
void blunder_command(const blunder *self, buffer *command);

// Adds the profile's keys to a JSON object, as means for a game.
void profile_write(const bot_profile *self, json_node node);
