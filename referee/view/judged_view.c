#include "referee/view/judged_view.h"

#include "referee/store/logs.h"

#include <inttypes.h>
#include <stdlib.h>

void view_ruling(const terminal *out, const ruling *said, const char *const names[SEATS]) {
    const game_outcome *outcome = &said->outcome;
    int first = outcome->winner == 1;

    phrase scores = {0};
    if (!outcome->lacks_scores)
        phrase_set(&scores, ", %.15g to %.15g", outcome_judged_score(outcome, first),
                   outcome_judged_score(outcome, 1 - first));
    for (int seat = 0; seat < SEATS; seat++)
        if (outcome->faults[seat])
            term_line(out, BAD, "%s forfeits: %s", names[seat], said->reasons[seat].text);
    if (outcome->status == STATUS_VOID)
        term_line(out, WARY, "No result: the judge %s.", said->trouble.text);
    else if (outcome->winner != NO_SEAT)
        term_line(out, GOOD, "%s wins%s.", names[first],
                  outcome->status == STATUS_FORFEIT ? " by forfeit" : scores.text);
    else if (outcome->status == STATUS_FORFEIT)
        term_line(out, BAD, "Both forfeit, so both lose.");
    else
        term_line(out, BOLD, "A draw%s.", scores.text);
}

void judged_add_locator(buffer *text, const game_rules *rules, const char *folder, int64_t id) {
    if (rules != &judged_rules) {
        buffer_format(text, "ref replay %s", folder);
        if (id)
            buffer_format(text, " --id %" PRId64, id);
        return;
    }
    char *path = logs_path(folder, id, LOG_ENDING);
    buffer_add_text(text, path);
    free(path);
}

void judged_add_failures(buffer *text, const tally *sums, const char *folder) {
    const void_games *apart = &sums->cursor.apart;
    if (!apart->failures)
        return;
    buffer_format(text, "The judge failed in %" PRId64 " game%s, which ref does not count",
                  apart->failures, plural(apart->failures));
    if (apart->twins)
        buffer_format(text, ". To keep the seats fair, %" PRId64 " more %s left out", apart->twins,
                      apart->twins == 1 ? "is" : "are");
    buffer_add_char(text, '.');
    if (folder && !sums->pooled) {
        buffer_add_text(text, " The first failure: ");
        judged_add_locator(text, sums->setup->rules, folder, apart->first_id);
    }
}

void view_judge_failures(const terminal *out, const tally *sums, const char *folder) {
    buffer text = {0};
    judged_add_failures(&text, sums, folder);
    if (text.length)
        term_line(out, WARY, "%s", text.data);
    if (text.length && folder && !sums->pooled)
        term_line(out, DIM,
                  "After you fix the cause, ref resume with --repair plays these games again.");
    buffer_destroy(&text);
}

void judged_write(const tally *sums, json_node root) {
    if (sums->setup->rules != &judged_rules)
        return;
    json_add_int(root, "judge_failures", sums->cursor.apart.failures);
    json_add_int(root, "games_set_aside", sums->cursor.apart.twins);
}
