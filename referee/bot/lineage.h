// The committed versions of a bot, in order.
//
// Git lists what each commit changed, and the bot's file is followed back through its renames. A
// commit counts if it changed anything within the bot's reach (reach.h), so a change to a header is
// a version too. Only their digests tell which of those commits are really different bots.
#pragma once

#include "referee/bot/revision.h"
#include "referee/bot/roster.h"

// The strings are owned.
typedef struct {
    char *command; // that names it as a bot
    char *commit;
    char *date;
    char *subject;       // as git has it: any bytes but a newline
    digest_text version; // empty if its files cannot be found; it says why when it is played
    int parent;          // the place of the version that it was edited from, or -1
} past_version;

// All zeros is empty.
typedef struct {
    past_version *at;
    int count;
    int latest;        // the place of the last commit's version; not the last place after a revert
    bool is_cut_short; // The clone lacks its older commits.
} lineage;

void lineage_destroy(lineage *self);

// `command` names a source file or its folder, with any variant. The versions are those up to HEAD,
// or up to the revision that it names: oldest first, and each with the commit that first had it.
// Either way, follow with lineage_destroy.
bool lineage_list(const char *command, const string_list *includes, lineage *all, failure *why);

// Gives `found` only the latest that is another version than the bot itself.
bool lineage_find_baseline(const char *command, const string_list *includes, lineage *found,
                           failure *why);
