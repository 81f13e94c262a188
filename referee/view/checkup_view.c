#include "referee/view/checkup_view.h"

#include "referee/check/contest.h"
#include "referee/rerun/fault_commands.h"
#include "referee/view/game_view.h"
#include "replays/layout.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_faults(const terminal *out, const checkup_stage *stage) {
    const checkup *result = &stage->result;
    for (int i = 0; i < result->faults.count; i++) {
        const fault_group *group = &result->faults.at[i];
        term_print(out, BOLD, "In %" PRId64 " game%s%s, such as this: ", group->count,
                   plural(group->count), result->follows ? " under the sanitizers" : "");
        view_fault(out, &result->examples[i], group->seat, NULL);
        // A rerun would not play it as the check did, so the check has its own command for that.
        char *replay = fault_command_to_replay(&result->examples[i], group->seat,
                                               buffer_text(&stage->examples[i].replay));
        if (replay)
            term_field(out, "replay", "%s", replay);
        free(replay);
        if (result->awkwardness[i])
            term_field(out, "deal", "%s", result->awkwardness[i]);
        if (!result->follows && stage->examples[i].command.length) // It would build without them.
            term_field(out, "again", "%s", stage->examples[i].command.data);
        term_newline(out);
    }
}

static void print_time(const terminal *out, const char *heading, const char *most,
                       int64_t slowest_us, int limit_ms, const char *kind) {
    double share = limit_ms ? (double)slowest_us / (1000.0 * limit_ms) : 0;
    if (slowest_us == UNMEASURED || limit_ms == 0)
        term_field(out, heading, "%s %s%s", most, format_ms(slowest_us).text, kind);
    else
        term_field(out, heading, "%s %s of %d ms%s: %.0f%% headroom%s", most,
                   format_ms(slowest_us).text, limit_ms, kind,
                   share < 1 ? floor(100 * (1 - share)) : 0,
                   limit_is_near(share, 1) ? ", which is too little for a slower judge" : "");
}

static void print_times(const terminal *out, const checkup *result) {
    const play_setup *setup = result->workers.setup;
    bool by_cpu = setup->limits.clock == CLOCK_CPU;
    slowest_replies slowest = by_cpu ? result->by_clock : result->by_wall;
    const char *kind = by_cpu ? " of CPU time, on one core" : "";
    print_time(out, "start", "slowest", slowest.ready_us, setup->limits.ready_ms, kind);
    int bank_ms = setup->limits.bank_ms;
    print_time(out, "moves", "slowest", slowest.move_us, bank_ms ? 0 : setup->limits.move_ms, kind);
    if (bank_ms)
        print_time(out, "bank", "at most", 1000 * result->bank_spent_ms, bank_ms, kind);
}

static void print_submission(const terminal *out, const checkup_report *self) {
    const checkup *sanitized = &self->sanitized.result;
    if (self->source_size >= 0)
        term_field(out, "source", "%" PRId64 " of %d bytes%s", self->source_size,
                   CONTEST_SOURCE_MAX, self->submitted.is_joined ? ", joined into one file" : "");
    if (self->data_size >= 0)
        term_field(out, "data", "%" PRId64 " of %d bytes", self->data_size, CONTEST_DATA_MAX);
    if (self->unsanitized.length > 0)
        term_field(out, "ASan", "not tried: %s", self->unsanitized.text);
    else if (sanitized->games > 0)
        term_field(out, "ASan", "with UBSan, reports in %" PRId64 " of %" PRId64 " games",
                   sanitized->forfeited, sanitized->games);
}

static void print_rates(const terminal *out, const checkup *result) {
    fault_rate ordinary = result->ordinary;
    fault_rate awkward = result->awkward;
    term_field(out, "faults", "%" PRId64 " in %" PRId64 " game%s on ordinary deals (%.1f%%)",
               ordinary.faults, ordinary.games, plural(ordinary.games),
               100 * (double)ordinary.faults / (double)ordinary.games);
    if (awkward.games > 0)
        term_field(out, "", "%" PRId64 " in %" PRId64 " game%s on awkward deals (%.1f%%)",
                   awkward.faults, awkward.games, plural(awkward.games),
                   100 * (double)awkward.faults / (double)awkward.games);
    int64_t rarest = checkup_rarest_seen(result);
    if (rarest > 0)
        term_field(out, "unseen",
                   "a fault that is rarer than 1 in %" PRId64
                   " games could have been missed; test longer with --for",
                   rarest);
    else if (ordinary.faults == 0)
        term_field(
            out, "unseen",
            "in so few games even a common fault could have been missed; test longer with --for");
}

