#include "referee/view/reasons_view.h"

#include "referee/view/estimate_view.h"
#include "referee/view/game_view.h"
#include "support/terminal/grid.h"

#include <inttypes.h>
#include <math.h>

enum { JSON_DECIMALS = 2 };
enum { TELLING_POSITIONS = 100 }; // an edit may well change none of fewer
#define NOTABLE_SHARE 0.1         // of the main part

const char *const version_keys[VERSIONS] = {"new", "old"};

static short_text format_gain(double points) {
    return format_points(round(points), 1, true);
}

static phrase *add_line(why_text *self) {
    return &self->lines[self->line_count++];
}

static void set_headings(why_text *self, const char *first, const char *second, const char *third) {
    phrase_set(&self->cells[0][0], "%s", first);
    phrase_set(&self->cells[0][1], "%s", second);
    phrase_set(&self->cells[0][2], "%s", third);
    self->row_count = 1;
}

static void add_identical_deals(phrase *text, const contrast *sums) {
    phrase_add(text, "%" PRId64 " of the %" PRId64 " deal%s%s went identically.",
               sums->identical_deals, sums->twinned_deals, plural(sums->twinned_deals),
               sums->twinned_deals < sums->deals ? " played from both seats" : "");
}

// Rounds the parts such that they add up to their rounded sum. The largest takes the difference.
static void round_parts(const reasons *split, int decimals, estimate rounded[REASON_PARTS]) {
    double scale = pow(10, decimals);
    double total = 0;
    double rounded_total = 0;
    int largest = 0;
    for (int part = 0; part < REASON_PARTS; part++) {
        rounded[part] = split->parts[part].gain;
        total += rounded[part].value;
        rounded[part].value = round(scale * rounded[part].value) / scale;
        rounded_total += rounded[part].value;
        if (fabs(rounded[part].value) > fabs(rounded[largest].value))
            largest = part;
    }
    rounded[largest].value += round(scale * total) / scale - rounded_total;
}

static void word_parts(why_text *self, const reasons *split, bool has_forfeits) {
    estimate gains[REASON_PARTS];
    round_parts(split, 0, gains);
    set_headings(self, "from", "a game", "95% interval");
    for (int part = 0; part < REASON_PARTS; part++) {
        if (part == FORFEIT_PART && !has_forfeits)
            continue;
        phrase *row = self->cells[self->row_count++];
        phrase_set(&row[0], "%s", split->parts[part].kind.key);
        phrase_set(&row[1], "%s", format_gain(gains[part].value).text);
        if (isnan(gains[part].low))
            phrase_set(&row[2], "not yet known");
        else
            phrase_set(&row[2], "%s to %s", format_gain(gains[part].low).text,
                       format_gain(gains[part].high).text);
    }
}

static bool is_beyond_chance(estimate gain) {
    return gain.low > 0 || gain.high < 0;
}

// Names the categories of the main part that do most for the leader, or else its rounds. With
// the rest, they add up to the part.
static void word_changes(why_text *self, const reasons *split, bool of_categories) {
    phrase list = {0};
    int count = 0;
    estimate gains[REASON_PARTS];
    round_parts(split, 0, gains);
    double rest = gains[split->main_part].value;
    for (int i = 0; i < split->change_count && count < CHANGES_NAMED; i++) {
        const part_change *change = &split->changes[i];
        if (change->part != split->main_part || (change->category != NULL) != of_categories)
            continue;
        if (reasons_for_leader(split, change->gain) < 0.5)
            break;
        phrase_add(&list, "%s", count ? ", " : "");
        if (of_categories)
            phrase_add(&list, "%s", change->category);
        else if (change->round > 0)
            phrase_add(&list, "round %d", change->round);
        else
            phrase_add(&list, "the start");
        phrase_add(&list, " (%s)", format_gain(change->gain).text);
        rest -= round(change->gain);
        count++;
    }
    if (rest != 0)
        phrase_add(&list, ", the rest (%s)", format_gain(rest).text);
    const char *category = split->main_part == FORFEIT_PART ? "cause" : "category";
    if (count > 0)
        phrase_set(add_line(self), "  by %s: %s", of_categories ? category : "round", list.text);
}

