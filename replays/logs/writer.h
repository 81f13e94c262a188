// Writes the frame of a contest's log. The game writes its own lines in between.
#pragma once

#include "replays/logs/dialect.h"

// The headers that name the bots, unless the log that the record came from had none. Returns
// whether it wrote them.
bool log_write_bots(const log_dialect *dialect, const record *source, buffer *out);
// Those, and the RESULT header.
void log_write_headers(const log_dialect *dialect, const record *source, buffer *out);
// What the bots wrote to standard error in that step.
void log_write_remarks(const log_dialect *dialect, const record *source, int step, buffer *out);
// The ABORT line or the scores, which follow FINISH if `says_finish`.
void log_write_ending(const log_dialect *dialect, const record *source, bool says_finish,
                      buffer *out);

bool log_is_from_server(const record *source);
