// The answer to "is the first bot better than the second?". Whatever prints one prints this value.
#pragma once

#include "referee/stats/sprt.h"

#define SMALLEST_EDGE_ELO 5.0 // that is worth more games

typedef enum {
    VERDICT_UNKNOWN,
    VERDICT_BETTER,
    VERDICT_WORSE,
    VERDICT_EQUAL,     // within a stated tolerance
    VERDICT_IDENTICAL, // no move has differed
    VERDICT_KINDS
} verdict_kind;

// Why a verdict is unknown.
typedef enum {
    REASON_NONE,
    REASON_NO_GAMES,
    REASON_TOO_FEW_GAMES,
    REASON_TOO_CLOSE, // any difference is below the smallest edge
    REASON_BOTH_FORFEIT,
    REASON_TEST_UNDECIDED,
    REASON_TEST_ENDED, // on a hypothesis that is neither better nor worse
    REASON_TEST_GIVEN_UP,
    REASON_UNCHANGED,
    REASON_FORFEITS_CANCEL, // and there is nothing else
    REASONS
} verdict_reason;

extern const char *const verdict_kind_names[VERDICT_KINDS];
extern const char *const verdict_reason_names[REASONS];

// All from the first bot's side, and grouped by deal.
typedef struct {
    grouped_mean score;  // of each game, from 0 to 1; a game that both forfeit is a draw
    grouped_mean margin; // of finished games
    int64_t forfeits[2]; // by each bot
    bool is_indirect;    // the two met the same opponents, and the values are their differences
    bool is_adjusted;    // the margins have their luck taken out
    bool asks_margin;    // the question is about the margin, and not about wins
    bool is_unchanged;   // the two are the same bot
    bool is_extended;    // games were added after a look at the results
    bool is_finished;    // any more games would be such an extension
    double heavy_loss;   // in the units of the margin; 0 if the game names none
    sprt_state test;     // that chose when to stop, if any
} verdict_evidence;

typedef struct {
    verdict_kind kind;
    bool rests_on_margin;   // or else on wins
    verdict_kind on_margin; // the margin's own answer
    verdict_reason reason;
    estimate score;
    estimate margin;
    elo_summary strength; // NAN throughout unless the two met
    double more_games;    // to settle it, if things go on as they are; or NAN
} bot_verdict;

bot_verdict verdict_of(const verdict_evidence *evidence);

enum { IDENTICAL_DEALS_MIN = 30 }; // fewer say too little, even if the budget is spent

// Two versions on the same deals, in a test that may be stopped at any time.
typedef struct {
    sequence score; // the differences, deal by deal
    sequence margin;
    double heavy_score; // what a forfeit counts as in each
    double heavy_margin;
    double largest_score; // that a difference can be
    double tolerance;
    int64_t deals;
    int64_t identical_deals;
    bool asks_margin;
} comparison_evidence;

bot_verdict verdict_of_comparison(const comparison_evidence *evidence);

// For a difference, as sequential.h estimates it. One that is shown, however small, is not equal.
verdict_kind sequence_verdict(estimate difference, double tolerance);

// The verdict, or failing that the margin's.
verdict_kind verdict_leaning(const bot_verdict *self);
