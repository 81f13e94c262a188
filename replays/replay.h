// The JSON replay. docs/reference/replay-format.md describes it, and replay.schema.json pins it
// down.
#pragma once

#include "replays/record.h"
#include "support/files/file.h"
#include "support/json/json_in.h"
#include "support/json/json_out.h"

enum { REPLAY_VERSION = 1 };
enum { REPLAY_LINE_MAX = 4 * MIB }; // in a run; a file of its own may be as large as a log

void replay_write(const record *source, json_style style, buffer *out);

// A line of a run: the whole replay, or the short line that stands for one that is not kept. `luck`
// may be NULL.
void replay_write_line(const record *source, bool is_whole, const int64_t *luck, buffer *out);

// Reads and verifies in one pass. Either way, follow with record_destroy.
bool replay_parse(json_source source, record *target, failure *why);

// A look at a replay's text, far quicker than reading it. If it says no, no bot has stats.
bool replay_may_have_stats(const char *text);

// Parts that a run's plan shares.
void limits_write(json_node parent, const game_limits *limits);
game_limits limits_read(json_in *in, const cJSON *object);
const game_rules *rules_read(json_in *in, const cJSON *object);
void faults_write(json_node parent, const record *source, bool in_full);
