// Follows a name that mentions.c has found in a text, to the files on disk, and adds those to the
// bot. gather_mentioned.c chooses the texts.
//
// The texts of a build tree name the same things thousands of times. So the disk is asked about
// each name only once, and each folder is listed and added only once.
#pragma once

#include "referee/bot/bot.h"
#include "referee/bot/mentions.h"
#include "support/files/listings.h"
#include "support/terminal/progress.h"

// A folder from which a name may start.
typedef struct {
    char *path;          // owned, as are the next two; absolute
    char *name;          // what the folder is called in a copy of the bot
    string_list entries; // their bare names, in order, regardless of case
    bool is_working;     // The bot works there, and so reads the originals.
} place;

typedef struct {
    bot_entry *bot;
    place *places; // Those that every file's names may start from come first.
    int place_count;
    int common_count;
    int current;              // the place of the file that is being read, or -1
    string_list written;      // the names of files that some text shows to be written
    string_list unnamed;      // the variables that are set, and that nothing has named so far
    int read_count;           // of the files, which are read in order
    int followed_count;       // of those whose imports have been found
    string_list only_written; // what the source of an executable writes, and never reads
    const char *reading;      // the path of the file that is being read, or NULL
    listings listed;
    text_map kinds; // what each name has led to from each place
    text_map added; // the files and folders that have been added, by name and path
    progress *line; // may be NULL
    int64_t next_show_us;
    bool is_confined;
    bool is_command_line; // What is being read is the bot's own words.
    failure *why;
} gatherer;

void gatherer_destroy(gatherer *self);

// Returns the index of the place, which may have been there already.
int gatherer_add_place(gatherer *self, const char *path, const char *name, bool is_working);

// From now on, the names in every file may start from this folder, or from any place so far.
void gatherer_add_common_place(gatherer *self, const char *folder, bool is_working);

// Adds all that the text names.
bool gatherer_take_text(gatherer *self, text_kind kind, const char *text);

// For "w%d.bin" or "model/{n}.txt", takes every file that the blank could stand for.
bool gatherer_take_pattern(gatherer *self, const place *from, const char *name,
                           const mention *found);

// Adds a file, or a whole folder, to which `name` leads from the place.
bool gatherer_add(gatherer *self, const place *from, const char *name, const char *path);