// The first concern follows `lead`. Returns what leads the next one.
static const char *print_concerns(const terminal *out, const concerns *found, concern_kind kind,
                                  const char *lead) {
    const char *last_hint = "";
    for (int i = 0; i < found->count; i++) {
        const concern *each = &found->at[i];
        if (each->kind != kind)
            continue;
        term_line(out, kind == CONCERN_PROBLEM ? BAD : WARY, "%s %s.", lead,
                  concern_sentence(each).text);
        if (each->hint.length > 0 && strcmp(each->hint.text, last_hint) != 0)
            term_field(out, "hint", "%s", each->hint.text);
        last_hint = each->hint.text;
        lead = "It also";
    }
    return lead;
}

static void print_pass(const terminal *out, const checkup_report *self) {
    const char *name = check_name(self);
    const checkup *result = &self->plain.result;
    if (self->saved)
        term_line(out, GOOD, "%s passed. Submit %s%s.", name, self->saved,
                  self->data_size >= 0 ? " and data.bin" : "");
    else if (self->submitted.is_joined)
        term_line(out, GOOD,
                  "%s passed as one joined file. To get that file for the judge, add --save FILE.",
                  name);
    else if (self->submitted.path || check_bot(self)->bundled.name[0])
        term_line(out, GOOD, "%s passed.", name);
    else
        term_line(out, WARY,
                  "%s passed its games. The judge takes only a source file, so check that too.",
                  name);
    print_concerns(out, &self->found, CONCERN_CHANGE, "It");
    if (concerns_have(&self->found, CONCERN_CHANGE) && result->compared > 0) {
        term_line(out, WARY, "This did not change any move in the %d game%s that were compared.",
                  result->compared, plural(result->compared));
    }
    print_concerns(out, &self->found, CONCERN_WARNING, "It");
}

static void print_verdict(const terminal *out, const checkup_report *self) {
    check_verdict verdict = check_verdict_of(self);
    if (verdict == CHECK_PASSED) {
        print_pass(out, self);
        return;
    }
    if (verdict == CHECK_INTERRUPTED) {
        term_line(out, WARY, "Interrupted before the check was complete.");
        return;
    }
    phrase first;
    phrase_set(&first,
               verdict == CHECK_FAILED ? "%s is not ready: it" : "Cannot tell if %s is ready: it",
               check_name(self));
    const char *lead = print_concerns(out, &self->found, CONCERN_PROBLEM, first.text);
    lead = print_concerns(out, &self->found, CONCERN_LACK, lead);
    lead = print_concerns(out, &self->found, CONCERN_DOUBT, lead);
    lead = print_concerns(out, &self->found, CONCERN_CHANGE, lead);
    print_concerns(out, &self->found, CONCERN_WARNING, lead);
}

static const char *repeats_text(const checkup *result) {
    if (!result->repeated)
        return "not tested";
    if (result->repeated_differently)
        return "not deterministic: the same game went differently, so a fault may not show again";
    return "deterministic";
}

static void print_games(const terminal *out, const checkup_report *self) {
    static const char *const endings[] = {"not tested", "exits cleanly", "exits with an error",
                                          "does not exit"};
    const checkup *result = &self->plain.result;
    const play_setup *setup = result->workers.setup;
    print_faults(out, &self->plain);
    print_faults(out, &self->sanitized);
    term_line(out, BOLD, "%s, over %" PRId64 " game%s from seed %" PRIu64 "%s", check_name(self),
              result->games, plural(result->games), setup->seed,
              result->gave_up ? " (stopped early, as it forfeits every game)" : "");
    print_rates(out, result);
    print_times(out, result);
    if (result->peak_kb > 0)
        term_field(out, "memory", "at most %.1f MB", (double)result->peak_kb / KIB);
    else
        term_field(out, "memory", "not measured");
    term_field(out, "repeats", "%s", repeats_text(result));
    term_field(out, "FINISH", "%s", endings[result->on_finish]);
    term_field(out, "EOF", "%s", endings[result->on_eof]);
    print_submission(out, self);
}

void view_checkup(const terminal *out, const checkup_report *self) {
    print_verdict(out, self);
    if (self->plain.result.games == 0)
        return;
    term_newline(out);
    print_games(out, self);
}

