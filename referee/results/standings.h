// A tally worked out into a ranking.
#pragma once

#include "referee/results/change.h"
#include "referee/results/evidence.h"
#include "referee/results/results.h"

// A Swiss, a league or a pool with more bots than this gets approximate intervals of its ratings.
enum { STANDINGS_EXACT_MAX = 300 };

typedef struct {
    int bot; // its place in the roster
    const char *name;
    bool never_started;
    const bot_tally *tally;
    double points; // byes included
    int byes;
    double tie_breaks[SWISS_TIE_BREAKS]; // a round robin has one: Sonneborn-Berger
    estimate mean[MEASURES];
    estimate rating;
} standing;

typedef struct {
    const tally *tally; // borrowed
    standing *rows;     // best first
    int *places;        // in `rows`, of each bot of the roster
    int count;
    bool approximates;        // the intervals of the ratings
    bool is_by_rating;        // the order of the rows, or else by points
    bool holds_at_any_length; // some intervals of win rates and margins, which are then wider
    bool is_paired;           // every deal was played from both seats
    bool shows_luck;
    bool complete;
    bool counts_forfeits; // in the margins, as heavy losses
    bool is_league;
    bool is_plain_pool;   // and no league
    int candidates;       // of a gauntlet, or else 0
    int64_t unreadable;   // files that were left out
    change_sums *changes; // for each bot of a league; otherwise NULL
    bot_verdict duel;     // of two bots: whether the first in the roster is better than the second
} standings;

void standings_init(standings *self, const tally *sums, bool shows_luck);
// The same for games that the reader has counted.
void standings_init_read(standings *self, const results *read);
void standings_destroy(standings *self);

// Returns the row of the bot with this place in the roster.
const standing *standings_row(const standings *self, int bot);

bool standings_have_byes(const standings *self);

// As the JSON has it: the format of a run, "pool" or "league".
const char *standings_format_name(const standings *self);

// The count that `ref resume --games` needs for the games that `duel` asks for, or 0.
int64_t standings_count_to_settle(const standings *self);

// In a pool of three or more, the bot that is in most of the games, and in more than any other;
// or NULL.
const standing *standings_protagonist(const standings *self);

// Whether one bot is better than another. Both are places in the roster, and -1 is none.
typedef struct {
    int bot;
    int rival;
    bot_verdict verdict;
} challenge;
// A league's newest version against the best before it. Retired versions are passed over.
challenge standings_challenge(const standings *self);
// The two that the answer is about, if it is about two: those, or a match's, or two candidates.
challenge standings_question(const standings *self);

// In a league: a version against the one that was added before it.
typedef struct {
    int before; // NO_VERSION for the first, and the rest is then zeros
    int64_t deals;
    bot_verdict verdict;
} version_change;
version_change standings_change(const standings *self, int bot);

// These are for a tally with rivalries. `first` is the earlier in the roster.
bot_verdict standings_rivalry(const standings *self, int first, int second);
// The difference in one measure. Those that the verdict is on are the verdict's own.
estimate standings_rivalry_gap(const standings *self, int first, int second, measure kind);
// The candidate that is better than every other, or -1. Says whether that needs their margins.
int standings_best_candidate(const standings *self, bool *rests_on_margin);