static void word_main_part(why_text *self, const reasons *split) {
    const reason_part *main_part = &split->parts[split->main_part];
    phrase_set(add_line(self), "The new version %s most on %s%s.",
               split->leader == NEW ? "gains" : "loses", main_part->kind.key,
               is_beyond_chance(main_part->gain) ? "" : " so far, but this may be chance");
    word_changes(self, split, true);
    word_changes(self, split, false);
    if (fabs(main_part->by_opponents) >= NOTABLE_SHARE * fabs(main_part->gain.value))
        phrase_set(add_line(self), "  the opponents' own %s: %s", main_part->kind.key,
                   format_gain(main_part->by_opponents).text);
    if (main_part->shared >= TELLING_POSITIONS && main_part->unlike == 0)
        phrase_set(add_line(self),
                   "Their %s were equally good in all %" PRId64
                   " positions that both reached: other moves may be the cause.",
                   main_part->kind.key, main_part->shared);
}

static void word_opposing_parts(why_text *self, const reasons *split) {
    for (int part = 0; part < REASON_PARTS; part++) {
        const reason_part *each = &split->parts[part];
        if (reasons_for_leader(split, each->gain.value) > -0.5)
            continue;
        phrase_set(add_line(self), "But on %s, the new version %s%s.", each->kind.key,
                   split->leader == NEW ? "loses" : "gains",
                   is_beyond_chance(each->gain) ? "" : "; that may be chance");
    }
}

static void word_example(why_text *self, const reason_example *example) {
    bool is_shared = example->of[NEW].game.id && example->of[OLD].game.id;
    self->round = example->round;
    if (example->round > 0)
        phrase_set(&self->example, "For example, in round %d", example->round);
    else
        phrase_set(&self->example, "For example, at the start");
    if (example->setting.length)
        phrase_add(&self->example, ", %s%s", is_shared ? "both " : "", example->setting.text);
    phrase_add(&self->example, ":");
    for (int version = 0; version < VERSIONS; version++) {
        const example_move *made = &example->of[version];
        why_move *shown = &self->moves[version];
        *shown = (why_move){made->game, made->step, .move = made->move};
        if (!is_shared && made->best.length)
            phrase_add(&shown->move, " instead of %s", made->best.text);
        if (example->part == FORFEIT_PART)
            continue;
        if (round(made->gain) == 0)
            phrase_set(&shown->result, "which loses nothing");
        else
            phrase_set(&shown->result, "which %s %.0f", made->gain > 0 ? "gains" : "loses",
                       round(fabs(made->gain)));
    }
}

static void word_reasons(why_text *self, const tally *sums, const reasons *split) {
    const contrast *deals = &sums->contrast;
    if (deals->identical_deals > 0)
        add_identical_deals(&self->title, deals);
    if (deals->identical_deals == deals->deals)
        return;
    phrase_add(&self->title, "%sThe margin is the sum of:", self->title.length ? " " : "");
    word_parts(self, split, sums->forfeits > 0);
    if (split->main_part == NO_PART)
        phrase_set(add_line(self), "No part of the margin is better for the %s version.",
                   version_keys[split->leader]);
    else
        word_main_part(self, split);
    word_opposing_parts(self, split);
    if (split->example)
        word_example(self, split->example);
}

static void word_divergence(why_text *self, const divergence *group) {
    phrase *row = self->cells[self->row_count++];
    phrase_set(&row[0], "%s", group->kind);
    if (group->category)
        phrase_add(&row[0], " %s", group->category);
    phrase_set(&row[1], "%" PRId64, group->deals);
    phrase_set(&row[2], "%d", group->first_round);
    if (group->last_round != group->first_round)
        phrase_add(&row[2], " to %d", group->last_round);
}

