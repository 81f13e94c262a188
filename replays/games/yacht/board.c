// All that the viewer shows of a game, worked out here so that the page needs no rules.
// `Game` in data.d.ts is the other side of this.
#include "replays/games/yacht/analyst.h"
#include "replays/games/yacht/descriptor.h"

#include "replays/replay.h"

#include <inttypes.h>

enum { ABRIDGED_STEP_SIZE = 200, ABRIDGED_ENDING_SIZE = 1200, GRAVE_LOSS = 5000 };

typedef struct {
    const record *source;
    const analysis *study;
    page_extent extent;
    yacht_story story;
} narrator;

// The page has a frame for each step of the record, READY being 0, and one more for the ending.
typedef struct {
    int index;
    int step; // in the story; -1 for READY
    bool is_played;
    const yacht_game *before;
    const yacht_game *after;
} frame;

static size_t room(const narrator *self, size_t abridged) {
    return self->extent == PAGE_ABRIDGED ? abridged : PAGE_ANY_SIZE;
}

static void write_faces(json_node parent, const char *key, const uint8_t *faces, int count) {
    json_node list = json_add_array(parent, key);
    for (int i = 0; i < count; i++)
        json_add_int(list, NULL, faces[i]);
}

static void write_card(const yacht_player *player, json_node node) {
    json_node points = json_add_array(node, "points");
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        if (yacht_player_has_used(player, category))
            json_add_int(points, NULL, player->points[category]);
        else
            json_add_null(points, NULL);
    }
    json_add_int(node, "upper", yacht_player_upper(player));
    json_add_int(node, "bonus", yacht_player_bonus(player));
    json_add_int(node, "balance", player->balance);
    json_add_int(node, "total", yacht_player_total(player));
}

static void write_bid(const frame *at, int seat, json_node node) {
    const yacht_player *before = &at->before->players[seat], *after = &at->after->players[seat];
    write_faces(node, "kept", before->hand, before->held);
    json_node bid = json_add_object(node, "bid");
    json_add_string(bid, "group", yacht_group_names[at->after->bids[seat].group]);
    json_add_int(bid, "amount", at->after->bids[seat].amount);
    json_add_string(bid, "got", yacht_group_names[at->after->got[seat]]);
    json_add_int(bid, "change", after->balance - before->balance);
    write_faces(bid, "dice", after->hand + before->held, YACHT_DICE);
}

static void write_put(const frame *at, int seat, json_node node) {
    const yacht_player *before = &at->before->players[seat], *after = &at->after->players[seat];
    yacht_put made = at->after->puts[seat];
    write_faces(node, "kept", after->hand, after->held);
    json_node put = json_add_object(node, "put");
    json_add_int(put, "category", made.category);
    json_add_int(put, "points", after->points[made.category]);
    json_add_int(put, "bonus", yacht_player_bonus(after) - yacht_player_bonus(before));
    write_faces(put, "dice", made.dice.face, YACHT_DICE);
}

static void write_mistake(const analysis *study, int step, int seat, json_node parent) {
    double loss = study->steps[step].of[seat].loss;
    if (loss <= ANALYSIS_TOLERANCE)
        return;
    json_node node = json_add_object(parent, "mistake");
    json_add_rounded(node, "loss", loss, 0);
    json_add_bool(node, "grave", loss >= GRAVE_LOSS);
    json_add_string(node, "played", analysis_played(study, step, seat).text);
    json_add_string(node, "best", analysis_best(study, step, seat).text);
}

static void write_stderr(const narrator *self, const frame *at, int seat, json_node node) {
    buffer text = {0};
    for (int i = 0; i < self->source->remark_count; i++) {
        const record_remark *remark = &self->source->remarks[i];
        if (remark->seat != seat || remark->step != at->index)
            continue;
        if (remark->omitted)
            buffer_format(&text, "%s[%" PRId64 " bytes left out]\n", text.length ? "\n" : "",
                          remark->omitted);
        buffer_add_text(&text, remark->text);
    }
    if (text.length)
        page_add_lines(node, "stderr", buffer_text(&text),
                       room(self, at->is_played ? ABRIDGED_STEP_SIZE : ABRIDGED_ENDING_SIZE));
    node.document->failed |= text.failed;
    buffer_destroy(&text);
}

static void write_seat(const narrator *self, const frame *at, int seat, json_node node) {
    const yacht_player *player = &at->after->players[seat];
    if (at->before == at->after) {
        write_faces(node, "kept", player->hand, player->held);
    } else {
        (yacht_step_is_auction(at->step) ? write_bid : write_put)(at, seat, node);
        if (self->study)
            write_mistake(self->study, at->step, seat, node);
    }
    write_card(player, node);
    layout_write_ms(node, "ms", record_step_us(self->source, at->index, seat));
    write_stderr(self, at, seat, node);
}

