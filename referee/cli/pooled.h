// What the commands that read games have in common. They all read through results.h.
#pragma once

#include "referee/cli/setup.h"
#include "referee/results/viewpoint.h"

// Reads the options that all these commands share into the invocation's `selection`. The paths of
// --as-first and --as-second join the operands.
bool pooled_select(invocation *call, failure *why);

// Reads one game as archive_load does, and as the selection has it.
bool pooled_load(const invocation *call, game_origin origin, record *target, failure *why);

// Refuses --bot by itself, for a command that takes no side.
bool pooled_check_no_side(const invocation *call, failure *why);

// Adds each path as results_add does, and shows how far that has come.
bool pooled_add(results *pooled, const string_list *paths, bool each_needs_games, failure *why);

// Adds the paths; with --rules, only their games of those. Either way, follow with results_destroy.
bool pooled_gather(invocation *call, results *pooled, const string_list *paths, failure *why);

// The same for games whose moves are needed. It is enough that one of the paths holds a game.
// `verb` says in a refusal what was to be done with them.
bool pooled_gather_any(invocation *call, results *pooled, const string_list *paths,
                       const char *verb, failure *why);

// For the commands that go game by game: reads what was gathered, with the bots of files known by
// name alone, and takes the side that the option `naming` and --only ask for. Logs without
// names are left out, but for a list, for --csv, and where that option names one of their seats.
bool pooled_take_side(const invocation *call, results *pooled, option_id naming, viewpoint *side,
                      failure *why);

// Warns of what does not go together, and notes the repeats.
void pooled_remark(const invocation *call, const results *pooled);
// The same, with all else that standings leave out.
void pooled_remark_on_standings(const invocation *call, const results *pooled);

void pooled_note_stand_ins(const invocation *call, const results *pooled);
// Warns of the files and runs that cannot be read, and makes the exit status 2. It fails only if
// nothing could be read. The two ways to gather do this themselves.
bool pooled_check_unreadable(invocation *call, const archive_walk *walk, const string_list *paths,
                             failure *why);
// Notes the files and lines that gave no game.
void pooled_note_passed_over(const invocation *call, const archive_walk *walk);

// Prints their standings, as text, JSON or CSV by the options. `as_ladder` is for a league.
bool pooled_show(invocation *call, const string_list *paths, bool as_ladder, failure *why);
