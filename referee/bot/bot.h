// A bot is its files, an optional build, and the words that start it. Its version is the digest of
// those, and is its only identity.
//
// However a bot was named, roster_resolve takes it through the same steps:
//
//   revision.c  takes its files out of git, if it is named as REV:PATH
//   resolve.c   sees what the user typed: a source file, a command, or a folder (search.c)
//   gather.c    finds its files, by its imports and by the names in its text (mentions.c)
//   version.c   takes their digest
//   compile/    builds it
//
// A source file then plays from a copy, in a folder that game_folder.c makes as new for each game.
// A command plays in place, and watch.c stops the run if one of its files changes. Runs and leagues
// keep their copies by copy.c.
#pragma once

#include "bots/catalogue.h"
#include "referee/bot/checkout.h"
#include "referee/bot/game_folder.h"
#include "referee/bot/walk.h"
#include "referee/bot/watch.h"
#include "referee/compile/build.h"
#include "referee/process/launch.h"
#include "replays/record.h"

#define DATA_FILE "data.bin"
#define SANDBOX_ROOT "/bot" // where a sandboxed bot finds the folder of its game

enum { LIMIT_UNSET = -1, COMMAND_SIZE_MAX = 8192 };

// What a run or a league has noted of a bot, against which it is held before it plays there again.
typedef struct {
    digest_text version; // empty for a bot that is new
    string_list environment;
    watch_list watched;
    string_list interpreters; // the paths of those that its command found on PATH
    // When its run began, and stored its last game, in seconds since 1970; or 0.
    double played_from;
    double played_until;
    bool has_own_build;       // so its command names nothing outside its copy
    bool is_from_release_1;   // which found fewer of a bot's files
    double noted_at;          // when that release noted it, in seconds since 1970
    string_list former_names; // by which older games know it, the first one first
} stored_bot;

// Every string is owned, and all but the command may be NULL until the bot is resolved.
typedef struct {
    // What was asked for. Set these between roster_add and roster_resolve.
    char *command;
    char *name;
    char *folder; // the working directory that the user chose; once resolved, that of any command
    char *base;   // a roster file's own folder, which then stands for the current one
    char *copy;   // the folder of a kept copy, which plays in place of the command
    string_list includes;
    build build;
    int ready_ms; // its own limits, or LIMIT_UNSET
    int move_ms;
    bool is_named; // The user chose the name.
    bool is_exact; // The command is taken as it stands, and not for a source file or a folder.
    stored_bot stored;

    // What it is made of.
    checkout checkout; // in which its files were found, if it is from git
    file_set files;
    string_list included;    // the paths that gave it more of those, as --include would name them
    string_list variables;   // that it is given, each as NAME=value
    string_list arguments;   // that follow a source file
    digest command_digest;   // of a command's words, in which a program stands for its content
    string_list environment; // the variables that it names and that are set, each as NAME=digest
    char *absolute_file;     // one that it reads by an absolute path, which no copy can stand for
    digest_text content;     // of all but the environment
    digest_text version;
    bool lacks_version; // Its record gave none, so `version` is made up from what is known.

    // How it plays.
    bool plays_from_copy;
    bundled_bot bundled; // Its name is empty for any other bot.
    launch launch;
    watch_list watched;
    char *work;       // its part of the scratch folder
    char *shown_root; // the user's own name for the root of its copy; a file's name may follow it
    game_folder *game_folders; // by job
    int game_folder_count;
    bool has_written; // in one of those
} bot_entry;

void bot_destroy(bot_entry *self);

// Puts "cannot start NAME" before the failure. Returns false.
bool bot_fail(const bot_entry *self, failure *why);

// The time that the limits give it, but for its own.
time_control bot_time(const bot_entry *self, const game_limits *limits);

// The name that it had when it was first stored.
const char *bot_first_name(const bot_entry *self);

// Its version as users are shown it, or NULL if it is not known.
const char *bot_shown_version(const bot_entry *self);

// Whether it has a build command from a roster. No command line can name such a bot.
bool bot_has_own_build(const bot_entry *self);

// Tells its build what it is to work on.
void bot_prepare_build(bot_entry *self);

// Whether ref has linked it statically, which starts sooner but takes no preloaded library, and has
// not yet built it otherwise too.
bool bot_needs_dynamic_build(const bot_entry *self);

// Whether each of its games has a folder of its own.
bool bot_has_game_folders(const bot_entry *self);

// The root of the copy from which it plays. The result is owned.
char *bot_copy_root(const bot_entry *self);

// Points the launch, which then borrows from the bot, at the folder for the numbered job. Games
// that may run at once need different numbers, as do the two seats of a game.
bool bot_enter_game_folder(bot_entry *self, int job, launch *borrowed, failure *why);

// The root of its files as the bot sees it in that job, with a slash at the end. It is owned, or
// NULL for a bot that plays in place.
char *bot_seen_root(const bot_entry *self, int job);

// Makes that folder as new, once its game is over. If this is the first time that the bot has
// written there, `written` is given the name of one such file, and otherwise it is left empty.
bool bot_leave_game_folder(bot_entry *self, int job, phrase *written, failure *why);

// Fails if a file that the bot reads in place has changed.
bool bot_check_unchanged(bot_entry *self, failure *why);
