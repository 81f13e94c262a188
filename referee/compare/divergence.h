// Finds where two versions of a bot first part. In a game without a solver, that is all that can be
// said of why they differ; reasons.h says more of a solved one.
//
// A comparison plays each deal twice, with the one version in the place of the other. Those twin
// games are the same up to the first move on which the versions disagree. There both faced the very
// same position, so the two moves can be set side by side, and priced if the game is solved. These
// partings are grouped by the kind of move.
//
// A bot that throws dice of its own also parts from itself, which says nothing of an edit. So a few
// of the games are played once more, and the findings are dropped unless their moves repeat.
#pragma once

#include "referee/results/contrast.h"
#include "referee/results/fault_groups.h"
#include "referee/run/workers.h"
#include "replays/analyst.h"
#include "support/terminal/progress.h"

enum { DIVERGENCE_SAMPLES = 5 * VERSIONS }; // games that are played again
enum { NO_BOT = -1 };

// Both versions faced this position, after the very same messages.
typedef struct {
    int round;
    int step;
    int seat;
    bookmark games[VERSIONS];
    phrase moves[VERSIONS];
    double losses[VERSIONS]; // in points; NAN if there is no price
} parting;

typedef struct {
    const char *kind;     // of move: the game's own word, "move" or "forfeit"
    const char *category; // of the new version's move, or NULL
    int64_t deals;
    int first_round;
    int last_round;
    double loss_sums[VERSIONS];
    parting example; // the one whose prices differ most
} divergence;

typedef struct {
    bookmark place;
    fixture fixture;
    record played;
} recorded_game;

typedef struct {
    divergence *at; // the most frequent first
    int count;
    int64_t by_opponents; // deals in which an opponent was the first to play otherwise

    recorded_game samples[DIVERGENCE_SAMPLES]; // to play once more
    int sample_count;
    int repeated;
    bool is_confirmed;    // every sample was played again, and went the same way
    int unsteady_version; // that played otherwise the second time, or NO_BOT
} divergences;

// Reads the comparison in the folder. `study` may be closed. Under an outside judge nothing is
// found. Either way, follow with divergences_destroy.
bool divergences_find(divergences *self, const plan *run, const char *folder, const analyst *study,
                      progress *line, failure *why);
// Plays the samples again, unless a signal has stopped the workers.
bool divergences_confirm(divergences *self, worker_group *workers, failure *why);
void divergences_destroy(divergences *self);
