// `ref verify PATH...`: checks recorded games against the rules.
#include "referee/cli/pooled.h"

#include "referee/results/audit.h"

#include <inttypes.h>

static bool open_analyst(void *context, const game_rules *rules, analyst *study, failure *why) {
    const invocation *call = context;
    progress_clear(call->line);
    return setup_analyst(call, rules, "luck", study, why);
}

static void complain(void *context, const failure *why) {
    const invocation *call = context;
    progress_clear(call->line);
    if (why->disagrees)
        term_line(&call->out, BAD, "%s", why->message);
    else
        term_failure(&call->err, why);
}

static void show_doubt(void *context, const char *path, const char *bot, const char *reason) {
    const invocation *call = context;
    progress_clear(call->line);
    term_line(&call->out, WARY,
              "%s: the moves are legal, but a log alone cannot prove that %s is to blame: %s",
              path_label(path), bot, reason);
}

bool verify_main(invocation *call, failure *why) {
    audit found = {.context = call,
                   .selection = &call->selection,
                   .line = call->line,
                   .open_analyst = open_analyst,
                   .complain = complain,
                   .doubt = show_doubt};
    if (!pooled_check_no_side(call, why))
        return false;
    if (!audit_paths(&found, &call->given.operands, why))
        return false;
    if (found.unreadable)
        call->status = EXIT_TROUBLE;
    else if (found.disagreeing)
        call->status = EXIT_PROBLEM_FOUND;

    const terminal *out = &call->out;
    term_print(out, call->status ? PLAIN : GOOD, "%" PRId64 " game%s%s verified", found.sound,
               plural(found.sound), found.chosen.text);
    if (found.nameless)
        term_print(out, WARY, "; left out %d without names, which need --as-first or --as-second",
                   found.nameless);
    if (found.copies)
        term_print(out, PLAIN, "; %" PRId64 " given twice, and counted once", found.copies);
    if (found.disagreeing)
        term_print(out, BAD, "; %" PRId64 " record%s not matching the rules", found.disagreeing,
                   plural(found.disagreeing));
    if (found.unreadable)
        term_print(out, BAD, "; %" PRId64 " unreadable", found.unreadable);
    term_line(out, PLAIN, "%s.", archive_passed_over(&found.walk).text);
    return true;
}
