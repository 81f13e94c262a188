#include "referee/run/job.h"

#include "replays/descriptor.h"
#include "replays/replay.h"
#include "support/system/message.h"

// Puts a line of a run, if it is wanted.
static void put_record(buffer *out, const record *source, bool is_whole) {
    buffer line = {0};
    if (source)
        replay_write_line(source, is_whole, NULL, &line);
    message_put_text(out, line.data);
    buffer_destroy(&line);
}

void terms_put(buffer *out, const match_terms *terms) {
    message_put_text(out, terms->rules->name);
    message_put(out, terms->limits);
    message_put(out, terms->scripted_seat);
    message_put_text(out, terms->trace_path);
    put_record(out, terms->script, true);
}

bool terms_get(message_reader *in, match_terms *terms, record *script, failure *why) {
    const game_rules *rules = rules_named(message_get_text(in));
    *terms = (match_terms){.rules = rules ? rules : &judged_rules};
    message_get(in, terms->limits);
    message_get(in, terms->scripted_seat);
    terms->trace_path = message_get_text(in);
    char *recorded = message_get_text(in);
    record_init(script, NULL);
    if (!recorded)
        return true;
    terms->script = script;
    return replay_parse((json_source){recorded, "the recorded game", 1}, script, why);
}

void job_put(buffer *out, const game_job *job, const char *deal, const contender bots[SEATS]) {
    message_put(out, *job);
    message_put_text(out, deal);
    for (int seat = 0; seat < SEATS; seat++) {
        message_put_text(out, bots[seat].name);
        message_put_text(out, bots[seat].command);
        message_put_text(out, bots[seat].folder);
        message_put_text(out, bots[seat].seen_root);
        message_put_text(out, bots[seat].shown_root);
        message_put(out, bots[seat].time);
        launch_put(out, &bots[seat].launch);
    }
}

void job_get(message_reader *in, game_job *job, const char **deal, contender bots[SEATS]) {
    message_get(in, *job);
    *deal = message_get_text(in);
    for (int seat = 0; seat < SEATS; seat++) {
        bots[seat] = (contender){.name = message_get_text(in)};
        bots[seat].command = message_get_text(in);
        bots[seat].folder = message_get_text(in);
        bots[seat].seen_root = message_get_text(in);
        bots[seat].shown_root = message_get_text(in);
        message_get(in, bots[seat].time);
        bots[seat].launch = launch_get(in);
    }
}

static unsigned warning_bits(const record_bot *bot) {
    unsigned bits = 0;
    for (int kind = 0; kind < WARNING_KINDS; kind++)
        if (bot->warnings[kind][0])
            bits |= 1U << kind;
    return bits;
}

void job_result_put(buffer *out, const game_job *job, const record *played,
                    const warm_finding findings[SEATS]) {
    game_outcome outcome = outcome_of(played);
    unsigned warnings[SEATS] = {warning_bits(&played->bots[0]), warning_bits(&played->bots[1])};
    bool was_played = true;
    message_put(out, was_played);
    message_put(out, *job);
    message_put(out, outcome);
    message_put(out, warnings);
    for (int seat = 0; seat < SEATS; seat++)
        message_put(out, played->bots[seat].charged);
    buffer_add(out, findings, SEATS * sizeof *findings);
    put_record(out, job->wants_whole || outcome.status == STATUS_FORFEIT ? played : NULL, true);
    put_record(out, job->wants_short ? played : NULL, false);
}

void job_ruling_put(buffer *out, const game_job *job, const judged_result *said,
                    const char *const names[SEATS]) {
    json_out document;
    buffer line = {0};
    ruling_write(&said->ruling, names, json_out_open(&document));
    json_out_close(&document, JSON_ONE_LINE, &line);
    bool was_played = true;
    message_put(out, was_played);
    message_put(out, *job);
    message_put(out, said->ruling.outcome);
    message_put(out, said->ruling);
    message_put(out, said->log_size);
    message_put_text(out, said->folder);
    message_put_text(out, said->last_words);
    message_put_text(out, line.data);
    buffer_destroy(&line);
}

void job_failure_put(buffer *out, const failure *why) {
    bool was_played = false;
    message_put(out, was_played);
    message_put(out, *why);
}

bool job_result_get(const buffer *message, job_result *result, failure *why) {
    message_reader in = message_read(message);
    bool was_played;
    message_get(&in, was_played);
    if (!was_played) {
        message_get(&in, *why);
        return false;
    }
    *result = (job_result){0};
    message_get(&in, result->job);
    message_get(&in, result->outcome);
    if (result->outcome.is_judged) {
        message_get(&in, result->judged.ruling);
        message_get(&in, result->judged.log_size);
        result->judged.folder = message_get_text(&in);
        result->judged.last_words = message_get_text(&in);
    } else {
        message_get(&in, result->warnings);
        message_get(&in, result->charged);
        message_get(&in, result->findings);
        result->whole = message_get_text(&in);
    }
    result->brief = message_get_text(&in);
    return true;
}

bool job_result_record(const job_result *self, record *played, failure *why) {
    return replay_parse((json_source){self->whole, "a new game", 1}, played, why);
}

bool job_result_write(const job_result *self, bool is_whole, const analyst *study,
                      game_outcome *outcome, buffer *lines, failure *why) {
    outcome->has_luck = study->part && outcome->status == STATUS_FINISHED;
    if (!outcome->has_luck) {
        buffer_add_text(lines, is_whole ? self->whole : self->brief);
        return true;
    }
    record played;
    bool ok = job_result_record(self, &played, why);
    if (ok) {
        outcome->luck = analyst_luck(study, &played);
        replay_write_line(&played, is_whole, &outcome->luck, lines);
    }
    record_destroy(&played);
    return ok;
}
