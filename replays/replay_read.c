// Reads a JSON replay by playing it: the deal and the moves go through the rules, and all else that
// the file claims is held against what they give.
#include "replays/deal_file.h"
#include "replays/descriptor.h"
#include "replays/names.h"
#include "replays/outcome.h"
#include "replays/replay.h"

#include <inttypes.h>
#include <string.h>

// A byte that is not text is stored as four.
enum { STORED_STAT_NAME_SIZE = 4 * STAT_NAME_SIZE };

#define copy_text(in, object, key, field)                                                          \
    set_message(field, "%s", json_string(in, json_find(in, object, key)))

game_limits limits_read(json_in *in, const cJSON *object) {
    game_limits limits;
    limits.ready_ms = (int)json_int(in, json_get(in, object, "ready_ms"), 0, LIMIT_MS_MAX);
    limits.move_ms = (int)json_int(in, json_get(in, object, "move_ms"), 0, LIMIT_MS_MAX);
    limits.bank_ms = (int)json_int(in, json_find(in, object, "bank_ms"), 0, LIMIT_MS_MAX);
    limits.memory_mb = (int)json_int(in, json_get(in, object, "memory_mb"), 0, LIMIT_MB_MAX);
    limits.clock =
        (clock_kind)json_choice(in, json_get(in, object, "clock"), clock_kind_names, CLOCK_KINDS);
    limits.sandbox = json_bool(in, json_get(in, object, "sandbox"));
    const cJSON *sizes[DEAL_SIZES];
    json_pair(in, json_find(in, object, "deal_size"), sizes);
    for (int i = 0; i < DEAL_SIZES; i++)
        limits.size.at[i] = (int)json_int(in, sizes[i], 0, INT32_MAX);
    return limits;
}

const game_rules *rules_read(json_in *in, const cJSON *object) {
    const cJSON *node = json_get(in, object, "rules");
    const game_rules *rules = rules_named(json_string(in, node));
    if (strcmp(json_string(in, node), judged_rules.name) == 0)
        json_reject(in, node, "an outside judge refereed this game, so there are no moves to read");
    else if (!rules)
        json_reject(in, node, "ref knows no game called \"%.40s\"", json_string(in, node));
    return rules ? rules : descriptor_at(0)->rules;
}

static int read_seat(json_in *in, const cJSON *object) {
    return json_choice(in, json_get(in, object, "seat"), seat_names, SEATS);
}

static void read_includes(json_in *in, record *target) {
    const cJSON *list = json_find(in, in->root, "include");
    for (const cJSON *each = list ? json_first(in, list) : NULL; each; each = each->next)
        string_list_add(&target->includes, json_string(in, each));
}

static void read_bots(json_in *in, record *target, int64_t ready_us[SEATS]) {
    const cJSON *bots[SEATS];
    json_pair(in, json_get(in, in->root, "bots"), bots);
    read_includes(in, target);
    for (int seat = 0; seat < SEATS; seat++) {
        record_bot *bot = &target->bots[seat];
        // Release 1 stored the name that it showed as a "label".
        const cJSON *name = json_get(in, bots[seat], "name");
        const cJSON *label = json_find(in, bots[seat], "label");
        bot->name = json_string_copy(in, label ? label : name);
        bot->former_name = json_string_copy(in, label ? name : NULL);
        bot->command = json_string_copy(in, json_find(in, bots[seat], "command"));
        bot->folder = json_string_copy(in, json_find(in, bots[seat], "dir"));
        ready_us[seat] = layout_read_ms(in, json_find(in, bots[seat], "ready_ms"));
        bot->cpu_us = layout_read_ms(in, json_find(in, bots[seat], "cpu_ms"));
        const cJSON *own = json_find(in, bots[seat], "limits");
        if (target->source == SOURCE_REF || own) {
            game_limits limits = own ? limits_read(in, own) : target->limits;
            bot->time = limits_time(&limits);
        }
        const cJSON *peak = json_find(in, bots[seat], "peak_kb");
        bot->peak_kb = peak ? json_int(in, peak, 0, JSON_INT_MAX) : UNMEASURED;
        bot->is_copy = json_bool(in, json_find(in, bots[seat], "copied"));
    }
}

