// The log format of the contest's tool and server.
#pragma once

#include "replays/record.h"
#include "support/text.h"

// The record must be of Yacht Auction.
void log_write(const record *source, buffer *out);

// Reads and verifies in one pass. Either way, follow with record_destroy.
bool log_parse(text_file *text, record *target, failure *why);

// What the two directions share.

#define LOG_COMMAND "COMMAND: "
#define LOG_DEBUG "# Debug "
#define LOG_OTHER_FAULT "# Both failed: "

extern const char *const log_seat_names[SEATS];

typedef enum { LOG_AT_READY = 1, LOG_AT_BID = 2, LOG_AT_PUT = 4, LOG_ANYWHERE = 7 } log_phase;

typedef struct {
    const char *text;
    log_phase phases;
    fault_kind kind;
    const char *cause;
    const char *detail;
} log_reason;

enum { LOG_REASONS = 7 };
extern const log_reason log_reasons[LOG_REASONS];

log_phase log_phase_of(const game *position);

// The seat that the tool blames for a forfeit, which is the first fault that it comes to.
int log_blamed_seat(const record *source);

// The value of the RESULT header.
const char *log_result(const record *source);
