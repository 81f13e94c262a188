#include "replays/descriptor.h"
#include "replays/outcome.h"
#include "replays/replay.h"
#include "support/json/json_memory.h"

void limits_write(json_node parent, const game_limits *limits) {
    json_node node = json_add_object(parent, "limits");
    json_add_int(node, "ready_ms", limits->ready_ms);
    json_add_int(node, "move_ms", limits->move_ms);
    if (limits->bank_ms)
        json_add_int(node, "bank_ms", limits->bank_ms);
    json_add_string(node, "clock", clock_kind_names[limits->clock]);
    json_add_int(node, "memory_mb", limits->memory_mb);
    json_add_bool(node, "sandbox", limits->sandbox);
    if (!deal_size_is_fixed(limits->size))
        return;
    json_node sizes = json_add_array(node, "deal_size");
    for (int i = 0; i < DEAL_SIZES; i++)
        json_add_int(sizes, NULL, limits->size.at[i]);
}

static void write_evidence(json_node node, const record_fault *fault) {
    json_add_if_any(node, "cause", fault->cause);
    if (fault->sent)
        json_add_string(node, "sent", fault->sent);
    json_add_if_any(node, "holds", fault->holds);
    if (fault->kind == FAULT_TIMEOUT && fault->late_us != UNMEASURED)
        layout_write_ms(node, "ms", fault->late_us);
    if (fault->is_answered)
        json_add_bool(node, "answered", true);
    if (fault->exit_status != UNMEASURED)
        json_add_int(node, "exit_status", fault->exit_status);
    json_add_if_any(node, "signal", fault->signal);
    json_add_if_any(node, "stderr", fault->last_words);
    json_add_if_any(node, "hint", fault->hint);
}

void faults_write(json_node parent, const record *source, bool in_full) {
    json_node faults = json_add_array(parent, "faults");
    for (int seat = 0; seat < SEATS; seat++) {
        const record_fault *fault = &source->bots[seat].fault;
        if (fault->kind == FAULT_NONE)
            continue;
        json_node node = json_add_object(faults, NULL);
        json_add_string(node, "seat", seat_names[seat]);
        json_add_string(node, "kind", fault_kind_names[fault->kind]);
        json_add_int(node, "round", fault->round);
        json_add_string(node, "detail", fault->detail);
        if (in_full)
            write_evidence(node, fault);
    }
}

// Adds "limits" to a bot whose clock was not the game's.
static void write_own_limits(json_node node, const record *source, time_control time) {
    time_control usual =
        source->source == SOURCE_REF ? limits_time(&source->limits) : source->rules->time;
    if (time.ready_ms == usual.ready_ms && time.move_ms == usual.move_ms &&
        time.bank_ms == usual.bank_ms)
        return;
    game_limits own = source->limits;
    own.ready_ms = time.ready_ms;
    own.move_ms = time.move_ms;
    own.bank_ms = time.bank_ms;
    limits_write(node, &own);
}

static void write_bot(json_node node, const record *source, int seat) {
    const record_bot *bot = &source->bots[seat];
    json_add_string(node, "command", bot->command);
    json_add_if_any(node, "dir", bot->folder);
    layout_write_ms(node, "ready_ms",
                    source->step_count > 0 ? source->steps[0].wall_us[seat] : UNMEASURED);
    layout_write_ms(node, "cpu_ms", bot->cpu_us);
    if (bot->peak_kb == UNMEASURED)
        json_add_null(node, "peak_kb");
    else
        json_add_int(node, "peak_kb", bot->peak_kb);
    if (bot->is_copy)
        json_add_bool(node, "copied", true);
    if (bot->takeover.by) {
        json_node takeover = json_add_object(node, "takeover");
        json_add_string(takeover, "by", bot->takeover.by);
        json_add_int(takeover, "round", record_step_round(source, bot->takeover.step));
        json_add_int(takeover, "step", bot->takeover.step);
    }
    json_add_if_any(node, "unplayed", bot->unplayed);
    write_own_limits(node, source, bot->time);
}