static void read_deal_row(json_in *in, const cJSON *row, record *target, const buffer *seeded) {
    buffer line = {0};
    failure why;
    layout_for(target->rules)->read_deal_row(in, row, &line);
    if (!deal_add_row(&target->position, buffer_text(&line), &target->deal, &why))
        json_reject(in, row, "%s", why.message);
    else if (target->has_seed &&
             strncmp(buffer_text(seeded), target->deal.data, target->deal.length) != 0)
        json_dispute(in, row, "round %d: this is not what seed %" PRIu64 " deals",
                     target->position.rows, target->seed);
    buffer_destroy(&line);
}

static void read_deal(json_in *in, record *target) {
    const cJSON *deal = json_get(in, in->root, "deal");
    const cJSON *row = json_first(in, deal);
    const time_control time[SEATS] = {target->bots[0].time, target->bots[1].time};
    game *position = &target->position;
    buffer seeded = {0};
    failure why;
    if (target->has_seed &&
        !game_deal(target->rules, target->seed, target->limits.size, &seeded, &why))
        json_reject(in, deal, "%s", why.message);
    game_open(position, target->rules, time);
    while (row && !in->failed && position->rows < game_deal_rows(position)) {
        read_deal_row(in, row, target, &seeded);
        row = row->next;
    }
    if (!in->failed && (row || position->rows < game_deal_rows(position)))
        json_reject(in, deal, "expected %d rows", game_deal_rows(position));
    buffer_destroy(&seeded);
}

// The greeting is not among the "rounds", so other signs must show whether both bots answered it.
static bool got_past_ready(const record *target, const game_outcome *claimed,
                           const int64_t ready_us[SEATS]) {
    if (ready_us[0] != UNMEASURED)
        return true;
    if (claimed->fault_rounds[0] > 0 || claimed->fault_rounds[1] > 0)
        return true;
    // An interrupted log shows that READY was answered only by revealing some of its deal.
    return claimed->status == STATUS_INTERRUPTED && target->source != SOURCE_REF &&
           target->deal.data[0] != DEAL_UNKNOWN;
}

static void read_moves(json_in *in, record *target, const game_outcome *claimed,
                       const int64_t ready_us[SEATS]) {
    const cJSON *rounds = json_get(in, in->root, "rounds");
    const cJSON *round = json_first(in, rounds);
    const char *greetings[SEATS] = {GAME_READY_REPLY, GAME_READY_REPLY};
    if (round || got_past_ready(target, claimed, ready_us))
        layout_claim(in, rounds, target, greetings, ready_us);
    for (; round && !in->failed; round = round->next)
        layout_for(target->rules)->read_round(in, round, target);
}

static void check_fault(json_in *in, const cJSON *node, const record *target, int seat) {
    const record_fault *fault = &target->bots[seat].fault;
    game_turn turn = game_next_turn(&target->position);
    if (game_is_over(&target->position)) {
        json_dispute(in, node, "a fault after the end of the game");
    } else if (fault->round != turn.round) {
        json_dispute(in, node, "the fault is in round %d, but the moves stop in round %d",
                     fault->round, turn.round);
    } else if (!turn.asks[seat] && fault->kind != FAULT_MEMORY) {
        json_dispute(in, node, "seat %s was not asked for a reply at this point", seat_names[seat]);
    } else if (fault->sent &&
               (fault->kind == FAULT_BAD_REPLY || fault->kind == FAULT_ILLEGAL_MOVE)) {
        game_verdict verdict =
            game_judge(&target->position, seat, fault->sent, strlen(fault->sent), NULL);
        if (verdict.kind != fault->kind)
            json_dispute(in, node, "by the rules, \"%.60s\" is %s", fault->sent,
                         verdict.kind ? fault_kind_names[verdict.kind] : "legal");
    }
}

static void read_faults(json_in *in, const cJSON *result, record *target,
                        const game_outcome *claimed) {
    const cJSON *node = json_first(in, json_get(in, result, "faults"));
    for (; node && !in->failed; node = node->next) {
        int seat = read_seat(in, node);
        record_fault *fault = &target->bots[seat].fault;
        fault->kind = claimed->faults[seat];
        fault->round = claimed->fault_rounds[seat];
        copy_text(in, node, "detail", fault->detail);
        copy_text(in, node, "cause", fault->cause);
        fault->holds = json_string_copy(in, json_find(in, node, "holds"));
        copy_text(in, node, "hint", fault->hint);
        copy_text(in, node, "signal", fault->signal);
        const cJSON *status = json_find(in, node, "exit_status");
        fault->exit_status = status ? (int)json_int(in, status, 0, 255) : UNMEASURED;
        fault->late_us = layout_read_ms(in, json_find(in, node, "ms"));
        fault->is_answered = json_bool(in, json_find(in, node, "answered"));
        fault->sent = json_string_copy(in, json_find(in, node, "sent"));
        fault->last_words = json_string_copy(in, json_find(in, node, "stderr"));
        check_fault(in, node, target, seat);
    }
}