static void word_partings(why_text *self, const tally *sums, const divergences *found) {
    if (sums->contrast.twinned_deals == 0)
        return;
    add_identical_deals(&self->title, &sums->contrast);
    if (found->by_opponents)
        phrase_set(add_line(self),
                   "In %" PRId64 " of them an opponent was the first to play a different move.",
                   found->by_opponents);
    if (found->unsteady_version != NO_BOT)
        phrase_set(add_line(self),
                   "The %s version does not repeat its own moves, so the first different move "
                   "tells you nothing.",
                   version_keys[found->unsteady_version]);
    else if (!found->is_confirmed)
        phrase_set(add_line(self),
                   "This may be chance: ref did not check that the bots repeat their own moves.");
    if (found->count == 0)
        return;
    phrase_add(&self->title, " The others first differ at:");
    set_headings(self, "new move", "deals", "round");
    for (int i = 0; i < found->count && self->row_count < WHY_ROWS_MAX; i++)
        word_divergence(self, &found->at[i]);

    const parting *example = &found->at[0].example;
    self->round = example->round;
    phrase_set(&self->example, "For example, in round %d:", example->round);
    for (int version = 0; version < VERSIONS; version++)
        self->moves[version] = (why_move){example->games[version], example->step,
                                          .move = view_reply(example->moves[version].text)};
}

void why_text_init(why_text *self, const tally *sums, const reasons *split,
                   const divergences *partings) {
    *self = (why_text){0};
    if (split->is_found)
        word_reasons(self, sums, split);
    else if (!sums->plan->luck)
        word_partings(self, sums, partings);
}

static buffer replay_command(const char *quoted_folder, int64_t id, int round) {
    buffer command = {0};
    buffer_format(&command, "ref replay %s --id %" PRId64, quoted_folder, id);
    if (round > 0)
        buffer_format(&command, " --round %d", round);
    return command;
}

static void print_example(const terminal *out, const why_text *self, const char *quoted_folder) {
    term_newline(out);
    term_line(out, PLAIN, "%s", self->example.text);
    for (int version = 0; version < VERSIONS; version++) {
        const why_move *shown = &self->moves[version];
        if (!shown->game.id)
            continue;
        term_field(out, version_keys[version], "%s%s%s", shown->move.text,
                   shown->result.length ? ", " : "", shown->result.text);
        buffer command = replay_command(quoted_folder, shown->game.id, self->round);
        term_field(out, "", "%s", buffer_text(&command));
        buffer_destroy(&command);
    }
}

void view_why(const terminal *out, const why_text *self, const char *quoted_folder) {
    if (self->title.length == 0)
        return;
    term_newline(out);
    term_line(out, PLAIN, "%s", self->title.text);
    grid rows = {.alignment = "lrr"};
    for (int row = 0; row < self->row_count; row++)
        for (int column = 0; column < WHY_COLUMNS; column++)
            grid_add(&rows, row ? PLAIN : DIM, "%s%s", column ? "" : "  ",
                     self->cells[row][column].text);
    grid_print(&rows, out);
    for (int i = 0; i < self->line_count; i++)
        term_line(out, PLAIN, "%s", self->lines[i].text);
    if (self->example.length)
        print_example(out, self, quoted_folder);
}

void why_write_for_page(const why_text *self, json_node node) {
    json_add_string(node, "title", self->title.text);
    json_node rows = json_add_array(node, "rows");
    for (int row = 0; row < self->row_count; row++) {
        json_node cells = json_add_array(rows, NULL);
        for (int column = 0; column < WHY_COLUMNS; column++)
            json_add_string(cells, NULL, self->cells[row][column].text);
    }
    json_node lines = json_add_array(node, "lines");
    for (int i = 0; i < self->line_count; i++)
        json_add_string(lines, NULL, self->lines[i].text);
    json_add_string(node, "example", self->example.text);
}

static void write_command(json_node node, const char *quoted_folder, int64_t id, int round) {
    buffer command = replay_command(quoted_folder, id, round);
    json_add_string(node, "command", buffer_text(&command));
    buffer_destroy(&command);
}

static void write_parts(const reasons *self, json_node node) {
    estimate gains[REASON_PARTS];
    round_parts(self, JSON_DECIMALS, gains);
    for (int part = 0; part < REASON_PARTS; part++) {
        move_kind kind = self->parts[part].kind;
        estimate_write(node, kind.key, kind.interval_key, gains[part], JSON_DECIMALS);
    }
}

