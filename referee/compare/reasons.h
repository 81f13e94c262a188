// Says where the difference in margin between two versions comes from, in a solved game.
//
// With its luck taken out, a margin is the sum of what each move gained or lost. So the difference
// splits exactly into a part for each kind of move and one for forfeits, if the games are weighed
// as contrast.h weighs them. A part splits further, by category and by round.
//
// The main part is the one that does most for the version that leads. Its example is, if there is
// one, a position that both versions met and in which the leader did better.
#pragma once

#include "referee/results/fault_groups.h"
#include "referee/results/tally.h"
#include "replays/analyst.h"
#include "support/terminal/progress.h"

enum { FORFEIT_PART = MOVE_KINDS, REASON_PARTS, NO_PART = -1 };
enum { CHANGES_NAMED = 3 }; // categories or rounds, for people

// What one version did in an example.
typedef struct {
    bookmark game; // its id is 0 if the example does not show this version
    int step;
    double gain;
    phrase move;
    phrase best; // empty for a forfeit
} example_move;

typedef struct {
    double weight; // the points by which it speaks for the leader; 0 if there is no example
    int part;
    int round;
    int seat;
    phrase setting; // as in "holding 1 2 2 5 6"; empty for a forfeit
    example_move of[VERSIONS];
} reason_example;

// The share of a part that falls in one category, or else in one round.
typedef struct {
    int part;
    const char *category; // NULL for a round
    int round;
    double gain;           // of the new version, a game
    double open_gain;      // in the deal that is being read
    reason_example shared; // from a position that both versions met
    reason_example lone;   // a move of the version that trails
} part_change;

typedef struct {
    move_kind kind;
    estimate gain;       // of the new version, a game
    double by_opponents; // the share of it that is their own mistakes or forfeits
    int64_t shared;      // positions that both versions met
    int64_t unlike;      // those of them in which the one chose better than the other
} reason_part;

// All zeros is none.
typedef struct {
    bool is_found;
    int leader; // NEW or OLD: by the verdict, or failing that by the margin so far
    reason_part parts[REASON_PARTS];
    int main_part;        // NO_PART if none speaks for the leader
    part_change *changes; // those that do most for the leader come first
    int change_count;
    const reason_example *example; // or NULL
} reasons;

// Reads the games that `sums` has counted from the folder. Finds nothing if `study` is closed, or
// if there is no margin. Either way, follow with reasons_destroy.
bool reasons_find(reasons *self, const tally *sums, const char *folder, const analyst *study,
                  progress *line, failure *why);
void reasons_destroy(reasons *self);

// A gain of the new version, as one of the leader.
double reasons_for_leader(const reasons *self, double gain);
