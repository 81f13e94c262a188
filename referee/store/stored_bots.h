// The bots of a run or a league, as it stores them.
//
// A plan notes each bot's name, command and version. A bot that plays from a copy has that copy
// under sources/, so its originals may change or go, and the folder can be taken to another
// machine. A command is found anew each time that the run goes on, and must then be the same
// version.
#pragma once

#include "referee/bot/roster.h"

// Where the copy of the bot with this number, from 1, is to go. The result is owned.
char *stored_bots_place(const char *folder, int number, const char *name);

// For the resolved bots of a new run in `folder`: makes their copies, and notes what they are.
bool stored_bots_keep(roster *field, const char *folder, failure *why);

// For the bots of a run that was loaded from `folder`: finds their copies, and checks them.
bool stored_bots_find_copies(roster *field, const char *folder, failure *why);

// Gives another run directory the copies that were found.
bool stored_bots_carry(const roster *field, const char *folder, failure *why);

// Once they are resolved: refuses a stored bot that is no longer the same version.
bool stored_bots_check(roster *field, failure *why);

// Resolves a stored command anew, in `home`. Returns whether it is still the same bot. Either way,
// follow with roster_destroy.
bool stored_bot_find_again(const bot_entry *bot, const char *home, roster *found);

// Gives a bot all that is stored of another, but for its command, its name and its copy.
void stored_bot_copy_identity(bot_entry *bot, const bot_entry *other);
