// The analyses: what is gathered from recorded games, for a view to show.
//
// Each one reads the games once, and keeps only what it needs:
//
//     listing.h    a row for each game, from one bot's side (ref list)
//     overview.h   where each bot wins and loses its points (ref analyze), with a breakdown.h
//     periods.h    whether a bot has changed between folders or versions (ref analyze)
//     survey.h     all that a report shows (ref report), with a bot_summary.h for each bot
//
// A survey's memory does not grow with the run. It keeps histograms, trends and bookmarks, and
// reads the few games that the report shows a second time.
#pragma once

#include "referee/analyze/bot_summary.h"
#include "referee/results/results.h"

typedef struct {
    // Set these, which are borrowed, and the rest to zero.
    results *source;        // prepared, and not yet counted
    history *past;          // optional; survey_take_more needs it
    results_visitor *watch; // optional; is given each game once it has been surveyed
    void *context;
    bool finds_luck; // of the games that lack it, for the standings
    analyst study;   // closed for no analysis; it also gathers the bots' habits

    bot_summary *bots; // in the roster's order

    fault_groups faults; // commonest first
    trend test;          // of survey_test, if the run has one
    int64_t short_lines;
} survey;

// Either way, follow with survey_destroy.
bool survey_take(survey *self, failure *why);
// For one run: adds the games that have been played since.
bool survey_take_more(survey *self, failure *why);
void survey_destroy(survey *self);

// Where the run's test stands: an SPRT's log-likelihood ratio, or the difference that a comparison
// asks about. NAN for other runs.
estimate survey_test(const tally *sums);

// The run, league or file that holds a game.
const char *survey_path(const survey *self, bookmark place);