static void read_unplayed(json_in *in, record *target) {
    const cJSON *bots[SEATS];
    buffer moves[SEATS] = {{0}};
    json_pair(in, json_get(in, in->root, "bots"), bots);
    for (int seat = 0; seat < SEATS && !in->failed; seat++) {
        const cJSON *node = json_find(in, bots[seat], "unplayed");
        const char *reply = json_string(in, node);
        if (!node)
            continue;
        game_verdict verdict =
            game_judge(&target->position, seat, reply, strlen(reply), &moves[seat]);
        if (verdict.kind != FAULT_NONE)
            json_dispute(in, node, "this is not a legal move");
    }
    const char *texts[SEATS] = {buffer_text(&moves[0]), buffer_text(&moves[1])};
    record_keep_unplayed(target, texts);
    buffer_destroy(&moves[0]);
    buffer_destroy(&moves[1]);
}

static void check_result(json_in *in, const cJSON *result, const record *target,
                         const game_outcome *claimed) {
    game_status status = record_status(target);
    int winner = record_winner(target);
    bool faults_draw = record_faults_draw(target);
    if (claimed->status != status)
        json_dispute(in, json_get(in, result, "status"), "the moves and faults make it \"%s\"",
                     game_status_names[status]);
    for (int seat = 0; seat < SEATS; seat++)
        if (claimed->scores[seat] != game_score(&target->position, seat))
            json_dispute(in, json_get(in, result, "scores"),
                         "the moves give seat %s %" PRId64 ", not %" PRId64, seat_names[seat],
                         game_score(&target->position, seat), claimed->scores[seat]);
    if (claimed->winner != winner)
        json_dispute(in, json_get(in, result, "winner"), "the winner is %s",
                     winner == NO_SEAT ? "nobody" : seat_names[winner]);
    if (claimed->faults_draw != faults_draw)
        json_dispute(in, result, "by the rules, a game with these faults %s",
                     faults_draw ? "is a draw" : "is not a draw");
    const cJSON *name = json_find(in, result, "winner_name");
    if (name && (winner == NO_SEAT ||
                 strcmp(json_string(in, name), record_stored_name(target, winner)) != 0))
        json_dispute(in, name, "this is not the winner's name");
}

static void read_takeovers(json_in *in, record *target) {
    const cJSON *bots[SEATS];
    json_pair(in, json_get(in, in->root, "bots"), bots);
    for (int seat = 0; seat < SEATS; seat++) {
        const cJSON *node = json_find(in, bots[seat], "takeover");
        if (!node)
            continue;
        record_takeover *takeover = &target->bots[seat].takeover;
        takeover->by = json_string_copy(in, json_get(in, node, "by"));
        takeover->step = (int)json_int(in, json_get(in, node, "step"), 1, target->step_count - 1);
        int64_t round = json_int(in, json_get(in, node, "round"), 0, INT32_MAX);
        if (!in->failed && round != record_step_round(target, takeover->step))
            json_dispute(in, node, "step %d is in round %d", takeover->step,
                         record_step_round(target, takeover->step));
    }
}

static void read_remarks(json_in *in, record *target) {
    const cJSON *node = json_first(in, json_find(in, in->root, "stderr"));
    for (; node && !in->failed; node = node->next) {
        record_remark remark = {.seat = read_seat(in, node)};
        remark.step = (int)json_int(in, json_get(in, node, "step"), 0, target->step_count);
        remark.omitted = json_int(in, json_find(in, node, "omitted"), 0, JSON_INT_MAX);
        const char *text = json_string(in, json_get(in, node, "text"));
        record_add_remark(target, remark, text, strlen(text));
    }
}