static void write_changes(const reasons *self, json_node node) {
    json_node categories = json_add_array(node, "categories");
    json_node rounds = json_add_array(node, "rounds");
    for (int i = 0; i < self->change_count; i++) {
        const part_change *change = &self->changes[i];
        if (change->part != self->main_part)
            continue;
        json_node item = json_add_object(change->category ? categories : rounds, NULL);
        if (change->category)
            json_add_string(item, "category", change->category);
        else
            json_add_int(item, "round", change->round);
        json_add_rounded(item, "difference", change->gain, JSON_DECIMALS);
    }
}

static void write_example(const reasons *self, const char *quoted_folder, json_node node) {
    const reason_example *example = self->example;
    json_add_string(node, "part", self->parts[example->part].kind.key);
    json_add_int(node, "round", example->round);
    json_add_string(node, "seat", seat_names[example->seat]);
    json_add_if_any(node, "setting", example->setting.text);
    for (int version = 0; version < VERSIONS; version++) {
        const example_move *made = &example->of[version];
        if (!made->game.id) {
            json_add_null(node, version_keys[version]);
            continue;
        }
        json_node side = json_add_object(node, version_keys[version]);
        json_add_int(side, "id", made->game.id);
        json_add_string(side, "move", made->move.text);
        json_add_if_any(side, "best", made->best.text);
        json_add_rounded(side, "gain", round(made->gain), 0);
        write_command(side, quoted_folder, made->game.id, example->round);
    }
}

static void write_main_part(const reasons *self, const char *quoted_folder, json_node node) {
    const reason_part *main_part = &self->parts[self->main_part];
    json_add_string(node, "part", main_part->kind.key);
    json_add_string(node, "favours", version_keys[self->leader]);
    write_changes(self, node);
    json_add_rounded(node, "by_opponents", main_part->by_opponents, JSON_DECIMALS);
    json_add_int(node, "shared_positions", main_part->shared);
    json_add_int(node, "unlike_positions", main_part->unlike);
    if (self->example)
        write_example(self, quoted_folder, json_add_object(node, "example"));
    else
        json_add_null(node, "example");
}

void reasons_write(const reasons *self, const char *quoted_folder, json_node root) {
    if (self->is_found)
        write_parts(self, json_add_object(root, "parts"));
    else
        json_add_null(root, "parts");
    if (self->is_found && self->main_part != NO_PART)
        write_main_part(self, quoted_folder, json_add_object(root, "main_part"));
    else
        json_add_null(root, "main_part");
}

static void write_parting(const parting *example, const char *quoted_folder, json_node node) {
    json_add_int(node, "round", example->round);
    json_add_string(node, "seat", seat_names[example->seat]);
    for (int version = 0; version < VERSIONS; version++) {
        json_node side = json_add_object(node, version_keys[version]);
        json_add_int(side, "id", example->games[version].id);
        json_add_string(side, "move", example->moves[version].text);
        json_add_rounded(side, "loss", round(example->losses[version]), 0);
        write_command(side, quoted_folder, example->games[version].id, example->round);
    }
}

static void write_divergence(const divergence *group, const char *quoted_folder, json_node node) {
    json_add_string(node, "kind", group->kind);
    json_add_string(node, "category", group->category);
    json_add_int(node, "deals", group->deals);
    json_add_int(node, "first_round", group->first_round);
    json_add_int(node, "last_round", group->last_round);
    json_add_rounded(node, "new_loss", round(group->loss_sums[NEW] / (double)group->deals), 0);
    json_add_rounded(node, "old_loss", round(group->loss_sums[OLD] / (double)group->deals), 0);
    write_parting(&group->example, quoted_folder, json_add_object(node, "example"));
}

void divergences_write(const divergences *self, const char *quoted_folder, json_node root) {
    json_add_int(root, "parted_by_opponents", self->by_opponents);
    json_add_int(root, "repeated_games", self->repeated);
    json_add_bool(root, "repeatable", self->is_confirmed);
    json_node list = json_add_array(root, "divergences");
    for (int i = 0; i < self->count; i++)
        write_divergence(&self->at[i], quoted_folder, json_add_object(list, NULL));
}
