// The bots of a game or a tournament.
#pragma once

#include "referee/bot/bot.h"
#include "support/text/text_file.h"

enum { ROSTER_MAX = 2000 };

// All zeros is an empty roster.
typedef struct {
    bot_entry *at;
    int count;

    // Set these, if at all, before roster_resolve.
    string_list includes;         // from --include
    bool plays_each_version_once; // if there are three bots or more
    int candidates;               // how many of the first bots are a gauntlet's; it drops with them
    bool sandboxed;
    bool is_quiet;       // It asks for no notes, and none of what a compiler prints.
    string_list secrets; // what a sandboxed bot must not see
    int first_folder;    // how many bots have had folders in the workshop before these
    workshop shop;       // where bots are copied, built and run

    string_list passed_over; // in folders
} roster;

void roster_destroy(roster *self);

// `name` and `folder` may be NULL. A folder as the command must hold just one bot.
bool roster_add(roster *self, const char *command, const char *name, const char *folder,
                failure *why);

// Adds a bot whose command is taken as it stands. A bundled bot is then that, even if the user has
// one of its name.
bool roster_add_exact(roster *self, const char *command, const char *name, failure *why);

// Adds every bot of a folder, or else the one that the text names.
bool roster_add_any(roster *self, const char *text, failure *why);

// Adds the bots of a roster file, whose format is in docs/reference/tournaments.md. Paths in it are
// relative to `home`, which may be NULL for the current folder.
bool roster_parse(roster *field, text_file *text, const char *home, failure *why);
bool roster_read(roster *field, const char *path, failure *why);

// Finds each bot's files, version and name. Call it once, and before there are workers.
bool roster_resolve(roster *self, failure *why);

// Then builds the bots that need it, and gives each its launch.
bool roster_build(roster *self, failure *why);

// Builds these bots again without -static, and gives each launch its `dynamic_program`. The tools'
// own words are not shown, since the first build has shown them.
bool roster_build_dynamic(roster *self, const int bots[], int count, failure *why);

// Puts every bot in a sandbox, if that is wanted. The secrets must exist by now.
bool roster_confine(roster *self, failure *why);

// How to start a bot with another command and more variables; see resolve_variant. Either way,
// follow with launch_destroy.
bool roster_vary(const roster *self, const bot_entry *bot, const char *command,
                 const string_list *variables, launch *how, failure *why);
