// Finds what would make a bot fail at the contest, before it is submitted.
//
// A source is first made into the one file that would be submitted (submission.h), and read for
// what the judge lacks. Only that file is tested from then on. An executable or a command has no
// such file, and plays as it is.
//
// Then come two stages, and checkup.h plays each. In the plain stage the bot is built as the
// contest's judge builds it, and plays under the real limits against several opponents, on ordinary
// deals and on awkward ones. If it is a source that can be built with sanitizers, it then plays
// some of those games again. That turns a bare crash into a file and a line, and shows undefined
// behaviour that has not crashed yet.
//
// Faults are grouped by their cause, and one game of each group is saved as its example. All that
// is learnt ends in one list of concerns, from which the verdict follows.
#pragma once

#include "referee/check/checkup.h"
#include "referee/check/submission.h"

typedef struct {
    buffer replay;  // the path of a fault's example
    buffer deal;    // the path of its deal, which is written only if no seed gives it
    buffer command; // that plays it again, or empty if only a check would
} saved_example;

// One checkup, and where the example of each of its faults has been saved.
typedef struct {
    checkup result;
    saved_example examples[CHECKUP_CAUSES_MAX];
} checkup_stage;

typedef struct {
    roster own; // holds just the bot, as the user has it
    submission submitted;
    int64_t source_size; // in bytes; -1 where there is no such file
    int64_t data_size;
    int other_files; // that a source bot has, besides its data.bin
    concerns found;

    checkup_stage plain;
    checkup_stage sanitized;
    phrase unsanitized; // why a bot that could have had that stage did not, or empty
    int signal;
    const char *saved; // where the submission has been saved, or NULL
} checkup_report;

typedef enum { CHECK_PASSED, CHECK_FAILED, CHECK_UNSURE, CHECK_INTERRUPTED } check_verdict;

void check_destroy(checkup_report *self);

// The bot as the user has it, and its name.
const bot_entry *check_bot(const checkup_report *self);
const char *check_name(const checkup_report *self);

// Resolves the bot, which the caller has added to `own`, and makes its submission.
bool check_open(checkup_report *self, failure *why);

// False if what has been found so far leaves nothing to learn from games.
bool check_can_play(const checkup_report *self);

// Adds the bots of a stage, with the one to test in this flavour of build.
bool check_add_bots(checkup_report *self, play_setup *setup, build_flavour flavour, failure *why);

// For when those could not be built. Returns whether the joining is to blame, which is a concern.
bool check_blames_joining(checkup_report *self, const play_setup *setup);

// For when they are built, and before they are put in a sandbox.
bool check_fit_launch(const checkup_report *self, play_setup *setup, failure *why);

// Plays a stage with the set-up's bots, and saves its examples in the folder. The caller fills in
// the rest of what a checkup asks for, and the commands of the examples.
bool check_play(checkup_report *self, checkup_stage *stage, play_setup *setup, const char *folder,
                failure *why);

// Shares the budget of the whole check out to the stages.
void check_share_budget(checkup_report *self, budget whole);

// These two are for when the plain stage is over. `setup` comes with the usual limits.
bool check_wants_sanitizers(const checkup_report *self);
void check_plan_sanitized(checkup_report *self, play_setup *setup);

// Adds what the games have shown to the concerns. Call it once, before asking for the verdict.
void check_conclude(checkup_report *self);
check_verdict check_verdict_of(const checkup_report *self);