static void read_stat(json_in *in, const cJSON *node, record *target) {
    bot_stats *stats = &target->bots[read_seat(in, node)].stats;
    const char *name = json_string(in, json_get(in, node, "name"));
    if (name[0] == '\0' || strlen(name) > STORED_STAT_NAME_SIZE)
        json_reject(in, node, "a stat's name is empty or too long");
    else if (bot_stats_find(stats, name))
        json_reject(in, node, "the seat has two stats of this name");
    const cJSON *value = json_first(in, json_get(in, node, "values"));
    for (int step = 0; value && !in->failed; step++) {
        if (step > target->step_count) {
            json_dispute(in, node, "there are more values than the game has steps");
        } else if (!cJSON_IsNull(value)) {
            double number = json_number(in, value, -STAT_VALUE_MAX, STAT_VALUE_MAX);
            if (!bot_stats_set(stats, name, step, number))
                json_reject(in, node, "a seat has at most %d stats", STAT_NAMES_MAX);
        }
        value = value->next;
    }
}

// Release 1 stored no stats, but the lines are there in as much of standard error as it kept.
static void find_stats_in_remarks(record *target, int seat) {
    stat_scanner scanner = {0};
    bool is_cut = false;
    for (int i = 0; i < target->remark_count; i++) {
        const record_remark *remark = &target->remarks[i];
        if (remark->seat != seat)
            continue;
        if (remark->omitted) {
            stat_scanner_skip(&scanner);
            is_cut = true;
        }
        stat_scanner_add(&scanner, remark->step, remark->text, strlen(remark->text));
    }
    record_take_stats(target, seat, &scanner);
    if (is_cut && scanner.found.count > 0)
        set_message(target->bots[seat].warnings[WARNING_STAT],
                    "may have had stats in the part of its stderr that was not kept");
    stat_scanner_destroy(&scanner);
}

static void read_stats(json_in *in, record *target) {
    const cJSON *list = json_find(in, in->root, "stats");
    for (const cJSON *node = json_first(in, list); node && !in->failed; node = node->next)
        read_stat(in, node, target);
    if (list || in->failed)
        return;
    for (int seat = 0; seat < SEATS; seat++)
        find_stats_in_remarks(target, seat);
}

static void read_warnings(json_in *in, record *target) {
    const cJSON *node = json_first(in, json_find(in, in->root, "warnings"));
    for (; node; node = node->next) {
        int seat = read_seat(in, node);
        int kind = json_choice(in, json_get(in, node, "kind"), warning_kind_names, WARNING_KINDS);
        copy_text(in, node, "detail", target->bots[seat].warnings[kind]);
    }
}

static void note_luck(json_in *in, const game_outcome *claimed, record *target) {
    if (!claimed->has_luck || in->failed)
        return;
    int64_t line = json_line_of(in, json_get(in, in->root, "luck"));
    target->luck_place = xsprintf("%s:%" PRId64, in->source.name, line);
    target->claimed_luck = claimed->luck;
}

static void read_replay(json_in *in, record *target) {
    json_version(in, REPLAY_VERSION);
    record_init(target, rules_read(in, in->root));
    game_outcome claimed = outcome_read(in);
    target->id = claimed.id;
    target->has_seed = claimed.has_seed;
    target->seed = claimed.seed;
    target->source = (record_source)json_choice(in, json_find(in, in->root, "source"),
                                                record_source_names, SOURCE_KINDS);
    if (target->source == SOURCE_REF)
        target->limits = limits_read(in, json_get(in, in->root, "limits"));

    int64_t ready_us[SEATS];
    read_bots(in, target, ready_us);
    read_deal(in, target);
    const cJSON *result = json_get(in, in->root, "result");
    if (!in->failed)
        read_moves(in, target, &claimed, ready_us);
    read_faults(in, result, target, &claimed);
    if (!in->failed && target->rules->keeps_unplayed && !game_is_over(&target->position))
        read_unplayed(in, target);
    if (!in->failed)
        check_result(in, result, target, &claimed);
    read_takeovers(in, target);
    read_remarks(in, target);
    read_stats(in, target);
    read_warnings(in, target);
    note_luck(in, &claimed, target);
}

bool replay_may_have_stats(const char *text) {
    return strstr(text, "\"stats\"") || strstr(text, STAT_PREFIX);
}

bool replay_parse(json_source source, record *target, failure *why) {
    json_in in;
    record_init(target, NULL);
    if (json_in_open(&in, source, why))
        read_replay(&in, target);
    return json_in_close(&in);
}
