// What a run directory holds. docs/reference/replay-format.md describes each file.
//
// This folder keeps those files safe, whenever ref is killed or the power fails. A directory starts
// as a draft (draft.h), and becomes a run in one step, when its plan appears. After that it is only
// added to: one writer appends whole lines (journal.h), and anybody may read them meanwhile
// (line_reader.h). At worst the last line is torn, and the next writer cuts it off. What the lines
// mean is the business of run/.
#pragma once

#define RUNS_FOLDER "runs" // where runs and replays go unless the user says

#define PLAN_FILE "run.json"
#define JOURNAL_GAMES "games.jsonl"
#define ELAPSED_FILE "elapsed.txt"
#define SOURCES_FOLDER "sources"
#define LOGS_FOLDER "logs" // of an outside judge
#define WARM_FOLDER "warm" // what the checks of --warm came to
#define VERIFIED_FILE ".verified"
#define MOVES_FILE ".moves" // of a comparison
#define REPAIR_FILE ".repairing"
#define DRAFT_FILE ".draft"

// These take the place of the first two in the folder of a tuning.
#define TUNING_FILE "tune.json"
#define JOURNAL_STEPS "steps.jsonl"

#define VERDICT_FILE "verdict.json" // of a tuning that has ended
#define TUNED_FOLDER "tuned"        // the bot's files, with the constants that it has found
#define TUNED_DIFF_FILE "tuned.diff"

// A league has this in place of a plan, and a folder for the runs that it has taken in.
#define LEAGUE_FILE "league.json"
#define LEAGUE_RUNS_FOLDER "runs"
#define LEAGUE_LOCK_FILE ".lock"
