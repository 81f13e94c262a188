// Makes one build of a tuned bot: copies its files, writes the values into them, and compiles it.
// candidates.c chooses which builds are needed, and which of them plays.
#pragma once

#include "referee/tune/bot_source.h"
#include "referee/tune/tuning.h"

enum { READERS_MAX = 32 };

struct candidates {
    tuning *task;
    bot_source source;
    found_number places[SEARCH_PARAMETERS_MAX];
    bool is_compiled[SEARCH_PARAMETERS_MAX]; // It is a constant, or is in a -D macro.
    bool is_built_in[SEARCH_PARAMETERS_MAX];

    bot_entry readers[READERS_MAX];
    int reader_count;
    bot_entry plain; // the source with these values: first for the test, and then the tuned one
    double plain_values[SEARCH_PARAMETERS_MAX];
    bool has_adopted;

    int folders; // that have been made for builds
    buffer said; // by the compiler whose build has failed
};

const bot_entry *candidate_own_bot(const candidates *self);
const search_parameter *candidate_parameter(const candidates *self, int index);

// Whether a reading build takes this parameter from its environment.
bool candidate_is_read(const candidates *self, int index);

// Lays out the files of a build, which either `reads` its values or is the plain source. `diff`,
// unless it is NULL, is given the changes.
bool candidate_lay_out(candidates *self, bot_entry *bot, const double values[], bool reads,
                       buffer *diff, failure *why);

// Builds so many of the readers, and the plain source if it is wanted.
bool candidate_compile(candidates *self, int readers, bool has_plain, failure *why);
