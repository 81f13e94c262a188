#include "replays/logs/dialect.h"

#include <string.h>

// No tool has a word for this, since none charges a seat that it is not waiting for.
static const log_reason idle_memory = {"OUT OF MEMORY", LOG_ANYWHERE, FAULT_MEMORY, "memory",
                                       "it used too much memory during the opponent's turn"};

int log_phase_of(const log_dialect *self, const game *position) {
    if (position->step == 0)
        return LOG_AT_READY;
    return self->phase_of ? self->phase_of(position) : LOG_AT_MOVE;
}

const char *const *log_abort_names(const log_dialect *self) {
    return self->abort_names ? self->abort_names : self->seat_names;
}

const log_reason *log_reason_named(const log_dialect *self, const game *position,
                                   const char *text) {
    const log_reason *found = strcmp(text, idle_memory.text) == 0 ? &idle_memory : NULL;
    for (const log_reason *reason = self->reasons; reason->text; reason++) {
        if (strcmp(reason->text, text) != 0)
            continue;
        if (reason->phases & log_phase_of(self, position))
            return reason;
        found = reason;
    }
    return found;
}

const log_reason *log_reason_for(const log_dialect *self, const record *source, int seat) {
    if (!game_next_turn(&source->position).asks[seat])
        return &idle_memory;
    const record_fault *fault = &source->bots[seat].fault;
    fault_kind kind = fault->kind == FAULT_MEMORY ? FAULT_CRASH : fault->kind;
    bool is_about_reply = kind == FAULT_BAD_REPLY || kind == FAULT_ILLEGAL_MOVE;
    const log_reason *last = NULL;
    for (const log_reason *reason = self->reasons; reason->text; reason++) {
        if (!(reason->phases & log_phase_of(self, &source->position)))
            continue;
        bool has_cause = strcmp(reason->cause, fault->cause) == 0;
        if (reason->kind == kind && (has_cause || !is_about_reply))
            return reason;
        last = reason;
    }
    return last;
}

int log_blamed_seat(const log_dialect *self, const record *source) {
    if (!source->bots[0].fault.kind)
        return 1;
    if (!source->bots[1].fault.kind)
        return 0;
    return self->blame_of_both ? self->blame_of_both(source) : 0;
}

const char *log_result(const log_dialect *self, const record *source) {
    game_status status = record_status(source);
    if (status == STATUS_INTERRUPTED)
        return "*";
    int winner =
        status == STATUS_FORFEIT ? 1 - log_blamed_seat(self, source) : record_winner(source);
    if (winner == NO_SEAT)
        return "1/2-1/2";
    return winner == 0 ? "1-0" : "0-1";
}

const char *log_lacks_reply(const record *source, int seat) {
    return "the log does not show what the bot did";
}