static void write_auction(const narrator *self, const frame *at, json_node node) {
    const yacht_roll *roll = &at->before->rolls[yacht_step_round(at->step) - 1];
    json_node groups = json_add_array(node, "groups");
    for (int group = 0; group < YACHT_GROUPS; group++) {
        json_node item = json_add_object(groups, NULL);
        json_add_string(item, "name", yacht_group_names[group]);
        write_faces(item, "dice", roll->groups[group].face, YACHT_DICE);
    }
    if (at->is_played && yacht_bids_tie(at->after->bids))
        json_add_int(node, "tie_winner", roll->tie_winner);
    if (at->is_played && self->study)
        json_add_rounded(node, "luck", self->study->steps[at->step].luck, 0);
}

static const char *frame_kind(int step) {
    return step < 0                      ? "ready"
           : step == YACHT_STEPS         ? "finish"
           : yacht_step_is_auction(step) ? "auction"
                                         : "scoring";
}

static void write_frame(const narrator *self, int index, json_node node) {
    bool is_played = index < self->source->step_count;
    int done = is_played ? index : self->story.steps; // steps of the story that lie behind
    frame at = {.index = index,
                .step = index - 1,
                .is_played = is_played,
                .before = &self->story.at[index > 0 ? index - 1 : 0],
                .after = &self->story.at[done]};
    json_add_string(node, "kind", frame_kind(at.step));
    json_add_int(node, "round", record_step_round(self->source, index));
    json_add_int(node, "margin",
                 yacht_player_total(&at.after->players[0]) -
                     yacht_player_total(&at.after->players[1]));
    if (self->study)
        json_add_rounded(node, "expected", done ? self->study->steps[done - 1].expected_margin : 0,
                         0);
    if (at.step >= 0 && yacht_step_is_auction(at.step))
        write_auction(self, &at, node);
    json_node seats = json_add_array(node, "seats");
    for (int seat = 0; seat < SEATS; seat++)
        write_seat(self, &at, seat, json_add_object(seats, NULL));
}

static void write_fault(const narrator *self, const record_fault *fault, json_node node) {
    size_t line = room(self, PAGE_LINE_SIZE);
    json_add_string(node, "kind", fault_kind_names[fault->kind]);
    page_add_text(node, "detail", fault->detail, line);
    page_add_text(node, "sent", fault->sent, line);
    page_add_text(node, "hint", fault->hint, line);
    page_add_lines(node, "last_words", fault->last_words, line);
}

static void write_bot(const narrator *self, const record_bot *bot, json_node node) {
    page_add_text(node, "name", record_label(self->source, (int)(bot - self->source->bots)),
                  room(self, PAGE_NAME_SIZE));
    page_add_text(node, "command", bot->command, room(self, PAGE_NAME_SIZE));
    if (bot->fault.kind != FAULT_NONE)
        write_fault(self, &bot->fault, json_add_object(node, "fault"));
    json_node warnings = json_add_array(node, "warnings");
    for (int kind = 0; kind < WARNING_KINDS; kind++)
        if (bot->warnings[kind][0])
            page_add_text(warnings, NULL, bot->warnings[kind], room(self, PAGE_NAME_SIZE));
}

static void write_card_layout(json_node node) {
    json_add_int(node, "bonus_threshold", YACHT_BONUS_THRESHOLD);
    json_node categories = json_add_array(node, "categories");
    for (yacht_category category = 0; category < YACHT_CATEGORIES; category++) {
        json_node item = json_add_object(categories, NULL);
        json_add_string(item, "name", yacht_category_names[category]);
        json_add_bool(item, "upper", yacht_is_upper(category));
    }
}

static void write_split(const analysis *study, json_node node) {
    json_add_rounded(node, "margin", study->margin, 0);
    json_add_rounded(node, "luck", study->luck, 0);
    json_add_rounded(node, "auction", study->auction, 0);
    json_node puts = json_add_array(node, "puts");
    json_add_rounded(puts, NULL, -study->put_loss[0], 0);
    json_add_rounded(puts, NULL, study->put_loss[1], 0);
}

static void write_game(const record *source, const analyst *assessed, page_extent extent,
                       json_node node) {
    const yacht_analyst *state = assessed->state;
    const analysis *study = state ? &state->latest : NULL;
    narrator self = {.source = source, .study = study, .extent = extent};
    yacht_story_tell(&self.story, source);
    if (source->id)
        json_add_int(node, "id", source->id);
    if (source->has_seed)
        json_add_u64(node, "seed", source->seed);
    if (source->source == SOURCE_REF)
        limits_write(node, &source->limits);
    json_add_string(node, "status", game_status_names[record_status(source)]);
    if (record_winner(source) != NO_SEAT)
        json_add_int(node, "winner", record_winner(source));
    write_card_layout(node);
    if (study)
        write_split(study, json_add_object(node, "split"));

    json_node bots = json_add_array(node, "bots");
    for (int seat = 0; seat < SEATS; seat++)
        write_bot(&self, &source->bots[seat], json_add_object(bots, NULL));
    json_node frames = json_add_array(node, "frames");
    for (int index = 0; index <= source->step_count; index++)
        write_frame(&self, index, json_add_object(frames, NULL));
}

// Written by embed.cmake.
extern const unsigned char yacht_game_page[], yacht_report_page[];

const game_board yacht_board = {yacht_game_page, yacht_report_page, write_game};
