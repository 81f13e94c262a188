// What the commands that play games do before the first one.
#pragma once

#include "referee/cli/command.h"
#include "referee/run/plan.h"
#include "replays/descriptor.h"

// Sets the defaults. Follow with play_setup_destroy.
void setup_defaults(play_setup *setup);

// Reads the rules, the limits and the seed, which is random unless given.
bool setup_options(const invocation *call, play_setup *setup, failure *why);
// The habits of the contest's tool for the game that --rules names.
const game_tool *setup_tool(const invocation *call);
bool setup_seed(const invocation *call, uint64_t *seed, failure *why);
bool setup_jobs(const invocation *call, int *jobs, failure *why);

// Adds --bot-a or --bot-b, with its name, directory and limits.
bool setup_seat(const invocation *call, int seat, roster *field, failure *why);

// Adds the bots, folders and rosters of --against.
bool setup_opponents(const invocation *call, roster *field, failure *why);

// Adds a bot, a folder of bots or a roster file.
bool setup_operand(roster *field, const char *text, failure *why);

// Resolves and builds the bots, and sees that the solver's table is sound if a bot needs it, or
// `needs_table`.
bool setup_bots(const invocation *call, play_setup *setup, bool needs_table, bool allows_human,
                failure *why);
// The same for a new roster in a set-up that has been through setup_bots.
bool setup_more_bots(const invocation *call, play_setup *setup, failure *why);

// A workshop's `show_output`, for which `context` is the line of progress.
void setup_show_tool_output(void *context, const char *text);

// Once the bots are resolved: guards the command's outputs, and starts its trace.
bool setup_outputs(const invocation *call, play_setup *setup, failure *why);

// Puts the bots in their sandboxes, if wanted, where they see neither runs/, the trace nor
// `records`.
bool setup_confinement(play_setup *setup, const char *records, failure *why);

// Opens the game's analysis, after building its table if need be. `feature` is what asks for it.
bool setup_analyst(const invocation *call, const game_rules *rules, const char *feature,
                   analyst *study, failure *why);
// The same for a page, which can do without: it notes why the analyst stays closed.
void setup_page_analyst(const invocation *call, const game_rules *rules, analyst *study);

// For a bot that forfeited while several jobs shared its directory: notes a scratch file that has
// been written there since the time.
void note_shared_files(const invocation *call, const bot_entry *bot, double since);

// Prints the document, readable, on standard output.
bool print_json(json_out *document, failure *why);

// A path as a word of a command to suggest: quoted for the shell, and never taken for an option.
// The result is owned.
char *shell_quoted(const char *text);

// Repeats the warning of a run whose copies may have played otherwise than real starts.
void setup_warn_of_doubt(const invocation *call, const play_setup *setup);
