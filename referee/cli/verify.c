#include "referee/cli/command.h"
#include "referee/store/archive.h"
#include "replays/descriptor.h"

#include <inttypes.h>

typedef struct {
    invocation *call;
    int64_t sound;
    int64_t disagreeing;
    int64_t unreadable;
} audit;

static bool count_game(void *context, const record *source, const game_origin *origin,
                       failure *why) {
    audit *self = context;
    const game_log *log = descriptor_of(source->rules)->log;
    self->sound++;
    for (int seat = 0; log && source->source != SOURCE_REF && seat < SEATS; seat++) {
        const record_fault *fault = &source->bots[seat].fault;
        if (fault->kind)
            term_line(
                &self->call->out, WARY,
                "%s: the moves are legal, but a log alone cannot prove that %s is to blame: %s",
                path_label(origin->path), source->bots[seat].name, log->doubt(source, seat));
    }
    return true;
}

static void complain(void *context, const failure *why) {
    audit *self = context;
    ++*(why->disagrees ? &self->disagreeing : &self->unreadable);
    if (why->disagrees)
        term_line(&self->call->out, BAD, "%s", why->message);
    else
        term_failure(&self->call->err, why);
}

bool verify_main(invocation *call, failure *why) {
    audit self = {.call = call};
    archive_walk walk = {.context = &self, .visit = count_game, .complain = complain};
    for (int i = 0; i < call->given.operands.count; i++)
        if (!archive_visit(&walk, call->given.operands.paths[i], why))
            return false;
    if (self.sound + self.disagreeing + self.unreadable + walk.short_lines + walk.runs == 0)
        return fail(why, "found no replay, log or run to verify");

    const terminal *out = &call->out;
    call->status = self.unreadable ? EXIT_TROUBLE : self.disagreeing ? EXIT_PROBLEM_FOUND : 0;
    term_print(out, call->status ? PLAIN : GOOD, "%" PRId64 " game%s verified", self.sound,
               plural(self.sound));
    if (self.disagreeing)
        term_print(out, BAD, "; %" PRId64 " record%s in disagreement with the rules",
                   self.disagreeing, plural(self.disagreeing));
    if (self.unreadable)
        term_print(out, BAD, "; %" PRId64 " unreadable", self.unreadable);
    if (walk.short_lines)
        term_print(out, PLAIN,
                   "; passed over %" PRId64 " short line%s, whose replays were not kept",
                   walk.short_lines, plural(walk.short_lines));
    if (walk.torn_lines)
        term_print(out, WARY, "; passed over an unfinished last line, which ref resume mends");
    term_line(out, PLAIN, ".");
    return true;
}