static void write_faults(const checkup_stage *stage, json_node list) {
    const checkup *result = &stage->result;
    for (int i = 0; i < result->faults.count; i++) {
        const record_fault *fault = &result->examples[i].bots[result->faults.at[i].seat].fault;
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "kind", fault_kind_names[fault->kind]);
        json_add_string(node, "cause", fault->cause);
        json_add_int(node, "count", result->faults.at[i].count);
        json_add_string(node, "detail", fault->detail);
        json_add_string(node, "sent", fault->sent);
        json_add_string(node, "awkward_deal", result->awkwardness[i]);
        json_add_string(node, "replay", stage->examples[i].replay.data);
        json_add_string(node, "command", stage->examples[i].command.data);
    }
}

static void write_count(json_node root, const char *key, int64_t count) {
    if (count < 0)
        json_add_null(root, key);
    else
        json_add_int(root, key, count);
}

static void write_concerns(const concerns *found, concern_kind kind, json_node list) {
    for (int i = 0; i < found->count; i++)
        if (found->at[i].kind == kind)
            json_add_string(list, NULL, concern_sentence(&found->at[i]).text);
}

static void write_verdict(const checkup_report *self, json_node root) {
    static const char *const verdicts[] = {[CHECK_PASSED] = "passed",
                                           [CHECK_FAILED] = "failed",
                                           [CHECK_UNSURE] = "cannot_tell",
                                           [CHECK_INTERRUPTED] = "interrupted"};
    check_verdict verdict = check_verdict_of(self);
    json_add_bool(root, "passed", verdict == CHECK_PASSED);
    json_add_string(root, "verdict", verdicts[verdict]);
    write_concerns(&self->found, CONCERN_PROBLEM, json_add_array(root, "problems"));
    json_node doubts = json_add_array(root, "doubts");
    write_concerns(&self->found, CONCERN_LACK, doubts);
    write_concerns(&self->found, CONCERN_DOUBT, doubts);
    json_node warnings = json_add_array(root, "warnings");
    write_concerns(&self->found, CONCERN_CHANGE, warnings);
    write_concerns(&self->found, CONCERN_WARNING, warnings);
    json_add_bool(root, "is_source", check_bot(self)->files.language != NULL);
    json_add_bool(root, "joined", self->submitted.is_joined);
    json_add_string(root, "saved", self->saved);
}

static void write_rate(json_node node, fault_rate rate) {
    json_add_int(node, "games", rate.games);
    json_add_int(node, "forfeits", rate.faults);
}

void checkup_write(const checkup_report *self, json_node root) {
    static const char *const endings[] = {NULL, "clean", "error", "hangs"};
    const checkup *result = &self->plain.result;
    const play_setup *setup = result->workers.setup;
    write_verdict(self, root);
    json_add_string(root, "name", check_name(self));
    json_add_u64(root, "seed", setup->seed);
    json_add_int(root, "games", result->games);
    json_add_int(root, "forfeits", result->forfeited);
    write_rate(json_add_object(root, "ordinary"), result->ordinary);
    write_rate(json_add_object(root, "awkward"), result->awkward);
    int64_t rarest = checkup_rarest_seen(result);
    write_count(root, "may_miss_one_in", rarest > 0 ? rarest : -1);
    layout_write_ms(root, "slowest_ready_ms", result->by_wall.ready_us);
    layout_write_ms(root, "slowest_move_ms", result->by_wall.move_us);
    if (setup->limits.bank_ms)
        json_add_int(root, "bank_spent_ms", result->bank_spent_ms);
    if (setup->limits.clock == CLOCK_CPU) {
        layout_write_ms(root, "slowest_ready_cpu_ms", result->by_clock.ready_us);
        layout_write_ms(root, "slowest_move_cpu_ms", result->by_clock.move_us);
    }
    if (result->peak_kb > 0)
        json_add_int(root, "peak_kb", result->peak_kb);
    else
        json_add_null(root, "peak_kb");
    if (result->repeated)
        json_add_bool(root, "deterministic", !result->repeated_differently);
    else
        json_add_null(root, "deterministic");
    json_add_string(root, "on_finish", endings[result->on_finish]);
    json_add_string(root, "on_eof", endings[result->on_eof]);
    write_count(root, "source_bytes", self->source_size);
    write_count(root, "data_bytes", self->data_size);
    json_add_int(root, "other_files", self->other_files);
    write_faults(&self->plain, json_add_array(root, "faults"));
    json_add_int(root, "sanitized_games", self->sanitized.result.games);
    write_faults(&self->sanitized, json_add_array(root, "sanitizer_faults"));
}