static void write_outcome(json_node root, const record *source, bool in_full) {
    if (source->id)
        json_add_int(root, "id", source->id);
    else
        json_add_null(root, "id");
    if (source->has_seed)
        json_add_u64(root, "seed", source->seed);
    else
        json_add_null(root, "seed");
    if (source->includes.count > 0) {
        json_node includes = json_add_array(root, "include");
        for (int i = 0; i < source->includes.count; i++)
            json_add_string(includes, NULL, source->includes.at[i]);
    }

    json_node bots = json_add_array(root, "bots");
    for (int seat = 0; seat < SEATS; seat++) {
        json_node bot = json_add_object(bots, NULL);
        json_add_string(bot, "name", source->bots[seat].name);
        if (in_full)
            write_bot(bot, source, seat);
    }

    json_node result = json_add_object(root, "result");
    int winner = record_winner(source);
    json_add_string(result, "status", game_status_names[record_status(source)]);
    json_add_string(result, "winner", winner == NO_SEAT ? NULL : seat_names[winner]);
    json_add_string(result, "winner_name", winner == NO_SEAT ? NULL : source->bots[winner].name);
    json_node scores = json_add_array(result, "scores");
    for (int seat = 0; seat < SEATS; seat++)
        json_add_int(scores, NULL, game_score(&source->position, seat));
    faults_write(result, source, in_full);
    if (record_faults_draw(source))
        json_add_bool(result, "faults_draw", true);
}

static void write_last_round(json_node root, const record *source) {
    if (outcome_needs_last_round(source->rules) && record_status(source) == STATUS_FINISHED)
        json_add_int(root, "last_round", outcome_of(source).last_round);
}

static void write_remarks(json_node list, const record *source) {
    for (int i = 0; i < source->remark_count; i++) {
        const record_remark *remark = &source->remarks[i];
        json_node node = json_add_object(list, NULL);
        json_add_string(node, "seat", seat_names[remark->seat]);
        json_add_int(node, "round", record_step_round(source, remark->step));
        json_add_int(node, "step", remark->step);
        if (remark->omitted)
            json_add_int(node, "omitted", remark->omitted);
        json_add_string(node, "text", remark->text);
    }
}

static void write_stats(json_node root, const record *source) {
    if (source->bots[0].stats.count + source->bots[1].stats.count == 0)
        return;
    json_node list = json_add_array(root, "stats");
    for (int seat = 0; seat < SEATS; seat++) {
        const bot_stats *stats = &source->bots[seat].stats;
        for (int i = 0; i < stats->count; i++) {
            json_node node = json_add_object(list, NULL);
            json_add_string(node, "seat", seat_names[seat]);
            json_add_string(node, "name", stats->at[i].name);
            json_add_numbers(node, "values", stats->at[i].values, stats->at[i].length);
        }
    }
}

static void write_warnings(json_node list, const record *source) {
    for (int seat = 0; seat < SEATS; seat++) {
        for (int kind = 0; kind < WARNING_KINDS; kind++) {
            if (!source->bots[seat].warnings[kind][0])
                continue;
            json_node node = json_add_object(list, NULL);
            json_add_string(node, "seat", seat_names[seat]);
            json_add_string(node, "kind", warning_kind_names[kind]);
            json_add_string(node, "detail", source->bots[seat].warnings[kind]);
        }
    }
}

static void write_body(json_node root, const record *source) {
    json_node deal = json_add_array(root, "deal");
    layout_for(source->rules)->write(source, deal, json_add_array(root, "rounds"));
    if (source->source == SOURCE_REF) {
        limits_write(root, &source->limits);
    } else {
        json_add_null(root, "limits");
        json_add_string(root, "source", record_source_names[source->source]);
    }
    write_remarks(json_add_array(root, "stderr"), source);
    write_stats(root, source);
    write_warnings(json_add_array(root, "warnings"), source);
}

static void write_record(const record *source, bool is_whole, const int64_t *luck, json_style style,
                         buffer *out) {
    json_arena arena = {0};
    json_arena_enter(&arena);
    json_out document;
    json_node root = json_out_open(&document);
    if (is_whole) {
        json_add_int(root, "version", REPLAY_VERSION);
        json_add_string(root, "rules", source->rules->name);
    }
    write_outcome(root, source, is_whole);
    if (!is_whole)
        write_last_round(root, source);
    if (luck)
        json_add_int(root, "luck", *luck);
    if (is_whole)
        write_body(root, source);
    json_out_close(&document, style, out);
    json_arena_leave();
    json_arena_destroy(&arena);
}

void replay_write(const record *source, json_style style, buffer *out) {
    write_record(source, true, NULL, style, out);
}

void replay_write_line(const record *source, bool is_whole, const int64_t *luck, buffer *out) {
    write_record(source, is_whole, luck, JSON_ONE_LINE, out);
}
